"""What a player uses of each thing that AWS bills. Habits are assumed; what each uses is measured."""

import gzip
import json
import re
from collections import Counter

from bench.prices import NIGHTS, SECONDS, SECONDS_A_SCANNED_KB
from bench.units import Meter
from bingo.site.assets import page_bundle, static_url
from bingo.site.files import IMMUTABLE
from infra.publish import built_site
from tests.deploy import routing
from tests.deploy.template import Resolved
from tests.support.barometer import seed, work_out
from tests.support.world import SITE, World, filled, full_marks, ok

VISITS, IN_A_GROUP, ON_TWO_DEVICES = 4, 0.2, 0.1
# In a visit of a minute, at the pace of theme/src/cards/state/sync.ts: one look, or one every 9 s.
LOOKS_A_VISIT = (1 - ON_TWO_DEVICES) * 1 + ON_TWO_DEVICES * (60 // 9)
HABITS = {  # Times a month, for the average player.
    "Open the site for the first time": 1,
    "Come back": VISITS - 1,
    "The open page looks for another device's marks": VISITS * LOOKS_A_VISIT,
    "Get a card": 1,
    "Mark a cell": 6,
    "Join a group": IN_A_GROUP,
    "Mark a cell in a group": 1.5,
    # On its own page; and on the game's, at each visit and after each mark.
    "Refresh a group's board": 4 + IN_A_GROUP * VISITS + 1.5,
    "Sing bingo": 0.3,
    "Draw a diploma or a link preview": 0.45,
    "Draw a diploma's upright picture": 0.3,
    "A stranger verifies a diploma": 0.3,
    "The page asks for the barometer": VISITS,
    "Open the barometer's page": 0.2,
    "Share its picture": 0.05,
    "The nightly barometer scans their records": NIGHTS,
}
SECONDS_A_STORE_CALL = 0.010
HEADER_BYTES, LOG_BYTES = 700, 170


class Visitor:
    """Makes requests of the real application and the built site, and says what each used."""

    def __init__(self, table):
        self._meter, self._stack = Meter(table), Resolved()
        self._files = {f"/{file.name}": file for file in built_site(SITE)}
        self.world = World(self._meter)
        self.reply = None

    def call(self, method, path, body=None, secret=None):
        used = self._meter.used = Counter()
        self.reply = self.world.call(method, path, body, secret=secret)
        self._meter.used = Counter()
        assert self.reply.status_code < 300, self.reply.text
        function = routing.function_for(self._stack, path)
        seconds = SECONDS[function] + used["calls"] * SECONDS_A_STORE_CALL
        used.update({function: 1, "gb_seconds": seconds * self._stack[function]["MemorySize"] / 1024})
        used.update(invocations=1, seconds=seconds, logged=LOG_BYTES)
        used.update(self._through_cloudfront(path, self.reply.data))
        return used

    def kept(self, path):
        """A reply that CloudFront has. Fetching it hourly is among the fixed costs."""
        return Counter(self._through_cloudfront(path, self.world.get(path).data))

    def scanned(self, size):
        """A scan is billed by the whole table's size, at half a unit for 4 KB."""
        gigabytes = self._stack["BarometerFunction"]["MemorySize"] / 1024
        return Counter(reads=size / 8192, gb_seconds=size / 1024 * SECONDS_A_SCANNED_KB * gigabytes)

    def fetch(self, *paths, unchanged=False):
        used = Counter()
        for path in paths:
            file = self._files[path]
            used.update(self._through_cloudfront(path, b"" if unchanged else file.body))
            used.update(bucket=int(file.cache_control != IMMUTABLE))
        return used

    def _through_cloudfront(self, path, body):
        functions = routing.behaviour_for(self._stack, path).get("FunctionAssociations", [])
        sent = HEADER_BYTES + min(len(body), len(gzip.compress(body)))
        return {"edge": 1, "edge_functions": len(functions), "sent": sent}

    def offline_copy(self, *more):
        """What the service worker keeps, which is all that the game loads."""
        worker = self._files["/sw.js"].body.decode()
        site, _ = json.JSONDecoder().raw_decode(worker, worker.index('{"release"'))
        return {
            site["folder"] + name for page in ("/", "/situaciones", *more) for name in site["pages"][page]
        }

    def linked_from_reply(self):
        fonts = (path for path in self.offline_copy() if path.endswith(".woff2"))
        return {*re.findall(r'(?:href|src)="(/static/[^"]+)"', self.reply.text), *fonts}


def measure(table):
    """What each of the habits uses, once."""
    visitor = Visitor(table)
    call, fetch, world = visitor.call, visitor.fetch, visitor.world
    pages = ("/index.html", "/index.html", "/situaciones/index.html", "/sw.js")
    first_visit = fetch(*pages, *visitor.offline_copy())
    issue = call("POST", "/api/cards", {})
    card, member = visitor.reply.json, world.issue()
    path, secret = f"/api/cards/{card['id']}", card["secret"]
    look = call("GET", path, secret=secret)
    come_back = look + fetch("/sw.js", unchanged=True)
    mark = call("PATCH", path, {"marks": {filled(card)[0]: 1}}, secret)

    group = _group_of(world, 9)
    join = call("POST", f"{group}/members", {"cardId": member["id"], "alias": "Begoña"}, member["secret"])
    mark_in_group = call(
        "PATCH", f"/api/cards/{member['id']}", {"marks": {filled(member)[0]: 1}}, member["secret"]
    )
    board = call("GET", f"{group}/standings?card={member['id']}&top=10", secret=member["secret"])

    bingo = call("POST", f"{path}/complete", {"marks": full_marks(card), "nick": "Begoña"}, secret)
    picture = call("GET", f"/v/{card['id']}/diploma.png")
    story = call("GET", f"/v/{card['id']}/story.png")
    verify = call("GET", f"/v/{card['id']}") + fetch(*visitor.linked_from_reply())

    writes = {"Get a card": issue, "Mark a cell": mark, "Join a group": join, "Sing bingo": bingo}
    records = sum(HABITS[habit] * used["stored"] for habit, used in writes.items())
    seed(world, 500)
    work_out(world)
    figures = visitor.kept("/api/barometer")
    bundle = page_bundle("barometer")
    ranking = figures + fetch(static_url(bundle.script), static_url(bundle.styles))
    used = (
        first_visit,
        come_back,
        look,
        issue,
        mark,
        join,
        mark_in_group,
        board,
        bingo,
        picture,
        story,
        verify,
        figures,
        ranking,
        visitor.kept("/v/barometro/preview.png"),
        visitor.scanned(records),
    )
    return dict(zip(HABITS, used, strict=True))


def _group_of(world, members):
    owner = world.issue()
    group = {"name": "Los de la A-4", "joinPolicy": "open", "publicBoard": False, "alias": "Jugador"}
    created = ok(world.post("/api/groups", group | {"cardId": owner["id"]}, secret=owner["secret"]), 201)
    path = f"/api/groups/{created['id']}"
    for card in (world.issue() for _ in range(members - 1)):
        ok(world.post(f"{path}/members", {"cardId": card["id"], "alias": "Jugador"}, secret=card["secret"]))
    return path
