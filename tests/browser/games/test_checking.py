"""Checking a shout, and handing its prize over."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible, cut_api, eventually
from tests.support.desk import (
    check,
    confirm,
    go_to,
    open_desk,
    open_projector,
    pick,
    press,
    reconnect,
    until_caught_up,
)
from tests.support.games import Organiser, squares, tie, with_wrong_code
from tests.support.guests import Guest
from tests.support.world import ok


@pytest.fixture
def rivals(organiser):
    """Two cards that share no square."""
    early, *others = organiser.cards(30)
    return early, next(card for card in others if not set(squares(card)) & set(squares(early)))


def test_a_bad_label_or_a_false_shout_is_explained(laptop, organiser):
    [card] = organiser.cards(1)
    one, other = squares(card)[:2]
    pick(open_desk(laptop, organiser), one)
    check(laptop, card["label"][:-1], "Mal escrito")
    check(laptop, with_wrong_code(card["label"]), "No coincide")
    expect(laptop.locator("#label")).to_have_value(with_wrong_code(card["label"]))
    expect(check(laptop, card["label"], "No es línea")).to_contain_text(f"Le falta el {other} ")
    pick(laptop, other)
    expect(laptop.get_by_text("Han salido más bolas")).to_be_visible()


def test_only_the_shouted_prize_is_judged_and_a_handed_one_stays_handed(laptop, organiser, rivals):
    early, late = rivals
    pick(open_desk(laptop, organiser), *squares(early)[:2], *squares(late)[2:4])
    check(laptop, early["label"], "No es bingo", "Bingo")

    verdict = check(laptop, f"HTTP://BINGO.EXAMPLE/P/{organiser.id}/{late['label']}", "¡Línea!", "Línea")
    laptop.press("#label", "Enter")
    expect(verdict).to_contain_text("Completó la fila 2 en la 4.ª bola")
    expect(verdict.locator(".lit.daubed")).to_have_text([str(number) for number in squares(late)[2:4]])
    laptop.fill("#player", "x" * 33)
    press(laptop, "Entregar al cartón")
    expect(laptop.locator("#player-error")).to_contain_text("32 caracteres")
    expect(laptop.locator("#in-play")).to_have_text("Jugamos para línea")
    laptop.fill("#player", "Paco")
    assert_accessible(laptop)
    press(laptop, "Entregar al cartón")
    expect(laptop.locator("#in-play")).to_have_text("Jugamos para bingo")
    check(laptop, early["label"], "Ya entregado", "Línea")
    expect(laptop.locator("#next-steps")).to_contain_text("lo completó antes, pero no se lo quita")
    eventually(laptop, lambda: organiser.wins() == [("line", 1, 2, 1), ("line", late["serial"], 4, 2)])
    assert organiser.awards() == {"line": [late["serial"]]}

    go_to(laptop, "Premios")
    expect(laptop.locator(".winner:has(.stamp)")).to_contain_text("Paco")
    assert_accessible(laptop)
    press(laptop, "Reabrir")
    confirm(laptop, "Reabrir")
    press(laptop, f"Quitar: línea del cartón {late['serial']}")
    confirm(laptop, "Quitar")
    eventually(laptop, lambda: (organiser.wins(), organiser.awards()) == ([("line", 1, 2, 1)], {}))
    expect(laptop.locator("#notices")).to_be_empty()


def test_a_prize_is_handed_over_under_the_name_on_screen(laptop, organiser):
    [card] = organiser.cards(1)
    ok(organiser.send("PATCH", "", {"prizeNames": {"line": "Un vino"}}))
    pick(open_desk(laptop, organiser), *squares(card)[:2])
    check(laptop, card["label"], "¡Línea!")
    until_caught_up(laptop, organiser, wins=1)
    ok(organiser.send("PATCH", "", {"prizeNames": {"line": "Un queso"}}))
    expect(laptop.locator("#in-play")).to_contain_text("Un queso")
    press(laptop, "Entregar al cartón 1")
    [award] = eventually(laptop, lambda: organiser.game()["awards"])
    assert award["name"] == "Un queso"


@pytest.mark.parametrize("connection", ["online", "offline"])
def test_a_guest_who_is_checked_at_the_desk_is_named_on_the_projector(device, laptop, world, connection):
    organiser = Organiser(world, phones=5)
    guest = Guest(organiser, "Maite")
    hall = open_projector(device(DESKTOP), organiser)
    open_desk(laptop, organiser)
    if connection == "offline":
        cut_api(laptop)
    pick(laptop, *squares(guest.card)[:2])
    check(laptop, guest.card["label"], "¡Línea!")
    expect(laptop.locator("#player")).to_have_value("Maite")
    press(laptop, "Entregar al cartón")
    reconnect(laptop)
    expect(hall.locator("#shown-scene .headline")).to_have_text("Maite")


def name_and_issue_diploma(page, organiser, serial):
    """Through the verdict's panel, which must give both to that card alone."""
    expect(page.locator("#handover")).to_contain_text(f"cartón {serial}")
    page.fill("#player", "Ramona")
    page.locator("#handover").get_by_role("button", name="Diploma").click()
    expect(page.locator("#winner")).to_have_value("Ramona")
    press(page, "Expedir")
    expect(page.locator("#diploma-issued")).to_contain_text("Expedido a Ramona")
    game = organiser.game()
    assert {win["serial"] for win in game["wins"] if win["player"]} == {serial}
    assert [diploma["serial"] for diploma in game["diplomas"]] == [serial]


def test_after_drawing_lots_the_panel_is_about_the_card_that_won(laptop, organiser):
    first, second, calls = tie(organiser.cards(20))
    pick(open_desk(laptop, organiser), *calls)
    for card in (first, second):
        check(laptop, card["label"], "¡Bingo!", "Bingo")
        expect(laptop.locator(".verdict-card")).to_have_text(f"Cartón {card['serial']}")
    laptop.evaluate("""() => {
        const real = crypto.getRandomValues.bind(crypto);
        crypto.getRandomValues = (numbers) => numbers.length === 1 ? numbers : real(numbers);
    }""")  # The lot falls on the first card.
    press(laptop, "Sortear entre ellos")
    confirm(laptop, "Cerrar")
    expect(laptop.locator(".verdict-card")).to_have_text(f"Cartón {first['serial']}")
    name_and_issue_diploma(laptop, organiser, first["serial"])


def test_a_card_that_was_beaten_gets_neither_the_winners_name_nor_the_diploma(laptop, organiser, rivals):
    early, late = rivals
    pick(open_desk(laptop, organiser), *squares(early), *squares(late))
    check(laptop, early["label"], "¡Bingo!", "Bingo")
    check(laptop, late["label"], "Se le han adelantado")
    name_and_issue_diploma(laptop, organiser, early["serial"])


def test_the_click_that_follows_shortening_a_name_hands_the_prize_over(laptop, organiser):
    [card] = organiser.cards(1)
    pick(open_desk(laptop, organiser), *squares(card)[:2])
    check(laptop, card["label"], "¡Línea!")
    button = laptop.get_by_role("button", name="Entregar al cartón 1")
    laptop.fill("#player", "x" * 33)
    button.click(delay=100)
    expect(laptop.locator("#player-error")).to_contain_text("32 caracteres")
    laptop.fill("#player", "Paco")
    button.click(delay=100, position={"x": 20, "y": button.bounding_box()["height"] - 4})
    assert eventually(laptop, organiser.awards) == {"line": [1]}
    assert organiser.game()["wins"][0]["player"] == "Paco"


def test_the_key_opens_on_checking_once_a_round_is_under_way(device, organiser):
    organiser.cards(1)
    for calls, tab in (([], "Cantar"), ([1], "Comprobar")):
        ok(organiser.call(calls))
        page = device()
        page.goto(organiser.link)
        expect(page.locator("#tabs [aria-current=page]")).to_have_text(tab)
