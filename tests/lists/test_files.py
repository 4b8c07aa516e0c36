"""/api/lists/file: the kinds of file that are read, and the refusal of the rest."""

import subprocess
import sys
from datetime import date, time

import pytest

from bingo.definitions import LIMITS
from tests.support.cases import load_cases
from tests.support.games import phrases
from tests.support.workbooks import text_cell, with_rows, with_styles, workbook, zipped
from tests.support.world import ok, refusal

CASES = load_cases("list-files")
LINES = phrases(20).split("\n")
SPANISH = ["Café sin azúcar", "Señal débil", "¿Quién paga?", "Último aviso: 5 €", "«Pingüino»"]


@pytest.fixture
def read(local_world):
    return lambda data, query="": ok(local_world.post(f"/api/lists/file{query}", data=data))


@pytest.fixture
def paste(local_world):
    return lambda text: ok(local_world.post("/api/lists", {"situations": text, "preview": True}))


def in_any_order(texts):
    return [sorted(text.split(" - ")) for text in texts]


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_the_phrases_of_a_real_file_are_its_reading_or_an_offer_and_nothing_else_is_in_either(
    read, paste, case
):
    found = read(case["text"].encode(case.get("encoding", "utf-8")))
    readings = [found["situations"], *(paste(offer["situations"])["situations"] for offer in found["offers"])]
    if "YAML" in case["kind"]:
        assert (readings, found["problem"][:11]) == ([[]], "Parece YAML")
        return
    assert in_any_order(case["phrases"]) in map(in_any_order, readings)
    unwanted = (
        "http",
        "spotify",
        ".mp3",
        ".jpeg",
        "\\",
        "#",
        "ESAAA",
        "Total",
        "rtist",
        "Frase",
        "199",
        "PM",
    )
    assert [text for texts in readings for text in texts if any(each in text for each in unwanted)] == []
    assert paste(found["file"]["text"])["situations"] == found["situations"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("lines", [SPANISH, *([*LINES[:1], each] for each in SPANISH), ["Año", "Sí"]])
def test_accents_survive_each_encoding(read, encoding, lines):
    assert read("\r\n".join(lines).encode(encoding))["situations"] == lines


def test_a_list_of_emoji_is_text(read):
    emoji = [chr(0x1F600 + number) for number in range(30)]
    assert read("\n".join(emoji).encode())["situations"] == emoji


@pytest.mark.parametrize("encoding", ["cp850", "mac_roman"])
def test_another_encoding_is_not_taken_in_silence(local_world, encoding):
    reply = local_world.post("/api/lists/file", data="Señal débil\nCamión\nCafé".encode(encoding))
    assert "UTF-8" in reply.text


def test_a_workbook_is_read_as_its_sheet_would_be_pasted(read):
    rows = [["Votación"], [], ["N.º", "Frase", "Fecha"]]
    rows += [[number, line, date(2026, 12, number)] for number, line in enumerate(LINES, 1)]
    found = read(workbook([*rows, [None, "Total", 20]]), "?shape=4x4")
    assert (found["situations"], found["problem"], found["bears"]) == (LINES, None, 380)


def test_a_workbooks_cell_is_one_phrase_as_the_sheet_shows_it(read):
    cells = ["Pita;no carga", 'Dice\n"libre"', "a;b", "c;d", "e;f", 7, 2.5, date(2026, 12, 24), time(20, 0)]
    shown = ["Pita;no carga", 'Dice "libre"', "a;b", "c;d", "e;f", "7", "2,5", "24/12/2026", "20:00"]
    assert read(workbook([cell] for cell in cells))["situations"] == shown


def test_the_first_sheet_with_a_list_is_read_however_large_the_later_ones(read):
    found = read(
        workbook([["Portada"]], Frases=[[line] for line in LINES], Datos=[["x" * 30_000]] + [[1]] * 40_000)
    )
    assert (found["situations"], found["notes"]) == (
        LINES,
        ["El libro tiene 3 hojas, y solo se lee «Frases»."],
    )


def test_two_distant_cells_are_both_read(read):
    rows = f'<row>{text_cell("Sidra")}</row><row r="1048576">{text_cell("Uvas", "XFD1048576")}</row>'
    assert read(with_rows(rows))["situations"] == ["Sidra", "Uvas"]


def export_of(count):
    rows = (
        f"spotify:track:{n:022},Tema {n},Coro {n},Disco {n},https://example.com/{n:0900}"
        for n in range(count)
    )
    return "\n".join(["Track URI,Track Name,Artist Name(s),Album Name,Image URL", *rows]).encode()


@pytest.mark.parametrize("count", [200, 2000])
def test_a_file_too_large_to_paste_comes_back_as_its_columns_of_text(read, paste, count):
    found = read(export_of(count))
    again = paste(found["file"]["text"])
    assert again["situations"][:200] == [f"Tema {n} - Coro {n}" for n in range(200)]
    assert [column["heading"] for column in again["columns"]] == [
        "Track Name",
        "Artist Name(s)",
        "Album Name",
    ]
    assert [bool(each["problem"]) for each in (found, again)] == [count > 200] * 2
    assert "muy grande" in found["file"]["notes"][0]


LAUGHS = '<!DOCTYPE a [<!ENTITY a "' + "a" * 1000 + '">]>'
REFUSED = {
    "vacío": b"",
    "un PDF": b"%PDF-1.7\nSidra",
    ".xls": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "RTF": b"{\\rtf1 Sidra}",
    "una imagen": b"\x89PNG\r\n",
    "no es texto": bytes(range(256)) * 3,
    "Word": zipped({"[Content_Types].xml": "", "word/document.xml": ""}),
    "LibreOffice": zipped({"content.xml": ""}),
    "es un .zip": zipped({"lista.txt": "Sidra"}),
    "dañado": workbook([["Sidra"]])[:-100],
    "dañado.": with_rows(f"<row>{text_cell('&a;')}</row>", before=LAUGHS),
    "demasiado": with_rows(" " * 20_000_000),
    "demasiado grande": with_styles(f"<cellXfs>{'<xf/>' * 10_000}</cellXfs>"),
    "grande una": with_rows(f'<row r="{10**12}">{text_cell("Sidra")}</row>'),
    "una vez": with_rows('<row><c r="XFD1"/></row>' * 1000),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_any_other_file_is_refused_by_its_kind(local_world, cause):
    reply = local_world.post("/api/lists/file", data=REFUSED[cause])
    assert refusal(reply) == (400, "invalid")
    assert cause in reply.json["message"]


def test_only_a_file_may_be_2_mb(local_world, read):
    largest = phrases(12).encode().ljust(LIMITS.list_file_bytes, b"\n")
    assert read(largest)["situations"] == LINES[:12]
    for path, data, size in (("/api/lists/file", largest + b"\n", "2 MB"), ("/api/lists", largest, "128 KB")):
        reply = local_world.post(path, data=data)
        assert (refusal(reply), size in reply.json["message"]) == ((413, "too_large"), True)


def test_an_unknown_shape_is_refused(local_world):
    assert refusal(local_world.post("/api/lists/file?shape=2x2", data=phrases(12))) == (400, "invalid")


def test_no_other_route_loads_the_libraries_that_read_files():
    script = "import sys; from bingo.http.router import all_routes; list(all_routes()); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert {"openpyxl", "charset_normalizer", "bingo.lists.reader"} & set(loaded.split()) == {
        "bingo.lists.reader"
    }
