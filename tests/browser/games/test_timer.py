"""Calling on a timer, and what pauses it."""

import re

from playwright.sync_api import expect

from tests.support.browser import eventually
from tests.support.desk import calls_shown, check, go_to, open_desk, pick, press, until_server_has
from tests.support.games import squares
from tests.support.world import ok


def test_timed_calling_counts_down_and_pauses_on_a_key_or_a_check(laptop, organiser):
    laptop.clock.install()
    open_desk(laptop, organiser).select_option("#pace", "30")
    laptop.clock.pause_at(laptop.evaluate("Date.now() / 1000") + 60)
    countdown = laptop.locator("#countdown")
    press(laptop, "Automático")
    laptop.clock.run_for(10_500)
    expect(countdown).to_have_text("Siguiente bola en 20 s")
    laptop.clock.run_for(51_000)
    assert len(calls_shown(laptop)) == 2
    laptop.locator("#game-title").press("Space")
    expect(countdown).to_be_empty()
    laptop.keyboard.press("p")
    expect(countdown).to_have_text("Siguiente bola en 30 s")
    laptop.keyboard.press("4")
    expect(laptop.locator("#label")).to_have_value("4")
    laptop.clock.run_for(40_000)
    assert len(calls_shown(laptop)) == 2

    laptop.clock.resume()
    until_server_has(laptop, organiser, calls=calls_shown(laptop))


def test_timed_calling_pauses_for_another_devices_check_and_for_a_win(device, laptop, organiser):
    [card] = organiser.cards(1)
    open_desk(laptop, organiser).select_option("#pace", "30")
    countdown = laptop.locator("#countdown")
    pick(laptop, squares(card)[0])
    until_server_has(laptop, organiser, calls=squares(card)[:1])
    phone = open_desk(device(), organiser, "comprobar")
    press(laptop, "Automático")
    expect(countdown).not_to_be_empty()
    age = check(phone, card["label"], "No es bingo", "Bingo").locator("time")
    expect(laptop.locator(".toast")).to_have_text("En pausa: otro dispositivo está comprobando un cartón.")
    expect(age).not_to_have_text(age.text_content())
    until_server_has(laptop, organiser, pauses=2)  # On reaching the field, and on checking.

    pick(laptop, *(set(squares(card)) - set(calls_shown(laptop))))
    until_server_has(laptop, organiser, calls=calls_shown(laptop))
    press(laptop, "Automático")
    expect(countdown).not_to_be_empty()
    ok(organiser.check(card))
    expect(laptop.locator(".toast")).to_have_text("En pausa: hay un cartón premiado.")


def test_leaving_the_calling_tabs_says_why_the_timer_stops_unless_the_projector_carries_on(laptop, organiser):
    open_desk(laptop, organiser).select_option("#pace", "60")
    press(laptop, "Automático")
    go_to(laptop, "Premios")
    expect(laptop.locator(".toast")).to_contain_text("En pausa: el automático solo saca bolas en «Cantar»")

    projector = laptop.context.new_page()
    projector.goto(f"/organizar#game={organiser.id}&tab=proyector")
    go_to(laptop, "Cantar")
    press(laptop, "Automático")
    expect(projector.locator("#shown-timed")).to_have_text("Pausa")
    go_to(laptop, "Premios")
    left = int(projector.locator("#shown-countdown").text_content().split()[-2])
    expect(projector.locator("#shown-countdown")).to_contain_text(re.compile(f"en ({left - 3}|{left - 4}) s"))


def test_the_voice_first_speaks_during_a_tap_on_each_load(page, organiser):
    """iOS ignores a page's speech until then."""
    page.add_init_script("window.taps = []; speechSynthesis.speak = () => taps.push(window.event?.type)")
    open_desk(page, organiser).check("#voice")
    assert page.evaluate("taps") == ["change"]
    page.reload()
    page.click("#draw")
    eventually(page, lambda: page.evaluate("taps.length") == 2)
    assert page.evaluate("taps[0]") == "click"
