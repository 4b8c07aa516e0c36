import pytest
from playwright.sync_api import expect

from tests.support.browser import cells, eventually, marks_shown, open_game, until_kept_offline


@pytest.fixture
def page(device):
    return device(service_workers="allow")


def test_after_one_visit_the_game_opens_and_plays_with_no_network(page, world, host):
    card = open_game(page)
    until_kept_offline(page)
    with host.unplugged(page):
        page.reload()
        cells(page).first.click()
        page.goto("/situaciones")
        page.goto("/?from=chat")
        expect(page.locator("#standing")).to_contain_text("Sin conexión")
        assert marks_shown(page)[0] == 1
    eventually(page, lambda: sum(world.get(f"/api/cards/{card['id']}").json["marks"]) == 1)
