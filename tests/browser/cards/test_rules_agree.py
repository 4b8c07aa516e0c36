"""For cards, dates and typed text, the browser's rules and Python's give the same answers."""

from datetime import UTC, datetime, timedelta
from itertools import product
from unicodedata import category

from bingo.cards.rules import card
from bingo.common import text
from bingo.common.expiry import card_expiry
from bingo.common.ids import serial
from bingo.common.spanish import long_date
from tests.support.browser import run_module
from tests.support.cases import load_cases


def test_on_all_729_mark_patterns(page):
    patterns = [[a, 0, b, 0, 0, c, 0, d, e, f, 0, 0] for a, b, c, d, e, f in product((0, 1, 2), repeat=6)]
    page.goto("/situaciones")
    judge = "(r, all) => all.map(m => [r.marked(m), r.lines(m), r.isBingo(m), r.honorific(m)])"
    assert run_module(page, "cards/rules/card", judge, patterns) == [
        [card.marked(each), card.lines(each), card.is_bingo(each), card.honorific(each)] for each in patterns
    ]


def test_on_the_feminine_titles(page):
    page.goto("/situaciones")
    assert run_module(page, "cards/diploma/heading", "r => r.FEMININE_TITLES") == card.FEMININE_TITLES


def test_on_expiry_from_any_time_zone(device):
    cases = {each["createdAt"]: datetime.fromisoformat(each["expiresAt"]) for each in load_cases("expiry")}
    for hours in range(2 * 366 * 24):
        created = datetime(2027, 1, 1, 0, 30, tzinfo=UTC) + timedelta(hours=hours)
        cases.setdefault(created.isoformat(), card_expiry(created))
    page = device(timezone_id="America/Lima")
    page.goto("/situaciones")
    expiry = "(r, all) => JSON.stringify(all.split(' ').map(t => r.cardExpiry(Date.parse(t)) / 1000))"
    answers = run_module(page, "shared/calendar.ts", expiry, " ".join(cases))[1:-1].split(",")
    assert [int(answer) for answer in answers] == [time.timestamp() for time in cases.values()]


def test_on_cleaning_typed_text(page):
    typed = [f" a{chr(code)}n\u0303 {chr(code)}" for code in (*range(0x2100), 0x3000, 0xFE0F, 0xFEFF)]
    page.goto("/situaciones")
    cleaned = run_module(page, "shared/text.ts", "(r, all) => all.map(r.clean)", typed)
    assert cleaned == [text.clean(each) for each in typed]


def test_on_which_names_show_nothing(page):
    """Of the characters that this Python's Unicode knows."""
    known = [chr(code) for code in range(0xE1000) if category(chr(code)) not in ("Cn", "Co", "Cs")]
    page.goto("/situaciones")
    blank = run_module(page, "shared/text.ts", "(r, all) => [...all].filter(r.isBlank)", "".join(known))
    assert blank == [each for each in known if text.is_blank(text.clean(each))]


def test_on_writing_serials_and_dates(page):
    moments = [datetime(2027, month, 28, 22, 30, tzinfo=UTC) for month in range(1, 13)]
    page.goto("/situaciones")
    assert run_module(page, "cards/rules/card", "r => r.serial('7kq3m9xa')") == serial("7kq3m9xa")
    written = run_module(
        page, "shared/calendar.ts", "(r, all) => all.map(r.longDate)", [*map(datetime.isoformat, moments)]
    )
    assert written == [*map(long_date, moments)]


def test_the_browser_deals_every_fair_layout_and_no_other(page):
    page.goto("/situaciones")
    deal = "r => Array.from({length: 3000}, () => r.deal([...'abcdefgh'], Math.random))"
    shapes = set()
    for dealt in run_module(page, "cards/rules/card", deal):
        card.check_layout(dealt)
        assert all(any(dealt[column::4]) for column in range(4))
        shapes.add(tuple(cell is None for cell in dealt))
    assert len(shapes) == 114
