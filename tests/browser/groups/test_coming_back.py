"""The turn of the month: a member's card expires, and they come back."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    assert_accessible,
    cells,
    cut_api,
    eventually,
    link_to,
    open_game,
    registered,
    restore_api,
    stored_card,
)
from tests.support.group_pages import answer, look_again, panel, press, question, seated_on_the_game_page
from tests.support.groups import founded, join, joined, own_view, row_of, sing, start_race
from tests.support.mail import link_email, outbox_of, recover, token_in
from tests.support.world import filled, ok


def months_pass(world):
    world.clock.advance(days=100)
    world.run_ttl()


def is_back(page, world, group, old):
    """Waits for the seat to reach a new card, and gives the member's row."""
    eventually(
        page,
        lambda: (
            world.get(f"/api/groups/{group['id']}/members/{old['id']}", secret=old["secret"]).json["state"]
            == "handedOn"
        ),
    )
    expect(panel(page)).to_contain_text("0 de 6")
    return row_of(world, group, registered(page))


@pytest.mark.parametrize(
    ("path", "button"),
    [("/", "Volver a la carrera"), ("/g/{id}", "Volver a la carrera"), ("/", "Nuevo cartón")],
)
def test_an_owner_whose_card_expired_is_back_with_one_tap(page, world, path, button):
    group, old = founded(world, password="buena", public=False)
    joined(world, group, password="buena")
    page.goto(link_to(old))
    cells(page).first.click()
    eventually(page, lambda: any(stored_card(page)["marks"]))
    page.goto(f"/g/{group['id']}")
    expect(page.locator("#own-deadline")).to_contain_text("Tu cartón caduca el")

    months_pass(world)
    page.context.tolerate_failed_requests = True
    page.goto(path.format(**group))
    expect(page.get_by_text("conservas tu sitio")).to_contain_text("Nadie ha cantado bingo")
    assert_accessible(page)
    press(page, button)
    row = is_back(page, world, group, old)
    assert (row["alias"], row["isOwner"], row["expired"]) == ("Presi", True, False)


@pytest.mark.parametrize("way", ["private link", "recovery mail"])
def test_a_device_that_has_forgotten_the_card_gets_back_in(page, world, way):
    group, old = founded(world, password="buena", public=False)
    world.mark(old, {filled(old)[0]: 1})
    link_email(world, old)
    months_pass(world)
    page.context.tolerate_failed_requests = True
    if way == "private link":
        page.goto(link_to(old))
    else:
        outbox = outbox_of(world)
        recover(world)
        page.goto(f"/recuperar?t={token_in(outbox[0].text)}")
        page.locator("#recovered-cards li").get_by_role("button").click()
    press(page, "Volver a la carrera")
    assert is_back(page, world, group, old)["isOwner"] is True
    eventually(page, lambda: own_view(world, registered(page))["hasEmail"])


def test_a_seat_that_this_device_never_heard_of_is_not_discarded_with_the_expired_card(page, world):
    old = open_game(page)
    cut_api(page)
    group, _ = founded(world)
    ok(join(world, group, old))
    months_pass(world)
    page.clock.set_fixed_time(world.clock())
    page.reload()
    press(page, "Nuevo cartón")
    restore_api(page)
    look_again(page)
    expect(panel(page)).to_contain_text("conservas tu sitio")
    press(page, "Volver a la carrera")
    assert is_back(page, world, group, old)["alias"] == "Socia"


def test_the_groups_link_leads_a_member_without_their_card_to_its_recovery(page, world):
    group, old = founded(world, password="buena", public=False)
    months_pass(world)
    page.goto(f"/g/{group['id']}")
    page.get_by_role("link", name="Recupera tu cartón").click()
    page.get_by_label("Pega el enlace privado").fill(link_to(old))
    press(page, "Abrir")
    press(page, "Volver a la carrera")
    assert is_back(page, world, group, old)["isOwner"] is True
    expect(page.locator("#actions .primary")).to_have_text("Guardar mi cartón")


def test_discarding_an_expired_card_whose_seat_is_on_its_way_neither_threatens_nor_costs_it(page, world):
    group, _ = founded(world)
    old = seated_on_the_game_page(page, world, group)
    months_pass(world)
    page.reload()
    expect(panel(page)).to_contain_text("conservas tu sitio")
    cut_api(page)
    press(page, "Volver a la carrera")
    page.get_by_role("button", name="Descartarlo").press("Enter")
    expect(question(page)).to_contain_text("se descarta para siempre")
    expect(question(page)).not_to_contain_text("Sales del grupo")
    answer(page, "Sí, descártalo")
    restore_api(page)
    look_again(page)
    eventually(page, lambda: page.evaluate("id => !(`evbingo.card.${id}` in localStorage)", old["id"]))
    assert row_of(world, group, registered(page))["expired"] is False


def test_after_a_race_that_was_won_a_member_needs_no_card_until_the_next_one_starts(page, world):
    group, owner = founded(world)
    old = seated_on_the_game_page(page, world, group)
    sing(world, owner)
    months_pass(world)
    page.reload()
    expect(panel(page)).to_contain_text("La carrera ha terminado")
    expect(panel(page)).to_contain_text("Presi")
    expect(panel(page)).to_contain_text("Así estaba el")
    assert row_of(world, group, old)["expired"] is True

    ok(start_race(world, group, owner), 201)
    look_again(page)
    expect(panel(page)).to_contain_text("La carrera 1 la ganó Presi")
    press(page, "Entrar en la carrera 2")
    assert is_back(page, world, group, old)["race"] == 2


def test_resting_members_stay_out_of_the_way_until_they_are_asked_for(page, world):
    group, _ = founded(world)
    months_pass(world)
    joined(world, group, alias="Nueva")
    page.goto(f"/g/{group['id']}")
    expect(page.locator("#tally")).to_have_text("1 en carrera · 1 en reposo")
    expect(page.locator("#standings li")).to_have_count(1)
    page.get_by_role("link", name="Ver los 2").click()
    expect(page.locator("#standings li")).to_contain_text(["Nueva", "en reposo"])
