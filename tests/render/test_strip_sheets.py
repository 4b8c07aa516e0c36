"""The 90-ball card on paper."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bingo.common.shapes import NINETY
from bingo.render.sheets.design import PrintedCard
from bingo.render.sheets.options import Options
from bingo.render.sheets.strip_design import StripDesign
from bingo.render.typesetting import Box, Text
from tests.support.games import Organiser, squares
from tests.support.paper import codes_on, text_on
from tests.support.printouts import fetch, pdf_of, sections
from tests.support.world import ok, refusal

LABEL = re.compile(r"(\d+)-\w{4}-\w{4}")


@pytest.fixture
def world(local_world):
    return local_world


@pytest.fixture
def organiser(world):
    return Organiser(world, shape="3x9", title="Fiestas de San Roque")


@pytest.mark.parametrize(
    ("options", "pages"),
    [
        ({}, [[1, 2, 3, 4, 5, 6], [7, 8]]),
        ({"from": 4}, [[4, 5, 6], [7, 8]]),
        ({"perPage": 3, "from": 2}, [[2, 3, 4], [5, 6], [7, 8]]),
        ({"perPage": 2, "from": 6, "to": 7}, [[6], [7]]),
        ({"perPage": 1, "to": 2}, [[1], [2]]),
    ],
)
def test_a_page_never_mixes_strips(world, organiser, options, pages):
    batch = organiser.batch(8)
    leaves = fetch(world, batch, "htmlUrl", **options).text.split('class="leaf"')[1:]
    for shown in (map(text_on, pdf_of(world, batch, **options)), leaves):
        assert [list(map(int, LABEL.findall(page))) for page in shown] == pages


@pytest.mark.parametrize("per_page", NINETY.per_page)
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_code_scans(world, organiser, per_page, paper):
    world.restart(site_url=f"https://{'a' * 30}.example")
    batch = organiser.batch(per_page)
    [page] = pdf_of(world, batch, perPage=per_page, paper=paper)
    assert [code.rpartition("/")[2] for code in codes_on(page)] == [card["label"] for card in batch["cards"]]
    width, height = page.get_size()
    assert (width > height) == (per_page == 1)


def test_a_card_shows_its_numbers_in_order_with_its_serial(world, organiser):
    batch = organiser.batch(1)
    [card] = batch["cards"]
    for shown in (text_on(pdf_of(world, batch)[0]), *sections(world, batch)):
        assert " ".join(map(str, squares(card))) in shown
        assert all(words in shown for words in ("Fiestas de San Roque", "N.º 1", "Tira 1", card["label"]))
    assert world.get(f"/print/{organiser.id}/muestra").headers["X-Most-Per-Page"] == "6"


def test_each_shape_has_its_own_counts_a_page(world, organiser):
    assert fetch(world, organiser.batch(1), "pdfUrl", perPage=4).status_code == 400
    assert ok(organiser.send("PATCH", "", {"printOptions": "perPage=3"}))["printOptions"] == "perPage=3"
    assert refusal(Organiser(world).send("PATCH", "", {"printOptions": "perPage=3"})) == (400, "invalid")


def words(most):
    return st.text("Wi ñ", max_size=most).map(lambda text: " ".join(text.split()))


@given(
    words(60).filter(bool),
    st.builds(
        Options,
        per_page=st.sampled_from(NINETY.per_page),
        paper=st.sampled_from(["a4", "letter"]),
        qr=st.booleans(),
        caption=words(30),
        check=words(30),
        footer=words(200),
        credit=words(50),
        shape=st.just(NINETY),
    ),
)
def test_whatever_it_says_nothing_overlaps_or_leaves_the_card(title, options):
    design = StripDesign(title, options)
    texts = [*design.frame, *design.identity(PrintedCard(60_000, "60000-WWWW-WWWW", b"", ""))]
    boxes = [
        Box(row.x, row.y - 0.75 * text.size, row.width, 0.75 * text.size)
        for text in texts
        if isinstance(text, Text)
        for row in text.rows
    ]
    (left, top), _, (right, bottom), _ = design.frame[-1].points
    edges = [box.corners for box in (*boxes, design.qr) if box] + [(left, top, right, bottom)]
    for index, (left, top, right, bottom) in enumerate(edges):
        assert 0 < left <= right < design.width
        assert 0 < top <= bottom < design.height
        assert all(r <= left or right <= x or b <= top or bottom <= y for x, y, r, b in edges[:index])
    assert design.cell(80)[0].size == design.cell(7)[0].size >= (60 if options.per_page == 1 else 24)
