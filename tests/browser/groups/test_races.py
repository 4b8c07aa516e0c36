"""A group's race: winning it, annulling it and starting the next."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    assert_accessible,
    assert_fits_when_enlarged,
    cells,
    cut_api,
    link_to,
    mark_all,
    open_game,
    registered,
    restore_api,
    stored_card,
)
from tests.support.group_pages import (
    ALIAS,
    NAME,
    answer,
    create_group,
    join_group,
    look_again,
    lose_next_reply,
    panel,
    press,
    question,
    seated_on_the_game_page,
    until_inside,
    with_a_bingo,
)
from tests.support.groups import (
    annul,
    founded,
    group_of,
    join,
    joined,
    leave,
    new_card,
    sing,
    standings,
)
from tests.support.world import filled, ok


@pytest.fixture
def private_group(device, world):
    """Its owner, a member who has won after mistyping the password, and a stranger, each on its page."""
    owner, member, stranger = device(), device(), device()
    open_game(owner)
    create_group(owner, password="enchufe", members_only=True)
    expect(owner.get_by_role("heading", level=1)).to_have_text(NAME)
    group = {"id": owner.url.rpartition("/")[2]}
    stranger.goto(owner.url)

    member.context.tolerate_failed_requests = True
    join_group(member, group, ALIAS, "Enchufe")
    expect(member.locator("#join .error")).to_contain_text("Esa no es la contraseña")
    expect(member.get_by_label("Tu alias")).to_have_value(ALIAS)
    member.get_by_label("Contraseña del grupo").fill("enchufe")
    press(member, "Unirme")
    sing(world, until_inside(member))

    for each in (owner, stranger):
        look_again(each)
    return group, owner, member, stranger


def test_a_stranger_learns_that_a_private_race_is_won_but_not_by_whom(private_group):
    _, owner, _, stranger = private_group
    expect(owner.locator("#verdict")).to_have_text(f"Ha ganado {ALIAS}.")
    expect(stranger.locator("#count")).to_have_text("2 miembros")
    expect(stranger.get_by_text("Esta carrera ya ha terminado")).to_be_visible()
    expect(stranger.locator("#members-only")).to_be_visible()
    assert "O'Neill" not in stranger.content()
    for each in (owner, stranger):
        assert_accessible(each)
    assert_fits_when_enlarged(owner)


def test_an_owner_removes_a_member_changes_the_password_and_closes_the_group(private_group, world):
    group, owner, member, stranger = private_group
    expect(owner.locator("#verdict")).to_contain_text("Ha ganado")
    press(owner, f"Expulsar a {ALIAS}")
    card = new_card(world, group, stored_card(member))
    look_again(member)
    expect(member.locator("#news")).to_contain_text("Tu sitio ha pasado al cartón")
    answer(owner, "Expulsar", "anula además la victoria")
    expect(question(owner)).to_contain_text("podría volver con la contraseña de ahora")
    assert group_of(world, card) is None
    owner.get_by_label("Contraseña nueva").fill("manguera")
    answer(owner, "Guardar")
    expect(owner.get_by_text("Contraseña guardada")).to_be_visible()
    assert join(world, group, card, password="enchufe").status_code == 403
    look_again(member)
    expect(member.locator("#news")).to_contain_text("Ya no estás en este grupo")
    expect(member.locator("#standings li")).to_have_count(0)
    expect(member.get_by_label("Contraseña del grupo")).to_have_value("")

    press(owner, "Quitar la contraseña")
    answer(owner, "Quitarla", "cualquiera que tenga el enlace")
    expect(owner.get_by_role("button", name="Poner contraseña")).to_be_visible()
    look_again(stranger)
    expect(stranger.get_by_label("Contraseña del grupo")).to_be_hidden()

    for each in (owner, stranger):
        each.context.tolerate_failed_requests = True
    press(owner, "Cerrar el grupo")
    answer(owner, "Cerrar para siempre")
    expect(owner.locator("#news")).to_contain_text("ya no existe")
    owner.goto("/")
    expect(owner.get_by_role("button", name="Crear un grupo")).to_be_visible()
    expect(panel(owner)).to_be_hidden()


def test_the_game_page_follows_a_false_win_its_annulment_and_the_rematch(device, world):
    owner, member = device(), device()
    open_game(owner)
    create_group(owner)
    group = group_of(world, until_inside(owner))
    cheat = joined(world, group, alias="Pillo")
    world.mark(cheat, {filled(cheat)[0]: 1, filled(cheat)[1]: 1})
    old = seated_on_the_game_page(member, world, group)
    cells(member).first.click()
    expect(panel(member)).to_contain_text(re.compile("2.º de 3, con 1 de 6.*Pillo, con 2 de 6.*Hasta el"))

    sing(world, cheat)
    look_again(member)
    expect(panel(member)).to_contain_text(
        re.compile("Novedades: Ha ganado Pillo.*Pídesela a Presi.*podrás empezarla tú")
    )
    assert_accessible(member)
    assert_fits_when_enlarged(member)
    press(member, "Entendido")
    look_again(owner)
    press(owner, "Anular la victoria")
    answer(owner, "Anular", "La carrera vuelve a estar abierta")
    expect(owner.locator("#standings li").last).to_contain_text("Bingo anulado")
    expect(owner.locator("#news")).to_contain_text("ha anulado la victoria de Pillo")
    member.reload()
    expect(panel(member)).to_contain_text("Se ha anulado la victoria de Pillo")

    sing(world, stored_card(owner))
    look_again(owner)
    expect(owner.locator("#next-step")).to_contain_text("¿Revancha?")
    owner.context.tolerate_failed_requests = True
    lose_next_reply(owner, "**/races*")
    press(owner, "Otra carrera")
    answer(owner, "Empezar", "Nadie pierde su sitio")
    expect(owner.get_by_text("no sabemos si se ha hecho")).to_be_visible()
    expect(owner.locator("#honours")).to_have_text("Palmarés: Presi ★1.")
    owner.get_by_role("button", name="Entrar en la carrera 2").press("Enter")
    answer(owner, "Sí, dame otro", "mantienes tu sitio y tus victorias")
    expect(panel(owner)).to_contain_text("0 de 6")

    look_again(member)
    press(member, "Entrar en la carrera 2")
    answer(member, "Me quedo con este", "con 1 casilla marcada")
    assert group_of(world, old)["cardRace"] == 1
    mark_all(member)
    expect(member.locator("#diploma")).to_contain_text("ya va por la carrera 2")
    member.keyboard.press("Escape")
    press(member, "Entrar en la carrera 2")
    answer(member, "Sí, dame otro", "entras en la carrera 2")
    expect(panel(member)).to_contain_text("0 de 6")
    assert group_of(world, registered(member))["cardRace"] == 2


def test_a_member_is_told_the_truth_about_their_own_win_and_their_removal(page, world):
    group, owner = founded(world)
    seated_on_the_game_page(page, world, group)
    card = with_a_bingo(page)
    expect(panel(page)).to_contain_text("¡Has ganado!")
    press(page, "Entendido")
    ok(annul(world, group, owner, stored_card(page)["completedAt"]))
    look_again(page)
    expect(panel(page)).to_contain_text("ha anulado tu victoria")
    page.get_by_role("button", name="Intentarlo con otro cartón").press("Enter")
    answer(page, "Sí, dame otro")
    expect(panel(page)).to_contain_text("0 de 6")

    leave(world, group, card, by=owner)
    mark_all(page)
    expect(panel(page)).to_contain_text("quien lo administra te ha expulsado")
    expect(page.locator("#diploma")).not_to_contain_text(group["name"])
    page.keyboard.press("Escape")
    press(page, "Quitar de aquí")
    assert group["id"] not in page.evaluate("JSON.stringify(localStorage)")


def test_a_win_and_a_new_card_made_offline_leave_the_winner_named(page, world):
    group, _ = founded(world)
    seated_on_the_game_page(page, world, group)
    cut_api(page)
    mark_all(page)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Nuevo cartón").press("Enter")
    answer(page, "Sí, dame otro")
    expect(panel(page)).to_contain_text("Estamos pasando tu sitio")
    restore_api(page)
    look_again(page)
    expect(panel(page)).to_contain_text("¡Has ganado!")
    board = ok(standings(world, group))
    assert (board["winnerAlias"], board["winnerCardId"]) == ("Socia", None)


def test_an_owner_finds_a_crowd_by_alias_removes_it_and_hands_the_group_over(page, world):
    group, owner = founded(world)
    heir = joined(world, group, alias="Bea")
    for number in range(30):
        joined(world, group, alias=f"Bot {number}")
    page.goto(link_to(owner))
    page.get_by_role("link", name="Ver el marcador").click()
    press(page, "Expulsar o ceder el grupo")
    expect(page.locator("#found-count")).to_contain_text("31 miembros")
    page.get_by_label("Buscar por alias").fill("bot")
    press(page, "Buscar")
    page.get_by_label("Marcar los 30").check()
    assert_accessible(page)
    press(page, "Expulsar a 30")
    answer(page, "Expulsar", "30 miembros salen")
    answer(page, "Dejarlo como está", "podrían volver")
    page.get_by_label("Buscar por alias").fill("")
    press(page, "Buscar")
    page.locator("#found-members").get_by_label("Bea").check()
    press(page, "Cederle el grupo")
    answer(page, "Cederlo", "Bea pasa a administrarlo")
    expect(page.locator("#standings li")).to_contain_text(["Presi tú", "Bea administra"])
    expect(page.locator("#owner-actions")).to_be_hidden()
    assert ok(standings(world, group, heir))["you"]["isOwner"] is True


def test_a_winner_who_saved_the_link_is_told_to_save_the_new_card(page, world):
    _, card = founded(world)
    page.goto(link_to(card))
    with_a_bingo(page)
    press(page, "Nuevo cartón")
    answer(page, "Sí, dame otro", "guarda también el cartón nuevo")
    expect(panel(page)).to_contain_text("¡Has ganado!")
