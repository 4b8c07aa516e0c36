"""The browser's rules and Python's give the same answers."""

from datetime import UTC, datetime, timedelta
from itertools import product

from bingo.rules import card, text
from bingo.rules.expiry import card_expiry
from tests.support.browser import run_module
from tests.support.cases import load_cases


def test_on_all_729_mark_patterns(page):
    patterns = [[a, 0, b, 0, 0, c, 0, d, e, f, 0, 0] for a, b, c, d, e, f in product((0, 1, 2), repeat=6)]
    page.goto("/situaciones")
    judge = "(r, all) => all.map(m => [r.marked(m), r.lines(m), r.isBingo(m), r.honorific(m)])"
    assert run_module(page, "rules/card.js", judge, patterns) == [
        [card.marked(each), card.lines(each), card.is_bingo(each), card.honorific(each)] for each in patterns
    ]


def test_on_expiry_from_any_time_zone(device):
    cases = {each["createdAt"]: datetime.fromisoformat(each["expiresAt"]) for each in load_cases("expiry")}
    for hours in range(2 * 366 * 24):
        created = datetime(2027, 1, 1, 0, 30, tzinfo=UTC) + timedelta(hours=hours)
        cases.setdefault(created.isoformat(), card_expiry(created))
    page = device(timezone_id="America/Lima")
    page.goto("/situaciones")
    expiry = "(r, all) => JSON.stringify(all.split(' ').map(t => r.cardExpiry(Date.parse(t)) / 1000))"
    answers = run_module(page, "rules/calendar.js", expiry, " ".join(cases))[1:-1].split(",")
    assert [int(answer) for answer in answers] == [time.timestamp() for time in cases.values()]


def test_on_cleaning_typed_text(page):
    typed = [f" a{chr(code)}n\u0303 {chr(code)}" for code in (*range(0x2100), 0x3000, 0xFE0F, 0xFEFF)]
    page.goto("/situaciones")
    cleaned = run_module(page, "rules/text.js", "(r, all) => all.map(r.clean)", typed)
    assert cleaned == [text.clean(each) for each in typed]


def test_the_browser_deals_every_fair_layout_and_no_other(page):
    page.goto("/situaciones")
    deal = "r => Array.from({length: 3000}, () => r.deal([...'abcdefgh'], Math.random))"
    shapes = set()
    for dealt in run_module(page, "rules/card.js", deal):
        card.check_layout(dealt)
        assert all(any(dealt[column::4]) for column in range(4))
        shapes.add(tuple(cell is None for cell in dealt))
    assert len(shapes) == 114
