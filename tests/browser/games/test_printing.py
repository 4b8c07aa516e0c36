"""The print options and the page of cards."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import eventually
from tests.support.desk import open_desk
from tests.support.games import Organiser, phrases
from tests.support.paper import codes_on, open_pdf, text_on

LONG = (
    "El poste de la rotonda lleva tres semanas anunciando que vuelve enseguida, y nadie sabe de dónde viene"
)


def test_print_words_follow_their_game_and_edits_from_two_devices_both_stay(device, world):
    organiser, other = Organiser(world), Organiser(world)
    laptop, phone = (open_desk(device(), organiser, "imprimir") for _ in range(2))

    def kept(part):
        eventually(laptop, lambda: part in organiser.game()["printOptions"])

    phone.context.tolerate_failed_requests = True
    phone.context.set_offline(True)
    phone.select_option("#paper", "letter")
    laptop.fill("#footer", "Un jamón")
    kept("footer=Un+jam")
    phone.context.set_offline(False)
    kept("paper=letter")
    assert organiser.game()["printOptions"] == "paper=letter&footer=Un+jam%C3%B3n"
    expect(phone.locator("#footer")).to_have_value("Un jamón")
    expect(phone.locator("#specimen")).to_contain_text("Un jamón")

    open_desk(laptop, other, "imprimir")
    expect(laptop.locator("#specimen")).to_contain_text("Tacha lo que se cante")
    assert other.game()["printOptions"] == ""


def test_the_options_offer_only_as_many_a_page_as_can_be_read(page, world):
    organiser = Organiser(world, shape="5x5", situations=f"{phrases(29)}\n{LONG}")
    organiser.batch(4)
    open_desk(page, organiser, "imprimir")
    expect(page.locator("#per-page-limit")).to_contain_text("caben 2 por hoja como mucho")
    expect(page.locator("#per-page")).to_have_value("2")
    expect(page.locator("#per-page option:disabled")).to_have_text(["4", "6"])
    link = page.get_by_role("link", name="PDF: Del 1 al 4").get_attribute("href")
    assert len(open_pdf(world.get(link).data)) == 2


@pytest.mark.parametrize(("shape", "per_page"), [("4x4", 6), ("5x5", 4)])
def test_chromium_prints_full_cards_with_no_token_in_the_address(page, world, shape, per_page):
    batch = Organiser(world, shape=shape, situations=phrases(30)).batch(per_page + 1)
    page.goto(link := f"{batch['htmlUrl']}&perPage={per_page}")
    page.evaluate("addEventListener('beforeprint', () => { window.printedAs = location.href })")
    sheets = open_pdf(page.pdf(prefer_css_page_size=True))
    assert [len(codes_on(sheet)) for sheet in sheets] == [per_page, 1]
    assert text_on(sheets[1]).count("Desgracia") == {"4x4": 16, "5x5": 24}[shape]
    assert page.evaluate("[printedAs, location.href]") == [link.partition("?")[0], link]


def test_the_emoji_font_is_fetched_only_for_cards_that_need_it(page, world):
    def fonts_for(title):
        page.goto(Organiser(world, title=title).batch(1)["htmlUrl"])
        page.locator("section").screenshot()
        return page.evaluate("[...document.fonts].filter(f => f.status != 'unloaded').map(f => f.family)")

    assert "Card Emoji" not in fonts_for("Cena «de otoño»")
    assert "Card Emoji" in fonts_for("Cena 🇮🇹")
