"""The browser's rules and Python's give the same answers."""

import re
from datetime import UTC, datetime, timedelta
from itertools import combinations, product
from random import Random
from unicodedata import category

import pytest

from bingo.errors import Refusal
from bingo.features.games.calling import MAX_ROUNDS
from bingo.features.games.reserve import MAX_PHONES
from bingo.rules import card, text
from bingo.rules.dealing import MAX_BATCH, MAX_CARDS
from bingo.rules.expiry import card_expiry
from bingo.rules.ids import serial
from bingo.rules.labels import read_label
from bingo.rules.pasted.marks import is_number
from bingo.rules.prizes import NAMES, completed_on, missing
from bingo.rules.shapes import SHAPES
from bingo.rules.spanish import long_date
from bingo.site.assets import STATIC
from bingo.web.call import MAX_BODY_BYTES
from bingo.web.routes.cards import LONGEST_TRAIL
from bingo.web.routes.organiser.tickets import WINNERS_SHOWN
from tests.support.browser import run_module
from tests.support.cases import load_cases
from tests.support.games import expected_verdict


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


def test_on_which_names_show_nothing(page):
    """Of the characters that this Python's Unicode knows."""
    known = [chr(code) for code in range(0xE1000) if category(chr(code)) not in ("Cn", "Co", "Cs")]
    page.goto("/situaciones")
    blank = run_module(page, "rules/text.js", "(r, all) => [...all].filter(r.isBlank)", "".join(known))
    assert blank == [each for each in known if text.is_blank(text.clean(each))]


def test_on_writing_serials_and_dates(page):
    moments = [datetime(2027, month, 28, 22, 30, tzinfo=UTC) for month in range(1, 13)]
    page.goto("/situaciones")
    assert run_module(page, "rules/card.js", "r => r.serial('7kq3m9xa')") == serial("7kq3m9xa")
    written = run_module(
        page, "rules/calendar.js", "(r, all) => all.map(r.longDate)", [*map(datetime.isoformat, moments)]
    )
    assert written == [*map(long_date, moments)]


@pytest.mark.parametrize(
    ("module", "name", "limit"),
    [
        ("rules/text.js", "MAX_NICK", text.MAX_NICK),
        ("rules/game.js", "MAX_ROUNDS", MAX_ROUNDS),
        ("rules/guest.js", "WINNERS_LISTED", WINNERS_SHOWN),
        ("cards/moves.js", "LONGEST_TRAIL", LONGEST_TRAIL),
        ("organiser/printing/batches.js", "MAX_BATCH", MAX_BATCH),
        ("organiser/printing/new-game.js", "MAX_CARDS", MAX_CARDS),
        ("organiser/printing/list-editor.js", "MAX_FILE_KB", MAX_BODY_BYTES // 1024),
    ],
)
def test_on_each_limit(module, name, limit):
    [written] = re.findall(rf"const {name} = ([\d_]+);", (STATIC / "js" / module).read_text(encoding="utf-8"))
    assert int(written) == limit


def test_on_reading_a_label(page):
    def on_server(typed):
        try:
            return str(read_label(typed))
        except Refusal:
            return None

    typed = [case["typed"] for case in load_cases("labels")]
    for character in map(chr, (*range(0x2300), 0x3000, 0xFE63, 0xFEFF, 0xFF0D)):
        typed += [f"42{character}7KQ3-M9XA", f"4{character}-7KQ3-M9XA", f"42-7KQ3-M9X{character}"]
    page.goto("/situaciones")
    read = "(r, all) => all.split('\\u{10ffff}').map(each => r.readLabel(each) ?? '').join()"
    assert run_module(page, "rules/labels.js", read, "\U0010ffff".join(typed)).split(",") == [
        on_server(each) or "" for each in typed
    ]


def test_the_browser_deals_every_fair_layout_and_no_other(page):
    page.goto("/situaciones")
    deal = "r => Array.from({length: 3000}, () => r.deal([...'abcdefgh'], Math.random))"
    shapes = set()
    for dealt in run_module(page, "rules/card.js", deal):
        card.check_layout(dealt)
        assert all(any(dealt[column::4]) for column in range(4))
        shapes.add(tuple(cell is None for cell in dealt))
    assert len(shapes) == 114


def test_on_a_games_shapes_prizes_limits_and_bare_numbers(page):
    page.goto("/situaciones")
    facts = "r => Object.values(r.SHAPES).map(s => [s.name, s.situations, s.shortestList, s.lines, s.free])"
    assert run_module(page, "rules/shapes.js", facts) == [
        [each.name, each.situations, each.shortest_list, [*each.lines], [*each.free]]
        for each in SHAPES.values()
    ]
    assert run_module(page, "rules/prizes.js", "r => r.PRIZES.map(p => [p, r.NAMES[p]])") == [
        *map(list, NAMES.items())
    ]
    admitted = "r => r.phonesToAdmit({bears: 1e6, printed: 0}, 1e6)"
    assert run_module(page, "rules/phones.js", admitted) == MAX_PHONES
    texts = ["7", "007", "7.", "-7", "1 2", "²", "\u0667", "\uff17"]
    is_bare = "(r, all) => all.map(text => !r.squaresOf({situations: [{text: '1'}, {text}]})(1).phrase)"
    assert run_module(page, "rules/game.js", is_bare, texts) == [*map(is_number, texts)]


def test_on_each_verdict(page):
    cases = load_cases("verdicts")
    judge = """(rules, {cards, cases}) => cases.map(each => {
        const {shape, prizes, prize, calls, typed, checkedAfter = 0} = each;
        const packs = [{first: 1, last: 3, cards: new Map(cards[shape].map(card => [card.serial, card]))}];
        const game = {round: 1, prizes, calls, wins: [], claims: [], awards: []};
        const early = rules.judge({...game, calls: calls.slice(0, checkedAfter)}, packs, typed);
        const wins = (early.newWins ?? []).map(prize => ({round: 1, prize, serial: early.serial}));
        return rules.judge({...game, wins}, packs, typed, prize);
    })"""
    page.goto("/situaciones")
    assert run_module(page, "rules/verdict.js", judge, cases) == [
        {"error": case.get("offlineError", case["error"])}
        if "error" in case
        else expected_verdict(cases, case)
        for case in cases["cases"]
    ]


def test_on_each_podium(page):
    cases = load_cases("podiums")
    play = """(rules, [cases, cards]) => cases.map(({shape, steps}) => {
        let game = {round: 1, calls: [], pastRounds: [], claims: [], wins: [], awards: []};
        for (const [kind, what, whom] of steps) {
            const replaces = game.awards.find(award => award.prize === what)?.serials ?? [];
            const step = {prize: what, to: what, from: game.calls, serial: whom, serials: whom, replaces};
            game = rules.applied(game, {...step, ...cards[shape][whom - 1], kind, round: 1});
        }
        return [
            game.wins.map(win => [win.prize, win.serial, win.call, win.place]),
            Object.fromEntries(game.awards.map(award => [award.prize, award.serials])),
        ];
    })"""
    page.goto("/situaciones")
    podiums = run_module(page, "rules/ledger.js", play, [cases, load_cases("verdicts")["cards"]])
    assert podiums == [[case["wins"], case["awards"]] for case in cases]


def test_on_what_a_card_still_needs(page):
    """The browser's count against a search: that many more balls complete it, and no fewer do."""
    chance, needs = (
        Random(1),
        "(r, all) => all.map(([cells, calls, prize]) => r.needed(cells, new Set(calls), prize))",
    )
    cards = [each["cells"] for shaped in load_cases("verdicts")["cards"].values() for each in shaped]
    asked = [
        [cells, chance.sample(range(1, 41), 22), prize]
        for cells in cards
        for prize in ("line", "twoLines") * 5
    ]
    page.goto("/situaciones")
    for (cells, calls, prize), lacking in zip(
        asked, run_module(page, "rules/prizes.js", needs, asked), strict=True
    ):
        layout = bytes(cell or 0 for cell in cells)
        assert completed_on(layout, calls + lacking, [prize])[prize]
        fewer = combinations(missing(layout, calls), len(lacking) - 1) if lacking else ()
        assert not any(completed_on(layout, [*calls, *more], [prize])[prize] for more in fewer)
