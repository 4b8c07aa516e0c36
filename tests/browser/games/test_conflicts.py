"""Two of an organiser's devices disagree, and a person settles it."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, assert_accessible, cut_api, eventually
from tests.support.desk import (
    calls_shown,
    check,
    confirm,
    new_round,
    open_desk,
    pick,
    press,
    reconnect,
    until_server_has,
)
from tests.support.games import squares
from tests.support.world import ok


@pytest.fixture
def page(device):
    return device(DESKTOP)


@pytest.mark.parametrize(
    ("then", "meanwhile", "calls"), [(2, None, [1, 2]), (1, None, []), (1, [1, 9], [1, 9])]
)
def test_a_lost_reply_is_no_disagreement_unless_another_device_built_on_it(
    page, organiser, then, meanwhile, calls
):
    open_desk(page, organiser)

    def lose(route):
        route.fetch()
        cut_api(page)
        route.abort()

    page.route("**/calls?*", lose, times=1)
    pick(page, 1)
    until_server_has(page, organiser, calls=[1])
    expect(page.locator("#standing")).to_contain_text("Sin conexión")
    pick(page, then)
    if meanwhile:
        ok(organiser.call(meanwhile))
    reconnect(page)
    expect(page.locator("#standing")).to_contain_text("hasta que elijas" if meanwhile else "Al día")
    assert organiser.game()["calls"] == calls


@pytest.mark.parametrize("mine", [True, False])
def test_two_lists_of_calls_wait_for_a_choice_that_names_the_wins_at_stake(device, page, organiser, mine):
    cards = organiser.cards(30)
    ours = cards[0]
    theirs = next(card for card in cards if not set(squares(card)) & set(squares(ours)))
    here, there = squares(ours)[:2], squares(theirs)
    cut_api(open_desk(page, organiser))
    pick(page, *here)
    check(page, ours["label"], "¡Línea!")
    ok(organiser.call(there))
    ok(organiser.check(theirs, prize="bingo"))
    phone = open_desk(device(), organiser)
    reconnect(page)
    expect(page.locator("#clash li")).to_have_text([str(number) for number in here + there])
    at_stake = [f"bingo del cartón {theirs['serial']}", "línea del cartón 1"]
    expect(page.locator("#clash .error")).to_have_text([f"Así se pierde: {each}." for each in at_stake])
    assert (calls_shown(page), organiser.game()["calls"]) == (here, there)
    assert_accessible(page)
    press(page, "las de aquí" if mine else "las del otro")
    expect(page.locator("#standing")).to_contain_text("Al día")
    assert calls_shown(page) == organiser.game()["calls"] == (here if mine else there)
    assert organiser.wins() == [("line", 1, 2, 1) if mine else ("bingo", theirs["serial"], 6, 1)]
    if mine:
        expect(phone.locator("#notices")).to_contain_text(
            f"ha cambiado las bolas. Ya no consta: {at_stake[0]}."
        )
        press(phone, "Entendido")
    expect(phone.locator("#notices")).to_be_empty()


@pytest.mark.parametrize("heard_there", [[], [9]])
def test_a_round_that_another_device_closed_keeps_the_calls_made_here(page, organiser, heard_there):
    card = next(card for card in organiser.cards(20) if 9 not in card["cells"])
    line = squares(card)[:2]
    cut_api(open_desk(page, organiser))
    pick(page, *line)
    check(page, card["label"], "¡Línea!")
    ok(organiser.call(heard_there))
    organiser.next_round()
    reconnect(page)
    if heard_there:
        expect(page.locator("#clash")).to_contain_text("en la ronda 1, que el otro ya ha cerrado")
        assert calls_shown(page) == line  # A shout is still judged by what the room has heard.
        press(page, "las de aquí")
    eventually(page, organiser.wins)
    game = organiser.game()
    assert ([*game["pastRounds"], game["calls"]], game["wins"][0]["round"]) == ([line, []], 1)


@pytest.mark.parametrize(("choice", "rounds"), [("Seguir con la ronda 1", [[9]]), ("Cerrarla", [[9], []])])
def test_a_round_that_another_device_is_still_calling_is_not_closed_unasked(page, organiser, choice, rounds):
    cut_api(open_desk(page, organiser))
    new_round(page)
    ok(organiser.call([9]))
    reconnect(page)
    expect(page.locator("#clash")).to_be_visible()
    assert organiser.game()["round"] == 1
    press(page, choice)
    expect(page.locator("#standing")).to_contain_text("Al día")
    assert [*organiser.game()["pastRounds"], organiser.game()["calls"]] == rounds


def test_a_prize_handed_over_twice_is_reported_until_it_is_reopened(page, organiser):
    cards = organiser.cards(2)
    ok(organiser.call(list(dict.fromkeys(squares(cards[0]) + squares(cards[1])))))
    ok(organiser.send("PATCH", "", {"prizeNames": {"line": "Un vino"}}))
    for card in cards:
        ok(organiser.check(card, prize="line"))
    cut_api(open_desk(page, organiser, "premios"))
    press(page, "Entregar al cartón 1")
    ok(organiser.award("line", [2]))
    ok(organiser.send("PATCH", "", {"prizeNames": {"line": "Un queso"}}))
    reconnect(page)
    expect(page.locator("#notices")).to_contain_text("consta entregado a los cartones 1 y 2")
    expect(page.locator("#podiums h3").first).to_have_text("Línea Un vino")
    press(page, "Reabrir")
    confirm(page, "Reabrir")
    expect(page.locator("#notices")).to_be_empty()


def test_an_offline_undo_that_a_diploma_forbids_is_explained_and_put_back(page, organiser):
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    cut_api(open_desk(page, organiser))
    ok(organiser.diploma(card))
    page.click("#undo")
    press(page, "Cantar desde aquí")
    confirm(page, "Deshacer")
    reconnect(page)
    expect(page.locator("#clash")).to_contain_text("El diploma del cartón 1")
    page.locator("#clash button").click()
    expect(page.locator("#history b")).to_have_count(6)


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_conflict_stays_in_view_until_it_is_settled(device, organiser, viewport):
    page = open_desk(device(viewport), organiser)
    cut_api(page)
    pick(page, 1, 2)
    page.locator(".square").last.scroll_into_view_if_needed()
    ok(organiser.call([9]))
    reconnect(page)
    for edge in ("last", "first"):
        getattr(page.locator(".square"), edge).scroll_into_view_if_needed()
        for choice in ("las de aquí", "las del otro"):
            expect(page.get_by_role("button", name=choice)).to_be_in_viewport(ratio=1)
        expect(page.locator("#unheard")).to_be_in_viewport()
        expect(page.locator("#unheard")).to_contain_text("2 bolas sin enviar")
    page.get_by_role("button", name="las de aquí").click()
    until_server_has(page, organiser, calls=[1, 2])
    expect(page.locator("#clash")).to_be_hidden()
    expect(page.locator("#unheard")).to_be_empty()
