"""One card on two screens. tests/proofs/test_two_devices.py tries the same state on random histories."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from bingo.common.ids import serial
from tests.support.browser import (
    cells,
    cut_api,
    eventually,
    link_to,
    mark_all,
    marks_shown,
    name_diploma,
    open_game,
    press,
    restore_api,
    stored_card,
    until_playing,
)
from tests.support.world import filled, ok

# The page gets no more turns, as on a phone that is locked.
TAP_AND_LOCK = """cell => {
    cell.click();
    window.setTimeout = navigator.locks.request = () => new Promise(() => {});
    Object.defineProperty(document, 'hidden', {value: true});
    document.dispatchEvent(new Event('visibilitychange'));
}"""


# Every such tap has the same time, so two make a double tap however long the test takes between them.
TAP_AT_ONCE = """cell => cell.dispatchEvent(
    Object.defineProperty(new MouseEvent('click', {bubbles: true}), 'timeStamp', {value: 1}))"""


def on_server(world, card):
    return ok(world.get(f"/api/cards/{card['id']}"))


@pytest.fixture
def pair(device):
    """Two devices that play one card, and that card."""
    phone, laptop = device(), device()
    card = open_game(phone)
    laptop.goto(link_to(card))
    until_playing(laptop, card)
    return phone, laptop, card


def test_an_open_page_follows_the_other_device_and_then_backs_off(page, world):
    card = world.issue()
    page.clock.install()
    page.goto(link_to(card))
    until_playing(page, card)
    looks = []
    page.on("requestfinished", lambda request: "/api/" in request.url and looks.append(request))

    def looks_in(seconds):
        looks.clear()
        for _ in range(seconds // 10):
            page.clock.run_for(10_000)
            page.evaluate("navigator.locks.request('evbingo.sync', () => {})")
        return len(looks)

    looks_in(40)
    world.mark(card, {filled(card)[2]: 2})
    looks_in(10)
    assert marks_shown(page)[2] == 2
    looks_in(200)
    assert looks_in(200) <= 2


def test_a_new_card_asks_about_what_the_other_device_did_or_is_told_of_it_later(pair, world):
    _, laptop, card = pair
    world.mark(card, dict.fromkeys(filled(card)[:4], 1))
    press(laptop, "Nuevo cartón")
    expect(laptop.get_by_role("dialog")).to_contain_text("4 casillas marcadas")
    world.mark(card, {filled(card)[4]: 1})
    press(laptop, "Sí, dame otro")
    expect(laptop.locator("#rescued")).to_contain_text(
        f"No hemos descartado el cartón n.º {serial(card['id'])} (5 de 6)"
    )
    press(laptop, "Volver a ese")
    until_playing(laptop, card)
    assert sum(on_server(world, card)["marks"]) == 5


def test_a_card_that_only_looks_expired_is_kept_and_so_is_a_diploma_sung_elsewhere(pair, world):
    phone, laptop, card = pair
    cells(phone).first.click()
    eventually(phone, lambda: sum(on_server(world, card)["marks"]))
    for page in (phone, laptop):
        cut_api(page)
        page.clock.set_system_time(world.clock() + timedelta(days=40))
        page.reload()
        press(page, "Nuevo cartón")
    restore_api(phone)
    expect(phone.locator("#set-aside")).to_contain_text(f"{serial(card['id'])} (1 de 6)")
    world.complete(card)
    restore_api(laptop)
    expect(laptop.locator("#diploma-list")).to_contain_text(serial(card["id"]))


def test_a_slip_undone_offline_leaves_the_other_devices_mark(pair, world):
    phone, laptop, card = pair
    phone.get_by_role("radio", name="Resignado EV").press("Space")
    cut_api(phone)
    cells(phone).first.click()
    expect(phone.locator("#standing")).to_contain_text("Sin conexión")
    cells(phone).first.click()
    cells(laptop).first.click()
    eventually(laptop, lambda: sum(on_server(world, card)["marks"]))
    restore_api(phone)
    expect(cells(phone).first).to_have_attribute("data-mark", "1")
    assert sum(on_server(world, card)["marks"]) == 1


def test_a_bingo_sung_on_a_card_that_was_discarded_elsewhere_still_verifies(page, world):
    card = open_game(page)
    page.context.tolerate_failed_requests = True
    world.discard(card)
    mark_all(page)
    expect(page.locator("#diploma-status")).to_contain_text("Diploma verificado")
    assert on_server(world, stored_card(page))["cells"] == card["cells"]


def test_a_bingo_is_sent_from_a_phone_that_is_locked_at_the_sixth_tap(page, world):
    card = open_game(page)
    for index in range(5):
        cells(page).nth(index).click()
    cells(page).last.evaluate(TAP_AND_LOCK)
    eventually(page, lambda: on_server(world, card)["completedAt"])


def mark_first(world, card, count, *pages):
    world.mark(card, dict.fromkeys(filled(card)[:count], 1))
    for page in pages:
        page.reload()
        expect(page.locator("#progress")).to_have_text(f"{count} de 6")


def test_a_bingo_sung_offline_keeps_a_mark_that_the_other_device_changed(pair, world):
    phone, laptop, card = pair
    mark_first(world, card, 5, phone, laptop)
    cut_api(laptop)
    cells(phone).first.dblclick()
    eventually(phone, lambda: 2 in on_server(world, card)["marks"])
    mark_all(laptop)
    restore_api(laptop)
    expect(laptop.locator("#diploma-status")).to_contain_text("Diploma verificado")
    assert (marks_shown(laptop), on_server(world, card)["honorific"]) == ([2, 1, 1, 1, 1, 1], "Granujilla")


def test_the_reply_to_the_first_half_of_a_double_tap_does_not_sing_the_bingo(page, world):
    card = open_game(page)
    page.clock.install()
    mark_first(world, card, 4, page)
    page.wait_for_load_state("networkidle")
    page.clock.pause_at(world.clock() + timedelta(seconds=5))
    world.mark(card, {filled(card)[4]: 1})
    cells(page).last.evaluate(TAP_AT_ONCE)
    expect(page.locator("#progress")).to_have_text("6 de 6")
    cells(page).last.evaluate(TAP_AT_ONCE)
    expect(page.locator("#diploma-status")).to_contain_text("Diploma verificado")
    assert on_server(world, card)["sungMarks"][filled(card)[5]] == 2


def test_a_name_that_is_erased_elsewhere_is_neither_listed_nor_offered(page, world):
    card = open_game(page)
    mark_all(page)
    name_diploma(page, "Mercedes")
    page.keyboard.press("Escape")
    press(page, "Nuevo cartón", "Sí, dame otro")
    expect(page.locator("#diploma-list")).to_contain_text("Mercedes")
    world.post(f"/api/cards/{card['id']}/forget", secret=card["secret"])
    page.reload()
    expect(page.locator("#diploma-list li")).not_to_contain_text("Mercedes")
    mark_all(page)
    expect(page.locator("#nick-offer")).to_be_hidden()
    assert "Mercedes" not in page.evaluate("JSON.stringify(localStorage)")
