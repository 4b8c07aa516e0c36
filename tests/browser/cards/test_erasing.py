"""«Borrar mis datos»."""

import pytest
from playwright.sync_api import expect

from bingo.common.ids import serial
from tests.support.browser import (
    assert_accessible,
    cells,
    diploma_option,
    downloaded,
    eventually,
    hold,
    let_go,
    link_to,
    mark_all,
    name_diploma,
    open_game,
    press,
    registered,
    save_with_email,
    unfold,
    until_playing,
)
from tests.support.games import Organiser
from tests.support.pictures import open_png, qr_texts
from tests.support.world import ok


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
    unfold(page, "borrar mis datos")
    page.get_by_role("button", name="Borrar mi nombre").click()
    rows = page.locator("#erase-list li")
    expect(rows).to_contain_text(["no tiene nombre", "Tiene el nombre «Mercedes»"])
    assert_accessible(page)
    page.get_by_role("button", name="Borrar de todos").click()
    page.get_by_role("button", name="Sí, bórralos").click()
    expect(rows).to_contain_text(["Hecho", f"Hecho: el cartón n.º {serial(card['id'])}"])
    assert "Mercedes" not in str(world.items()) + page.evaluate("JSON.stringify(localStorage)")
    assert "Verificado" in world.get(f"/v/{card['id']}").text


def test_a_failure_shows_after_its_dialog_has_closed_and_an_erasure_is_tried_until_it_is_true(page, world):
    card = world.issue()
    world.complete(card, nick="Mercedes")
    page.goto(link_to(card))
    diploma_option(page, "Enlace privado").click()
    unfold(page, "por correo")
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


@pytest.mark.parametrize("shape", ["3x4", "5x5"])
def test_a_paper_winner_renames_and_erases_her_diploma_by_its_private_link(page, world, shape):
    organiser = Organiser(world, shape=shape)
    [paper] = organiser.cards(1)
    organiser.win_bingo(paper)
    diploma = ok(organiser.send("POST", "/diplomas", {"label": paper["label"], "nick": "Merche"}))
    held = hold(page, "**/*.later-*.js")
    page.goto(link_to(diploma), wait_until="commit")
    eventually(
        page,
        lambda: (
            diploma["id"]
            in page.evaluate("Object.keys(localStorage).filter(key => key.includes('.card.')).join()")
        ),
    )
    let_go(page, held, "**/*.later-*.js")
    expect(page.locator("#nick")).to_have_value("Merche")
    name_diploma(page, "Mercedes")
    assert qr_texts(open_png(downloaded(page, diploma_option(page, "Imagen vertical")))) == [
        f"{world.ctx.site_url}/v/{diploma['id']}"
    ]
    diploma_option(page, "Borrar mi nombre").click()
    press(page, f"Borrar de este cartón: cartón n.º {serial(diploma['id'])}", "Sí, bórralos")
    expect(page.locator("#erase-list li").first).to_contain_text("Hecho")
    verification = world.get(f"/v/{diploma['id']}").text
    assert ("Verificado" in verification, "Merc" in verification) == (True, False)
    expect(cells(page)).to_have_count(6)


def test_a_name_erased_on_one_device_leaves_the_open_list_of_another(device, world):
    phone, laptop = device(), device()
    card = open_game(laptop)
    mark_all(laptop)
    name_diploma(laptop, "Mercedes")
    laptop.keyboard.press("Escape")
    phone.goto(link_to(card))
    diploma_option(phone, "Borrar mi nombre").click()
    press(phone, f"Borrar de este cartón: cartón n.º {serial(card['id'])}", "Sí, bórralos")
    expect(phone.locator("#erase-list")).to_contain_text("Hecho")

    press(laptop, "Borrar mis datos")
    expect(laptop.locator("#erase-list")).to_contain_text("no tiene nombre")
    assert "Mercedes" not in laptop.evaluate("JSON.stringify(localStorage)")


def test_an_erasure_that_ends_after_its_dialog_has_closed_is_announced(page):
    open_game(page)
    held = hold(page, "**/forget")
    press(page, "Borrar mis datos", "Borrar de este cartón", "Sí, bórralos")
    expect(page.locator("#erase-list")).to_contain_text("Borrando")
    page.keyboard.press("Escape")
    expect(page.locator("#erase-dialog")).to_have_count(0)
    eventually(page, lambda: held).pop().continue_()
    expect(page.locator(".toast")).to_contain_text("Hecho")
