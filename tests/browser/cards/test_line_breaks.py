"""No word is cut in two on the narrowest phone, with or without a hyphenation dictionary."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import cells, mark_all, open_game
from tests.support.groups import founded
from tests.support.line_breaks import CUT_WORDS, CUT_WORDS_WITH_EACH_PHRASE, NARROW_PHONE, every_phrase


@pytest.fixture
def page(device):
    return device(NARROW_PHONE)


def cut_words(page, script=CUT_WORDS):
    page.evaluate("document.fonts.ready")
    return page.evaluate(script, every_phrase())


@pytest.mark.parametrize("text_size", ["100%", "125%"])
def test_on_the_card_in_play(page, text_size):
    open_game(page)
    page.evaluate("size => { document.documentElement.style.fontSize = size }", text_size)
    assert cut_words(page, CUT_WORDS_WITH_EACH_PHRASE) == []


def test_on_other_peoples_cards(page, world):
    won = world.issue()
    world.complete(won, caused=3)
    for path in (f"/c/{won['id']}", f"/v/{won['id']}"):
        page.goto(path)
        assert cut_words(page, CUT_WORDS_WITH_EACH_PHRASE) == []
    group, _ = founded(world)
    page.goto(f"/g/{group['id']}")
    page.locator("#standings button").first.click()
    expect(page.locator("#squares-dialog .cell")).to_have_count(6)
    assert cut_words(page, CUT_WORDS_WITH_EACH_PHRASE) == []


def test_in_the_page_and_its_dialogs(page):
    open_game(page)
    cells(page).first.click()
    for name in (
        "Guardar mi cartón",
        "Recordarme el plazo",
        "Nuevo cartón",
        "¿Ya tenías",
        "Borrar mis datos",
    ):
        page.get_by_role("button", name=name).press("Enter")
        expect(page.get_by_role("dialog")).to_be_visible()
        assert cut_words(page) == []
        page.keyboard.press("Escape")
    mark_all(page)
    assert cut_words(page) == []


def test_on_an_expired_card(page, world):
    open_game(page)
    page.context.tolerate_failed_requests = True
    world.clock.advance(days=32)
    page.reload()
    expect(page.get_by_role("button", name="Ver mi certificado")).to_be_visible()
    assert cut_words(page) == []


def test_the_measure_sees_a_cut_word(page):
    open_game(page)
    page.evaluate("Object.assign(document.querySelector('#serial'), {textContent: 'm'.repeat(50)})")
    assert cut_words(page) == ["m" * 50]
