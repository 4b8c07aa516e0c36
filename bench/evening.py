"""What an evening of phones uses. How often things happen is assumed; what each uses is measured."""

from collections import Counter
from typing import NamedTuple

from bench.usage import HEADER_BYTES, Visitor
from bingo.games.routes.live import poll_seconds
from tests.support.games import Organiser, squares
from tests.support.guests import Guest

SECONDS, ROUNDS, BALLS = 2 * 3600, 6, 35  # The last, in each round.
SHOUTING = 0.1  # The share of the phones that shout in a round.
ORGANISERS, ORGANISERS_PACE = 2, 1.5


class Audience(NamedTuple):
    phones: int
    fetches_a_second: int  # Each of CloudFront's edges that they reach keeps its own copy of the round.

    @property
    def times(self):
        phones, balls = self.phones, ROUNDS * BALLS
        return {
            "A phone opens the page for the first time": phones,
            "It reads the game": phones,
            "It takes a ticket": phones,
            "It polls, and nothing has changed": round(phones * (SECONDS / poll_seconds(phones) - balls)),
            "It polls, and there is a new ball": phones * balls,
            "CloudFront fetches the round": SECONDS * self.fetches_a_second,
            "A guest shouts": round(ROUNDS * phones * SHOUTING),
            "An organiser's device polls": round(ORGANISERS * SECONDS / ORGANISERS_PACE),
            "It fetches the new tickets": ORGANISERS * phones,
            "It calls a ball": balls,
        }


HALL, STREAM = Audience(300, 2), Audience(5000, 20)
_AT_THE_EDGE = ("edge", "edge_functions", "sent")


def measure(audience, table):
    """What each of its `times` uses, once, in a full room with 5×5 cards."""
    visitor = Visitor(table)
    call, host = visitor.call, Organiser(visitor.world, phones=audience.phones, shape="5x5")
    guest, *_ = (Guest(host) for _ in range(audience.phones - 1))
    visitor.world.clock.advance(seconds=1)
    ticket = call("POST", f"{host.path}/tickets", {"name": "Begoña", "requestId": "0" * 32})
    since = visitor.reply.json["takenAt"]
    calls = list(dict.fromkeys([*squares(guest.card), *range(1, BALLS + 1)]))[:BALLS]
    ball = call("PUT", f"{host.path}/calls", {"calls": calls, "revision": 0}, host.secret)
    shout = call("POST", f"{guest.path}/shout", {"prize": "bingo", "round": 1}, guest.secret)
    details = call("GET", f"{host.path}?fromRound=2")
    fetch = call("GET", f"{host.path}/live")
    news = Counter({name: fetch.pop(name) for name in _AT_THE_EDGE})
    no_news = Counter(dict(news, sent=HEADER_BYTES))
    following = call("GET", f"{host.path}?fromRound=2", secret=host.secret)
    listing = call("GET", f"{host.path}/tickets?since={since}", secret=host.secret)
    page = "/jugar/index.html"
    opening = visitor.fetch(
        page, page, "/index.html", "/situaciones/index.html", "/sw.js", *visitor.offline_copy("/jugar")
    )
    used = (opening, details, ticket, no_news, news, fetch, shout, following, listing, ball)
    return dict(zip(audience.times, used, strict=True))
