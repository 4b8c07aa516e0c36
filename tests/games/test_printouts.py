import re
from html import unescape
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bingo.press.sheets import qr
from bingo.press.sheets.design import Design
from bingo.rules.printout import Options
from tests.support.games import Organiser, phrases, squares, with_wrong_code
from tests.support.paper import codes_on, open_pdf, text_on
from tests.support.world import SITE, ok

LONG = (
    "El poste de la rotonda lleva tres semanas anunciando que vuelve enseguida y nadie en atención al "
    "cliente sabe dónde está"
)
MARKUP = '<b>I+D</b> & "100%" (¿luz?) \\'


@pytest.fixture
def world(local_world):
    return local_world


@pytest.fixture
def organiser(world):
    return Organiser(world)


def fetch(world, batch, link, **options):
    return world.get(f"{batch[link]}&{urlencode(options)}")


def pdf_of(world, batch, **options):
    return open_pdf(fetch(world, batch, "pdfUrl", **options).data)


def sections(world, batch, **options):
    found = re.findall(r"<section>(.*?)</section>", fetch(world, batch, "htmlUrl", **options).text)
    return [unescape(re.sub(r"<[^>]+>", "", section)) for section in found]


@pytest.mark.parametrize("count", [1, 7, 1000])
def test_a_print_out_has_exactly_its_batchs_cards(world, organiser, count):
    batch = organiser.batch(count)
    pdf, html = pdf_of(world, batch), sections(world, batch)
    assert len(pdf) == len(html) == count
    last = batch["cards"][-1]
    for shown in (text_on(pdf[count - 1]), html[-1]):
        assert last["label"] in shown
        assert "Quedada del club" in shown
        for number in squares(last):
            phrase = f"{number} {organiser.created['situations'][number - 1]['text']}"
            assert "".join(phrase.split()) in "".join(shown.split())


@pytest.mark.parametrize(("per_page", "pages"), [(1, [1] * 7), (2, [2, 2, 2, 1]), (4, [4, 3]), (6, [6, 1])])
@pytest.mark.parametrize(("paper", "size"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_seven_cards_fill_their_pages_and_every_code_scans(world, organiser, per_page, pages, paper, size):
    batch = organiser.batch(7)
    pdf = pdf_of(world, batch, perPage=per_page, paper=paper)
    codes = [codes_on(page) for page in pdf]
    assert [len(found) for found in codes] == pages
    targets = [f"{SITE}/p/{organiser.id}/{card['label']}".upper() for card in batch["cards"]]
    assert [code for found in codes for code in found] == targets
    assert sorted(map(round, pdf[0].get_size())) == size
    assert batch["cards"][0]["label"] in world.get(targets[0].removeprefix(SITE.upper())).text


@given(
    st.sampled_from(
        ["HTTPS://BINGO.EXAMPLE", "HTTP://192.168.1.20:8000", "HTTP://[FD00::1]", "HTTPS://" + "A" * 70]
    ),
    st.text("0123456789ABCDEFGHJKMNPQRSTVWXYZ-", min_size=11, max_size=15),
)
def test_a_quick_code_is_the_one_that_segno_draws(site, label):
    url = f"{site}/P/7KQ3M9XA/{label}"
    assert qr.encode(url) == qr.drawn_by_segno(url)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("phrase", [LONG, LONG.upper(), "Electrodesincronización"])
def test_a_long_phrase_is_whole_inside_its_cell_at_seven_points_or_more(paper, phrase):
    design = Design("Quedada", [phrase], Options(per_page=6, paper=paper))
    outline, _, text = design.cells[1]
    width, height = outline.points[2]
    assert text.size >= 7
    assert " ".join(row.text for row in text.rows) == phrase
    assert all(0 < row.x < row.x + row.width < width and text.size < row.y < height - 1 for row in text.rows)


@given(st.text("Wi m😀日\u0301", min_size=1, max_size=120), st.sampled_from([1, 2, 4, 6]))
def test_no_phrase_is_ever_cut_short_or_spills(phrase, per_page):
    outline, _, text = Design("Quedada", [phrase], Options(per_page=per_page, footer="W" * 200)).cells[1]
    width, height = outline.points[2]
    assert "".join(row.text for row in text.rows).replace(" ", "") == phrase.replace(" ", "")
    assert all(row.x > 0 and row.x + row.width < width and row.y < height for row in text.rows)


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


@pytest.mark.parametrize("character", ["&", "😀"])
def test_the_longest_texts_fit_a_lambdas_reply(world, character):
    world.restart(site_url=f"https://{'a' * 50}.example")
    pasted = "\n".join(f"{number:03}{character * 117}" for number in range(80))
    batch = Organiser(world, title=character * 60, situations=pasted).batch(1000)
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


def test_a_cards_page_shows_it_against_the_calls_and_awards_nothing(world, organiser):
    [card] = organiser.cards(1)
    ok(organiser.call(squares(card)[:2]))
    page = world.get(f"/p/{organiser.id}/{card['label'].lower()}").text
    assert (page.count('data-mark="1"'), page.count('data-mark="0"')) == (2, 4)
    assert "En la 2.ª bola" in page
    assert organiser.wins() == []
    wrong = {with_wrong_code(card["label"]): 403, "42": 400}
    assert {label: world.get(f"/p/{organiser.id}/{label}").status_code for label in wrong} == wrong


@pytest.mark.parametrize("tail", ["", "/lista"])
def test_the_rooms_pages_show_peoples_text_as_text_and_no_label(world, tail):
    organiser = Organiser(world, title=MARKUP, situations=f"{MARKUP}\n{phrases(11)}", prizes=["line"])
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    page = world.get(f"/p/{organiser.id}{tail}").text
    assert MARKUP in unescape(page)
    assert "noindex" in page
    assert "<b>I+D" not in page
    assert card["label"] not in page
    assert world.get(f"/p/{organiser.id}{tail}".upper()).text == page
