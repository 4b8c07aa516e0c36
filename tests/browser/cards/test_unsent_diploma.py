"""A diploma whose bingo, name or picture has yet to get through."""

import re

from playwright.sync_api import expect

from tests.support.browser import (
    cut_api,
    diploma_option,
    downloaded,
    eventually,
    hold,
    let_go,
    link_to,
    mark_all,
    name_diploma,
    open_game,
    press,
    restore_api,
)
from tests.support.pictures import open_png, qr_texts
from tests.support.world import ok


def on_server(world, card):
    return ok(world.get(f"/api/cards/{card['id']}"))


def test_only_an_accepted_edit_of_a_name_is_published(page, world):
    card = open_game(page)
    mark_all(page)
    name_diploma(page, "Mercedes")
    page.keyboard.press("Escape")
    world.complete(card, nick="")
    page.locator("#diploma-list button").click()
    expect(page.locator("#nick")).to_have_value("")
    downloaded(page, diploma_option(page, "Descargar diploma"))

    page.locator("#nick").press_sequentially("Merc")
    page.reload()
    press(page, "Ver mi diploma")
    expect(page.locator("#nick")).to_have_value("Merc")
    assert on_server(world, card)["nick"] is None

    cut_api(page)
    page.locator("#nick").press("Enter")
    expect(page.locator("#diploma-status")).to_contain_text("se enviará cuando vuelva")
    world.post(f"/api/cards/{card['id']}/forget", secret=card["secret"])
    restore_api(page)
    expect(page.locator("#nick-draft")).to_contain_text("no se ha publicado")
    assert on_server(world, card)["nick"] is None
    page.locator("#nick").press("Enter")
    eventually(page, lambda: on_server(world, card)["nick"] == "Merc")


def test_a_download_waits_for_the_bingo_in_flight(page, world):
    card = open_game(page)
    held = hold(page, "**/complete")
    mark_all(page)
    expect(page.locator("#diploma-status")).to_contain_text("lo estamos enviando")
    expect(page.locator("#diploma-picture")).to_be_hidden()
    with page.expect_download() as download:
        diploma_option(page, "Descargar diploma").click()
        let_go(page, held, "**/complete")
    assert qr_texts(open_png(download.value.path().read_bytes())) == [f"{world.ctx.site_url}/v/{card['id']}"]


def test_a_picture_is_kept_offline_and_never_stands_in_for_another(page, world):
    first, second = world.issue(), world.issue()
    for card in (first, second):
        world.complete(card)
    picture = page.locator("#diploma-picture")
    page.goto(link_to(first))
    expect(picture).to_be_visible()
    page.context.tolerate_failed_requests = True
    page.route("**/*.png", lambda route: route.abort())
    assert first["id"] in qr_texts(open_png(downloaded(page, diploma_option(page, "Imagen vertical"))))[0]

    page.goto(link_to(second))
    expect(page.locator("#diploma-frame-note")).to_contain_text("no ha podido cargarse")
    expect(picture).to_be_hidden()
    page.unroute("**/*.png")
    expect(picture).to_be_visible()
    assert second["id"] in qr_texts(open_png(downloaded(page, diploma_option(page, "Imagen vertical"))))[0]

    page.keyboard.press("Escape")
    rows = page.locator("#diploma-list button")
    assert len(set(rows.all_inner_texts())) == 2
    assert rows.first.bounding_box()["height"] >= 44


def test_an_unsent_bingo_names_its_hour_and_is_still_mentioned_under_a_new_card(page):
    open_game(page)
    cut_api(page)
    mark_all(page)
    page.keyboard.press("Escape")
    press(page, "Nuevo cartón", "Sí, dame otro")
    expect(page.locator("#progress")).to_have_text("0 de 6")
    expect(page.locator("#standing")).to_contain_text(
        re.compile(r"tiene bingo.* antes del .* a las? \d+:\d\d")
    )


def test_a_refusal_that_the_page_does_not_know_is_not_final(page, world):
    card = open_game(page)
    page.context.tolerate_failed_requests = True
    page.context.route(
        "**/api/**", lambda route: route.fulfill(status=409, json={"error": "new", "message": "No."})
    )
    mark_all(page)
    expect(page.locator("#diploma-status")).to_contain_text("el servidor no responde")
    restore_api(page)
    eventually(page, lambda: on_server(world, card)["completedAt"])
