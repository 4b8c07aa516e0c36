"""What the solo page says of other players, from the barometer."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect
from werkzeug.http import http_date

from bingo.barometer import service
from tests.support.browser import (
    assert_accessible,
    cells,
    eventually,
    hold,
    layout_shifts,
    let_go,
    link_to,
    marks_shown,
    until_playing,
)
from tests.support.line_breaks import NARROW_PHONE
from tests.support.world import filled

BAROMETER = "**/api/barometer"
NO_FIGURE = "Hay más desgracias que estas seis. Verlas todas"


def count(world):
    service.refresh(world.ctx.store, service.stored_cards(world.ctx.store), world.ctx.pool, world.clock())


def crowd(world, cards):
    """All carry the same six, as every later card will. One in four causes them, and the rest suffer them."""
    world.restart(pool=world.ctx.pool[:6])
    for number in range(cards):
        card = world.issue()
        world.mark(card, dict.fromkeys(map(str, filled(card)), (1, 1, 2, 1)[number % 4]))
    count(world)


def open_counted_card(page, world):
    page.goto(link_to(card := world.issue()))
    until_playing(page, card)


def test_a_mark_is_told_how_many_have_the_same_one(device, world):
    crowd(world, 20)
    page = device(NARROW_PHONE)
    open_counted_card(page, world)
    expect(page.locator("#crowd")).to_contain_text("Hay 20 cartones en juego")
    cells(page).first.click()
    suffered = "Le ha pasado al 75\u00a0% de quienes la llevan."
    expect(page.locator("#company")).to_have_text(suffered)
    expect(page.locator("[aria-live]")).to_have_text(f"Sufrida. Llevas 1 de 6. {suffered}")
    assert_accessible(page)

    cells(page).last.dblclick()
    expect(page.locator("#company")).to_have_text("La confiesa el 25\u00a0% de quienes la llevan.")
    page.get_by_role("radio", name="Resignado EV").check()
    cells(page).nth(2).click()
    slip, cell = page.locator("#company").bounding_box(), cells(page).nth(2).bounding_box()
    assert 0 < slip["x"] < slip["x"] + slip["width"] < NARROW_PHONE["width"]
    page.mouse.click(cell["x"] + cell["width"] / 2, slip["y"] + 2)  # Undoing works through the slip.
    assert marks_shown(page) == [1, 0, 0, 0, 0, 2]
    expect(page.locator("#company")).to_be_hidden()

    page.get_by_role("link", name="Ver qué falla más").click()
    expect(page).to_have_url(re.compile("/situaciones$"))


def test_a_situation_that_is_left_out_gets_no_figure(page, world):
    pool = world.ctx.pool
    crowd(world, 20)
    world.restart(pool=pool[6:])
    open_counted_card(page, world)
    expect(page.locator("#crowd")).to_contain_text("Hay 20 cartones en juego")
    cells(page).first.click()
    expect(page.locator("[aria-live]")).to_have_text("Sufrida. Llevas 1 de 6.")
    expect(page.locator("#company")).to_be_hidden()


@pytest.mark.parametrize(
    "answer",
    [
        lambda route: route.continue_(),
        lambda route: route.abort(),
        lambda route: route.fulfill(status=500, json={"error": "internal", "message": "Vaya."}),
        lambda route: route.fulfill(body="<h1>Wifi del área de servicio</h1>"),
        lambda route: route.fulfill(json={"portal": True}),
    ],
    ids=["too few cards", "no network", "a failure", "a portal's page", "a portal's JSON"],
)
def test_without_a_barometer_no_figure_is_shown(page, world, answer):
    crowd(world, 19)
    held = hold(page, BAROMETER)
    open_counted_card(page, world)
    answer(eventually(page, lambda: held)[0])
    page.wait_for_load_state("networkidle")
    cells(page).first.click()
    expect(page.locator("[aria-live]")).to_have_text("Sufrida. Llevas 1 de 6.")
    expect(page.locator("#crowd")).to_have_text(NO_FIGURE)
    expect(page.locator("#company")).to_be_hidden()


def test_a_slow_barometer_delays_no_mark_and_moves_nothing(device, world):
    crowd(world, 20)
    page = device({"width": 320, "height": 1000})
    held = hold(page, BAROMETER)
    open_counted_card(page, world)
    cells(page).first.click()
    assert marks_shown(page)[0] == 1
    page.wait_for_timeout(600)  # A shift that follows a tap closely is put down to the tap.
    before = layout_shifts(page)
    let_go(page, eventually(page, lambda: held), BAROMETER)
    expect(page.locator("#crowd")).to_contain_text("Hay 20 cartones en juego")
    assert layout_shifts(page) == before


def test_it_is_asked_for_once_with_no_key_and_is_cached(page, world):
    crowd(world, 20)
    asked = []
    page.on("request", lambda request: request.url.endswith("/api/barometer") and asked.append(request))
    open_counted_card(page, world)
    expect(page.locator("#crowd")).to_contain_text("Hay 20 cartones en juego")
    for index in range(3):
        cells(page).nth(index).click()
    [request] = asked
    assert not {"authorization", "cookie"} & set(request.all_headers())

    crowd(world, 4)
    page.reload()
    expect(page.locator("#crowd")).to_contain_text("Hay 20 cartones en juego")  # From the browser's cache.


def test_a_cached_reply_does_not_set_the_clock(page, world):
    crowd(world, 20)
    held = hold(page, BAROMETER)
    open_counted_card(page, world)
    stale = {"Date": http_date(world.clock() - timedelta(minutes=50))}
    eventually(page, lambda: held)[0].fulfill(json=world.get("/api/barometer").json, headers=stale)
    expect(page.locator("#crowd")).to_contain_text("Hay 20 cartones en juego")
    assert page.evaluate("localStorage['evbingo.clockSkew']") is None
