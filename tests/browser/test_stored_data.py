"""What a browser kept under any release opens whole with this one, and its unsent changes still arrive."""

import json

import pytest
from playwright.sync_api import expect

from tests.stored.make_snapshot import make_snapshot
from tests.support.browser import DESKTOP, eventually, marks_shown, registered
from tests.support.desk import calls_shown, check, until_server_has
from tests.support.formats import SNAPSHOTS, copied_database, held_by_users, world_as_it_was
from tests.support.games import Organiser
from tests.support.world import filled, ok


@pytest.fixture(params=[*SNAPSHOTS, None], ids=lambda folder: folder.name if folder else "made now")
def snapshot(request, device, host, tmp_path):
    if request.param:
        return request.param
    make_snapshot(tmp_path / "snapshot", host, device(DESKTOP))
    return tmp_path / "snapshot"


def test_a_browser_carries_on_where_it_left_off(snapshot, device, host, tmp_path):
    held = held_by_users(snapshot)
    left = held["inTheBrowser"]
    world = host.world = world_as_it_was(snapshot, copied_database(snapshot, tmp_path), host.url, host.site)
    stored = json.loads((snapshot / "local-storage.json").read_text(encoding="utf-8"))
    entries = [{"name": name, "value": value} for name, value in stored.items()]
    page = device(DESKTOP, storage_state={"origins": [{"origin": host.url, "localStorage": entries}]})
    page.clock.set_system_time(world.clock())

    def marks_on_server():
        card = ok(world.get(f"/api/cards/{left['cardId']}"))
        return [card["marks"][index] for index in filled(card)]

    assert marks_on_server() != left["marks"]
    page.goto("/")
    assert (registered(page)["id"], marks_shown(page)) == (left["cardId"], left["marks"])
    expect(page.locator("#own-group")).to_contain_text(held["group"]["name"])
    expect(page.locator("#diploma-list li")).to_have_count(1)
    expect(page.get_by_role("radio", name="Sinvergüenza")).to_be_checked()
    eventually(page, lambda: marks_on_server() == left["marks"])

    organiser = Organiser(world, held["game"])
    page.goto("/organizar")
    page.get_by_role("link", name=organiser.game()["title"]).click()
    expect(page.locator("#standing")).to_contain_text("Al día")
    assert calls_shown(page) == left["calls"]
    until_server_has(page, organiser, calls=left["calls"])
    eventually(page, lambda: organiser.wins()[-1][:2] == ("line", left["unsentWin"]))
    labels = {card["serial"]: card["label"] for card in held["printedCards"]}
    with host.unplugged(page):
        check(page, labels[left["unsentWin"]], "Ya comprobado")
