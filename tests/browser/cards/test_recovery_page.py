"""/recuperar, where the link in a recovery mail leads."""

from playwright.sync_api import expect

from bingo import limits
from bingo.common.ids import serial
from tests.support.browser import (
    assert_accessible,
    assert_fits_when_enlarged,
    cells,
    cut_api,
    eventually,
    open_game,
    press,
    restore_api,
)
from tests.support.mail import linked_card, outbox_of, recover, token_in
from tests.support.world import filled


def mailed_link(world):
    outbox = outbox_of(world)
    recover(world)
    return f"/recuperar?t={token_in(outbox[0].text)}"


def test_all_the_cards_come_to_the_device_and_the_player_chooses_one(page, world):
    world.complete(diploma := linked_card(world), nick="Ana")
    world.mark(mine := linked_card(world), {filled(mine)[0]: 1})
    for _ in range(101):  # Someone else's.
        linked_card(world)
    here = open_game(page)
    cells(page).first.click()
    page.goto(mailed_link(world))
    expect(page.locator("#recovered-status")).to_contain_text("Han aparecido 103")
    rows = page.locator("#recovered-cards li")
    expect(rows.first).to_contain_text(serial(mine["id"]))
    expect(rows.nth(1)).to_contain_text("Ana")
    assert page.url == f"{world.ctx.site_url}/recuperar"
    page.reload()
    rows.first.get_by_role("button").click()
    expect(page.locator("#serial")).to_contain_text(serial(mine["id"]))
    expect(page.locator("#diplomas")).to_contain_text(serial(diploma["id"]))
    expect(page.locator("#set-aside")).to_contain_text(serial(here["id"]))
    page.go_back()
    press(page, "Ver el diploma")
    expect(page.locator("#nick")).to_have_value("Ana")


def test_an_expired_link_offers_another_and_says_when_none_can_be_sent(page, world):
    linked_card(world)
    link, outbox = mailed_link(world), world.ctx.mailer
    world.clock.advance(hours=24)
    page.context.tolerate_failed_requests = True
    page.goto(link)
    expect(page.locator("#recovered-status")).to_contain_text("ha caducado")
    assert_accessible(page)
    assert_fits_when_enlarged(page)
    page.get_by_label("Escribe el correo").fill("ana@example.com")
    page.keyboard.press("Enter")
    expect(page.locator("#recover-status")).to_contain_text("Si ese correo tiene cartones, va de camino")
    eventually(page, lambda: len(outbox) == 2)
    world.use_up(limits.MAILS_FROM_SITE, "site")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("no puede enviar más correos")
    expect(page.locator("#recover-status")).to_be_empty()


def test_the_link_can_be_pasted_and_waits_out_a_bad_connection(page, world):
    linked_card(world)
    link = mailed_link(world)
    open_game(page)
    press(page, "¿Ya tenías cartón?")
    page.get_by_label("Pega el enlace privado").fill(f"O copia esta dirección: https://bingo.example{link}")
    cut_api(page)
    page.keyboard.press("Enter")
    expect(page.locator("#recovered-status")).to_contain_text("No hay conexión")
    restore_api(page)
    press(page, "Probar otra vez")
    expect(page.locator("#recovered-status")).to_contain_text("Ha aparecido")
    assert_accessible(page)
    assert_fits_when_enlarged(page)
