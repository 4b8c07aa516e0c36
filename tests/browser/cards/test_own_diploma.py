"""The private link of a diploma that was won in a game with numbers, or with its organiser's own list."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    assert_accessible,
    assert_fits_when_enlarged,
    cells,
    diploma_option,
    link_to,
    name_diploma,
    press,
    unfold,
)
from tests.support.games import Organiser
from tests.support.sharing import prefilled
from tests.support.world import ok

SITES_WORDS = re.compile("cargador|desgracia|gruxon|instagram|youtube|boletín", re.IGNORECASE)
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('Blocked'); }})"


def won_in(organiser):
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    return ok(organiser.diploma(card))


@pytest.fixture
def won(world):
    return won_in(Organiser(world, title="Bar Manolo", shape="3x9"))


def test_it_opens_with_nothing_of_the_site_but_one_credit_and_deals_no_card(page, world, won):
    page.goto(link_to(won))
    expect(page).to_have_title("Bar Manolo")
    assert won["secret"] not in page.url
    page.reload()
    name_diploma(page, "Ramona")
    press(page, "Más opciones")
    assert SITES_WORDS.findall(page.locator("body").inner_text()) == ["Cargador"]
    text = f"¡Bingo en «Bar Manolo»! Tengo diploma, y se verifica: {world.ctx.site_url}/v/{won['id']}"
    assert {prefilled(page, name)[1] for name in ("WhatsApp", "X", "Bluesky")} == {text}
    assert_accessible(page)
    assert_fits_when_enlarged(page)

    diploma_option(page, "Enlace privado").click()
    expect(page.get_by_label("Tu enlace privado")).to_have_value(world.ctx.site_url + link_to(won))
    unfold(page, "por correo")
    assert SITES_WORDS.findall(page.locator("#save-dialog").inner_text()) == []
    assert page.evaluate("localStorage['evbingo.currentCardId']") is None
    assert sum(item.key.pk.startswith("card#") for item in world.items()) == 1


def test_it_opens_where_nothing_can_be_stored(page, won):
    page.add_init_script(NO_STORAGE)
    page.goto(link_to(won))
    expect(page).to_have_title("Bar Manolo")
    expect(page.locator("#diploma-picture")).to_be_visible()


def test_the_pages_address_alone_opens_nothing_elsewhere(page, won):
    page.goto(f"/diploma#card={won['id']}")
    expect(page.get_by_text("Ábrelo con su enlace privado")).to_be_visible()


def test_a_game_with_the_sites_list_still_opens_over_a_card_to_play(page, world):
    page.goto(link_to(won_in(Organiser(world))))
    expect(page.get_by_role("dialog", name="Tu diploma")).to_be_visible()
    expect(cells(page)).to_have_count(6)
