"""A name with a blocked word."""

from playwright.sync_api import expect

from tests.support.browser import cut_api, mark_all, name_diploma, open_game, restore_api


def test_a_name_that_is_refused_along_with_an_unsent_bingo_never_costs_it(page, world):
    card = open_game(page)
    cut_api(page)
    mark_all(page)
    name_diploma(page, "Un gilipollas")
    restore_api(page)
    expect(page.locator("#nick-error")).to_contain_text("no se admite")
    expect(page.locator("#diploma-status")).to_contain_text("Diploma verificado")
    expect(page.locator("#nick")).to_have_value("Un gilipollas")
    expect(page.locator("#nick-draft")).to_be_empty()
    assert world.get(f"/api/cards/{card['id']}").json["nick"] is None
    assert page.evaluate("localStorage['evbingo.nick']") is None
    name_diploma(page, "Un señor")
    expect(page.locator("#nick-error")).to_be_empty()
