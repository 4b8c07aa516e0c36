"""A called game, from the organiser's desk and from a guest's phone."""

import pytest

from tests.engines.page import DESKTOP, PHONE, eventually
from tests.support.games import Organiser, squares
from tests.support.world import ok


def test_an_organiser_creates_calls_and_checks_a_game(page, world):
    page.resize(DESKTOP)
    page.goto("/organizar")
    page.type("#new-title", "Cena de otoño")
    page.looks_right("new-game")
    page.press("Crear la partida")
    page.press("Crear cartones")
    page.shows("#batch-list", "Del 1 al 20")
    page.shows("#specimen svg")
    page.looks_right("print-options")
    stored = "JSON.parse(localStorage[Object.keys(localStorage).find((key) => key.includes('.game.'))])"
    ledger = page.run(f"return {stored}")
    organiser = Organiser(world, {"id": ledger["known"]["id"], "secret": ledger["secret"]})
    [card] = organiser.cards(1)

    page.click("#tabs a", "Cantar")
    for number in squares(card):
        page.type(f"#squares .square:nth-child({number})", "\n")
    page.press("Sacar bola")
    eventually(lambda: len(organiser.game()["calls"]) == 7)
    page.looks_right("calling")

    page.click("a[href$='tab=proyector']")
    page.shows("#shown-progress", "7")
    page.looks_right("projector")
    page.driver.back()
    page.click("#tabs a", "Comprobar")
    page.click("#shouted label", "Bingo")
    page.type("#label", f"{card['label']}\n")
    page.shows("#verdict .stamp", "¡Bingo!")
    page.looks_right("verdict")
    page.resize(PHONE)
    miniature = page.shows("#verdict .miniature").size
    assert miniature["height"] == pytest.approx(miniature["width"] * 3 / 4, abs=3)
    page.resize(DESKTOP)
    eventually(lambda: ("bingo", card["serial"], 6, 1) in organiser.wins())

    page.click("#next-steps button", "Entregar")
    page.click("#tabs a", "Cantar")
    page.click("a[href$='tab=proyector']")
    page.shows("#shown-scene .miniature")
    page.looks_right("projector-winner")
    page.driver.back()

    page.click("#tabs a", "Premios")
    page.looks_right("podiums")
    page.press("Descargar resultados")
    assert page.downloaded("*.csv", b'"').count(b"Bingo")


@pytest.mark.parametrize(("shape", "in_a_line"), [("3x4", 2), ("5x5", 5)])
def test_a_guest_takes_a_card_and_shouts(page, world, shape, in_a_line):
    organiser = Organiser(world, shape=shape, phones=5)
    page.goto(f"/jugar#game={organiser.id}")
    page.type("#guest-name", "Begoña\n")
    page.shows("#holder", "Begoña")
    line = squares(ok(organiser.send("GET", "/tickets/1")))[:in_a_line]

    ok(organiser.call(line[:-1]))
    page.shows("#progress", f"{in_a_line - 1}.ª bola")
    for cell in page.all("button[data-cell]")[:in_a_line]:
        cell.click()
    page.looks_right(f"guest-{shape}")
    page.press("Cantar línea")
    page.shows("#outcome", "No procede")
    ok(organiser.call(line))
    page.shows("#progress", f"{in_a_line}.ª bola")
    page.press("Cantar línea")
    page.shows("#outcome", "Línea correcta")
    assert organiser.wins() == [("line", 1, in_a_line, 1)]

    page.goto(f"/p/{organiser.id}")
    page.shows("#live", "1.º, el cartón 1")  # Her name waits for the organiser.
    page.looks_right("room")


def test_the_caller_is_warned_of_no_voice_and_a_tap_keeps_the_screen_on(page, world):
    """Neither engine has a Spanish voice here. WebKit refuses the wake lock until there has been a tap."""
    page.goto(f"{Organiser(world).link}&tab=cantar")
    page.shows("#sleep-warning" if page.engine == "webkit" else "#draw")
    page.click("#voice")
    page.shows("#voice-warning", "ninguna voz en español")
    page.lacks("#sleep-warning")


def test_a_guests_screen_stays_on_for_a_ball_that_comes_long_after_the_last_tap(page, world):
    organiser = Organiser(world, phones=1)
    page.goto(f"/jugar#game={organiser.id}")
    page.run("""
        const { request } = WakeLock.prototype;
        WakeLock.prototype.request = async function (type) {
            return (window.lock = await request.call(this, type));
        };""")
    page.type("#guest-name", "Begoña")
    page.click("#door-form button")
    page.shows("#holder", "Begoña")
    eventually(lambda: page.run("return !navigator.userActivation.isActive"))
    page.run("window.lock = null")
    ok(organiser.call([1]))
    eventually(lambda: page.run("return window.lock?.released === false"))
