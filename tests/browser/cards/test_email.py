"""An email linked to a card, and its subscription."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    assert_accessible,
    assert_fits_when_enlarged,
    cells,
    eventually,
    mark_all,
    marks_shown,
    open_game,
    press,
    registered,
    save_with_email,
    unfold,
    until_playing,
)
from tests.support.mail import Outbox, keys, keys_in, link_email, outbox_of, recover


def test_after_storage_is_wiped_the_mail_brings_the_card_back_and_lets_one_unsubscribe(page, world):
    world.restart(mailer=(outbox := Outbox()))
    card = open_game(page)
    cells(page).last.click()
    save_with_email(page, newsletter=True)
    page.reload()
    page.get_by_role("button", name="Guardar mi cartón").click()
    unfold(page, "por correo")
    expect(page.get_by_text("ya tiene un correo")).to_be_visible()

    page.evaluate("localStorage.clear()")
    assert open_game(page)["id"] != card["id"]
    page.get_by_role("button", name="¿Ya tenías cartón?").click()
    page.get_by_label("O escribe el correo").fill("ana@example.com")
    page.get_by_role("button", name="Pedir enlace").click()
    expect(page.locator("#recover-status")).to_contain_text("va de camino")
    eventually(page, lambda: len(outbox) == 1)
    link, leaving = re.findall(r"http\S+", outbox[0].text)
    page.goto(link)
    press(page, "Jugar con este")
    page.wait_for_url("/")
    registered(page)
    until_playing(page, card)
    assert marks_shown(page)[5] == 1

    page.goto(leaving)
    assert_accessible(page)
    page.get_by_role("button", name="Darme de baja").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Baja tramitada")
    assert "ana@" not in str(world.items())
    page.goto("/privacidad")
    expect(page.locator("main")).to_contain_text("AEPD")
    assert_accessible(page)
    assert_fits_when_enlarged(page)


def test_with_no_mailer_no_mail_is_promised(page):
    open_game(page)
    save_with_email(page)
    expect(page.locator("#email-promise")).to_contain_text("no envía correos")
    expect(page.locator("#email-status")).to_contain_text("no envía correos")


def subscribers(world):
    return re.findall(r'"email":"([^"]+)"', "".join(item.body for item in world.items()))


def test_an_email_and_its_subscription_follow_a_correction_and_a_new_card(page, world):
    world.restart(mailer=(outbox := Outbox()))
    old = open_game(page)
    page.context.tolerate_failed_requests = True
    save_with_email(page, newsletter=True)
    field = page.get_by_label("Tu correo (opcional)")
    field.fill("anna")
    field.press("Enter")
    expect(page.locator("#email-form .error")).to_contain_text("no parece un correo")
    expect(page.locator("#save-dialog").get_by_label("Cerrar")).to_be_in_viewport()
    page.keyboard.press("Escape")
    press(page, "Guardar mi cartón")
    unfold(page, "por correo")
    expect(page.locator("#email-form .error")).to_be_empty()
    field.fill("anna@example.com")
    page.get_by_role("checkbox").check()
    field.press("Enter")
    expect(page.locator("#email-status")).to_contain_text("anna@example.com, y apuntado al boletín")
    assert subscribers(world) == ["anna@example.com"]

    page.keyboard.press("Escape")
    press(page, "Nuevo cartón")
    expect(page.get_by_role("dialog")).to_contain_text(
        "su enlace privado deja de valer. Tu correo pasa al nuevo"
    )
    press(page, "Sí, dame otro")
    eventually(page, lambda: world.get(f"/api/cards/{old['id']}").status_code == 404)
    recover(world, "anna@example.com")
    assert keys_in(world, outbox[-1]) == keys(registered(page))
    expect(page.locator("#lost-email")).to_be_empty()


def test_saving_an_address_never_subscribes_or_unsubscribes_by_itself(page, world):
    open_game(page)
    save_with_email(page, newsletter=True)
    page.keyboard.press("Escape")
    press(page, "Guardar mi cartón")
    unfold(page, "por correo")
    expect(page.get_by_role("checkbox")).not_to_be_checked()
    page.get_by_label("Tu correo (opcional)").fill("otra@example.com")
    press(page, "Guardar mi correo")
    expect(page.locator("#email-status")).to_contain_text("Guardado otra@example.com.")
    assert subscribers(world) == ["ana@example.com"]


def test_subscribing_under_the_diploma_leaves_the_address_that_recovers_it(page, world):
    outbox, card = outbox_of(world), open_game(page)
    link_email(world, card)  # From another device.
    mark_all(page)
    press(page, "Más opciones")
    page.get_by_role("checkbox", name="boletín").check()
    for address in ("boletin@example.con", "boletin@example.com"):
        page.get_by_label("Correo para el boletín").fill(address)
        page.keyboard.press("Enter")
        expect(page.locator("#newsletter-email-status")).to_contain_text(f"{address}, apuntado")
    recover(world)
    assert (subscribers(world), keys_in(world, outbox[0])) == (["boletin@example.com"], keys(card))


@pytest.mark.parametrize("loss", ["discarded elsewhere", "40 days away"])
def test_an_email_that_went_with_the_old_card_is_asked_for_again(page, world, loss):
    old = open_game(page)
    page.context.tolerate_failed_requests = True
    save_with_email(page)
    if loss == "40 days away":
        world.clock.advance(days=40)
        page.reload()
        press(page, "Nuevo cartón")
    else:
        world.discard(old)
        page.reload()
        press(page, "Nuevo cartón")
        expect(page.get_by_role("dialog")).not_to_contain_text("Tu correo pasa")
        press(page, "Sí, dame otro")
    expect(page.locator("#lost-email")).to_contain_text("Tu correo no ha pasado")
    press(page, "Escribir mi correo")
    page.get_by_label("Tu correo (opcional)").fill("ana@example.com")
    press(page, "Guardar mi correo")
    expect(page.locator("#lost-email")).to_be_empty()
