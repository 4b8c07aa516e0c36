import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bingo.common.shapes import CLASSIC, SHAPES
from bingo.common.text import clean
from bingo.errors import Refusal
from bingo.lists.reader import preview
from tests.support.cases import load_cases
from tests.support.games import phrases

CASES = load_cases("pasted-lists") + load_cases("more-lists")
DINNER = ["Sidra", "Uvas", "Cava"]


def read_list(pasted, shape=CLASSIC):
    return preview(pasted, shape).accepted()


def read_lines(pasted):
    """For lists that are too short to play with."""
    return read_list(pasted, CLASSIC._replace(shortest_list=0))


@pytest.mark.parametrize("case", CASES, ids=[case["case"] for case in CASES])
def test_a_list_is_read_as_people_keep_it(case):
    found = read_lines(case["pasted"])
    assert found.situations == case["situations"]
    if "note" in case:
        assert bool(found.notes) == case["note"]


@pytest.mark.parametrize(
    ("pasted", "noted"),
    [
        ("Sidra\rUvas\u2028Cava\x0b", []),
        ("–\u00a0Sidra\n\uf0b7\tUvas\n▪️ Cava", []),
        ("Sidra\n• Uvas\nCava", []),
        ("[ ] Sidra\n[x] Uvas\n☐ Cava", []),
        ("1. [ ] Sidra\n2. [x] Uvas\n3. Cava", []),
        ("1\tSidra\n2.\tUvas\n(3) Cava", []),
        ("1\tSidra\n2\tUvas\n3\tCava", []),
        ("a.\tSidra\nb.\tUvas\nc.\tCava", []),
        ("I. Sidra\nII. Uvas\nIII. Cava", []),
        ("#1 Sidra\n#2 Uvas\n#3 Cava", []),
        ("01 Sidra\n02 Uvas\n03 Cava", []),
        ("1️⃣ Sidra\n2️⃣ Uvas\n3️⃣ Cava", []),
        ("**1. Sidra**\n2. _Uvas_\n3. [Cava](https://example.org/cava)", []),
        ('"Sidra",\n"Uvas",\n"Cava"', []),
        ("Sidra;;\n;;\nUvas;;\nCava;;", []),
        ('{"frases": ["Sidra", "Uvas", "Cava"]}', []),
        ('[{"id": "a", "text": "Sidra"}, {"text": "Uvas"}, null, ["Cava"]]', []),
        ('[\n  "Sidra",\n  "Uvas",\n  "Cava",\n]', []),
        ('```json\n// Cena\n["Sidra", "Uvas", "\\u0043ava"]\n```', []),
        ('Plato , Votos\n "Sidra" , unos 3\n "Uvas" , 7\n "Cava" , 3', ["«Plato Votos»", "números"]),
        ("Sidra;1 mar 2026;1,5E+03\nUvas;2 de mayo;n/a\nCava;3-dic-26;2", ["números"]),
        ("```text\nSidra\n-\n\u200b\n- - -\nUvas\nCava", ["línea 1", "línea 3", "línea 5"]),
        ("Cena\n====\nSidra\nUvas\n---\nCava\n// fin", ["«Cena», «// fin»", "línea 2", "línea 5"]),
        ("3 cosas\n1. Sidra\n2. Uvas\n3. Cava", ["título"]),
        ("Cena\n1 Sidra\n2 Uvas\n3 Cava", ["línea 1 («Cena») parece un título"]),
        ("1\nSidra\n2\nUvas\n3\nCava", ["numeración"]),
        ("Frase\nSidra\nUvas\nCava", ["cabecera"]),
        (",frase\n0,Sidra\n1,Uvas\n2,Cava", ["cabecera", "números"]),
        ("Votos | Plato | %\n1 | Sidra | 9 %\n7 | Uvas | 63,6 %\n3 | Cava | 27 %", ["cabecera", "números"]),
        ("1, Sidra ,5\n2,Uvas, 7\n3,Cava,3", ["números"]),
        ("Sidra, 1\nUvas, 7\nCava, 3", ["números"]),
        ("Sidra;24/12/2026;600 000 000\nUvas;;600 000 001\nCava;25/12/2026;", ["números"]),
        ("| Plato |\n|:-:|\n| Sidra |\n| Uvas |\n| Cava |", ["cabecera"]),
        ("+-------+\n| Sidra |\n+-------+\n| Uvas |\n| Cava |\n+-------+", []),
        ("\u200e[24/12/26, 20:00:01] Ana: Sidra\nUvas\n[24/12/26, 20:00:09] ~\u202fLuis: Cava", ["chat"]),
        (
            "[20:00, 24/12/2026] Ana: Sidra\n[20:01, 24/12/2026] +34 600 00 00 00: - Uvas\n- Cava",
            ["chat", "viñeta"],
        ),
        ("12/24/26, 8:00\u202fPM - Ana: Sidra\n24.12.26, 8:01 p. m. - Luis: Uvas\nCava", ["chat"]),
        ("[20:00] Ana: Sidra\n[20:01] Luis: Uvas @34600000000\n[20:02] Ana: Cava", ["teléfonos"]),
        ("1º Sidra\n2º Uvas\n3.º Cava", []),
        ("Ana, [24 dic 2026 a las 20:00]\nSidra\n\nLuis, [24/12/2026 20:01]\nUvas\nCava", ["chat"]),
        ("Ana — hoy a las 20:00\nSidra\nUvas\nLuis — 24/12/2026 20:01\nCava", ["chat"]),
        ("2026-12-24 20:00:01 Ana: Sidra\n2026-12-24 20:00:09 Luis: Uvas\nCava", ["chat"]),
        ("20:00 <ana> Sidra\n20:01 <luis> Uvas\n20:01 <ana> Cava", ["chat"]),
        ("+34 600 00 00 00: Sidra\n+34 600 00 00 01: Uvas\nCava", ["chat"]),
        (
            "24/12/26, 20:00 - Ana añadió a +34 600 00 00 00\n24/12/26, 20:01 - Ana: <Multimedia omitido>\n"
            "24/12/26, 20:02 - Ana: Sidra <Se editó este mensaje.>\nUvas\nCava",
            ["chat", "2 líneas («Ana añadió"],
        ),
    ],
)
def test_each_way_to_write_three_phrases_reads_as_them_and_what_goes_is_noted(pasted, noted):
    found = read_lines(pasted)
    assert found.situations == DINNER
    assert all(words in note for words, note in zip(noted, found.notes, strict=True))


@pytest.mark.parametrize(
    ("pasted", "noted"),
    [
        ("1. Sin luz\nPoste mudo", []),
        ("3.5 horas\n1-0 al poste", []),
        ("1,5 horas\n2,5 kW\n0,89 €", []),
        ("Cobra 0,89\nCobra 1,20\nCobra 0,79", []),
        ("-2 grados\n-5 % de batería\n-10 kW", []),
        ("A. Machado\nJ. Cortázar\nB. Galdós", []),
        ("Pita; no carga\nCobra; no avisa", []),
        ("Llueve, nieva, graniza", []),
        ('"Libre", dice\n"Ocupado', []),
        ("Un 5* sin enchufe\nerror_de_red\n2*3*4\nP*** cable", []),
        ("20:00 y sigue sin cargar\n[20:00] y nada\nAviso: no hay luz", []),
        ("Frases:\n1. Cola\n2. Frío", ["línea 1 no va numerada"]),
        ("Cena\n\nSidra\nUvas\nCava", ["línea 1 («Cena») puede ser un título"]),
        ("Sidra,Asturias\nUvas,Vinalopó", ["podría separar columnas"]),
        ("Sin luz\n404\nCola", ["línea 2 («404») solo tiene un número"]),
        ("Llama al 600 000 000\nEscribe a ana@example.org", ["2 líneas"]),
        ("Sin se\ufffdal\nCola", ["UTF-8"]),
    ],
)
def test_what_could_be_a_phrase_stays_and_a_doubt_is_noted(pasted, noted):
    found = read_lines(pasted)
    assert found.situations == [line for line in pasted.split("\n") if line]
    assert all(words in note for words, note in zip(noted, found.notes, strict=True))


@pytest.mark.parametrize(
    ("pasted", "situations", "noted"),
    [
        ('Cola\n"Sin\nluz"\nCOLA', ["Cola", "Sin luz"], ["líneas 2 a 3", "línea 4 repite la 1"]),
        ("Sin luz\tGrave", ["Sin luz Grave"], ["varias columnas"]),
        ("Sidra;Asturias\nUvas;Vinalopó", ["Sidra Asturias", "Uvas Vinalopó"], ["varias columnas"]),
        ("Carbón, del dulce,2\nUvas,3\nPoste 1,4", ["Carbón, del dulce", "Uvas", "Poste 1"], ["números"]),
        ("frase,votos\nPoste 1,5\nPoste 2,7", ["Poste 1", "Poste 2"], ["cabecera", "números"]),
        ("Cena\n-Sidra\n-3 uvas\n-Cava", ["Cena", "Sidra", "3 uvas", "Cava"], ["no lleva viñeta"]),
        ("A; B, b; C; D; a", ["A", "B, b", "C", "D"], ["una línea", "frase 5 repite la 1"]),
        ('Cobra 0,89 €, "B, b", C, D, E', ["Cobra 0,89 €", "B, b", "C", "D", "E"], ["una línea"]),
        ("Cena\nA, B, C, D, E", ["A", "B", "C", "D", "E"], ["título", "una línea"]),
        ("24/12/26 20:00;Aviso: no\n24/12/26 20:01;Uvas", ["Aviso: no", "Uvas"], ["números"]),
        ("5,4,3,2,1", ["1", "2", "3", "4", "5"], ["una línea", "en orden"]),
        ("Bolas\n10\n9\n8", ["8", "9", "10"], ["título", "en orden"]),
        ("1\n2\n3", ["1", "2", "3"], []),
        ('["# 1", "- **2**", "3. c"]', ["# 1", "- **2**", "3. c"], []),
    ],
)
def test_what_changes_is_noted(pasted, situations, noted):
    found = read_lines(pasted)
    assert found.situations == situations
    assert all(words in note for words, note in zip(noted, found.notes, strict=True))


def test_a_flood_of_repeats_gets_a_short_list_of_notes():
    assert read_lines("Cola\n" * 5000).notes[19:] == ["Y hay 4980 avisos más como estos."]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (phrases(601), "pasa de 600 líneas"),
        (("a\t" * 30 + "\n") * 201, "pasa de 6000 celdas"),
        ("Cola\na" + "\u0301\u0316" * 32_000, "La línea 2 admite 120 caracteres"),
        ('["Cola", "\\ud800"]', "La frase 2 contiene un carácter incompleto"),
        (phrases(11), "al menos 12 frases distintas, una por línea, y hay 11"),
        (phrases(201), "admite 200 frases como mucho y tiene 201"),
    ],
    ids=range(6),
)
def test_a_refusal_names_its_cause(pasted, cause):
    with pytest.raises(Refusal, match=cause):
        read_list(pasted)


@pytest.mark.parametrize(("name", "least"), [("3x4", 12), ("4x4", 20), ("5x5", 30)])
def test_each_shape_has_its_shortest_list(name, least):
    assert len(read_list(phrases(least), SHAPES[name]).situations) == least
    with pytest.raises(Refusal, match=f"al menos {least} "):
        read_list(phrases(least - 1), SHAPES[name])


def test_a_spreadsheets_empty_columns_and_rows_count_toward_no_limit():
    rows = [line + "\t" * 255 for line in phrases(200).split("\n")] + ["\t"] * 10_000
    assert read_list("\n".join(rows)) == (phrases(200).split("\n"), [])


@pytest.mark.parametrize("between", ["\t", ",", ", ", ";", " | "])
@pytest.mark.parametrize("word", ["Cola", "Una cola larga de verdad, de las de " * 2])
def test_a_grid_is_refused_with_an_offer_of_each_cell(between, word):
    cells = [f"{word.replace(',', '')} {letter}".replace("  ", " ") for letter in "ABCDEFGHIJKL"]
    found = preview("\n".join(between.join(cells[row : row + 4]) for row in (0, 4, 8)), CLASSIC)
    assert "Viene en columnas" in found.problem
    assert [read_list(offer.pasted).situations for offer in found.offers] == [cells]


def test_a_table_of_two_texts_is_joined_with_an_offer_of_each_column_that_could_be_a_list():
    lines = phrases(12).split("\n")
    found = preview("Frase;Autora\n" + "\n".join(f"{line};Ana" for line in lines), CLASSIC)
    assert (found.problem, found.situations[0]) == (None, "Desgracia número 1 Ana")
    assert read_list(found.offers[-1].pasted).situations == lines


@pytest.mark.parametrize("count", [287, 5000])
def test_a_list_that_is_too_long_comes_with_an_offer_of_its_first_200(count):
    [offer] = preview(phrases(count), CLASSIC).offers
    assert (offer.label, offer.pasted) == ("Usar las 200 primeras", phrases(200))


def as_table(delimiter, rows):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue()


def each(form):
    return lambda texts: "\n".join(form.format(n=n, text=text) for n, text in enumerate(texts, 1))


WORD = st.text("abcñáéÓ", min_size=3, max_size=8)
GLUE = st.sampled_from([" ", ", ", "; ", ": ", " 0,89 € ", ' "y" ', " - ", " 22 ", " 🔌 ", "/", " #"])
PHRASES = st.lists(
    WORD | st.tuples(WORD, GLUE, WORD).map("".join), min_size=3, max_size=30, unique_by=str.casefold
)
FORMS = {
    "plain": each("{text}"),
    "bullets": each("- {text}"),
    "tight bullets": each("•{text}"),
    "tasks": each("- [ ] **{text}**"),
    "numbered": each("{n}. {text}"),
    "titled": lambda texts: "Mi lista\n" + each("{n} {text}")(texts),
    "chat": each("24/12/26, 20:{n:02} - +34 600 00 00 00: {text}"),
    "markdown table": lambda texts: "| N.º | Plato |\n|---|---|\n" + each("| {n} | {text} |")(texts),
    "json": json.dumps,
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@given(PHRASES, st.sampled_from(["\n", "\r\n", "\r", " \n\n"]), st.sampled_from(["", "\ufeff"]))
def test_any_phrases_come_back_from_any_form(form, texts, line_end, start):
    assert read_lines(start + form(texts).replace("\n", line_end)).situations == texts


@given(PHRASES, st.sampled_from(",;\t|"), st.permutations(range(4)), st.booleans(), st.integers(0, 3))
def test_any_phrases_come_back_from_any_table(texts, delimiter, order, headed, empty):
    rows = [["Plato", "N.º", "Votos", "Precio"]] * headed
    rows += [[text, number, number * 7 % 5, f"{number},50 €"] for number, text in enumerate(texts, 1)]
    pasted = as_table(delimiter, [[row[column] for column in order] + [""] * empty for row in rows])
    found = read_lines(pasted)
    assert (found.situations, bool(found.notes)) == (texts, True)


PIECES = [
    *'\0\ud800\t\r\n\n\n"-•*_#|,;:.[] 019a\u0301\u200b',
    "1. ",
    "|---|",
    "sep=;",
    "frase",
    "[20:00] Ana: ",
]


@given(st.lists(st.sampled_from(PIECES) | st.characters(exclude_categories=()), max_size=200).map("".join))
def test_any_paste_gives_clean_different_phrases_or_says_what_is_wrong(pasted):
    situations, notes, problem, *_ = preview(pasted, CLASSIC)
    assert len(situations) >= 12 or problem.startswith(("La línea ", "La frase ", "Hacen falta "))
    assert all(text.encode() and text == clean(text) and len(text) <= 120 for text in situations)
    assert len({text.casefold() for text in situations}) == len(situations)
    assert len(notes) <= 20
