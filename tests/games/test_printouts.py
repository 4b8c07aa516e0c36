import re
from dataclasses import replace
from html import unescape
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bingo.press.sheets import qr
from bingo.press.sheets.design import Design, most_per_page
from bingo.rules.printout import GRIDS, Options, read_options
from bingo.rules.shapes import SHAPES
from tests.support.games import Organiser, phrases, squares, with_wrong_code
from tests.support.paper import codes_on, open_pdf, sizes_of, text_on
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


@pytest.mark.parametrize(("shape", "count"), [("3x4", 1), ("3x4", 7), ("3x4", 1000), ("4x4", 7), ("5x5", 7)])
def test_a_print_out_has_exactly_its_batchs_cards(world, shape, count):
    organiser = Organiser(world, shape=shape)
    batch = organiser.batch(count)
    pdf, html = pdf_of(world, batch), sections(world, batch)
    assert len(pdf) == len(html) == count
    last = batch["cards"][-1]
    for shown in (text_on(pdf[count - 1]), html[-1]):
        assert last["label"] in shown
        assert "Quedada del club" in shown
        in_order = "".join(f"{n}{organiser.created['situations'][n - 1]['text']}" for n in squares(last))
        assert "".join(in_order.split()) in "".join(shown.replace(Options.free, "").split())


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


@pytest.mark.parametrize("shape", ["4x4", "5x5"])
@pytest.mark.parametrize("per_page", GRIDS)
def test_a_full_card_prints_at_seven_points_and_its_code_scans(world, shape, per_page):
    world.restart(site_url=f"https://{'a' * 30}.example")
    batch = Organiser(world, shape=shape, situations=phrases(30)).batch(per_page)
    [page] = pdf_of(world, batch, perPage=per_page, paper="letter")
    assert [code.rpartition("/")[2] for code in codes_on(page)] == [card["label"] for card in batch["cards"]]
    assert min(sizes_of(page, "ú")) >= 7  # Only the phrases have one.


@given(st.integers(1, 70), st.text("0123456789ABCDEFGHJKMNPQRSTVWXYZ-", min_size=11, max_size=15))
def test_a_codes_octets_hold_the_same_modules_as_its_runs(length, label):
    code = qr.encode(f"HTTPS://{'A' * length}/{label}")
    by_octet = [
        run for n, octet in enumerate(code.octets()) for run in qr.runs_in(f"{octet:08b}", code.side, 8 * n)
    ]
    whole, parts = (
        {(x + n, y) for x, y, size in runs for n in range(size)} for runs in (code.runs(), by_octet)
    )
    assert whole == parts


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


@given(
    st.lists(st.text("Wimlñ", min_size=1, max_size=25), min_size=1, max_size=20).map(
        lambda words: " ".join(words)[:120].strip()
    ),
    st.sampled_from(list(SHAPES.values())),
    st.builds(Options, paper=st.sampled_from(["a4", "letter"]), qr=st.booleans()),
)
def test_at_the_most_a_page_that_is_offered_a_phrase_is_whole_and_readable(phrase, shape, options):
    most = most_per_page([phrase], options, shape)
    for per_page in (count for count in GRIDS if count <= most):
        *_, text = Design("Quedada", [phrase], replace(options, per_page=per_page), shape).cell(1)
        assert text.size >= 7
        assert not any(row.cuts_word for row in text.rows)


def test_too_many_a_page_is_refused_with_the_most_that_fit(world):
    organiser = Organiser(world, shape="5x5", situations=f"{phrases(29)}\n{LONG}")
    batch = organiser.batch(4)
    for link in ("htmlUrl", "pdfUrl"):
        refused = fetch(world, batch, link, perPage=6, free="Gratis")
        assert (refused.status_code, refused.headers["X-Most-Per-Page"]) == (400, "2")
        assert "caben 2 cartones por hoja como mucho" in refused.text
        offered = unescape(re.search(r'href="(\?[^"]+)"', refused.text)[1])
        assert "free=Gratis" in offered
        assert world.get(batch[link].partition("?")[0] + offered).status_code == 200
    sample = world.get(f"/print/{organiser.id}/muestra?perPage=6")
    assert (sample.headers["X-Most-Per-Page"], "per-page-2" in sample.text) == ("2", True)


def test_a_3x4_link_prints_as_many_as_it_asks_for_and_warns(world):
    batch = Organiser(world, situations=f"{phrases(11)}\n{'W' * 120}").batch(6)
    assert len(pdf_of(world, batch, perPage=6)) == 1
    assert "como mucho" in fetch(world, batch, "htmlUrl", perPage=6).text
    assert "como mucho" not in fetch(world, batch, "htmlUrl", perPage=1).text


@pytest.mark.parametrize("shape", SHAPES)
def test_a_sample_has_its_games_shape_and_lays_out_only_what_it_shows(world, monkeypatch, shape):
    organiser, laid_out, cell = Organiser(world, shape=shape, situations=phrases(200)), [], Design.cell
    monkeypatch.setattr(
        Design, "cell", lambda design, number: laid_out.append(number) or cell(design, number)
    )
    page = world.get(f"/print/{organiser.id}/muestra").text
    assert page.count("Desgracia") == len(list(filter(None, laid_out))) == SHAPES[shape].situations


def test_a_list_of_numbers_prints_each_once_and_large(world):
    batch = Organiser(world, situations="\n".join(map(str, range(101, 191)))).batch(1)
    blank = dict.fromkeys(("caption", "free", "check", "footer"), "")
    [card], [page] = batch["cards"], pdf_of(world, batch, **blank)
    for shown in (text_on(page), *sections(world, batch, **blank)):
        assert re.findall(r"\d+", shown.replace(card["label"], "")) == [str(100 + n) for n in squares(card)]
    assert Design("", ["7"], Options(per_page=6)).cell(1)[-1].size > 30


@pytest.mark.parametrize("emoji", ["⚡", "🇮🇹", "1\ufe0f\u20e3", "🧑\u200d🚀"])
def test_a_lone_emoji_prints_as_one_large_picture(world, emoji):
    *_, text = Design("", [emoji], Options(per_page=6)).cell(1)
    [row] = text.rows
    assert text.size > 28
    assert row.width < 1.3 * text.size
    organiser = Organiser(world, title=emoji)
    assert organiser.created["notes"] == []
    assert emoji.replace("\ufe0f", "") in text_on(pdf_of(world, organiser.batch(1))[0])


def test_a_long_word_breaks_after_a_slash():
    *_, text = Design("", ["Tarjeta/aplicación/llavero/datáfono/efectivo"], Options(per_page=6)).cell(1)
    assert [row.text[-1] for row in text.rows[:-1]] == ["/"] * (len(text.rows) - 1) != []


def test_the_sites_name_heads_a_card_however_long_it_is():
    name = "El Gran Bingo de la Recarga Improbable"
    assert read_options({}, name).caption == read_options({"caption": name}, name).caption == name


def test_a_footer_that_shows_nothing_prints(world, organiser):
    assert len(pdf_of(world, organiser.batch(1), footer="\u200b")) == 1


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
