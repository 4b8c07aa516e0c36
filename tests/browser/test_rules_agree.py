"""The browser's rules and Python's give the same answers."""

from datetime import UTC, datetime, timedelta
from itertools import combinations, product
from random import Random

from bingo.features.games.calling import MAX_ROUNDS
from bingo.features.games.reserve import MAX_PHONES
from bingo.rules import card, text
from bingo.rules.expiry import card_expiry
from bingo.rules.pasted.marks import is_number
from bingo.rules.prizes import NAMES, completed_on, missing
from bingo.rules.shapes import SHAPES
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
    assert run_module(page, "rules/game.js", "r => r.MAX_ROUNDS") == MAX_ROUNDS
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
