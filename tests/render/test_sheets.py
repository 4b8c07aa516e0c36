"""What is on a printed sheet, and that it can be read and scanned."""

import re
from dataclasses import replace
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bingo.common.shapes import CLASSIC, LIST_SHAPES
from bingo.render.sheets import qr
from bingo.render.sheets.designs import most_per_page
from bingo.render.sheets.list_design import ListDesign
from bingo.render.sheets.options import Options, read_options, usual_options
from tests.support.games import Organiser, phrases, squares
from tests.support.paper import codes_on, sizes_of, text_on
from tests.support.printouts import fetch, pdf_of, sections
from tests.support.world import SITE

LONG = (
    "El poste de la rotonda lleva tres semanas anunciando que vuelve enseguida y nadie en atención al "
    "cliente sabe dónde está"
)


@pytest.fixture
def world(local_world):
    return local_world


@pytest.fixture
def organiser(world):
    return Organiser(world)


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
@pytest.mark.parametrize("per_page", CLASSIC.per_page)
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
    design = ListDesign("Quedada", [phrase], Options(per_page=6, paper=paper))
    outline, _, text = design.cell(1)
    width, height = outline.points[2]
    assert text.size >= 7
    assert " ".join(row.text for row in text.rows) == phrase
    assert all(0 < row.x < row.x + row.width < width and text.size < row.y < height - 1 for row in text.rows)


@given(st.text("Wi m😀日\u0301", min_size=1, max_size=120), st.sampled_from([1, 2, 4, 6]))
def test_no_phrase_is_ever_cut_short_or_spills(phrase, per_page):
    outline, _, text = ListDesign("Quedada", [phrase], Options(per_page=per_page, footer="W" * 200)).cell(1)
    width, height = outline.points[2]
    assert "".join(row.text for row in text.rows).replace(" ", "") == phrase.replace(" ", "")
    assert all(row.x > 0 and row.x + row.width < width and row.y < height for row in text.rows)


@given(
    st.lists(st.text("Wimlñ", min_size=1, max_size=25), min_size=1, max_size=20).map(
        lambda words: " ".join(words)[:120].strip()
    ),
    st.sampled_from(list(LIST_SHAPES.values())),
    st.builds(Options, paper=st.sampled_from(["a4", "letter"]), qr=st.booleans()),
)
def test_at_the_most_a_page_that_is_offered_a_phrase_is_whole_and_readable(phrase, shape, options):
    options = replace(options, shape=shape)
    most = most_per_page([phrase], options)
    for per_page in (count for count in CLASSIC.per_page if count <= most):
        *_, text = ListDesign("Quedada", [phrase], replace(options, per_page=per_page)).cell(1)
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


@pytest.mark.parametrize("shape", LIST_SHAPES)
def test_a_sample_has_its_games_shape_and_lays_out_only_what_it_shows(world, monkeypatch, shape):
    organiser, laid_out, cell = Organiser(world, shape=shape, situations=phrases(200)), [], ListDesign.cell
    monkeypatch.setattr(
        ListDesign, "cell", lambda design, number: laid_out.append(number) or cell(design, number)
    )
    page = world.get(f"/print/{organiser.id}/muestra").text
    assert page.count("Desgracia") == len(list(filter(None, laid_out))) == LIST_SHAPES[shape].situations


def test_a_list_of_numbers_prints_each_once_and_large(world):
    batch = Organiser(world, situations="\n".join(map(str, range(101, 191)))).batch(1)
    blank = dict.fromkeys(("caption", "free", "check", "footer"), "")
    [card], [page] = batch["cards"], pdf_of(world, batch, **blank)
    for shown in (text_on(page), *sections(world, batch, **blank)):
        assert re.findall(r"\d+", shown.replace(card["label"], "")) == [str(100 + n) for n in squares(card)]
    assert ListDesign("", ["7"], Options(per_page=6)).cell(1)[-1].size > 30


@pytest.mark.parametrize("emoji", ["⚡", "🇮🇹", "1\ufe0f\u20e3", "🧑\u200d🚀"])
def test_a_lone_emoji_prints_as_one_large_picture(world, emoji):
    *_, text = ListDesign("", [emoji], Options(per_page=6)).cell(1)
    [row] = text.rows
    assert text.size > 28
    assert row.width < 1.3 * text.size
    organiser = Organiser(world, title=emoji)
    assert organiser.created["notes"] == []
    assert emoji.replace("\ufe0f", "") in text_on(pdf_of(world, organiser.batch(1))[0])


def test_a_long_word_breaks_after_a_slash():
    *_, text = ListDesign("", ["Tarjeta/aplicación/llavero/datáfono/efectivo"], Options(per_page=6)).cell(1)
    assert [row.text[-1] for row in text.rows[:-1]] == ["/"] * (len(text.rows) - 1) != []


def test_the_sites_name_heads_a_card_however_long_it_is():
    name = "El Gran Bingo de la Recarga Improbable"
    usual = usual_options(CLASSIC, name, is_own=False)
    assert read_options({}, usual).caption == read_options({"caption": name}, usual).caption == name


def test_a_footer_that_shows_nothing_prints(world, organiser):
    assert len(pdf_of(world, organiser.batch(1), footer="\u200b")) == 1
