"""The «Móviles» tab: who has come in, how many fit, and being rid of a flood."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits_when_enlarged, eventually
from tests.support.desk import confirm, open_desk, press, until_server_has
from tests.support.games import Organiser, phrases
from tests.support.guests import Guest
from tests.support.world import ok


@pytest.fixture
def organiser(world):
    return Organiser(world, phones=70)


def arrive(organiser, name, count):
    organiser.world.clock.advance(seconds=30)
    return [Guest(organiser, f"{name} {number}") for number in range(count)]


def test_the_whole_list_can_be_read_and_a_flood_is_voided_in_three_taps(page, organiser):
    arrive(organiser, "Socia", 40)
    flood = arrive(organiser, "Robot", 30)
    flood[-1].send("DELETE")
    open_desk(page, organiser, "moviles")
    expect(page.locator("#guest-list li")).to_have_count(69)
    expect(page.locator("#phones-news")).to_contain_text("Se han acabado")
    assert_accessible(page)
    assert_fits_when_enlarged(page)
    press(page, f"Anular: cartón {flood[0].serial}")
    press(page, "Este y todos los posteriores")
    expect(page.get_by_role("dialog")).to_contain_text("¿Anular 29 cartones?")
    confirm(page, "Solo anularlos")
    until_server_has(page, organiser, guests=40, placesLeft=30)
    expect(page.locator("#guest-list li")).to_have_count(40)
    expect(page.locator("#guest-list")).not_to_contain_text("Robot")


def test_places_that_their_guests_gave_up_can_be_freed(page, world):
    organiser = Organiser(world, phones=2)
    for guest in arrive(organiser, "Robot", 2):
        guest.send("DELETE")
    press(open_desk(page, organiser, "moviles"), "Liberar plazas")
    expect(page.locator("#phones-news")).to_contain_text("La puerta está abierta")


def test_the_desk_fetches_only_the_tickets_that_are_new_or_changed(laptop, organiser):
    early = arrive(organiser, "Socia", 20)
    arrive(organiser, "Última", 1)
    rows = open_desk(laptop, organiser, "moviles").locator("#guest-list li")
    expect(rows).to_have_count(21)
    lists = []
    laptop.on(
        "response", lambda reply: reply.url.partition("?")[0].endswith("/tickets") and lists.append(reply)
    )
    arrive(organiser, "Nueva", 2)
    expect(rows).to_have_count(23)
    ok(early[0].send("PATCH", "", {"name": None}))
    expect(rows.first).to_contain_text("Sin nombre")
    early[1].send("DELETE")
    expect(rows).to_have_count(22)
    assert 0 < max(len(reply.json()["tickets"]) for reply in lists) <= 3


def test_the_page_says_when_fewer_phones_fit_than_were_asked_for(page, world):
    organiser = Organiser(world, situations=phrases(12), phones=10)
    open_desk(page, organiser, "moviles").get_by_label("Aforo").fill("500")
    press(page, "Cambiar")
    expect(page.locator("#phones-shortfall")).to_contain_text("Caben 160 móviles, y no 500: la lista no da")
    assert organiser.game()["placesLeft"] == 160


def test_a_streams_settings_are_folded_away_and_a_bad_delay_is_refused(page, organiser):
    open_desk(page, organiser, "moviles")
    expect(page.locator("#delay")).to_be_hidden()
    page.get_by_text("Para un directo").click()
    expect(page.locator("#overlay-link")).to_contain_text(f"/p/{organiser.id}/pantalla?fondo=transparente")
    page.fill("#delay", "61")
    press(page, "Guardar")
    expect(page.locator("#stream-error")).to_contain_text("de 0 a 60")
    page.fill("#delay", "20")
    page.check("#late-entry")
    press(page, "Guardar")
    eventually(page, lambda: organiser.game()["delay"] == 20)
    assert organiser.game()["lateEntry"]
