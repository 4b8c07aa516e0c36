"""The first release's server is replaced by this one, on the same port and data, while its pages are open.

No page is reloaded until the end, so each goes on running that release's scripts.
"""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from bingo.site.assets import static_folder
from tests.support import release
from tests.support.browser import (
    DESKTOP,
    cells,
    downloaded,
    eventually,
    mark_all,
    marks_shown,
    open_game,
    press,
    until_kept_offline,
)
from tests.support.games import Organiser, squares
from tests.support.groups import founded, joined, member_ids, own_view
from tests.support.pictures import open_png, qr_texts
from tests.support.process import Remote, serving


class Site:
    def __init__(self, folder, running):
        self._folder, self._running = folder, running
        self.url = running.enter_context(serving(folder, command=release.install(folder))).url

    def upgrade(self):
        self._running.close()
        self._running.enter_context(serving(self._folder, "--port", self.url.rpartition(":")[2]))


@pytest.fixture
def host(tmp_path):
    with ExitStack() as running:
        yield Site(tmp_path, running)


@pytest.fixture
def world(host):
    return Remote(host.url, released=True)


def runs_this_release(page):
    return static_folder() in page.locator("script[src]").first.get_attribute("src")


def call(desk, numbers):
    for number in numbers:
        desk.locator(".square").nth(number - 1).click()


def test_pages_that_are_open_during_an_upgrade_play_on_to_the_end(device, world, host):
    player = device(service_workers="allow")
    watcher, newcomer, desk, room = device(), device(), device(DESKTOP), device()
    pages = (player, watcher, newcomer, desk, room)
    for page in pages:
        page.context.tolerate_failed_requests = True
    card = open_game(player)
    cells(player).first.click()
    until_kept_offline(player)
    watcher.goto(f"/c/{card['id']}")
    group, _ = founded(world)
    newcomer.goto(f"/g/{group['id']}")
    organiser = Organiser(world)
    [paper] = organiser.cards(1)
    calls = squares(paper)
    desk.goto(f"{organiser.link}&tab=cantar")
    call(desk, calls[:1])
    eventually(desk, lambda: organiser.game()["calls"] == calls[:1])
    room.goto(f"/p/{organiser.id}")

    host.upgrade()

    press(player, "Guardar mi cartón")
    expect(player.get_by_alt_text("Código QR")).to_be_visible()
    player.get_by_label("Tu correo (opcional)").fill("ana@example.com")
    press(player, "Asociar este correo")
    expect(player.locator("#email-status")).to_contain_text("Correo asociado")
    player.keyboard.press("Escape")
    mark_all(player)
    player.locator("#nick").fill("Begoña")
    player.locator("#nick").press("Enter")
    expect(player.locator("#diploma-picture")).to_have_attribute("alt", re.compile("para Begoña$"))
    diploma = open_png(downloaded(player, player.locator("#diploma").get_by_text("Descargar")))
    assert (qr_texts(diploma), own_view(world, card)["nick"]) == ([f"{host.url}/v/{card['id']}"], "Begoña")
    expect(watcher.locator("#sung")).to_be_visible()

    newcomer.get_by_label("Tu alias").fill("Socia")
    press(newcomer, "Unirme")
    expect(newcomer.locator("#own-alias")).to_contain_text("Estás dentro")
    world.complete(joined(world, group, alias="Rauda"))
    expect(newcomer.locator("#verdict")).to_have_text("Ha ganado Rauda.")
    assert len(member_ids(world, group)) == 3

    call(desk, calls[1:])
    desk.fill("#label", paper["label"])
    desk.press("#label", "Enter")
    expect(desk.locator("#verdict .stamp")).to_have_text("¡Bingo!")
    eventually(desk, lambda: organiser.wins() == [("line", 1, 2, 1), ("bingo", 1, 6, 1)])
    expect(room.locator("#last-call b")).to_have_text(str(calls[-1]))
    desk.locator("#tabs").get_by_role("link", name="Premios").click()
    desk.click("#new-round")
    desk.get_by_role("dialog").get_by_role("button", name="Empezar ronda").click()
    eventually(desk, lambda: organiser.game()["pastRounds"] == [calls])
    expect(desk.locator("#standing")).to_contain_text("Al día")

    assert not any(map(runs_this_release, pages))
    player.evaluate("navigator.serviceWorker.oncontrollerchange = () => { window.renewed = true }; 0")
    player.evaluate("navigator.serviceWorker.ready.then((worker) => worker.update())")
    eventually(player, lambda: player.evaluate("window.renewed"))
    player.reload()
    assert runs_this_release(player)
    expect(player.locator("#serial")).to_contain_text(card["id"][:4].upper())
    assert marks_shown(player) == [1] * 6
