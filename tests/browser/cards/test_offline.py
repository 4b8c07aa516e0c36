import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from bingo.http.static import StaticSite
from bingo.site.assets import static_folder
from tests.support.browser import (
    cells,
    eventually,
    marks_shown,
    open_game,
    registered,
    unfold,
    until_kept_offline,
)
from tests.support.groups import founded
from tests.support.pictures import open_png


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


def test_nothing_that_the_application_answers_is_kept(page, world):
    card = open_game(page)
    until_kept_offline(page)
    page.goto(f"/v/{card['id']}")
    world.complete(card)
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Verificado")
    kept = page.evaluate(
        "caches.keys().then(([name]) => caches.open(name)).then(c => c.keys()).then(k => k.map(r => r.url))"
    )
    assert {url.removeprefix(world.ctx.site_url) for url in kept if "/static/" not in url} == {
        "/",
        "/situaciones",
        "/sin-conexion",
    }


def test_saving_works_offline_with_its_qr_code(page, host):
    open_game(page)
    until_kept_offline(page)
    with host.unplugged(page):
        page.reload()
        page.get_by_role("button", name="Guardar mi cartón").click()
        unfold(page, "otro móvil")
        expect(page.get_by_alt_text("Código QR")).to_be_visible()


def test_a_new_release_replaces_the_kept_one_whole(page, world, host, tmp_path):
    def releases_in_use():
        names = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
        return set(re.findall(r"/static/\w+", " ".join(names)))

    card = open_game(page)
    until_kept_offline(page)
    old, new = static_folder(), "static/0123456789"
    shutil.copytree(host.output, release := tmp_path / "release")
    (release / old).rename(release / new)
    for file in (*release.rglob("*.html"), release / "sw.js", release / "manifest.webmanifest"):
        file.write_text(file.read_text().replace(old, new).replace('"release": "', '"release": "next-'))
    world.site = StaticSite(release)
    world.restart()

    page.reload()
    assert releases_in_use() == {f"/{old}"}
    page.evaluate("""() => new Promise(async done => {
        navigator.serviceWorker.addEventListener('controllerchange', () => done());
        if ((await caches.keys()).length > 1) setTimeout(done, 2000);
        (await navigator.serviceWorker.ready).update();
    })""")
    with host.unplugged(page):
        page.reload()
        assert (registered(page)["id"], releases_in_use()) == (card["id"], {f"/{new}"})


def test_it_can_be_installed(page):
    open_game(page)
    until_kept_offline(page)
    chromium = page.context.new_cdp_session(page)
    manifest = chromium.send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
    for icon in json.loads(manifest["data"])["icons"]:
        assert "{}x{}".format(*open_png(page.request.get(icon["src"]).body()).size) == icon["sizes"]


def test_a_first_visit_by_invitation_leaves_the_game_and_our_own_page_for_a_dead_network(page, world, host):
    group, _ = founded(world)
    page.goto(f"/g/{group['id']}")
    eventually(page, lambda: page.evaluate("!!navigator.serviceWorker.controller"))
    with host.unplugged(page):
        for path in ("/privacidad", f"/g/{group['id']}", "/v", "/organizar"):
            page.goto(path)
            expect(page.get_by_role("heading", level=1)).to_have_text("Sin cobertura")
        page.get_by_role("link", name="Ir a mi cartón").click()
        expect(cells(page)).to_have_count(6)
