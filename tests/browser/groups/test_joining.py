"""Founding, joining and changing groups, and keeping a seat through new cards."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from bingo.common.ids import serial
from bingo.definitions import LIMITS
from bingo.groups.service import admission
from tests.support.big_groups import big_group
from tests.support.browser import (
    assert_accessible,
    assert_fits_when_enlarged,
    cells,
    cut_api,
    eventually,
    link_to,
    open_game,
    restore_api,
    stored_card,
)
from tests.support.group_pages import (
    NAME,
    answer,
    create_group,
    join_group,
    look_again,
    lose_next_reply,
    panel,
    press,
    seated_on_the_game_page,
    until_inside,
    with_a_bingo,
)
from tests.support.groups import (
    board_of,
    card_ids,
    close,
    founded,
    group_of,
    joined,
    new_card,
    start_race,
)
from tests.support.world import ok


def test_with_a_finished_card_a_refusal_changes_nothing_and_a_second_group_keeps_the_first(page, world):
    (first, _), (second, _) = founded(world), founded(world, name=NAME, password="buena")
    seated_on_the_game_page(page, world, first)
    old = with_a_bingo(page)
    create_group(page, NAME.lower())
    answer(page, "Sí, con un cartón nuevo", f"su sitio en «{first['name']}»")
    expect(page.locator("#group-form .error")).to_contain_text("Ya hay un grupo con ese nombre")
    expect(page.get_by_label("Nombre del grupo")).to_have_value(NAME.lower())
    assert_accessible(page)
    assert_fits_when_enlarged(page)

    join_group(page, second, password="mala")
    answer(page, "Sí, con un cartón nuevo")
    expect(page.locator("#join .error")).to_contain_text("Esa no es la contraseña")
    assert stored_card(page)["id"] == old["id"]
    page.get_by_label("Contraseña del grupo").fill("buena")
    press(page, "Unirme")
    assert until_inside(page)["id"] != old["id"]
    page.goto(f"/g/{first['id']}")
    expect(page.locator("#own-card")).to_contain_text(serial(old["id"]))
    page.goto("/")
    expect(panel(page).get_by_role("heading")).to_have_text([NAME, first["name"]])

    press(page, "Borrar mis datos")
    page.locator("#erase-all").press("Enter")
    answer(page, "Sí, bórralos", "Pierdes 1 victoria")
    eventually(page, lambda: "Socia" not in page.evaluate("JSON.stringify(localStorage)"))
    expect(panel(page)).to_be_hidden()


@pytest.mark.parametrize("finished", [False, True])
def test_a_group_whose_reply_was_lost_is_shown_although_the_retry_differs(page, world, finished):
    open_game(page)
    if finished:
        with_a_bingo(page)
    page.context.tolerate_failed_requests = True
    lose_next_reply(page, "**/api/groups")
    create_group(page, password="enchufe")
    expect(page.locator("#group-form .error")).to_contain_text("No hay conexión")
    page.get_by_label("Cualquiera con el enlace").check()
    expect(page.get_by_label("Contraseña del grupo")).to_be_hidden()
    press(page, "Crear grupo")
    expect(page.locator("#news")).to_contain_text("no hemos creado otro")
    expect(page.get_by_text("Se entra con contraseña")).to_be_visible()
    assert group_of(world, until_inside(page))["name"] == NAME


@pytest.mark.parametrize("has_card", [False, True])
def test_a_player_whose_reply_was_lost_is_inside_without_trying_again(page, world, has_card):
    group, _ = founded(world)
    if has_card:
        open_game(page)
    page.context.tolerate_failed_requests = True
    lose_next_reply(page, "**/members")
    join_group(page, group)
    assert group_of(world, until_inside(page))["id"] == group["id"]


def test_a_player_joins_with_their_card_is_told_from_a_namesake_and_leaves(page, world):
    group, owner = founded(world, alias="Ana")
    card = open_game(page)
    cells(page).first.click()
    page.goto(f"/g/{group['id']}")
    page.get_by_label("Tu alias").fill("ana")
    expect(page.locator("#alias-taken")).to_contain_text("Ya hay alguien que se llama «Ana»")
    press(page, "Unirme")
    assert until_inside(page)["id"] == card["id"]
    expect(page.locator("#standings li").first).to_contain_text(re.compile(r"ana \(2\) tú.*1 de 6"))
    page.get_by_role("button", name="Cambiar de alias").press("Enter")
    page.get_by_label("Cómo quieres salir").fill("Ana B")
    answer(page, "Guardar")
    expect(page.locator("#own-alias")).to_have_text("Estás dentro, como Ana B.")
    press(page, "Salir del grupo")
    answer(page, "Salir")
    expect(page.get_by_role("button", name="Unirme")).to_be_visible()
    assert card_ids(world, group) == [owner["id"]]


def test_changing_groups_says_what_is_lost_and_a_full_one_costs_nothing(page, world, monkeypatch):
    second, _ = founded(world, name="Otro")
    open_game(page)
    create_group(page)
    card = until_inside(page)
    first = group_of(world, card)
    page.context.tolerate_failed_requests = True
    join_group(page, second)
    answer(page, "Me quedo donde estoy", "el grupo desaparece")
    joined(world, first, alias="Bea")
    with monkeypatch.context() as patch:
        patch.setattr(admission, "LIMITS", replace(LIMITS, group_seats=1))
        press(page, "Unirme")
        answer(page, "Salir de ese y entrar", "Lo administrará Bea")
        expect(page.locator("#join .error")).to_contain_text("El grupo está completo")
    assert board_of(world, first)["ownerCardId"] == card["id"]
    page.get_by_role("button", name="Unirme").press("Enter")
    until_inside(page)
    assert group_of(world, card)["id"] == second["id"]


def test_a_full_group_says_one_thing_and_offers_a_way_on(device, world):
    group, _ = big_group(world, LIMITS.group_seats)
    for page in (device(), device(java_script_enabled=False)):
        page.goto(f"/g/{group['id']}")
        expect(page.get_by_text("El grupo está completo")).to_be_visible()
        expect(page.get_by_role("link", name="Jugar por mi cuenta")).to_have_attribute("href", "/")
        expect(page.get_by_text("Entra cualquiera")).to_have_count(0)


def test_a_card_that_is_older_than_the_race_is_offered_a_new_one_first(page, world):
    group, owner = founded(world)
    old = open_game(page)
    cells(page).first.click()
    world.clock.advance(seconds=1)
    ok(start_race(world, group, owner), 201)
    join_group(page, group)
    answer(page, "Entrar con uno nuevo", "no puede ganarla")
    card = until_inside(page)
    assert (card["id"] != old["id"], group_of(world, card)["cardRace"]) == (True, 2)


def test_an_ended_group_leaves_its_last_board(page, world):
    group, owner = founded(world)
    seated_on_the_game_page(page, world, group)
    close(world, group, owner)
    look_again(page)
    expect(panel(page)).to_contain_text("Este grupo ya no existe")
    with page.expect_response(f"**/g/{group['id']}") as reply:
        page.get_by_role("link", name="Ver el último marcador").press("Enter")
    assert reply.value.status == 404
    expect(page.locator("#standings li")).to_contain_text(["Presi", "Socia tú"])
    assert_accessible(page)


def test_a_seat_is_followed_through_new_cards_taken_offline_and_on_another_device(page, world):
    old = open_game(page)
    create_group(page, password="enchufe", members_only=True)
    group = group_of(world, until_inside(page))
    page.goto("/")
    cut_api(page)
    for _ in range(2):
        page.get_by_role("button", name="Nuevo cartón").press("Enter")
        answer(page, "Sí, dame otro", "mantienes tu sitio")
        expect(page.locator("dialog[open]")).to_have_count(0)
    page.goto(f"/g/{group['id']}")
    expect(page.locator("#own-alias")).to_contain_text("Estamos pasando tu sitio")
    expect(page.locator("#age")).to_contain_text("Así estaba el")
    for hidden in ("#join", "#members-only"):
        expect(page.locator(hidden)).to_be_hidden()
    restore_api(page)
    look_again(page)
    new = until_inside(page)
    expect(page.locator("#age")).to_be_empty()
    eventually(page, lambda: world.get(f"/api/cards/{old['id']}").status_code == 404)
    assert board_of(world, group, new)["ownerCardId"] == new["id"]

    elsewhere = new_card(world, group, new)
    world.discard(new)
    page.reload()
    expect(page.locator("#news")).to_contain_text(f"ha pasado al cartón n.º {serial(elsewhere['id'])}")
    page.goto(f"/#card={elsewhere['id']}&k={elsewhere['secret']}")
    expect(panel(page)).to_contain_text("Tu puesto")


def test_back_closes_the_founding_dialog_and_keeps_what_was_chosen(page):
    open_game(page)
    press(page, "Crear un grupo")
    page.get_by_label("Solo con contraseña").check()
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    press(page, "Crear un grupo")
    expect(page.get_by_label("Solo con contraseña")).to_be_checked()
    expect(page.get_by_label("Contraseña del grupo")).to_be_visible()


def test_a_member_founds_a_second_group_with_a_new_card_and_keeps_the_first_seat(page, world):
    first, card = founded(world)
    page.goto(link_to(card))
    expect(panel(page)).to_contain_text(first["name"])
    create_group(page, "Otro")
    expect(page.get_by_role("heading", level=1)).to_have_text("Otro")
    assert (stored_card(page)["id"] != card["id"], card_ids(world, first)) == (True, [card["id"]])
