import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    cells,
    diploma_option,
    eventually,
    mark_all,
    marks_shown,
    open_game,
    press,
    registered,
    stored_card,
)
from tests.support.pictures import open_png, qr_texts

# Timed inside the page: the driver's own pauses would blur a window of 350 ms.
TAPS = """async ([order, gap]) => {
    const cells = document.querySelectorAll('button[data-cell]'), seen = [];
    for (const index of order) {
        cells[index].click();
        await null;  // The page draws in a microtask, before it is painted.
        seen.push(Number(cells[index].dataset.mark));
        if (gap) await new Promise(done => setTimeout(done, gap));
    }
    return seen;
}"""


def taps(page, *order, gap=0):
    """The mark that each tap showed in the same instant."""
    return page.evaluate(TAPS, [list(order), gap])


def download_diploma(page):
    with page.expect_download() as download:
        diploma_option(page, "Descargar diploma").click()
    return open_png(download.value.path().read_bytes())


def test_a_stranger_verifies_the_diploma_that_a_player_downloads(page, device):
    open_game(page)
    phrases = cells(page).all_inner_texts()
    mark_all(page)
    expect(page.locator("#diploma-status")).to_contain_text("Diploma verificado")
    page.get_by_label("Tu nombre en el diploma").fill("Begoña Agüero ⚡")
    diploma = download_diploma(page)
    assert diploma.size == (1200, 900)

    stranger = device(java_script_enabled=False)
    stranger.goto(*qr_texts(diploma))
    expect(stranger.get_by_role("heading", level=1)).to_have_text("Verificado")
    for text in ("Begoña Agüero ⚡", "Resignado Sufridor", *phrases):
        expect(stranger.locator("main")).to_contain_text(text)


def test_the_card_shows_its_serial_and_the_days_left(page):
    card = open_game(page)
    expect(page.locator("#serial")).to_contain_text(card["id"][:4].upper())
    expect(page.locator("#deadline")).to_have_text(re.compile(r"Quedan (28|29|30|31) días"))


@pytest.mark.parametrize(
    ("mode", "seen"), [("Resignado EV", [1, 0, 1]), ("Mixto", [1, 2, 0]), ("Sinvergüenza", [2, 0, 2])]
)
def test_each_mode_marks_at_once_and_is_remembered(page, mode, seen):
    open_game(page)
    taps(page, 5)
    expect(page.get_by_role("radio", name="Mixto")).to_be_checked()
    page.get_by_role("radio", name=mode).check()
    page.reload()
    assert taps(page, 0, 0, 0) == seen


def test_quick_taps_on_two_cells_mark_both(page):
    open_game(page)
    taps(page, 0, 1, gap=50)
    assert marks_shown(page) == [1, 1, 0, 0, 0, 0]


def test_a_slow_second_tap_clears_the_cell(page):
    open_game(page)
    assert taps(page, 0, 0, gap=420) == [1, 0]


def test_a_double_tap_on_the_sixth_cell_is_sung_as_caused(page, world):
    card = open_game(page)
    taps(page, 0, 1, 2, 3, 4, 5, 5, gap=60)
    expect(page.locator("#diploma-status")).to_contain_text("Diploma verificado")
    sung = world.get(f"/api/cards/{card['id']}").json
    assert (sung["honorific"], sung["sungMarks"].count(2)) == ("Granujilla", 1)


def test_only_a_full_row_is_a_linea(page):
    open_game(page)
    taps(page, 1, 2)
    expect(page.get_by_text("¡Línea!")).to_have_count(0)
    taps(page, 0)
    expect(page.get_by_text("¡Línea!")).to_be_visible()


def test_a_new_card_asks_first_and_escape_keeps_the_old_one(page, world):
    old = open_game(page)
    taps(page, 0)
    page.get_by_role("button", name="Nuevo cartón").click()
    expect(page.get_by_role("dialog")).to_contain_text("1 casilla marcada")
    page.keyboard.press("Escape")
    assert (registered(page)["id"], marks_shown(page)[0]) == (old["id"], 1)

    page.get_by_role("button", name="Nuevo cartón").click()
    page.get_by_role("button", name="Sí, dame otro").click()
    eventually(page, lambda: world.get(f"/api/cards/{old['id']}").status_code == 404)
    assert registered(page)["id"] != old["id"]
    assert marks_shown(page) == [0] * 6


def test_the_nick_is_offered_for_the_next_diploma_and_a_long_one_is_refused(page, world):
    first = open_game(page)
    mark_all(page)
    nick = page.get_by_label("Tu nombre en el diploma")
    nick.fill("W" * 33)
    nick.press("Enter")
    expect(page.locator("#nick-error")).to_contain_text("has escrito 33")
    expect(nick).to_have_value("W" * 33)
    nick.fill("Mercedes")
    nick.press("Enter")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Nuevo cartón").click()
    page.get_by_role("button", name="Sí, dame otro").click()
    expect(page.locator("#open-diploma")).to_be_hidden()
    second = registered(page)
    mark_all(page)
    expect(page.locator("#diploma-status")).to_contain_text("Diploma verificado")
    assert world.get(f"/api/cards/{second['id']}").json["nick"] is None
    page.get_by_role("button", name="Firmar como «Mercedes»").click()
    for card in (first, second):
        eventually(page, lambda card=card: world.get(f"/api/cards/{card['id']}").json["nick"] == "Mercedes")


def test_an_expired_card_is_frozen_until_it_is_replaced(page, world):
    old = open_game(page)
    page.context.tolerate_failed_requests = True
    world.clock.advance(days=32)
    page.reload()
    expect(page.get_by_text("CADUCADO", exact=True)).to_be_visible()
    assert taps(page, 0) == [0]
    page.get_by_role("button", name="Nuevo cartón").click()
    expect(page.get_by_text("CADUCADO", exact=True)).to_be_hidden()
    assert registered(page)["id"] != old["id"]
    assert taps(page, 0) == [1]


def test_a_device_with_the_wrong_date_plays_by_the_servers_clock(page, world):
    page.clock.install(time=world.clock() + timedelta(days=90))
    open_game(page)
    expect(page.locator("#deadline")).to_have_text(re.compile(r"Quedan (28|29|30|31) días"))


def test_the_whole_game_works_by_keyboard(page, world):
    card = open_game(page)
    for _ in range(2):
        page.keyboard.press("Tab")
    for _ in range(5):
        page.keyboard.press("Space")
        page.keyboard.press("Tab")
    for key in ("Tab", "ArrowRight", "Shift+Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#diploma-status")).to_contain_text("Diploma verificado")
    assert world.get(f"/api/cards/{card['id']}").json["honorific"] == "Granujilla"
    page.keyboard.press("Escape")
    expect(cells(page).last).to_be_focused()
    expect(cells(page).last).to_have_accessible_description("causada")


def test_the_second_half_of_a_double_tap_marks_nothing_on_the_new_card(page):
    old = open_game(page)
    cells(page).first.click()
    press(page, "Nuevo cartón")
    page.get_by_role("button", name="Sí, dame otro").dblclick(delay=40)
    eventually(page, lambda: stored_card(page)["id"] != old["id"])
    assert (registered(page)["marks"], marks_shown(page)) == ([0] * 12, [0] * 6)
