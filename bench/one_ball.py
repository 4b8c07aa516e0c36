"""What a ball costs the organiser's browser, from the tap until the server's reply is drawn.

A small game, one with every guest it can take, and one after hundreds of rounds get a ball by turns, under
the same noise. The cost is the CPU time of the page's main thread.
"""

from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from bench.figure import Figure
from bingo.store.sqlite import SqliteTable
from tests.support import chromium
from tests.support.browser import DESKTOP
from tests.support.games import Organiser, phrases, squares
from tests.support.guests import Guest
from tests.support.host import Host
from tests.support.world import World, ok

GUESTS, ROUNDS, BALLS = 2000, 400, 30
SCREENS = {"cantar": ("the desk", "#draw"), "proyector": ("the projector", "#shown-draw")}

DRAW_AND_WAIT = """async ([button, key]) => {
    document.querySelector(button).click();
    while (JSON.parse(localStorage[key]).pending.length)
        await new Promise((later) => setTimeout(later, 100));
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
}"""


def game_with(world, guests, finished_rounds):
    """Each finished round has its balls, and a winner who was handed both prizes."""
    organiser = Organiser(world, situations=phrases(90), phones=guests)
    [card] = organiser.cards(1)
    for number in range(guests):
        Guest(organiser, f"Invitada {number}")
    calls = list(dict.fromkeys([*squares(card), *range(1, 50)]))
    revision = organiser.game()["revision"]
    for number in range(1, finished_rounds + 1):
        recent = f"?fromRound={number}"
        called = ok(organiser.send("PUT", f"/calls{recent}", {"calls": calls, "revision": revision}))
        ok(organiser.check(card, player="Begoña"))
        for prize in ("line", "bingo"):
            ok(organiser.send("PUT", f"/awards/{prize}{recent}", {"serials": [card["serial"]]}))
        started = organiser.send("POST", f"/rounds{recent}", {"revision": called["revision"]})
        revision = ok(started, 201)["revision"]
    return organiser


class Laptop:
    def __init__(self, browser, host, organiser):
        self.organiser = organiser
        self.page = browser.new_page(base_url=host.url, viewport=DESKTOP, reduced_motion="reduce")
        self.page.goto(f"{organiser.link}&tab=cantar")
        expect(self.page.locator("#standing")).to_contain_text("Al día", timeout=60_000)
        self.page.click("#draw")
        if organiser.game()["round"] > 1:
            self.page.get_by_role("button", name="Cantar desde aquí").click()
        self.session = self.page.context.new_cdp_session(self.page)
        self.session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy_seconds(self):
        metrics = self.session.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    def cost_of_a_ball(self, button):
        before = self.busy_seconds()
        self.page.evaluate(DRAW_AND_WAIT, [button, f"evbingo.game.{self.organiser.id}"])
        return self.busy_seconds() - before


def figures():
    with (
        TemporaryDirectory() as folder,
        closing(SqliteTable(Path(folder) / "night.sqlite3")) as table,
        sync_playwright() as playwright,
    ):
        host = Host(Path(folder) / "site")
        world = host.world = World(table, host.url, host.site)
        world.restart(rate_limits=False)
        browser = chromium.launch(playwright)
        sizes = [(10, 0), (GUESTS, 0), (10, ROUNDS)]
        laptops = [Laptop(browser, host, game_with(world, *size)) for size in sizes]
        for tab, (screen, button) in SCREENS.items():
            for laptop in laptops:
                laptop.page.goto(f"{laptop.organiser.link}&tab={tab}")
            costs = [[laptop.cost_of_a_ball(button) for laptop in laptops] for _ in range(BALLS)]
            small, crowded, long = map(median, zip(*costs, strict=True))
            yield Figure(f"A ball on {screen}, with 10 guests in round 1", small * 1000, "ms")
            yield Figure(f"With {GUESTS:,} guests", crowded / small, "×", at_most=1.3)
            yield Figure(f"After {ROUNDS} rounds", long / small, "×", at_most=1.3)
