"""What an evening of phones uses. How often things happen is assumed; what each uses is measured."""

from collections import Counter

from tests.bench.usage import HEADER_BYTES, Visitor
from tests.support.games import Organiser, squares
from tests.support.guests import Guest

PHONES, SECONDS, ROUNDS, BALLS, SHOUTS = 300, 2 * 3600, 6, 35, 30  # The last two, in each round.
PACE = 1.5  # Seconds between polls, from theme/static/js/guest/sync.js and organiser/desk.js.
ORGANISERS = 2
FETCHES_A_SECOND = 2  # Each of CloudFront's edges that the room reaches keeps its own copy.
TIMES = {
    "A phone opens the page for the first time": PHONES,
    "It takes a ticket": PHONES,
    "It reads the game and its ticket": PHONES * (ROUNDS + 1),
    "It polls, and nothing has changed": round(PHONES * (SECONDS / PACE - ROUNDS * BALLS)),
    "It polls, and there is a new ball": PHONES * ROUNDS * BALLS,
    "CloudFront fetches the round": SECONDS * FETCHES_A_SECOND,
    "A guest shouts": ROUNDS * SHOUTS,
    "An organiser's device polls": round(ORGANISERS * SECONDS / PACE),
    "It fetches the tickets": ORGANISERS * PHONES,
    "It calls a ball": ROUNDS * BALLS,
}
_AT_THE_EDGE = ("edge", "edge_functions", "sent")


def measure(table):
    """What each of `TIMES` uses, once, in a full room with 5×5 cards."""
    visitor = Visitor(table)
    call, host = visitor.call, Organiser(visitor.world, phones=PHONES, shape="5x5")
    guest, *_ = (Guest(host) for _ in range(PHONES - 1))
    ticket = call("POST", f"{host.path}/tickets", {"name": "Begoña", "requestId": "0" * 32})
    calls = list(dict.fromkeys([*squares(guest.card), *range(1, BALLS + 1)]))[:BALLS]
    ball = call("PUT", f"{host.path}/calls", {"calls": calls, "revision": 0}, host.secret)
    shout = call("POST", f"{guest.path}/shout", {"prize": "bingo", "round": 1}, guest.secret)
    details = call("GET", f"{host.path}?fromRound=2") + call("GET", guest.path, secret=guest.secret)
    fetch = call("GET", f"{host.path}/live")
    news = Counter({name: fetch.pop(name) for name in _AT_THE_EDGE})
    no_news = Counter(dict(news, sent=HEADER_BYTES))
    following = call("GET", f"{host.path}?fromRound=2", secret=host.secret)
    listing = call("GET", f"{host.path}/tickets", secret=host.secret)
    page = "/jugar/index.html"
    opening = visitor.fetch(
        page, page, "/index.html", "/situaciones/index.html", "/sw.js", *visitor.offline_copy("/jugar")
    )
    used = (opening, ticket, details, no_news, news, fetch, shout, following, listing, ball)
    return dict(zip(TIMES, used, strict=True))
