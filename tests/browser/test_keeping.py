import re

import pytest
from playwright.sync_api import expect

from bingo.rules.ids import serial
from tests.support.browser import (
    assert_accessible,
    assert_fits_when_enlarged,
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
    until_playing,
)
from tests.support.games import Organiser
from tests.support.groups import founded
from tests.support.mail import Outbox, recover
from tests.support.pictures import open_png, qr_texts
from tests.support.world import filled, ok


def save_with_email(page, newsletter=False):
    page.get_by_role("button", name="Guardar mi cartón").click()
    page.get_by_label("Tu correo (opcional)").fill("ana@example.com")
    if newsletter:
        expect(page.get_by_role("checkbox")).not_to_be_checked()
        page.get_by_role("checkbox").check()
    page.get_by_role("button", name="Guardar mi correo").click()
    expect(page.locator("#email-status")).to_contain_text("Guardado ana@example.com")


def test_one_card_is_played_on_two_devices(device, world):
    phone, laptop = device(), device()
    card = open_game(phone)
    cells(phone).nth(0).click()
    phone.get_by_role("button", name="Guardar mi cartón").click()
    expect(phone.locator("#save-dialog")).to_contain_text("Es privado")
    [link] = qr_texts(open_png(phone.get_by_alt_text("Código QR").screenshot()))
    assert link == phone.get_by_label("Tu enlace privado").input_value() == world.ctx.site_url + link_to(card)
    assert_accessible(phone)
    assert_fits_when_enlarged(phone)
    phone.keyboard.press("Escape")

    laptop.goto(link)
    until_playing(laptop, card)
    assert laptop.url == f"{world.ctx.site_url}/"
    cut_api(phone)
    cells(phone).nth(1).click()
    cells(laptop).nth(4).click()
    restore_api(phone)
    eventually(phone, lambda: sum(world.get(f"/api/cards/{card['id']}").json["marks"]) == 3)
    for each in (phone, laptop):
        each.reload()
        eventually(each, lambda each=each: marks_shown(each) == [1, 1, 0, 0, 1, 0])


def test_a_link_brings_the_group_and_never_costs_the_card_that_was_there(page, world):
    group, other = founded(world)
    world.mark(other, {filled(other)[5]: 2})
    mine = open_game(page)
    cells(page).first.click()
    page.goto(link_to(other))
    expect(page.get_by_role("dialog")).to_contain_text("Aquí ya hay otro cartón")
    page.keyboard.press("Escape")
    assert registered(page)["id"] == mine["id"]

    page.goto(link_to(other))
    page.get_by_role("button", name="Usar el del enlace").click()
    expect(page.locator("#own-group")).to_contain_text(group["name"])
    assert marks_shown(page) == [0, 0, 0, 0, 0, 2]
    page.get_by_role("button", name="Jugar con este").click()
    assert (registered(page)["id"], marks_shown(page)) == (mine["id"], [1, 0, 0, 0, 0, 0])
    assert world.get(f"/api/cards/{other['id']}").status_code == 200


def test_a_link_opened_with_no_server_waits_for_it(page, world):
    card = world.issue()
    cut_api(page)
    page.goto(link_to(card))
    expect(page.get_by_text("abriremos tu enlace")).to_be_visible()
    assert "#" not in page.url
    restore_api(page)
    page.reload()
    until_playing(page, card)


def test_a_link_with_a_wrong_key_says_so(page, world):
    page.context.tolerate_failed_requests = True
    page.goto(link_to(world.issue() | {"secret": "no"}))
    expect(page.get_by_role("dialog")).to_contain_text("cortado o mal copiado")


def test_an_installed_app_takes_a_pasted_link(page, world):
    card = world.issue()
    open_game(page)
    page.get_by_role("button", name="¿Ya tenías cartón?").click()
    field = page.get_by_label("Pega su enlace privado")
    field.fill(f"{world.ctx.site_url}/v/{card['id']}")
    field.press("Enter")
    expect(page.locator("#paste-form .error")).to_contain_text("no es un enlace privado")
    assert_accessible(page)
    field.fill(f"Mi cartón: https://otro-nombre.example{link_to(card)} ¡no lo pierdas!")
    field.press("Enter")
    until_playing(page, card)


def test_after_storage_is_wiped_the_mail_brings_the_card_back_and_lets_one_unsubscribe(page, world):
    world.restart(mailer=(outbox := Outbox()))
    card = open_game(page)
    cells(page).last.click()
    save_with_email(page, newsletter=True)
    page.reload()
    page.get_by_role("button", name="Guardar mi cartón").click()
    expect(page.get_by_text("ya tiene un correo")).to_be_visible()
    expect(page.get_by_role("checkbox")).to_be_checked()

    page.evaluate("localStorage.clear()")
    assert open_game(page)["id"] != card["id"]
    page.get_by_role("button", name="¿Ya tenías cartón?").click()
    page.get_by_label("O escribe el correo").fill("ana@example.com")
    page.get_by_role("button", name="Pedir enlaces").click()
    expect(page.locator("#recover-status")).to_contain_text("intentaremos")
    eventually(page, lambda: len(outbox) == 2)
    link, leaving, privacy = re.findall(r"http\S+", outbox[1].text)
    page.goto(link)
    until_playing(page, card)
    assert marks_shown(page)[5] == 1

    page.goto(leaving)
    assert_accessible(page)
    page.get_by_role("button", name="Darme de baja").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Baja tramitada")
    assert "ana@" not in str(world.items())
    page.goto(privacy)
    expect(page.locator("main")).to_contain_text("AEPD")
    assert_accessible(page)
    assert_fits_when_enlarged(page)


def test_with_no_mailer_no_mail_is_promised(page):
    open_game(page)
    save_with_email(page)
    expect(page.locator("#email-promise")).to_contain_text("no envía correos")
    expect(page.locator("#email-status")).to_contain_text("no envía correos")


def test_a_player_takes_their_name_off_an_old_diploma(page, world):
    card = open_game(page)
    mark_all(page)
    page.get_by_label("Tu nombre en el diploma").fill("Mercedes")
    page.keyboard.press("Enter")
    eventually(page, lambda: "Mercedes" in str(world.items()))
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Nuevo cartón").click()
    page.get_by_role("button", name="Sí, dame otro").click()
    registered(page)
    page.get_by_role("button", name="Guardar mi cartón").click()
    page.get_by_role("button", name="Borrar mi nombre").click()
    rows = page.locator("#erase-list li")
    expect(rows).to_contain_text(["no tiene nombre", "Tiene el nombre «Mercedes»"])
    assert_accessible(page)
    page.get_by_role("button", name="Borrar de todos").click()
    page.get_by_role("button", name="Sí, bórralos").click()
    expect(rows).to_contain_text(["Hecho", f"Hecho: el cartón n.º {serial(card['id'])}"])
    assert "Mercedes" not in str(world.items()) + page.evaluate("JSON.stringify(localStorage)")
    assert "Verificado" in world.get(f"/v/{card['id']}").text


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
    expect(page.locator("#email-form .error")).to_be_empty()
    field.fill("anna@example.com")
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
    assert link_to(registered(page)) in outbox[-1].text


def test_a_failure_shows_after_its_dialog_has_closed_and_an_erasure_is_tried_until_it_is_true(page, world):
    card = world.issue()
    world.complete(card, nick="Mercedes")
    page.goto(link_to(card))
    press(page, "Enlace privado")
    held = hold(page, "**/api/cards/*/*")
    page.get_by_label("Tu correo (opcional)").fill("ana@example.com")
    press(page, "Guardar mi correo")
    page.keyboard.press("Escape")
    expect(page.locator("#email-outcome")).to_contain_text("Guardando")
    eventually(page, lambda: held).pop().abort()
    expect(page.locator("#email-outcome")).to_contain_text("No consta que el correo se haya guardado")

    press(page, "Borrar mis datos", f"Borrar de este cartón: cartón n.º {serial(card['id'])}", "Sí, bórralos")
    page.keyboard.press("Escape")
    expect(page.locator("#standing")).to_contain_text("Borrando")
    eventually(page, lambda: held).pop().abort()
    expect(page.locator("#standing")).to_contain_text("No hemos podido borrar")
    assert "Mercedes" in str(world.items())
    let_go(page, held, "**/api/cards/*/*")
    page.reload()
    eventually(page, lambda: "Mercedes" not in str(world.items()))
    expect(page.locator("#standing")).to_be_empty()


def test_an_expired_card_is_kept_under_a_link_and_its_email_can_be_erased(page, world):
    old = open_game(page)
    cells(page).first.click()
    save_with_email(page)
    world.clock.advance(days=32)
    page.context.tolerate_failed_requests = True
    page.goto(link_to(new := world.issue()))
    until_playing(page, new)
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#set-aside")).to_contain_text(f"{serial(old['id'])} (1 de 6, caducado)")
    page.goto("/privacidad")
    page.get_by_role("link", name="Borrar mis datos").click()
    press(page, "Borrar de todos", "Sí, bórralos")
    expect(page.locator("#erase-list li")).to_contain_text(["Hecho", "Hecho"])
    assert "mailbox" not in str(world.items())


def test_links_are_seen_to_be_opening_for_as_long_as_it_takes_and_none_is_dropped(page, world):
    first, second = world.issue(), world.issue()
    held = hold(page, "**/api/**")
    page.goto(link_to(first))
    page.goto(link_to(second))
    expect(page.get_by_text("Abriendo tu cartón")).to_be_visible()
    assert_accessible(page)
    let_go(page, held, "**/api/**")
    until_playing(page, second)
    expect(page.get_by_text("Abriendo tu cartón")).to_be_hidden()
    expect(page.locator("#set-aside")).to_contain_text(serial(first["id"]))


@pytest.mark.parametrize("shape", ["3x4", "5x5"])
def test_a_paper_winner_renames_and_erases_her_diploma_by_its_private_link(page, world, shape):
    organiser = Organiser(world, shape=shape)
    [paper] = organiser.cards(1)
    organiser.win_bingo(paper)
    diploma = ok(organiser.send("POST", "/diplomas", {"label": paper["label"], "nick": "Merche"}))
    held = hold(page, "**/*widgets.js")
    page.goto(link_to(diploma), wait_until="commit")
    eventually(
        page,
        lambda: (
            diploma["id"]
            in page.evaluate("Object.keys(localStorage).filter(key => key.includes('.card.')).join()")
        ),
    )
    let_go(page, held, "**/*widgets.js")
    expect(page.locator("#nick")).to_have_value("Merche")
    name_diploma(page, "Mercedes")
    assert qr_texts(open_png(downloaded(page, page.get_by_text("Imagen vertical")))) == [
        f"{world.ctx.site_url}/v/{diploma['id']}"
    ]
    press(
        page, "Borrar mi nombre", f"Borrar de este cartón: cartón n.º {serial(diploma['id'])}", "Sí, bórralos"
    )
    expect(page.locator("#erase-list li").first).to_contain_text("Hecho")
    verification = world.get(f"/v/{diploma['id']}").text
    assert ("Verificado" in verification, "Merc" in verification) == (True, False)
    expect(cells(page)).to_have_count(6)
