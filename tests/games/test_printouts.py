"""A print-out's options, token and limits."""

import re

import pytest

from tests.support.games import Organiser, phrases
from tests.support.paper import codes_on, text_on
from tests.support.printouts import fetch, pdf_of, sections
from tests.support.world import ok

MARKUP = '<b>I+D</b> & "100%" (¿luz?) \\'


@pytest.fixture
def world(local_world):
    return local_world


@pytest.fixture
def organiser(world):
    return Organiser(world)


def test_a_game_keeps_its_print_words_but_no_range_and_no_bad_option(organiser):
    ok(organiser.send("PATCH", "", {"printOptions": "perPage=2&from=5&to=8&free=&footer=Un+jam%C3%B3n"}))
    for bad in ("perPage=3", f"caption={'x' * 31}", "footer=ñ", "x" * 5000):
        assert organiser.send("PATCH", "", {"printOptions": bad}).status_code == 400
    assert organiser.game()["printOptions"] == "perPage=2&free=&footer=Un+jam%C3%B3n"


def test_the_options_are_the_same_in_both_and_stay_text(world):
    batch = Organiser(world, title="Begoña ⚡ 😀 Привет").batch(7)
    words = {"caption": "Charger Bingo", "free": "FREE", "check": "Check", "footer": MARKUP}
    options = words | {"from": 3, "to": 4, "qr": 0}
    pdf, html = pdf_of(world, batch, **options), sections(world, batch, **options)
    assert len(pdf) == len(html) == 2
    assert codes_on(pdf[0]) == []
    for shown in (text_on(pdf[0]), html[0]):
        for expected in (*words.values(), "Begoña ⚡ 😀 Привет", batch["cards"][2]["label"]):
            assert expected in shown


def test_a_pdf_embeds_its_fonts_and_holds_no_picture(world, organiser):
    data = fetch(world, organiser.batch(1), "pdfUrl").data
    assert data.count(b"/FontFile2") == data.count(b"/Type/Font/") == 3
    assert b"/Image" not in data
    start = int(data.split()[-2])
    for number, entry in enumerate(re.findall(rb"(\d{10}) 00000 n \n", data[start:]), 1):
        assert data[int(entry) :].startswith(b"%d 0 obj" % number)


def test_a_list_with_more_characters_than_one_font_subset_prints_them_all(world):
    texts = ["".join(map(chr, range(start, start + 30))) for start in range(0x1F400, 0x1F400 + 360, 30)]
    texts = [
        re.sub("[^\U0001f400-\U0001f4fc\U0001f500-\U0001f53d]", "", text) + "." * n
        for n, text in enumerate(texts)
    ]
    batch = Organiser(world, situations="\n".join(texts)).batch(30)
    printed = "".join(map(text_on, pdf_of(world, batch, perPage=6)))
    assert set("".join(texts)) <= set(printed)


@pytest.mark.parametrize(
    "options",
    [
        {"perPage": 3},
        {"paper": "a3"},
        {"qr": "sí"},
        {"from": 0},
        {"from": "٤"},
        {"to": "9" * 5000},
        {"from": 8},
        {"from": 3, "to": 2},
        {"caption": "x" * 31},
        {"footer": "x" * 201},
    ],
)
def test_a_bad_option_is_refused(world, organiser, options):
    batch = organiser.batch(7)
    assert [fetch(world, batch, link, **options).status_code for link in ("htmlUrl", "pdfUrl")] == [400, 400]


def test_a_token_opens_its_batchs_print_out_and_nothing_else(world, organiser):
    mine, other = organiser.batch(1), organiser.batch(1)
    token = mine["pdfUrl"].partition("token=")[2]
    for link in ("htmlUrl", "pdfUrl"):
        path = other[link].partition("?")[0]
        for query in ("", f"?token={token}", f"?token={organiser.secret}", "?token=ñ"):
            assert world.get(path + query).status_code == 403
    assert world.get(organiser.path, secret=token).status_code == 403
    organiser.send("DELETE")
    assert world.get(mine["pdfUrl"]).status_code == 404


def test_batches_and_print_outs_share_one_limit(world, organiser):
    batch = organiser.batch(1)
    for _ in range(119):
        organiser.batch(1)
    assert world.get(batch["pdfUrl"]).status_code == organiser.ask_for(1).status_code == 429


@pytest.mark.parametrize(("character", "shape"), [("&", "3x4"), ("😀", "3x4"), ("&", "4x4"), ("😀", "5x5")])
def test_the_longest_texts_fit_a_lambdas_reply(world, character, shape):
    world.restart(site_url=f"https://{'a' * 50}.example")
    pasted = "\n".join(f"{number:03}{character * 117}" for number in range(80))
    batch = Organiser(world, title=character * 60, situations=pasted, shape=shape).batch(1000)
    words = dict.fromkeys(("caption", "free", "check"), character * 30) | {"footer": character * 200}
    for link in ("htmlUrl", "pdfUrl"):
        response = fetch(world, batch, link, **words)
        assert response.status_code == 200
        assert len(response.data) * 4 / 3 < 6_000_000


def test_a_character_that_no_font_has_is_reported_before_printing(world):
    body = {"title": "Quedada ⚡", "situations": phrases(12) + "\nCargador 日本"}
    organiser = Organiser(world, **body)
    [note] = organiser.created["notes"]
    assert note.endswith(": 日 本.")
    assert ok(world.post("/api/lists", body))["notes"] == [note]
    assert ": ש 日 本." in world.get(f"/print/{organiser.id}/muestra?footer=ש").text


def test_qr_codes_that_point_at_loopback_get_a_warning(world, organiser):
    def warns(query=""):
        return "solo existe en este ordenador" in world.get(f"/print/{organiser.id}/muestra{query}").text

    assert not warns()
    world.restart(site_url="http://localhost:8000")
    assert (warns(), warns("?qr=0")) == (True, False)
