"""Calling balls: by key, by square and aloud, and taking them back."""

import re

from playwright.sync_api import expect

from tests.support.browser import eventually
from tests.support.desk import (
    calls_shown,
    check,
    confirm,
    go_to,
    note_in_play,
    open_desk,
    pick,
    until_server_has,
)
from tests.support.games import Organiser, squares
from tests.support.world import ok


def test_nine_calls_by_key_and_clicker_are_the_same_after_a_reload(laptop, organiser):
    open_desk(laptop, organiser)
    for key in [*["Space"] * 7, "ArrowRight", "PageDown", "PageDown", "PageUp", "ArrowLeft"]:
        laptop.keyboard.press(key)
    laptop.click("#undo")
    laptop.keyboard.press("Space")
    laptop.keyboard.press("Space")
    called = calls_shown(laptop)
    assert len(set(called)) == 9
    laptop.reload()
    expect(laptop.locator("#history b")).to_have_count(9)
    assert calls_shown(laptop) == called
    until_server_has(laptop, organiser, calls=called)


def test_typing_a_label_calls_no_square(laptop, organiser):
    open_desk(laptop, organiser).locator("#label").press_sequentially(" 42 7kq3 ")
    laptop.keyboard.press("ArrowLeft")
    laptop.keyboard.press("ArrowRight")
    assert (laptop.input_value("#label"), calls_shown(laptop)) == (" 42 7kq3 ", [])
    laptop.keyboard.press("PageDown")
    expect(laptop.locator("#history b")).to_have_count(1)


def test_an_undo_withdraws_only_the_wins_that_needed_its_ball_and_asks_first(laptop, organiser):
    [card] = organiser.cards(1)
    mistake = min(set(range(1, 8)) - set(squares(card)))
    pick(open_desk(laptop, organiser), mistake, *squares(card)[:2])
    check(laptop, card["label"], "¡Línea!")
    pick(laptop, mistake)
    expect(laptop.get_by_role("dialog")).to_contain_text("No se retira ningún premio")
    confirm(laptop, "Deshacer")
    eventually(laptop, lambda: organiser.wins() == [("line", 1, 2, 1)])
    expect(laptop.locator("#verdict")).to_contain_text("en la 2.ª bola")
    laptop.click("#undo")
    expect(laptop.get_by_role("dialog")).to_contain_text("se retira: línea del cartón 1")
    confirm(laptop, "Deshacer")
    until_server_has(laptop, organiser, calls=squares(card)[:1], wins=[])
    expect(laptop.locator("#verdict")).to_be_empty()


def test_a_double_click_is_one_action_and_nothing_moves_under_it(laptop, world):
    organiser = Organiser(
        world, situations="\n".join(f"{number} " + "larga " * number for number in range(1, 20))
    )
    organiser.cards(20)
    square = open_desk(laptop, organiser).locator(".square").first
    place = "square => square.getBoundingClientRect().top + scrollY"
    before = square.evaluate(place)
    square.dblclick()
    pick(laptop, 19)
    assert (calls_shown(laptop), square.evaluate(place)) == ([1, 19], before)
    laptop.dblclick("#draw")
    assert len(calls_shown(laptop)) == 3


def test_a_device_that_is_not_calling_asks_once(laptop, world, organiser):
    world.clock.advance(minutes=-5)
    ok(organiser.call([1], caller="another"))
    world.clock.advance(minutes=5)
    pick(open_desk(laptop, organiser), 2)
    expect(laptop.get_by_role("dialog")).to_contain_text(re.compile("por última vez hace [56] min"))
    confirm(laptop, "Dejarlo")
    pick(laptop, 3)
    confirm(laptop, "Cantar desde aquí")
    expect(laptop.locator("#history b")).to_have_count(2)
    pick(laptop, 4)
    until_server_has(laptop, organiser, calls=[1, 3, 4])


def test_only_cards_that_were_handed_out_count_as_one_away(laptop, organiser):
    cards = organiser.cards(120)
    number = squares(cards[0])[0]
    pick(open_desk(laptop, organiser), number)
    holding = sum(number in card["cells"] for card in cards)
    expect(laptop.locator("#one-away")).to_have_text(f"Hay {holding} cartones a una casilla de línea.")
    note_in_play(laptop, "del 1 al 1")
    expect(laptop.locator("#one-away")).to_have_text("Hay 1 cartón a una casilla de línea.")


def test_the_voice_speaks_each_devices_balls_and_the_screen_stays_awake(laptop, organiser):
    laptop.add_init_script("""window.heard = [];
        speechSynthesis.getVoices = () => [];
        speechSynthesis.speak = ({lang, text}) => text && heard.push(`${lang} ${text}`);
        navigator.wakeLock.request = async (kind) => {
            if (!window.tapped) throw new DOMException("Only during a tap", "NotAllowedError");
            return heard.push(kind) && {release: () => heard.push("asleep")};
        };
        addEventListener("pointerdown", () => window.tapped = true);""")
    pick(open_desk(laptop, organiser), 1)
    expect(laptop.locator("#sleep-warning")).to_be_visible()
    laptop.get_by_label("Cantar en voz alta").check()
    expect(laptop.locator("#voice-warning")).to_contain_text("ninguna voz en español")
    until_server_has(laptop, organiser, calls=[1])
    ok(organiser.call([1, 2]))
    eventually(laptop, lambda: len(laptop.evaluate("heard")) == 2)
    go_to(laptop, "Premios")
    spoken = f"es-ES El 2. {organiser.created['situations'][1]['text']}"
    assert laptop.evaluate("heard") == ["screen", spoken, "asleep"]


def test_a_list_of_bare_numbers_never_shows_a_squares_own(laptop, world):
    organiser = Organiser(world, situations="\n".join(map(str, range(101, 131))), shape="5x5")
    [card] = organiser.cards(1)
    laptop.add_init_script("speechSynthesis.speak = ({text}) => window.heard = text")
    open_desk(laptop, organiser).get_by_label("Cantar en voz alta").check()
    middle = card["cells"][10:12] + card["cells"][13:15]
    faces = [str(100 + number) for number in middle]
    pick(laptop, *middle[:3])
    expect(laptop.locator("#one-away")).to_have_text("Hay 1 cartón a una casilla de línea.")
    expect(check(laptop, card["label"], "No es línea")).to_contain_text(f"Le falta el {faces[3]}.")
    pick(laptop, middle[3])
    expect(laptop.locator("#last-call")).to_have_text(faces[3])
    eventually(laptop, lambda: laptop.evaluate("heard") == f"El {faces[3]}.")
    verdict = check(laptop, card["label"], "¡Línea!")
    expect(verdict).to_contain_text("Completó la fila 3")
    expect(verdict.locator(".lit b")).to_have_text(faces)
    eventually(laptop, organiser.wins)
    laptop.goto(f"/p/{organiser.id}/{card['label']}")
    expect(laptop.locator("[data-mark='1']")).to_have_text([f"{face} (cantada)" for face in faces])
    expect(laptop.get_by_role("link", name="Comprobar este cartón")).to_be_visible()
