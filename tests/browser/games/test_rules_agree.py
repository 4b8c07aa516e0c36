"""The browser's rules for a called game and Python's give the same answers."""

from itertools import combinations
from random import Random

from bingo.common.shapes import SHAPES
from bingo.common.text import is_number
from bingo.definitions import LIMITS
from bingo.errors import Refusal
from bingo.games.rules.labels import read_label
from bingo.games.rules.prizes import NAMES, completed_on, missing
from tests.support.browser import run_module
from tests.support.cases import load_cases
from tests.support.games import expected_verdict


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
    assert run_module(page, "games/rules/labels", read, "\U0010ffff".join(typed)).split(",") == [
        on_server(each) or "" for each in typed
    ]


def test_on_a_games_shapes_prizes_limits_and_bare_numbers(page):
    page.goto("/situaciones")
    facts = "r => Object.values(r.SHAPES).map(s => [s.name, s.situations, s.shortestList, s.lines, s.free])"
    assert run_module(page, "shared/shapes", facts) == [
        [each.name, each.situations, each.shortest_list, [*each.lines], [*each.free]]
        for each in SHAPES.values()
    ]
    assert run_module(page, "shared/prizes", "r => r.PRIZES.map(p => [p, r.NAMES[p]])") == [
        *map(list, NAMES.items())
    ]
    admitted = "r => r.phonesToAdmit({bears: 1e6, printed: 0, tickets: 0, freed: 0, guests: 0}, 1e6)"
    assert run_module(page, "games/rules/phones", admitted) == LIMITS.game_phones
    texts = ["7", "007", "7.", "-7", "1 2", "²", "\u0667", "\uff17"]
    is_bare = "(r, all) => all.map(text => !r.squaresOf({situations: [{text: '1'}, {text}]})(1).phrase)"
    assert run_module(page, "games/rules/game", is_bare, texts) == [*map(is_number, texts)]


def test_on_each_verdict(page):
    cases = load_cases("verdicts")
    judge = """(rules, {cards, cases}) => cases.map(each => {
        const {shape, prizes, prize, calls, figure, handedOut = null, checkedAfter = 0} = each;
        const typed = each.serial ?? each.typed;
        const batch = {first: 1, last: 3, cards: new Map(cards[shape].map(card => [card.serial, card]))};
        const held = {batches: [batch], tickets: new Map()};
        const game = {round: 1, prizes, figure, calls, handedOut: null, wins: [], claims: [], awards: []};
        const early = rules.judge({...game, calls: calls.slice(0, checkedAfter)}, held, typed);
        const wins = (early.newWins ?? []).map(prize => ({round: 1, prize, serial: early.serial}));
        return rules.judge({...game, wins, handedOut}, held, typed, prize);
    })"""
    page.goto("/situaciones")
    assert run_module(page, "games/rules/verdict", judge, cases) == [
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
    podiums = run_module(page, "games/rules/pending-steps", play, [cases, load_cases("verdicts")["cards"]])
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
        asked, run_module(page, "games/rules/prizes", needs, asked), strict=True
    ):
        layout = bytes(cell or 0 for cell in cells)
        assert completed_on(layout, calls + lacking, [prize])[prize]
        fewer = combinations(missing(layout, calls), len(lacking) - 1) if lacking else ()
        assert not any(completed_on(layout, [*calls, *more], [prize])[prize] for more in fewer)
