"""Play goes on without the server and without storage."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    cells,
    cut_api,
    diploma_option,
    eventually,
    mark_all,
    marks_shown,
    open_game,
    registered,
    restore_api,
    stored_card,
)
from tests.support.pictures import open_png, qr_texts


def server_marks(world, card):
    reply = world.get(f"/api/cards/{card['id']}").json
    return [mark for mark, cell in zip(reply["marks"], reply["cells"], strict=True) if cell]


def test_a_card_dealt_offline_registers_later_with_its_marks(page, world):
    cut_api(page)
    page.goto("/")
    expect(page.locator("#serial")).to_contain_text("Sin registrar")
    phrases = cells(page).all_inner_texts()
    cells(page).nth(2).click()
    page.reload()
    restore_api(page)
    card = registered(page)
    eventually(page, lambda: server_marks(world, card) == [0, 0, 1, 0, 0, 0])
    assert cells(page).all_inner_texts() == phrases
    assert page.evaluate("Object.keys(localStorage).filter(key => key.includes('.card.'))") == [
        f"evbingo.card.{card['id']}"
    ]


def test_marks_made_while_registration_hangs_are_kept(page, world):
    held = []
    page.route("**/api/cards", lambda route: held.append(route))
    page.goto("/")
    cells(page).first.click()
    eventually(page, lambda: held)[0].continue_()
    card = registered(page)
    eventually(page, lambda: server_marks(world, card) == [1, 0, 0, 0, 0, 0])


def test_a_bingo_sung_with_the_server_down_is_pending_after_a_reload_and_then_sent(page, world):
    card = open_game(page)
    cut_api(page)
    mark_all(page)
    expect(page.locator("#diploma-status")).to_contain_text("Bingo pendiente: el servidor no responde")
    page.reload()
    expect(page.locator("#standing")).to_contain_text("Bingo pendiente")
    restore_api(page)
    expect(page.locator("#deadline")).to_have_text("Bingo cantado")
    assert "Verificado" in world.get(f"/v/{card['id']}").text


def test_a_bingo_that_arrives_after_the_deadline_is_said_to_be_late(page, world):
    open_game(page)
    cut_api(page)
    mark_all(page)
    world.clock.advance(days=32)
    restore_api(page)
    expect(page.locator("#diploma-status")).to_contain_text("llegó tarde")
    expect(page.locator("#verification")).to_be_hidden()


def test_a_card_that_the_server_refuses_plays_on_to_an_unverified_diploma(page, world):
    world.restart(pool=[])
    page.context.tolerate_failed_requests = True
    page.goto("/")
    expect(page.locator("#standing")).to_contain_text("no reconoce este cartón")
    mark_all(page)
    expect(page.locator("#diploma-picture")).to_have_attribute(
        "alt", "Diploma sin verificar de Resignado Sufridor"
    )
    with page.expect_download() as download:
        diploma_option(page, "Descargar diploma").click()
    diploma = open_png(download.value.path().read_bytes())
    assert (diploma.size, qr_texts(diploma)) == ((1080, 1350), [])


def test_a_card_dealt_and_sung_offline_starts_its_month_when_it_registers(page, world):
    cut_api(page)
    page.goto("/")
    expect(cells(page)).to_have_count(6)
    mark_all(page)
    world.clock.advance(days=35)
    page.clock.set_system_time(world.clock())
    restore_api(page)
    page.reload()
    expect(page.locator("#deadline")).to_have_text("Bingo cantado")
    assert "Verificado" in world.get(f"/v/{stored_card(page)['id']}").text


def test_a_captive_portal_is_not_taken_for_the_server(page, world):
    card = open_game(page)
    page.context.tolerate_failed_requests = True
    page.context.route("**/api/**", lambda route: route.fulfill(status=404, body="<h1>Wifi</h1>"))
    cells(page).first.click()
    expect(page.locator("#standing")).to_contain_text("Sin conexión")
    restore_api(page)
    eventually(page, lambda: server_marks(world, card)[0] == 1)


def test_a_card_outlives_its_situations(page, world):
    open_game(page)
    phrases = cells(page).all_inner_texts()
    world.restart(pool=[])
    page.reload()
    assert cells(page).all_inner_texts() == phrases
    mark_all(page)
    expect(page.locator("#diploma-status")).to_contain_text("Diploma verificado")


@pytest.mark.parametrize(
    "sabotage",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('Blocked') }})",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_play_goes_on_in_memory(page, sabotage):
    page.add_init_script(sabotage)
    page.goto("/")
    expect(page.locator("#standing")).to_contain_text("no nos deja guardar")
    mark_all(page)
    expect(page.locator("#diploma-status")).to_contain_text("Diploma verificado")


@pytest.mark.parametrize("junk", ["{", "null", "7", '{"id": "x", "cells": [1], "marks": "no"}'])
def test_a_corrupt_card_gives_way_to_a_new_one(page, junk):
    page.goto("/situaciones")
    page.evaluate("localStorage.setItem('evbingo.currentCardId', 'x')")
    page.evaluate("junk => localStorage.setItem('evbingo.card.x', junk)", junk)
    assert len(open_game(page)["id"]) == 8


def test_two_tabs_keep_each_others_marks_and_register_once(page, world):
    cut_api(page)
    page.goto("/")
    other = page.context.new_page()
    other.goto("/")
    cells(page).nth(0).click()
    cells(other).nth(3).click()
    cells(page).nth(5).click()
    restore_api(page)
    card = registered(other)
    eventually(page, lambda: server_marks(world, card) == [1, 0, 0, 1, 0, 1])
    assert marks_shown(page) == marks_shown(other) == [1, 0, 0, 1, 0, 1]
    assert len(world.items()) == 1


def test_a_panel_that_fails_stops_no_other(browser, host, world):
    with browser.new_context(base_url=host.url, service_workers="block") as context:
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        page.add_init_script("Date.prototype.toLocaleDateString = () => { throw new Error('No dates') }")
        open_game(page)
        mark_all(page)
        expect(page.locator("#diploma-status")).to_contain_text("Diploma verificado")
        expect(page.locator("#held-cards")).to_contain_text("Esta parte de la página ha fallado")
        assert any("No dates" in error.message for error in errors)


def test_marking_works_when_the_rest_of_the_page_does_not_load(page, world):
    page.context.tolerate_failed_requests = True
    page.route("**/*.later-*.js", lambda route: route.abort())
    card = open_game(page)
    expect(page.locator("#half-loaded")).to_contain_text("Puedes marcar")
    expect(page.get_by_role("button", name="Nuevo cartón")).to_be_hidden()
    expect(page.get_by_role("heading", name="Cómo se juega")).to_be_visible()
    cells(page).first.click()
    eventually(page, lambda: server_marks(world, card)[0] == 1)


def test_with_no_script_the_page_still_says_how_to_play(device):
    page = device(java_script_enabled=False)
    page.goto("/")
    expect(page.locator("noscript .notice")).to_be_visible()
    expect(page.get_by_role("heading", name="Cómo se juega")).to_be_in_viewport()
