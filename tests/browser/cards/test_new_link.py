"""Replacing a private link, and the device that is left with the old one."""

from playwright.sync_api import expect

from tests.support.browser import (
    assert_accessible,
    cells,
    eventually,
    link_to,
    marks_shown,
    open_game,
    press,
    save_with_email,
    stored_card,
    unfold,
    until_playing,
)
from tests.support.group_pages import look_again
from tests.support.groups import founded, joined
from tests.support.world import ok


def cards_stored(world):
    return sum(item.kind == "card" for item in world.items())


def test_the_other_device_says_so_keeps_the_card_and_plays_on_with_the_new_link(device, world):
    phone, laptop = device(), device()
    card = open_game(phone)
    cells(phone).first.click()
    laptop.goto(link_to(card))
    until_playing(laptop, card)
    eventually(laptop, lambda: cards_stored(world) == 1)
    save_with_email(phone)
    unfold(phone, "Cambiar el enlace")
    press(phone, "Cambiar el enlace", "Sí, cámbialo")
    expect(phone.locator("#save-status")).to_contain_text("el anterior ya no vale")
    expect(phone.locator("#save-status")).to_contain_text("Tu correo se ha quitado")
    expect(phone.locator("#email-status")).to_be_empty()
    link = phone.get_by_label("Tu enlace privado").input_value()
    assert card["secret"] not in link

    laptop.context.tolerate_failed_requests = True
    cells(laptop).last.evaluate("cell => cell.click()")
    expect(laptop.locator("#standing")).to_contain_text("se ha cambiado")
    shown = marks_shown(laptop)
    laptop.reload()
    expect(cells(laptop).first).to_be_disabled()
    assert (marks_shown(laptop), shown[0], cards_stored(world)) == (shown, 1, 1)
    assert_accessible(laptop)
    laptop.goto(link)
    expect(laptop.locator("#standing")).to_be_empty()
    eventually(laptop, lambda: sum(world.get(f"/api/cards/{card['id']}").json["marks"]) == sum(shown))


def test_a_lost_reply_costs_no_key_and_nothing_else_is_sent_meanwhile(page, world):
    card = open_game(page)
    page.context.tolerate_failed_requests = True
    page.route("**/key", lambda route: (route.fetch(), route.abort()))
    press(page, "Guardar mi cartón")
    unfold(page, "Cambiar el enlace")
    press(page, "Cambiar el enlace", "Sí, cámbialo")
    expect(page.locator("#save-status")).to_contain_text("El servidor no responde")
    expect(page.get_by_label("Tu enlace privado")).to_have_value("")
    sent = []
    page.on("request", lambda request: sent.append(request.url) if card["id"] in request.url else None)
    page.keyboard.press("Escape")
    cells(page).first.click()
    page.reload()
    expect(page.locator("#standing")).to_contain_text("Sin conexión")
    assert {url.rpartition("/")[2] for url in sent} == {"key"}
    page.unroute_all(behavior="wait")
    eventually(page, lambda: sum(world.get(f"/api/cards/{card['id']}").json["marks"]) == 1)
    assert stored_card(page)["secret"] != card["secret"]


def test_a_device_with_the_old_link_is_not_told_that_it_has_left_its_group(page, world):
    group, card = founded(world)
    page.goto(link_to(card))
    expect(page.locator("#own-group")).to_contain_text(group["name"])
    new = card | ok(world.replace_key(card))
    page.context.tolerate_failed_requests = True
    page.reload()
    expect(page.locator("#standing")).to_contain_text("se ha cambiado")
    page.wait_for_load_state("networkidle")
    assert stored_card(page)["group"]["id"] == group["id"]
    page.goto(link_to(new))
    expect(page.locator("#standing")).to_be_empty()
    expect(page.locator("#own-group")).to_contain_text(group["name"])


def test_the_groups_page_offers_nothing_to_the_old_link_until_the_new_one_is_opened(page, world):
    group, card = founded(world)
    page.goto(link_to(card))
    page.get_by_role("link", name="Ver el marcador").click()
    expect(page.locator("#owner-actions")).to_be_visible()
    new = card | ok(world.replace_key(card))
    joined(world, group, alias="Nueva")
    page.context.tolerate_failed_requests = True
    for look in (lambda: look_again(page), page.reload):
        look()
        expect(page.locator("#news")).to_contain_text("Se ha cambiado el enlace privado")
        expect(page.locator("#standings")).to_contain_text("Nueva")
        expect(page.locator("#inside, #owner-actions, #leave, #join")).to_have_count(0)
    page.goto("/")
    expect(page.locator("#own-group")).to_contain_text("Se ha cambiado el enlace privado")
    page.get_by_role("link", name="Ver el grupo").click()
    press(page, "Entrar como alguien nuevo")
    expect(page.locator("#join-hint")).to_contain_text("se ha cambiado: entrarás con uno nuevo")
    page.goto(link_to(new))
    page.get_by_role("link", name="Ver el marcador").click()
    expect(page.locator("#own-alias")).to_contain_text("Estás dentro")
    expect(page.locator("#owner-actions")).to_be_visible()


def test_a_diploma_stays_verified_on_the_device_with_the_old_link(page, world):
    world.complete(card := world.issue(), nick="Ana")
    page.goto(link_to(card))
    expect(page.locator("#nick")).to_have_value("Ana")
    ok(world.replace_key(card))
    page.context.tolerate_failed_requests = True
    page.reload()
    press(page, "Ver mi diploma")
    expect(page.locator("#diploma-status")).to_contain_text("se ha cambiado")
    expect(page.locator("#diploma-picture")).to_have_attribute(
        "alt", "Diploma de Resignado Sufridor para Ana"
    )
    expect(page.locator("#nick")).to_be_hidden()
