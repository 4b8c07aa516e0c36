"""No old browser runs here, so the server misspells what one wouldn't understand."""

import pytest

from tests.engines.page import eventually
from tests.support.games import Organiser
from tests.support.groups import founded
from tests.support.world import ok

IOS_15 = {
    ".css": {b"1cqi": b"1unknown", b"@container": b"@unknown", b"container-type": b"unknown"},
    ".js": {
        b"AbortSignal.timeout": b"AbortSignal.unknown",
        b"navigator.userActivation": b"navigator.unknown",
        b"navigator.wakeLock": b"navigator.unknown",
    },
}
OLDER = {".css": {b"svh": b"unknown", b":has(": b":unknown("}, ".js": {b"=>": b"=>=>"}}


@pytest.mark.parametrize("engine", ["webkit"])
def test_with_what_ios_15_has_a_card_keeps_its_look_and_earns_a_diploma(page, host):
    host.rewrites = IOS_15
    page.goto("/")
    page.shows("#serial", "N.º")
    page.lacks(".too-old")
    cell = page.shows("button[data-cell]")
    assert cell.size["height"] > 110
    # More than its least, 8 px, since the screen's width stands in for the card's.
    assert float(cell.value_of_css_property("padding-left").removesuffix("px")) > 8
    page.looks_right("game-ios-15")
    for cell in page.all("button[data-cell]"):
        cell.click()
    page.shows("#diploma-status", "verificado")


def test_an_older_browser_is_told_so_wherever_there_is_a_script_and_can_still_verify(page, host, world):
    host.rewrites = OLDER
    organiser, card, (group, _) = Organiser(world), world.issue(), founded(world)
    ok(world.complete(card, nick="Begoña"))
    links = ["/", "/jugar", "/organizar", f"/g/{group['id']}", f"/c/{card['id']}", f"/p/{organiser.id}"]
    for link in [organiser.batch(1)["htmlUrl"], *reversed(links)]:
        page.goto(link)
        page.shows(".too-old", "demasiado antiguo")
        assert "SyntaxError" in eventually(lambda: host.problems).pop()
    page.looks_right("too-old")

    page.goto("/v")
    page.type("input[name=id]", f"{card['id']}\n")
    page.shows("main", "Begoña")
    page.lacks(".too-old")
