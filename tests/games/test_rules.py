import pytest
from hypothesis import given
from hypothesis import strategies as st

from bingo.common.keys import Keys
from bingo.common.shapes import SHAPES
from bingo.errors import Refusal
from bingo.games.rules.labels import label_of, read_label
from bingo.games.service import lifecycle
from tests.support.cases import load_cases
from tests.support.games import Organiser, expected_verdict, phrases
from tests.support.world import SECRET, ok, refusal

KEYS = Keys(SECRET)
VERDICTS = load_cases("verdicts")
ANY_CHARACTER = st.characters(exclude_categories=()) | st.sampled_from('\0\ud800\udfff\t\r\n"-•. 019OIL')


def by_name(cases):
    return pytest.mark.parametrize("case", cases, ids=[case["case"] for case in cases])


def label_or_none(typed):
    try:
        return str(read_label(typed))
    except Refusal as refused:
        return {"bad_label": None}[refused.code]


@by_name(load_cases("labels"))
def test_a_label_is_read_as_people_type_it(case):
    assert label_or_none(case["typed"]) == case["label"]


@given(st.text(ANY_CHARACTER, max_size=6), st.integers(0, 10**40), st.text(ANY_CHARACTER, max_size=3))
def test_whatever_is_typed_is_refused_or_reads_as_a_printable_label(before, serial, between):
    label = label_or_none(f"{before}{serial}{between}7KQ3-M9XA")
    assert label is None or (label.isascii() and label.endswith("-7KQ3-M9XA") and label[0] != "0")


@given(st.integers(1, 10**14), st.sampled_from([" ", "-", " - ", "—", "\u00a0", "\t", "−"]), st.booleans())
def test_every_label_reads_back_with_any_separator_and_look_alikes(serial, separator, lower):
    label = label_of(KEYS, "7kq3m9xa", serial)
    typed = str(label).replace("-", separator).replace("0", "O").replace("1", "I")
    assert read_label(typed.lower() if lower else typed) == label


@pytest.fixture
def game_of_the_cases(local_world, monkeypatch):
    def create(shape, prizes, figure=None):
        monkeypatch.setattr(lifecycle, "new_id", lambda: VERDICTS["game"])
        situations = phrases(40) if SHAPES[shape].takes_list else None
        organiser = Organiser(local_world, situations=situations, shape=shape, prizes=prizes, figure=figure)
        assert organiser.cards(3) == VERDICTS["cards"][shape]
        return organiser

    return create


@by_name(VERDICTS["cases"])
def test_the_server_gives_each_verdict(game_of_the_cases, case):
    organiser = game_of_the_cases(case["shape"], case["prizes"], case.get("figure"))
    card = {"label": case.get("typed")}
    if "checkedAfter" in case:
        ok(organiser.call(case["calls"][: case["checkedAfter"]]))
        ok(organiser.check(card))
    ok(organiser.call(case["calls"]))
    ok(organiser.send("PATCH", "", {"handedOut": case.get("handedOut")}))
    reply = organiser.check(card, serial=case.get("serial"), prize=case.get("prize"))
    if "error" in case:
        assert refusal(reply)[1] == case["error"]
    else:
        assert ok(reply) == expected_verdict(VERDICTS, case)


@by_name(load_cases("podiums"))
def test_the_server_gives_each_podium(game_of_the_cases, case):
    organiser = game_of_the_cases(case["shape"], ["line", "twoLines", "bingo"])
    cards = VERDICTS["cards"][case["shape"]]
    actions = {
        "calls": organiser.call,
        "check": lambda prize, serial: organiser.check(cards[serial - 1], prize=prize),
        "award": organiser.award,
        "remove": organiser.remove_win,
    }
    for kind, *arguments in case["steps"]:
        assert actions[kind](*arguments).status_code < 300
    assert (list(map(list, organiser.wins())), organiser.awards()) == (case["wins"], case["awards"])
