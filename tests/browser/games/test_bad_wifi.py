"""An organiser's device with no network, or with a slow one."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, cut_api, eventually, until_kept_offline
from tests.support.desk import check, confirm, new_round, open_desk, pick, reconnect, until_server_has
from tests.support.games import squares, with_wrong_code
from tests.support.world import ok


@pytest.fixture
def page(device):
    return device(DESKTOP)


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


def test_an_offline_correction_reaches_a_round_that_has_been_closed(page, organiser):
    pick(open_desk(page, organiser), 1, 2)
    until_server_has(page, organiser, calls=[1, 2])
    cut_api(page)
    pick(page, 2, 3)
    organiser.next_round()
    reconnect(page)
    until_server_has(page, organiser, pastRounds=[[1, 3]], calls=[])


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
