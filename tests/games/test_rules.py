import hmac
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bingo.errors import Refusal
from bingo.features.games import lifecycle
from bingo.rules import dealing
from bingo.rules.card import check_layout
from bingo.rules.ids import base32
from bingo.rules.keys import Keys
from bingo.rules.labels import label_of, read_label
from bingo.rules.pasted import read_lines
from bingo.rules.text import clean
from tests.support.cases import load_cases
from tests.support.games import Organiser, expected_verdict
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


def test_a_code_is_the_start_of_the_documented_hmac():
    key = hmac.digest(SECRET.encode(), b"label", "sha256")
    assert label_of(KEYS, "7kq3m9xa", 42).code == base32(hmac.digest(key, b"7kq3m9xa:42", "sha256")[:5])


@pytest.mark.parametrize(
    ("squares", "serial", "label", "layout"),
    [
        (12, 1, "1-034C-XK2J", [5, 9, 0, 0, 0, 0, 10, 8, 0, 11, 0, 6]),
        (40, 2, "2-JCTG-ZWQY", [9, 0, 0, 18, 40, 0, 10, 0, 0, 32, 0, 3]),
        (200, 10_000, "10000-HCX8-0YJH", [73, 0, 0, 26, 147, 137, 0, 0, 60, 0, 80, 0]),
    ],
)
def test_paper_that_is_already_printed_never_changes(squares, serial, label, layout):
    assert str(label_of(KEYS, "7kq3m9xa", serial)) == label
    assert list(dealing.draw(KEYS, "7kq3m9xa", squares, serial)) == layout


@given(st.text(min_size=1), st.integers(12, 200), st.integers(1, 10**30))
def test_any_serial_draws_a_fair_card(secret, squares, serial):
    layout = dealing.draw(Keys(secret), "7kq3m9xa", squares, serial)
    check_layout(dealing.numbers(layout))
    assert max(layout) <= squares
    assert all(any(layout[column::4]) for column in range(4))


def test_every_shape_and_situation_comes_up_about_as_often():
    layouts = [dealing.draw(KEYS, "7kq3m9xa", 40, serial) for serial in range(1, 4001)]
    assert len({tuple(map(bool, layout)) for layout in layouts}) == 114
    assert all(500 < b"".join(layouts).count(number) < 700 for number in range(1, 41))


@given(st.text("abc", max_size=8), st.integers(12, 15), st.floats(0.1, 0.9))
def test_a_list_bears_what_it_is_said_to_with_no_two_cards_alike(game_id, squares, share):
    drawing, total = partial(dealing.draw, KEYS, game_id, squares), dealing.bearable(squares)
    first = dealing.deal(drawing, 1, int(total * share), [])
    second = dealing.deal(drawing, max(first) + 1, total - len(first), first.values())
    assert len({frozenset(layout) for layout in (first | second).values()}) == total


def test_a_batch_may_pass_over_32_serials_and_no_more():
    def repeating(times):
        return lambda serial: bytes([1 if serial <= 1 + times else 2])

    assert list(dealing.deal(repeating(32), 1, 2, [])) == [1, 34]
    with pytest.raises(Refusal, match="Pide 1 como mucho"):
        dealing.deal(repeating(33), 1, 2, [])


@by_name(load_cases("pasted-lists"))
def test_a_list_is_read_as_people_paste_it(case):
    assert read_lines(case["pasted"]).situations == case["situations"]


@pytest.mark.parametrize(
    ("pasted", "situations", "noted"),
    [
        (
            "Sin luz\rPoste mudo\u2028Cable corto\x0bCola",
            ["Sin luz", "Poste mudo", "Cable corto", "Cola"],
            [],
        ),
        ("–\u00a0Sin luz\n\uf0b7\tPoste mudo\n▪️ Cola", ["Sin luz", "Poste mudo", "Cola"], []),
        ("1\tSin luz\n2.\tPoste mudo\n(3) Cola\n4 - Frío", ["Sin luz", "Poste mudo", "Cola", "Frío"], []),
        ("1. Sin luz\nPoste mudo", ["1. Sin luz", "Poste mudo"], []),
        ("Frases:\n1. Cola\n2. Frío", ["Frases:", "1. Cola", "2. Frío"], ["línea 1 no va numerada"]),
        ("3.5 horas\n1-0 al poste", ["3.5 horas", "1-0 al poste"], []),
        ('"Libre", dice\n"Ocupado', ['"Libre", dice', '"Ocupado'], []),
        ('Cola\n"Sin\nluz"\nCOLA', ["Cola", "Sin luz"], ["líneas 2 a 3", "línea 4 repite la 1"]),
        ("Sin luz\tGrave", ["Sin luz Grave"], ["varias columnas"]),
        ("```text\nSin luz\n-\n\u200b\n- - -", ["Sin luz"], ["línea 1", "línea 3", "línea 5"]),
    ],
)
def test_each_kind_of_paste_is_handled_and_what_changes_is_noted(pasted, situations, noted):
    found = read_lines(pasted)
    assert found.situations == situations
    assert all(words in note for words, note in zip(noted, found.notes, strict=True))


def test_a_flood_of_repeats_gets_a_short_list_of_notes():
    assert read_lines("Cola\n" * 5000).notes[19:] == ["Y hay 4980 avisos más como estos."]


def lines_or_complaint(pasted):
    try:
        return read_lines(pasted).situations, ""
    except Refusal as refused:
        return [], refused.message


@given(st.lists(st.text(ANY_CHARACTER, max_size=130) | st.integers().map("{}. Cola".format)).map("\n".join))
def test_any_paste_gives_clean_different_phrases_or_names_a_line(pasted):
    situations, complaint = lines_or_complaint(pasted)
    assert complaint == "" or complaint.startswith("La línea ")
    assert all(text.encode() and text == clean(text) and len(text) <= 120 for text in situations)
    assert len({text.casefold() for text in situations}) == len(situations)


@by_name(VERDICTS["cases"])
def test_the_server_gives_each_verdict(local_world, monkeypatch, case):
    monkeypatch.setattr(lifecycle, "new_id", lambda: VERDICTS["game"])
    pasted = "\n".join(f"Desgracia {number}" for number in range(40))
    organiser = Organiser(local_world, situations=pasted, prizes=case["prizes"])
    assert organiser.cards(3) == VERDICTS["cards"]
    claim = {"label": case["typed"]}
    if "checkedAfter" in case:
        ok(organiser.call(case["calls"][: case["checkedAfter"]]))
        ok(organiser.check(claim))
    ok(organiser.call(case["calls"]))
    if "error" in case:
        assert refusal(organiser.check(claim))[1] == case["error"]
    else:
        assert ok(organiser.check(claim)) == expected_verdict(VERDICTS, case)
