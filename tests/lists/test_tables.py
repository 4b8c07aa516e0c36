"""Which columns of a table become phrases, and the lists that programs write."""

import json

import pytest

from bingo.common.shapes import CLASSIC
from bingo.lists.reader import preview
from tests.support.games import Organiser, phrases
from tests.support.world import ok

SONGS = "N.º;Canción;Artista;Álbum\n" + "\n".join(f"{n};Tema {n};Coro {n};Disco {n}" for n in range(1, 13))


def test_a_songs_title_and_artist_are_chosen_and_other_columns_can_be_picked(local_world):
    def read(**body):
        return ok(local_world.post("/api/lists", {"situations": SONGS, "preview": True} | body))

    found = read()
    assert found["situations"][0] == "Tema 1 - Coro 1"
    assert found["columns"][0] == {
        "number": 2,
        "heading": "Canción",
        "firstCells": ["Tema 1", "Tema 2", "Tema 3"],
        "chosen": True,
    }
    assert [column["chosen"] for column in found["columns"]] == [True, True, False]
    assert read(columns=[4])["situations"][0] == "Disco 1"
    for none in ([], [1]):
        assert read(columns=none)["problem"].startswith("Elige al menos una")


def test_an_array_of_phrases_is_taken_as_it_is(local_world):
    texts = [f"{n}. **Uno**;dos,https://example.org" for n in range(1, 12)] + ["Frase"]
    host = Organiser(local_world, situations=texts)
    assert [each["text"] for each in host.game()["situations"]] == texts
    changed = ok(host.send("PATCH", "", {"situations": texts[::-1]}))
    assert [each["text"] for each in changed["situations"]] == texts[::-1]


@pytest.mark.parametrize(
    "pasted",
    [
        "[playlist]\nFile1=a.mp3\nTitle1=Sidra\nLength1=9\nFile2=C:\\Uvas.mp3\nFile3=c.mp3\nTitle3=Cava\nVersion=2",
        '#EXTM3U\n#EXTINF:-1 group="a,b",Sidra\nhttps://example.org/1\nfile:///m/Uv%61s.mp3\n#EXTINF:9,\nCava.ogg',
        "/música/01 - Sidra.mp3\n/música/02 - Uvas.flac\n/música/03 - Cava.mp3",
        "Sidra https://example.org/1\nhttps://example.org\nUvas - https://example.org/2\nCava",
        "id,palabra\nsidra,Sidra\nuvas,Uvas\ncava,Cava",
        "Sidra;ana@example.org\nUvas;luis@example.org\nCava;eva@example.org",
        "Plato\tVotos\nSidra\t1\nUvas\t2\nPlato\tVotos\nCava\t3",
        "Palabra\nSidra\nUvas\nCava\nTotal: 3",
        "Frase,Votos,Estado\nSidra,1,visto\nUvas,2,nuevo\nCava,3,visto",
        'export const frases = [\n  "Sidra",\n  "Uvas",\n  "Cava",\n];',
        '{"1": "Sidra", "2": "Uvas", "3": "Cava"}',
        '{"título": "Cena", "bebida": ["Sidra"], "postre": ["Uvas", "Cava"]}',
        json.dumps(
            {
                "data": {
                    "items": [{"id": "x", "plato": each, "votos": 1} for each in ("Sidra", "Uvas", "Cava")]
                }
            }
        ),
    ],
)
def test_no_path_link_id_total_or_syntax_is_left(pasted):
    assert preview(pasted, CLASSIC).situations == ["Sidra", "Uvas", "Cava"]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ('<?xml version="1.0"?>\n' + phrases(12), "XML"),
        ('[{"frase": "Sidra"},\n' + phrases(12), "JSON"),
        ("frases = [\n'Sidra',\n" + phrases(12), "código"),
        ("a:\n  title: Sidra\n  artist: Uvas\n" + phrases(12), "YAML"),
    ],
)
def test_what_is_no_list_is_named(pasted, cause):
    found = preview(pasted, CLASSIC)
    assert (found.situations, cause in found.problem) == ([], True)


def test_an_offer_reads_back_as_its_cells_whatever_signs_they_hold():
    cells = [f"Pita;{n}" for n in range(12)]
    found = preview("\n".join(f"{cell}\tAna" for cell in cells), CLASSIC)
    assert preview(found.offers[-1].pasted, CLASSIC).situations == cells


def test_a_wide_export_past_the_limit_on_cells_offers_its_first_200():
    found = preview("\n".join(f"Tema {n}" + "\t1" * 24 for n in range(300)), CLASSIC)
    assert "6000 celdas" in found.problem
    assert [offer.pasted for offer in found.offers] == ["\n".join(f"Tema {n}" for n in range(200))]
