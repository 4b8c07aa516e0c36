"""A private link carries a card to another device."""

from playwright.sync_api import expect

from bingo.common.ids import serial
from tests.support.browser import (
    assert_accessible,
    assert_fits_when_enlarged,
    cells,
    cut_api,
    eventually,
    hold,
    let_go,
    link_to,
    marks_shown,
    open_game,
    registered,
    restore_api,
    unfold,
    until_playing,
)
from tests.support.groups import founded
from tests.support.pictures import open_png, qr_texts
from tests.support.world import filled


def test_one_card_is_played_on_two_devices(device, world):
    phone, laptop = device(), device()
    card = open_game(phone)
    cells(phone).nth(0).click()
    phone.get_by_role("button", name="Guardar mi cartón").click()
    expect(phone.locator("#save-dialog")).to_contain_text("Es privado")
    expect(phone.locator("#save-dialog .button:visible")).to_have_text(["Copiar el enlace"])
    unfold(phone, "otro móvil")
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
    field = page.get_by_label("Pega el enlace privado")
    field.fill(f"{world.ctx.site_url}/v/{card['id']}")
    field.press("Enter")
    expect(page.locator("#paste-form .error")).to_contain_text("no es un enlace privado")
    assert_accessible(page)
    field.fill(f"Mi cartón: https://otro-nombre.example{link_to(card)} ¡no lo pierdas!")
    field.press("Enter")
    until_playing(page, card)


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
