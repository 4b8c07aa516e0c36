"""What is in view on the desk."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.desk import open_desk, pick
from tests.support.games import Organiser, phrases

SMALL_LAPTOP = {"width": 1366, "height": 768}
LISTS = {"the site's": None, "numbers": "\n".join(map(str, range(1, 91))), "the longest": phrases(200)}


@pytest.mark.parametrize("name", LISTS)
def test_the_ball_the_board_and_the_check_fit_a_small_laptop(device, world, name):
    page = open_desk(
        device(SMALL_LAPTOP, has_touch=False), Organiser(world, situations=LISTS[name], phones=5)
    )
    pick(page, 1, 2, 3)
    for part in ("#last-call", "#draw", "#squares", "#claim", ".keys"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0
    assert_accessible(page)


def test_a_touch_screen_has_no_keyboard_hints_and_a_phone_one_row_of_tabs(device, organiser):
    page = open_desk(device(), organiser)
    assert page.locator("#tabs").bounding_box()["height"] < 50
    page.set_viewport_size(SMALL_LAPTOP)
    expect(page.locator("#draw")).to_be_visible()
    expect(page.locator(".keys")).to_be_hidden()
