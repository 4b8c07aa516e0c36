"""Each shape on paper: Firefox prints the page, and WebKit, which would shrink it, leads to the PDF."""

from base64 import b64decode

import pytest
from selenium.webdriver.common.print_page_options import PrintOptions

from bingo.common.shapes import CLASSIC
from bingo.render.sheets.options import PAPERS, Options
from tests.engines.page import eventually
from tests.support.games import Organiser, phrases
from tests.support.paper import codes_on, open_pdf, text_on

SQUARES = {"3x4": 6, "4x4": 16, "5x5": 24}


def batch_of(world, shape, count):
    return Organiser(world, shape=shape, situations=phrases(30)).batch(count)


def upright(paper):
    """A printer with that paper in its tray. Turning it is the page's job."""
    printer = PrintOptions()
    printer.page_width, printer.page_height = (points / 72 * 2.54 for points in PAPERS[paper])
    return printer


@pytest.mark.parametrize("engine", ["firefox"])
@pytest.mark.parametrize("shape", SQUARES)
def test_firefox_prints_every_sheet_at_its_size(page, world, shape):
    """Four sheets each, since Firefox has lost the paper's size from the third on."""
    batch = batch_of(world, shape, 19)
    for per_page, paper in [*((count, "a4") for count in CLASSIC.per_page), (4, "letter")]:
        page.goto(f"{batch['htmlUrl']}&perPage={per_page}&paper={paper}&to={3 * per_page + 1}")
        page.shows(".button.primary", "Imprimir")
        page.settle()
        printed = b64decode(page.driver.print_page(upright(paper)))
        (page.downloads / f"{per_page}-{paper}.pdf").write_bytes(printed)  # To look at, should this fail.
        sheets = open_pdf(printed)
        size = pytest.approx(Options(per_page, paper).page_size, abs=1)
        assert [sheet.get_size() for sheet in sheets] == [size] * 4
        assert [len(codes_on(sheet)) for sheet in sheets] == [per_page] * 3 + [1]
        assert text_on(sheets[3]).count("Desgracia") == SQUARES[shape]
    page.looks_right(f"sheets-{shape}")


@pytest.mark.parametrize("engine", ["webkit"])
@pytest.mark.parametrize("shape", SQUARES)
def test_webkit_leads_to_the_pdf_and_prints_no_token(page, world, shape):
    link = f"{batch_of(world, shape, 5)['htmlUrl']}&perPage=4"
    page.goto(link)
    pdf = page.shows(".button.primary", "PDF").get_attribute("href")
    assert [len(codes_on(sheet)) for sheet in open_pdf(world.get(pdf).data)] == [4, 1]
    page.looks_right(f"sheets-{shape}")

    page.press("Imprimir")
    printed = page.downloaded("printed.pdf", b"%%EOF")
    assert [len(codes_on(sheet)) for sheet in open_pdf(printed)] == [4, 1]
    assert (page.downloads / "printed-address.txt").read_text() == link.partition("?")[0]
    eventually(lambda: page.driver.current_url == link)


@pytest.mark.parametrize("engine", ["webkit"])
def test_webkits_viewer_has_the_whole_window_for_the_pdf(page, world):
    page.goto(batch_of(world, "3x4", 1)["htmlUrl"])
    page.press("PDF")
    assert page.shows("iframe").size["height"] > 0.9 * page.size[1]


@pytest.mark.parametrize("engine", ["firefox"])
def test_firefox_prints_a_winners_diploma_on_one_sideways_sheet(page, world):
    organiser = Organiser(world)
    organiser.win_bingo(*organiser.cards(1))
    page.goto(f"{organiser.link}&tab=premios")
    page.run("window.print = () => { window.isPrinting = true }")  # The driver prints, with no dialog.
    page.press("Diploma")
    page.type("#winner", "Begoña\n")
    page.press("Imprimir el diploma")
    eventually(lambda: page.run("return window.isPrinting"))
    [sheet] = open_pdf(b64decode(page.driver.print_page(upright("a4"))))
    assert sheet.get_width() > sheet.get_height()
    assert len(codes_on(sheet)) == 1
