import re

from playwright.sync_api import expect

from tests.support.browser import (
    assert_accessible,
    assert_fits_when_enlarged,
    cells,
    cut_api,
    eventually,
    mark_all,
    open_game,
    registered,
    restore_api,
    stored_card,
)
from tests.support.groups import founded, group_of, joined, member_ids, standings
from tests.support.world import filled, ok

NAME = "I+D & 100% ¿luz?"
ALIAS = "<img src=x> O'Neill"


def create_group(page, name=NAME, password=None, members_only=False):
    page.get_by_role("button", name="Crear un grupo").click()
    page.get_by_label("Nombre del grupo").fill(name)
    page.get_by_label("Tu alias").fill("Presi")
    if password:
        page.get_by_label("Solo con contraseña").check()
        page.get_by_label("Contraseña del grupo").fill(password)
    if members_only:
        page.get_by_label("Solo los miembros").check()
    page.get_by_role("button", name="Crear grupo").click()


def join_group(page, group, alias="Socia", password=None):
    page.goto(f"/g/{group['id']}")
    page.get_by_label("Tu alias").fill(alias)
    if password:
        page.get_by_label("Contraseña").fill(password)
    page.get_by_role("button", name="Unirme").click()


def until_inside(page):
    expect(page.locator("#own-alias")).to_contain_text("Estás dentro")
    return stored_card(page)


def confirm(page, opener, answer):
    page.get_by_role("button", name=opener).click()
    page.get_by_role("dialog").get_by_role("button", name=answer).click()


def test_an_owner_a_member_and_a_stranger_play_a_private_group_to_its_end(device):
    owner, member, stranger = device(), device(), device()
    open_game(owner)
    create_group(owner, password="enchufe", members_only=True)
    expect(owner.get_by_role("heading", level=1)).to_have_text(NAME)
    group = {"id": owner.url.rpartition("/")[2]}

    member.context.tolerate_failed_requests = True
    join_group(member, group, ALIAS, "Enchufe")
    expect(member.get_by_role("alert")).to_contain_text("Esa no es la contraseña")
    expect(member.get_by_label("Tu alias")).to_have_value(ALIAS)
    member.get_by_label("Contraseña").fill("enchufe")
    member.get_by_role("button", name="Unirme").click()
    member.locator("#inside").get_by_role("link", name="Ir a mi cartón").click()
    expect(member.locator("#own-group")).to_contain_text(NAME)
    mark_all(member)
    expect(member.locator("#diploma-group")).to_have_text(f"¡Has ganado en «{NAME}»!")

    expect(owner.locator("#verdict")).to_have_text(f"Ha ganado {ALIAS}.")
    assert_accessible(owner)
    assert_fits_when_enlarged(owner)
    stranger.goto(owner.url)
    expect(stranger.locator("#members-only")).to_be_visible()
    assert "O'Neill" not in stranger.locator("body").inner_text()
    assert_accessible(stranger)

    owner.goto("/")
    mark_all(owner)
    expect(owner.locator("#diploma-group")).to_contain_text("se te han adelantado")
    owner.goto(stranger.url)
    member.goto(stranger.url)
    confirm(owner, f"Expulsar a {ALIAS}", "Expulsar")
    expect(member.locator("#news")).to_contain_text("Ya no estás en este grupo")
    expect(member.locator("#standings li")).to_have_count(0)

    for each in (owner, stranger):
        each.context.tolerate_failed_requests = True
    confirm(owner, "Cerrar el grupo", "Cerrar para siempre")
    expect(owner.locator("#news")).to_contain_text("ya no existe")
    owner.goto("/")
    expect(owner.get_by_role("button", name="Crear un grupo")).to_be_visible()


def test_a_taken_name_is_explained_and_the_form_keeps_what_was_typed(page, world):
    founded(world, name=NAME)
    open_game(page)
    page.context.tolerate_failed_requests = True
    create_group(page, NAME.lower())
    expect(page.locator("#group-form .error")).to_contain_text("Ya hay un grupo con ese nombre")
    expect(page.get_by_label("Nombre del grupo")).to_have_value(NAME.lower())
    assert_accessible(page)
    assert_fits_when_enlarged(page)


def test_a_public_board_reads_without_javascript(device, world):
    group, _ = founded(world, alias=ALIAS)
    card = joined(world, group)
    world.mark(card, dict.fromkeys(filled(card)[:3], 1))
    page = device(java_script_enabled=False)
    page.goto(f"/g/{group['id']}")
    expect(page.locator("#standings li")).to_contain_text(["3 de 6 · 1 línea", ALIAS])


def test_a_player_joins_with_the_card_they_have_and_can_leave(page, world):
    group, owner = founded(world)
    card = open_game(page)
    cells(page).first.click()
    join_group(page, group)
    assert until_inside(page)["id"] == card["id"]
    expect(page.locator("#standings li").first).to_contain_text("1 de 6")
    confirm(page, "Salir del grupo", "Salir")
    expect(page.get_by_role("button", name="Unirme")).to_be_visible()
    assert member_ids(world, group) == [owner["id"]]


def test_a_player_with_a_bingo_joins_with_a_new_card_and_keeps_the_diploma(page, world):
    group, _ = founded(world)
    old = open_game(page)
    mark_all(page)
    page.goto(f"/g/{group['id']}")
    expect(page.locator("#join-hint")).to_contain_text("entrarás con uno nuevo")
    join_group(page, group)
    assert until_inside(page)["id"] != old["id"]
    page.goto("/")
    page.locator("#diplomas").get_by_role("button", name="Resignado Sufridor").click()
    expect(page.locator("#verification")).to_have_attribute("href", f"/v/{old['id']}")


def test_changing_groups_asks_first(page, world):
    (first, _), (second, _) = founded(world), founded(world, name="Otro")
    page.context.tolerate_failed_requests = True
    join_group(page, first)
    card = until_inside(page)
    join_group(page, second)
    page.get_by_role("button", name="Me quedo donde estoy").click()
    assert group_of(world, card)["id"] == first["id"]
    confirm(page, "Unirme", "Salir de ese y entrar")
    until_inside(page)
    assert group_of(world, card)["id"] == second["id"]


def test_the_only_member_keeps_the_seat_through_new_cards_taken_offline(page, world):
    old = open_game(page)
    create_group(page, password="enchufe")
    until_inside(page)
    group = group_of(world, old)
    page.goto("/")
    page.get_by_role("button", name="Nuevo cartón").click()
    expect(page.get_by_role("dialog")).to_contain_text("mantienes tu sitio")
    page.keyboard.press("Escape")
    assert registered(page)["id"] == old["id"]

    cut_api(page)
    for _ in range(2):
        confirm(page, "Nuevo cartón", "Sí, dame otro")
    page.reload()
    restore_api(page)
    new = registered(page)
    eventually(page, lambda: world.get(f"/api/cards/{old['id']}").status_code == 404)
    assert ok(standings(world, group))["ownerCardId"] == new["id"] != old["id"]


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
