import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from bingo.features.groups import rules
from bingo.rules.ids import serial
from tests.support.browser import (
    assert_accessible,
    assert_fits_when_enlarged,
    cells,
    cut_api,
    eventually,
    link_to,
    mark_all,
    open_game,
    registered,
    restore_api,
    stored_card,
)
from tests.support.groups import (
    annul,
    close,
    founded,
    group_of,
    join,
    joined,
    leave,
    member_ids,
    new_card,
    sing,
    standings,
    start_race,
)
from tests.support.world import filled, ok

NAME = "I+D & 100% ¿luz?"
ALIAS = "<img src=x> O'Neill"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def question(page):
    return page.locator("dialog[open]").last


def answer(page, label, saying=""):
    expect(question(page)).to_contain_text(saying)
    question(page).get_by_role("button", name=label, exact=True).press("Enter")


def panel(page):
    return page.locator("#own-group")


def look_again(page):
    """What a page does when its signal returns, in place of waiting for its next poll."""
    page.evaluate("dispatchEvent(new Event('online'))")


def lose_next_reply(page, url):
    page.route(url, lambda route: (route.fetch(), route.abort()), times=1)


def create_group(page, name=NAME, password=None, members_only=False):
    press(page, "Crear un grupo")
    page.get_by_label("Nombre del grupo").fill(name)
    page.get_by_label("Tu alias en el marcador").fill("Presi")
    if password:
        page.get_by_label("Solo con contraseña").check()
        page.get_by_label("Contraseña del grupo").fill(password)
    if members_only:
        page.get_by_label("Solo los miembros").check()
    page.get_by_role("button", name="Crear grupo").press("Enter")


def join_group(page, group, alias="Socia", password=None):
    page.goto(f"/g/{group['id']}")
    page.get_by_label("Tu alias").fill(alias)
    if password:
        page.get_by_label("Contraseña del grupo").fill(password)
    page.get_by_role("button", name="Unirme").press("Enter")


def until_inside(page):
    expect(page.locator("#own-alias")).to_contain_text("Estás dentro")
    return stored_card(page)


def seated_on_the_game_page(page, world, group, **fields):
    card = open_game(page)
    ok(join(world, group, card, **fields))
    look_again(page)
    expect(panel(page)).to_contain_text("Tu puesto")
    page.context.tolerate_failed_requests = True
    return card


def with_a_bingo(page):
    card = registered(page)
    mark_all(page)
    eventually(page, lambda: stored_card(page)["completedAt"])
    page.keyboard.press("Escape")
    return card


def test_an_owner_a_member_and_a_stranger_play_a_private_group_to_its_end(device, world):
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
    expect(owner.locator("#verdict")).to_have_text(f"Ha ganado {ALIAS}.")
    expect(stranger.locator("#count")).to_have_text("2 cartones")
    expect(stranger.get_by_text("Esta carrera ya ha terminado")).to_be_visible()
    expect(stranger.locator("#members-only")).to_be_visible()
    assert "O'Neill" not in stranger.content()
    for each in (owner, stranger):
        assert_accessible(each)
    assert_fits_when_enlarged(owner)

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
    expect(member.locator("#diploma")).to_contain_text("quien lo vea podrá leer este nombre")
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
    assert member_ids(world, group) == [owner["id"]]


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
        patch.setattr(rules, "SEATS", 1)
        press(page, "Unirme")
        answer(page, "Salir de ese y entrar", "Lo administrará Bea")
        expect(page.locator("#join .error")).to_contain_text("El grupo está completo")
    assert ok(standings(world, first))["ownerCardId"] == card["id"]
    page.get_by_role("button", name="Unirme").press("Enter")
    until_inside(page)
    assert group_of(world, card)["id"] == second["id"]


def test_an_old_card_is_warned_one_tap_rejoins_and_an_ended_group_leaves_its_last_board(page, world):
    old = open_game(page)
    cells(page).first.click()
    eventually(page, lambda: not stored_card(page)["unsentMarks"])
    world.clock.time = datetime.fromisoformat(old["expiresAt"]) - timedelta(hours=1)
    group, owner = founded(world)
    page.context.tolerate_failed_requests = True
    page.goto(f"/g/{group['id']}")
    expect(page.locator("#join-hint")).to_contain_text("Tu cartón caduca el")
    join_group(page, group)
    answer(page, "Entrar con este", "y con él tu sitio")
    until_inside(page)
    page.goto("/")
    expect(panel(page)).to_contain_text("pierdes el sitio")

    world.clock.advance(hours=2)
    page.reload()
    expect(panel(page)).to_contain_text("y con él tu sitio en el grupo")
    press(page, "Volver a entrar")
    expect(panel(page)).to_contain_text("0 de 6")
    assert group_of(world, registered(page))["alias"] == "Socia"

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
    assert ok(standings(world, group, new))["ownerCardId"] == new["id"]

    elsewhere = new_card(world, group, new)
    world.discard(new)
    page.reload()
    expect(page.locator("#news")).to_contain_text(f"ha pasado al cartón N.º {serial(elsewhere['id'])}")
    page.goto(f"/#card={elsewhere['id']}&k={elsewhere['secret']}")
    expect(panel(page)).to_contain_text("Tu puesto")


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


def test_the_password_field_agrees_with_the_choice_that_back_restores(page):
    open_game(page)
    press(page, "Crear un grupo")
    page.get_by_label("Solo con contraseña").check()
    page.goto("/privacidad")
    page.go_back()
    press(page, "Crear un grupo")
    expect(page.get_by_label("Solo con contraseña")).to_be_checked()
    expect(page.get_by_label("Contraseña del grupo")).to_be_visible()


def test_a_long_board_shows_its_top_first_and_the_same_rows_without_javascript(device, world):
    group, owner = founded(world, alias=ALIAS)
    cards = [joined(world, group, alias=f"Ñu {number // 2}") for number in range(12)]
    sing(world, cards[0])
    start_race(world, group, owner)
    cheat, winner, *others = (new_card(world, group, card, member=True, alias=None) for card in cards[:6])
    ok(annul(world, group, owner, sing(world, cheat)))
    for card in (winner, others[0], cards[6]):
        sing(world, card)
    world.mark(others[1], dict.fromkeys(filled(others[1])[:3], 1))

    plain, page = device(java_script_enabled=False), device()
    rows = "all => all.map(row => [row.className, row.innerHTML.replace(/>\\s+</g, '><').trim()])"
    for each in (plain, page):
        each.goto(f"/g/{group['id']}")
    expect(page.locator("#honours")).to_contain_text("Palmarés")  # So the script has drawn.
    for count in (5, 13):
        for each in (plain, page):
            if count > 5:
                each.get_by_role("link", name="Ver los 13").click()
            expect(each.locator("#standings li")).to_have_count(count)
        drawn, served = (each.locator("#standings li").evaluate_all(rows) for each in (page, plain))
        assert drawn == served
    expect(plain.locator("#standings li")).to_contain_text(
        ["1 victoria", "3 de 6 · 1 línea", "Bingo anulado", ALIAS]
    )
    page.get_by_label("Buscar a alguien").fill("nu 5")
    expect(page.locator("#standings li")).to_contain_text(["Ñu 5", "Ñu 5 (2)"])

    join_group(page, group)
    expect(page.locator("#standings li")).to_have_count(6)
    expect(page.locator("#standings li").last).to_contain_text("Socia tú")


def test_the_board_backs_off_while_nothing_changes_and_rests_while_hidden(page, world):
    group, _ = founded(world)
    page.clock.install()
    page.add_init_script(
        "window.looks = []; const real = fetch;"
        "window.fetch = (...request) => { looks.push(Date.now()); return real(...request) }"
    )
    page.goto(f"/g/{group['id']}")
    for _ in range(50):
        page.wait_for_timeout(30)
        page.clock.run_for(2000)
    looks = page.evaluate("looks")
    assert looks[-1] - looks[-2] > 3 * (looks[1] - looks[0])
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    page.clock.run_for(120_000)
    assert page.evaluate("looks") == looks


def test_a_spectator_follows_each_mark_and_is_told_of_a_discard(device, world):
    card = world.issue()
    first = filled(card)[0]
    page = device()
    page.goto(f"/c/{card['id']}")
    world.mark(card, {first: 2})
    expect(page.locator(f"[data-cell='{first}']")).to_have_attribute("data-mark", "2")
    expect(page.locator("[aria-live]")).to_have_text(f"{card['cells'][first]['text']}: causada.")
    assert_accessible(page)

    plain = device(java_script_enabled=False)
    plain.goto(page.url)
    expect(plain.locator(f"[data-cell='{first}']")).to_contain_text(re.compile("causada"))
    page.context.tolerate_failed_requests = True
    world.discard(card)
    expect(page.locator("#news")).to_contain_text("ya no está en juego")


def test_a_member_founds_a_second_group_with_a_new_card_and_keeps_the_first_seat(page, world):
    first, card = founded(world)
    page.goto(link_to(card))
    expect(panel(page)).to_contain_text(first["name"])
    create_group(page, "Otro")
    expect(page.get_by_role("heading", level=1)).to_have_text("Otro")
    assert (stored_card(page)["id"] != card["id"], member_ids(world, first)) == (True, [card["id"]])
