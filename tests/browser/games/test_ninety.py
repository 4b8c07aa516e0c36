"""The 90-ball game on every screen, and its forecast."""

import random
import re
from statistics import median

import pytest
from playwright.sync_api import expect

from bingo.common.shapes import NINETY
from bingo.games.rules import dealing
from tests.support.browser import assert_accessible, eventually, run_module
from tests.support.desk import check, go_to, open_desk, pick
from tests.support.games import Organiser, squares
from tests.support.world import ok

ABOUT_CHARGERS = re.compile("situaci[oó]n|avería|cargador", re.IGNORECASE)


def assert_is_its_own(page):
    """The site's name is there once, as a credit."""
    text = page.inner_text("body")
    assert text.count("Hecho con El Bingo del Cargador") == 1
    assert not ABOUT_CHARGERS.findall(text.replace("Hecho con El Bingo del Cargador", "") + page.title())


def test_numbers_need_no_other_decision_and_print_by_strips(page):
    page.goto("/organizar")
    page.fill("#new-title", "Fiestas de San Roque")
    page.get_by_label("Números del 1 al 90").check()
    expect(page.locator("#new-game :is(input, textarea, summary):visible")).to_have_count(4)
    page.click("#create")
    expect(page.locator("#deal")).to_be_in_viewport()
    page.fill("#count", "400")
    expect(page.locator("#room-left")).to_contain_text("400 personas como mucho: 66 tiras y 4 cartones")
    page.click("#deal")
    expect(page.locator("#batch-list")).to_contain_text("400 cartones en 67 hojas")
    expect(page.locator("#per-page option")).to_have_text(["1, en letra grande", "2", "3", "6: una tira"])
    expect(page.locator("#specimen svg")).to_be_visible()
    go_to(page, "Móviles")
    page.click("#phones-switch")
    expect(page.locator("#phones-most")).to_have_value("800")
    go_to(page, "Ajustes")
    expect(page.locator("#title")).to_be_visible()
    assert_is_its_own(page)


def test_the_desk_calls_as_a_hall_does_and_only_a_row_is_a_line(laptop, world):
    organiser = Organiser(world, shape="3x9")
    card = organiser.cards(6)[0]
    row = [number for number in card["cells"][:9] if number]
    laptop.add_init_script("speechSynthesis.speak = ({text}) => window.heard = text")
    open_desk(laptop, organiser).get_by_label("Cantar en voz alta").check()
    pick(laptop, 37)
    eventually(laptop, lambda: laptop.evaluate("heard") == "treinta y siete: tres, siete")
    laptop.click("#undo")
    pick(laptop, *row[:4])
    expect(laptop.locator("#one-away")).to_have_text("Hay 1 cartón a un número de línea.")
    expect(check(laptop, "1", "No es línea")).to_contain_text(f"Le falta el {row[4]}.")
    pick(laptop, row[4])
    expect(check(laptop, "1", "¡Línea!").locator(".lit b")).to_have_text([*map(str, row)])
    assert_is_its_own(laptop)


@pytest.mark.parametrize(("shape", "has_bolts"), [("3x9", False), ("3x4", True)])
def test_the_keyless_screen_draws_bolts_only_in_a_game_about_chargers(laptop, world, shape, has_bolts):
    organiser = Organiser(world, shape=shape, prizes=["bingo"])
    organiser.win_bingo(*organiser.cards(1))
    laptop.goto(f"/p/{organiser.id}/pantalla")
    blank = laptop.locator(".miniature .empty").first
    assert ("bolt" in blank.evaluate("blank => getComputedStyle(blank).backgroundImage")) == has_bolts


def test_a_guests_card_fits_an_upright_phone_with_its_ball_and_its_button(device, world):
    organiser, phone = Organiser(world, shape="3x9", phones=6), device({"width": 360, "height": 640})
    phone.goto(f"/jugar#game={organiser.id}")
    phone.fill("#guest-name", "Remedios")
    phone.press("#guest-name", "Enter")
    cells = phone.locator("button[data-cell]")
    expect(cells).to_have_count(15)
    [ticket] = ok(organiser.send("GET", "/tickets"))["tickets"]
    ok(organiser.call(squares(ticket)[:5]))
    for part in (".ball", "#carton", "#shout"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)
    assert all(
        box["width"] >= 38 and box["height"] >= 60 for box in (cell.bounding_box() for cell in cells.all())
    )
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.click("#shout")
    expect(phone.locator("#outcome")).to_contain_text("Línea correcta")
    assert_is_its_own(phone)
    assert_accessible(phone)


@pytest.mark.parametrize("cards", [6, 60, 402])
def test_the_forecast_is_within_a_ball_of_evenings_played_on_strips(page, world, cards):
    chance, firsts = random.Random(1), []
    layouts = [dealing.draw(world.ctx.keys, "7kq3m9xa", 90, serial, NINETY) for serial in range(1, 1801)]
    rows = [[layout[start : start + 9] for start in (0, 9, 18)] for layout in layouts]
    strips = [rows[start : start + 6] for start in range(0, len(rows), 6)]
    for _ in range(600):
        call_of = bytes([0, *chance.sample(range(1, 91), 90)]).ljust(256)
        sold = [card for strip in chance.sample(strips, cards // 6) for card in strip]
        made = [sorted(max(row.translate(call_of)) for row in card) for card in sold]
        firsts.append([(min(calls), calls.count(min(calls)) > 1) for calls in zip(*made, strict=True)])
    page.goto("/situaciones")
    shape = run_module(page, "shared/shapes", "r => r.SHAPES['3x9']")
    told = run_module(page, "games/setup/forecast", "(r, all) => r.forecast(...all)", [shape, 90, cards])
    for prize, played in zip(("line", "twoLines", "bingo"), zip(*firsts, strict=True), strict=True):
        assert told[prize]["call"] == pytest.approx(median(call for call, _ in played), abs=1)
        assert told[prize]["tied"] == pytest.approx(sum(tied for _, tied in played) / 600, abs=0.06)
