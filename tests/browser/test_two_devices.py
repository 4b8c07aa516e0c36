"""One card on two screens. tests/proofs/test_two_devices.py tries the same state on random histories."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from bingo.rules.ids import serial
from tests.support.browser import (
    cells,
    cut_api,
    downloaded,
    eventually,
    hold,
    let_go,
    link_to,
    mark_all,
    marks_shown,
    name_diploma,
    open_game,
    press,
    registered,
    restore_api,
    stored_card,
    until_playing,
)
from tests.support.pictures import open_png, qr_texts
from tests.support.world import filled, ok

# The page gets no more turns, as on a phone that is locked.
TAP_AND_LOCK = """cell => {
    cell.click();
    window.setTimeout = navigator.locks.request = () => new Promise(() => {});
    Object.defineProperty(document, 'hidden', {value: true});
    document.dispatchEvent(new Event('visibilitychange'));
}"""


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
        press(page, "Pedir otro cartón")
    restore_api(phone)
    expect(phone.locator("#set-aside")).to_contain_text(f"{serial(card['id'])} (1 de 6)")
    world.complete(card)
    restore_api(laptop)
    expect(laptop.locator("#diploma-list")).to_contain_text(serial(card["id"]))


def test_a_slip_undone_offline_leaves_the_other_devices_mark(pair, world):
    phone, laptop, card = pair
    phone.get_by_role("radio", name="Resignado EV").check()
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


def test_the_second_half_of_a_double_tap_marks_nothing_on_the_new_card(page):
    old = open_game(page)
    cells(page).first.click()
    press(page, "Nuevo cartón")
    page.get_by_role("button", name="Sí, dame otro").dblclick(delay=40)
    eventually(page, lambda: stored_card(page)["id"] != old["id"])
    assert (registered(page)["marks"], marks_shown(page)) == ([0] * 12, [0] * 6)


def test_only_an_accepted_edit_of_a_name_is_published(page, world):
    card = open_game(page)
    mark_all(page)
    name_diploma(page, "Mercedes")
    page.keyboard.press("Escape")
    world.complete(card, nick="")
    page.locator("#diploma-list button").click()
    expect(page.locator("#nick")).to_have_value("")
    downloaded(page, page.get_by_role("link", name="Descargar diploma"))

    page.locator("#nick").press_sequentially("Merc")
    page.reload()
    press(page, "Ver mi diploma")
    expect(page.locator("#nick")).to_have_value("Merc")
    downloaded(page, page.get_by_role("link", name="Descargar diploma"))
    assert on_server(world, card)["nick"] is None

    cut_api(page)
    page.locator("#nick").press("Enter")
    expect(page.locator("#diploma-status")).to_contain_text("se enviará cuando vuelva")
    world.post(f"/api/cards/{card['id']}/forget", secret=card["secret"])
    restore_api(page)
    expect(page.locator("#nick-draft")).to_contain_text("no se ha publicado")
    assert on_server(world, card)["nick"] is None
    page.locator("#nick").press("Enter")
    eventually(page, lambda: on_server(world, card)["nick"] == "Merc")


def test_a_download_waits_for_the_bingo_in_flight(page, world):
    card = open_game(page)
    held = hold(page, "**/complete")
    mark_all(page)
    expect(page.locator("#diploma-status")).to_contain_text("lo estamos enviando")
    expect(page.locator("#diploma-picture")).to_be_hidden()
    with page.expect_download() as download:
        page.get_by_role("link", name="Descargar diploma").click()
        let_go(page, held, "**/complete")
    assert qr_texts(open_png(download.value.path().read_bytes())) == [f"{world.ctx.site_url}/v/{card['id']}"]


def test_a_picture_is_kept_offline_and_never_stands_in_for_another(page, world):
    first, second = world.issue(), world.issue()
    for card in (first, second):
        world.complete(card)
    picture, download = page.locator("#diploma-picture"), page.get_by_role("link", name="Descargar diploma")
    page.goto(link_to(first))
    expect(picture).to_be_visible()
    page.context.tolerate_failed_requests = True
    page.route("**/*.png", lambda route: route.abort())
    assert first["id"] in qr_texts(open_png(downloaded(page, download)))[0]

    page.goto(link_to(second))
    expect(page.locator("#diploma-frame-note")).to_contain_text("no ha podido cargarse")
    expect(picture).to_be_hidden()
    page.unroute("**/*.png")
    expect(picture).to_be_visible()
    assert second["id"] in qr_texts(open_png(downloaded(page, download)))[0]

    page.keyboard.press("Escape")
    rows = page.locator("#diploma-list button")
    assert len(set(rows.all_inner_texts())) == 2
    assert rows.first.bounding_box()["height"] >= 44


def test_an_unsent_bingo_names_its_hour_and_is_still_mentioned_under_a_new_card(page):
    open_game(page)
    cut_api(page)
    mark_all(page)
    page.keyboard.press("Escape")
    press(page, "Nuevo cartón", "Sí, dame otro")
    expect(page.locator("#progress")).to_have_text("0 de 6")
    expect(page.locator("#standing")).to_contain_text(
        re.compile(r"tiene bingo.* antes del .* a las? \d+:\d\d")
    )


def test_a_refusal_that_the_page_does_not_know_is_not_final(page, world):
    card = open_game(page)
    page.context.tolerate_failed_requests = True
    page.context.route(
        "**/api/**", lambda route: route.fulfill(status=409, json={"error": "new", "message": "No."})
    )
    mark_all(page)
    expect(page.locator("#diploma-status")).to_contain_text("el servidor no responde")
    restore_api(page)
    eventually(page, lambda: on_server(world, card)["completedAt"])


def test_a_widget_that_fails_stops_no_other(browser, host, world):
    with browser.new_context(base_url=host.url, service_workers="block") as context:
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        html = page.request.get("/").text().replace('id="reminder-save"', "").replace('id="diploma-list"', "")
        page.route(f"{host.url}/", lambda route: route.fulfill(body=html, content_type="text/html"))
        open_game(page)
        mark_all(page)
        expect(page.locator("#diploma-status")).to_contain_text("Diploma verificado")
        assert any("reminder-save" in error.message for error in errors)
