"""An organiser's device with no network, with a slow one, and at odds with another device."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    assert_accessible,
    cut_api,
    eventually,
    restore_api,
    until_kept_offline,
)
from tests.support.desk import (
    calls_shown,
    check,
    confirm,
    new_round,
    open_desk,
    pick,
    press,
    until_server_has,
)
from tests.support.games import Organiser, squares, with_wrong_code
from tests.support.world import ok


@pytest.fixture
def organiser(world):
    return Organiser(world)


@pytest.fixture
def page(device):
    return device(DESKTOP)


def reconnect(page):
    restore_api(page)
    page.evaluate("dispatchEvent(new Event('online'))")


def test_rounds_played_offline_reach_the_server_with_only_the_prizes_that_were_checked(page, organiser):
    [card] = organiser.cards(1)
    numbers = squares(card)
    cut_api(open_desk(page, organiser))
    pick(page, *numbers[:2])
    check(page, card["label"], "¡Línea!")
    pick(page, *numbers[2:])
    new_round(page)
    pick(page, *reversed(numbers))
    check(page, card["label"], "¡Bingo!", "Bingo")
    new_round(page)
    pick(page, 7)
    reconnect(page)
    until_server_has(page, organiser, pastRounds=[numbers, numbers[::-1]], calls=[7])
    wins = [(win["round"], win["prize"]) for win in organiser.game()["wins"]]
    assert wins == [(1, "line"), (2, "bingo")]


def test_a_card_from_a_batch_that_the_device_lacks_is_never_called_foreign(page, organiser):
    [held] = organiser.cards(1)
    cut_api(open_desk(page, organiser))
    [later] = organiser.cards(1)
    check(page, later["label"], "Aquí no se puede comprobar")
    check(page, with_wrong_code(held["label"]), "No coincide")
    reconnect(page)
    expect(page.locator("#standing")).to_contain_text("Al día")
    check(page, later["label"], "No es línea")


def test_a_network_that_hangs_holds_up_neither_a_call_nor_a_verdict(page, organiser):
    [card] = organiser.cards(1)
    open_desk(page, organiser)
    hanging = []
    page.route("**/api/**", lambda route: hanging.append(route))
    pick(page, *squares(card)[:2])
    expect(page.locator("#standing")).not_to_contain_text("Al día")
    expect(page.locator("#unheard")).to_contain_text("2 bolas sin enviar", timeout=15_000)
    expect(check(page, card["label"], "¡Línea!")).to_contain_text("sin el servidor")
    assert (len(hanging), organiser.game()["calls"]) == (1, [])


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


def test_an_offline_correction_reaches_a_round_that_has_been_closed(page, organiser):
    pick(open_desk(page, organiser), 1, 2)
    until_server_has(page, organiser, calls=[1, 2])
    cut_api(page)
    pick(page, 2, 3)
    organiser.next_round()
    reconnect(page)
    until_server_has(page, organiser, pastRounds=[[1, 3]], calls=[])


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


def test_news_from_another_device_leaves_the_focus_on_its_button(page, organiser):
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    diploma = open_desk(page, organiser, "premios").get_by_role("button", name="Diploma del cartón 1")
    diploma.focus()
    ok(organiser.check(card, player="Ramona"))
    expect(page.locator("#podiums")).to_contain_text("Ramona")
    expect(diploma).to_be_focused()


def test_a_win_of_a_prize_that_was_dropped_meanwhile_goes_with_the_true_reason(page, organiser):
    [card] = organiser.cards(1)
    cut_api(open_desk(page, organiser))
    pick(page, *squares(card)[:2])
    check(page, card["label"], "¡Línea!")
    ok(organiser.send("PATCH", "", {"prizes": ["bingo"]}))
    reconnect(page)
    expect(page.locator("#notices p")).to_have_text(
        "En la ronda 1 no se juega a línea. Ya no consta: línea del cartón 1."
    )
    expect(page.locator("#verdict")).to_be_empty()


def test_a_volunteers_offline_check_counts_after_the_round_has_moved_on(page, organiser):
    [card] = organiser.cards(1)
    ok(organiser.call(squares(card)[:2]))
    cut_api(open_desk(page, organiser, "comprobar"))
    check(page, card["label"], "¡Línea!")
    ok(organiser.call(squares(card)))
    organiser.next_round()
    reconnect(page)
    assert eventually(page, organiser.wins) == [("line", 1, 2, 1)]


def test_a_prize_taken_back_offline_stays_so_when_its_number_comes_out_again(page, organiser):
    [card] = organiser.cards(1)
    cut_api(open_desk(page, organiser))
    pick(page, *squares(card)[:2])
    check(page, card["label"], "¡Línea!")
    page.click("#undo")
    confirm(page, "Deshacer")
    pick(page, squares(card)[1])
    check(page, card["label"], "¡Línea!")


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


def test_a_card_scanned_with_no_network_can_still_be_checked(device, organiser, host):
    [card] = organiser.cards(1)
    ok(organiser.call(squares(card)))
    page = open_desk(device(service_workers="allow"), organiser)
    until_kept_offline(page)
    with host.unplugged(page):
        page.goto(f"/p/{organiser.id}/{card['label']}".upper())
        expect(page.locator("#label")).to_have_value(card["label"])
        page.get_by_role("radio", name="Bingo").check()
        page.click("#check")
        expect(page.locator("#verdict .stamp")).to_have_text("¡Bingo!")
    assert eventually(page, organiser.wins) == [("bingo", 1, 6, 1)]
