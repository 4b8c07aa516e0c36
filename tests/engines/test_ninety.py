"""The 90-ball card on a narrow phone, on its own page and on paper."""

from base64 import b64decode

import pytest

from tests.engines.test_printing import upright
from tests.support.games import Organiser, squares
from tests.support.paper import codes_on, open_pdf
from tests.support.world import ok

NARROW_PHONE = (360, 640)
NUMBERS_THAT_FIT = """
    const holds = (outer, inner) => outer.left <= inner.left && inner.right <= outer.right;
    const fits = (number) => {
        const digits = new Range();
        digits.selectNodeContents(number);
        return holds(number.closest(".cell").getBoundingClientRect(), digits.getBoundingClientRect());
    };
    return [...document.querySelectorAll(".cell b")].filter(fits).map((number) => Number(number.textContent));
"""


def test_a_guest_plays_a_line_on_a_narrow_phone_and_follows_the_card(page, world):
    organiser = Organiser(world, shape="3x9", phones=6)
    page.resize(NARROW_PHONE)
    page.goto(f"/jugar#game={organiser.id}")
    page.type("#guest-name", "Remedios\n")
    page.shows("#holder", "Remedios")
    [card] = ok(organiser.send("GET", "/tickets"))["tickets"]
    ok(organiser.call(squares(card)[:5]))
    page.shows("#progress", "5.ª bola")
    for cell in page.all("button[data-cell]")[:5]:
        cell.click()
    page.looks_right("ninety-guest")
    assert page.run(NUMBERS_THAT_FIT) == squares(card)
    page.press("Cantar línea")
    page.shows("#outcome", "Línea correcta")

    page.goto(f"/p/{organiser.id}/{card['label']}")
    page.shows("#live", "Comprobado")
    page.looks_right("ninety-card")
    assert page.run(NUMBERS_THAT_FIT) == squares(card)


@pytest.mark.parametrize("per_page", [1, 6])
def test_each_sheet_prints_whole_with_codes_that_scan(page, world, per_page):
    batch = Organiser(world, shape="3x9").batch(2 * per_page + 1)
    page.goto(f"{batch['htmlUrl']}&perPage={per_page}")
    page.shows("button", "Imprimir")
    page.looks_right(f"ninety-sheets-{per_page}")
    if page.engine == "firefox":
        (page.downloads / "printed.pdf").write_bytes(b64decode(page.driver.print_page(upright("a4"))))
    else:
        page.press("Imprimir")
    sheets = open_pdf(page.downloaded("printed.pdf", b"%%EOF"))
    assert [len(codes_on(sheet)) for sheet in sheets] == [per_page, per_page, 1]
