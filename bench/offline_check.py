"""From sending a label to its verdict being painted, in Chromium, with no network and 10,000 cards held.

It is the laptop's screen, which also has the board and the count of cards one square away to keep up.
"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from bench.figure import Figure
from bingo.common.shapes import SHAPES
from tests.support import chromium
from tests.support.browser import DESKTOP, until_kept_offline
from tests.support.process import serving

TIME_ONE_CHECK = """async (label) => {
    document.getElementById("label").value = label;
    const started = performance.now();
    document.getElementById("claim").requestSubmit();
    const shown = () => document.querySelector(".verdict-card")?.textContent === `Cartón ${parseInt(label)}`;
    do await new Promise(requestAnimationFrame); while (!shown());
    await new Promise((painted) => setTimeout(painted));
    return performance.now() - started;
}"""


def full_game(server, shape):
    """Its private link, and a few labels from each batch."""
    _, game = server.call("POST", "/api/games", {"title": "Pabellón", "shape": shape})
    path, secret = f"/api/games/{game['id']}", game["secret"]
    batches = [server.call("POST", f"{path}/batches", {"count": 1000}, secret)[1] for _ in range(10)]
    server.call("PUT", f"{path}/calls", {"calls": list(range(1, 21)), "revision": 0}, secret)
    labels = [card["label"] for batch in reversed(batches) for card in batch["cards"][::333]]
    return f"{server.url}/organizar#game={game['id']}&k={secret}&tab=cantar", labels


def times_offline(browser, shape):
    with (
        TemporaryDirectory() as name,
        serving(Path(name)) as server,
        browser.new_context(viewport=DESKTOP) as context,
    ):
        link, labels = full_game(server, shape)
        page = context.new_page()
        page.goto(link)
        expect(page.locator("#standing")).to_contain_text("Al día", timeout=60_000)
        until_kept_offline(page)
        server.process.kill()
        context.set_offline(True)
        page.reload()
        expect(page.locator("#standing")).to_contain_text("Sin conexión")
        return [page.evaluate(TIME_ONE_CHECK, label) for label in labels]


def figures():
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for shape in SHAPES:
            times = times_offline(browser, shape)
            yield Figure(
                f"Checking a {shape} label offline, median of {len(times)}", median(times), "ms", at_most=100
            )
            yield Figure("The first check after a reload", times[0], "ms", at_most=100)
