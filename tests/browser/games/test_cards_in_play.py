"""Noting which paper cards were sold, and checking a card by its number alone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, cut_api, downloaded, eventually
from tests.support.desk import (
    check,
    go_to,
    new_round,
    note_in_play,
    open_as_helper,
    open_desk,
    pick,
    press,
    reconnect,
    until_caught_up,
    until_server_has,
)
from tests.support.games import squares
from tests.support.world import ok


def test_an_unsold_card_wins_nothing_until_one_tap_puts_it_in_play(page, organiser):
    card = organiser.cards(20)[14]
    ok(organiser.call(squares(card)[:2]))
    note_in_play(open_as_helper(page, organiser), "1-10")
    check(page, card["label"], "No está en juego")
    until_server_has(page, organiser, handedOut=[[1, 10]], wins=[])
    page.click("#put-in-play")
    expect(page.locator("#verdict .stamp")).to_have_text("¡Línea!")
    expect(page.locator("#code-unseen")).to_have_count(0)
    until_caught_up(page, organiser, wins=1)
    assert organiser.game()["handedOut"] == [[1, 10], [15, 15]]


def test_the_form_counts_as_it_is_typed_and_keeps_what_it_cannot_read(page, organiser):
    organiser.batch(20)
    open_desk(page, organiser).click("#cards-in-play")
    page.fill("#handed-out", "1-5, 3, 18-30")
    count = page.locator("#handed-out-count")
    expect(count).to_have_text("En juego: 8 de 20 cartones. No existen en papel: 21-30.")
    page.press("#handed-out", "Enter")
    expect(page.locator("#handed-out-error")).to_contain_text("El último cartón de papel es el 20")
    assert organiser.game()["handedOut"] is None
    page.fill("#handed-out", "9-1")
    page.press("#handed-out", "Enter")
    expect(page.locator("#handed-out-error")).to_contain_text("de menor a mayor")
    expect(page.locator("#handed-out")).to_have_value("9-1")
    assert_accessible(page)


def test_two_sellers_who_note_their_cards_offline_both_count(page, laptop, organiser):
    page.context.tolerate_failed_requests = True
    organiser.batch(30)
    cut_api(open_as_helper(page, organiser))
    note_in_play(page, "1-10")
    expect(page.locator("#cards-in-play")).to_have_text("10 cartones de papel en juego")
    note_in_play(open_desk(laptop, organiser), "21-25")
    until_server_has(laptop, organiser, handedOut=[[21, 25]])
    reconnect(page)
    until_server_has(page, organiser, handedOut=[[1, 10], [21, 25]])
    expect(page.locator("#notices")).to_contain_text("juegan: 1-10, 21-25")
    expect(laptop.locator("#cards-in-play")).to_have_text("15 cartones de papel en juego")


def note_that_misses_its_round(page, organiser, ranges):
    page.context.tolerate_failed_requests = True
    cut_api(open_as_helper(page, organiser))
    note_in_play(page, ranges)
    ok(organiser.send("PATCH", "", {"handedOut": [[21, 25]]}))
    organiser.next_round()


def test_cards_sold_offline_play_in_the_round_that_has_started_meanwhile(page, organiser):
    organiser.batch(30)
    note_that_misses_its_round(page, organiser, "1-10")
    reconnect(page)
    until_server_has(page, organiser, handedOut=[[1, 10], [21, 25]], pastPaperInPlay=[15])
    expect(page.locator("#cards-in-play")).to_have_text("15 cartones de papel en juego")


@pytest.mark.parametrize(
    ("choice", "playing"), [("Que jueguen en la ronda 2", [[1, 12]]), ("Dejarlos fuera", [[8, 12]])]
)
def test_if_the_new_round_has_its_own_cards_the_seller_chooses(page, organiser, choice, playing):
    organiser.batch(30)
    note_that_misses_its_round(page, organiser, "1-10")
    ok(organiser.send("PATCH", "", {"handedOut": [[8, 12]]}))
    reconnect(page)
    expect(page.locator("#notices")).to_contain_text("de los tuyos se quedan fuera: 1-7.")
    until_server_has(page, organiser, handedOut=[[8, 12]], pastPaperInPlay=[15])
    page.reload()
    press(page, choice)
    until_caught_up(page, organiser, wins=0)
    expect(page.locator("#notices")).to_be_empty()
    assert organiser.game()["handedOut"] == playing


def test_each_round_keeps_its_count_in_the_results(laptop, organiser):
    [card, *_] = organiser.cards(30)
    organiser.win_bingo(card)
    note_in_play(open_desk(laptop, organiser), "1-12")
    new_round(laptop)
    note_in_play(laptop, "1-7")
    until_server_has(laptop, organiser, pastPaperInPlay=[12], paperInPlay=7)
    go_to(laptop, "Premios")
    expect(laptop.locator("#podiums h2")).to_have_text("Ronda 2 · 7 cartones de papel")
    expect(laptop.locator("#past-podiums h2")).to_have_text("Ronda 1, terminada · 12 cartones de papel")
    assert downloaded(laptop, laptop.locator("#results")).decode().endswith(';"12"\r\n')


def refused_after_an_offline_win(page, organiser):
    page.context.tolerate_failed_requests = True
    card = organiser.cards(20)[14]
    cut_api(open_desk(page, organiser))
    pick(page, *squares(card)[:2])
    check(page, card["label"], "¡Línea!")
    page.fill("#player", "Remedios")
    press(page, "Entregar al cartón 15")
    pick(page, squares(card)[2])
    ok(organiser.send("PATCH", "", {"handedOut": [[1, 10]]}))
    reconnect(page)
    until_server_has(page, organiser, calls=squares(card)[:3], wins=[])
    page.reload()
    expect(page.locator("#refused-win")).to_contain_text(
        "cartón 15 se dio aquí por bueno para línea, con premio"
    )
    expect(page.locator("#notices")).to_be_empty()


@pytest.mark.parametrize("is_round_over", [False, True])
def test_an_offline_win_that_is_refused_can_be_restored_whole(laptop, organiser, is_round_over):
    refused_after_an_offline_win(laptop, organiser)
    if is_round_over:
        organiser.next_round()
        ok(organiser.send("PATCH", "", {"handedOut": [[12, 20]]}))
        expect(laptop.locator("#round-in-play")).to_have_text("Ronda 2")
    press(laptop, "Ponerlo en juego")
    eventually(laptop, lambda: organiser.awards() == {"line": [15]})
    assert [(win["player"], win["call"]) for win in organiser.game()["wins"]] == [("Remedios", 2)]
    expect(laptop.locator("#refused-win")).to_have_count(0)


def test_an_offline_win_that_is_refused_can_be_dropped(laptop, organiser):
    refused_after_an_offline_win(laptop, organiser)
    press(laptop, "No jugaba")
    expect(laptop.locator("#refused-win")).to_have_count(0)
    until_caught_up(laptop, organiser, wins=0)
    assert organiser.game()["handedOut"] == [[1, 10]]


def test_a_number_is_enough_and_the_verdict_asks_to_see_the_code(page, organiser):
    card = organiser.cards(5)[3]
    ok(organiser.call(squares(card)[:2]))
    check(open_desk(page, organiser, "comprobar"), "6", "No es nuestro")
    verdict = check(page, "4", "¡Línea!")
    expect(verdict).to_contain_text(f"el código del cartón acaba en {card['label'][-4:]}")
    until_caught_up(page, organiser, wins=1)
