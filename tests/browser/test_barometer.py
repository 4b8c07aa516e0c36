"""/situaciones"""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from bingo.common.pool import Situation, in_play
from tests.support.barometer import seed, store_cards, work_out
from tests.support.browser import (
    assert_accessible,
    assert_fits_when_enlarged,
    cut_api,
    downloaded,
    eventually,
    hold,
    let_go,
    open_game,
    press,
    restore_api,
    until_kept_offline,
)
from tests.support.pictures import open_png
from tests.support.sharing import CLIPBOARD


@pytest.fixture
def two_months(world):
    for month, marks in ((1, {"picnic": 2, "avispero": 0}), (3, {"retencion": 1})):
        world.clock.time = datetime(2027, month, 15, tzinfo=UTC)
        store_cards(world, 20, **marks)
        work_out(world)


def assert_lists_the_pool(page, world):
    texts = [each.text for each in in_play(world.ctx.pool)]
    expect(page.locator("main li:visible")).to_have_count(len(texts))
    assert all(text in page.locator("main").inner_text() for text in texts)


def heading(page):
    return page.locator(".ranking-head h2")


def test_the_ranking_has_a_bar_for_each_and_the_seldom_dealt_stay_listed(page, world):
    store_cards(world, 10, picnic=1, avispero=0)
    store_cards(world, 5, picnic=2, retencion=1)
    store_cards(world, 5, picnic=0, aporrear=1)
    work_out(world)
    page.goto("/situaciones")
    rows = page.locator(".ranking > li")
    expect(rows).to_contain_text(["75 % Sufrida en 10 y causada en 5, de 20", "0 % Sufrida en 0 de 10"])
    widths = rows.first.locator(".ranking-bar i").evaluate_all(
        "all => all.map(part => part.offsetWidth / part.parentNode.clientWidth)"
    )
    assert widths == pytest.approx([0.5, 0.25], abs=0.01)
    assert_lists_the_pool(page, world)
    assert_accessible(page)
    assert_fits_when_enlarged(page)


def test_with_too_few_cards_there_is_no_figure_and_nothing_to_share(page, world):
    seed(world, 19)
    work_out(world)
    page.goto("/situaciones")
    expect(page.locator("#barometer")).to_contain_text("Aún no constan cartones suficientes")
    assert not any(map(str.isdigit, page.locator("#barometer").inner_text()))
    expect(page.get_by_role("button")).to_have_count(0)
    assert_lists_the_pool(page, world)


@pytest.mark.usefixtures("two_months")
def test_the_list_is_readable_with_no_script_no_api_or_no_network(device, world, host):
    page = device(java_script_enabled=False)
    page.goto("/situaciones")
    assert_lists_the_pool(page, world)

    page = device()
    cut_api(page)
    page.goto("/situaciones")
    expect(page.locator("#barometer")).to_contain_text("No hay conexión")
    assert_lists_the_pool(page, world)
    restore_api(page)
    press(page, "Volver a pedir las cifras")
    expect(heading(page)).to_have_text("Marzo de 2027")

    page = device(service_workers="allow")
    open_game(page)
    until_kept_offline(page)
    with host.unplugged(page):
        page.goto("/situaciones?mes=2027-01")
        assert_lists_the_pool(page, world)


@pytest.mark.usefixtures("two_months")
def test_an_earlier_month_has_a_link_and_back_and_reload_work(page):
    page.goto("/situaciones")
    page.get_by_label("Mes").focus()
    page.get_by_label("Mes").select_option(label="Enero de 2027")
    expect(heading(page)).to_have_text("Enero de 2027")
    expect(page.get_by_label("Mes")).to_be_focused()
    page.reload()
    expect(page).to_have_url("/situaciones?mes=2027-01")
    expect(page.get_by_label("Mes")).to_have_value("2027-01")
    expect(page.locator(".ranking > li").first).to_contain_text("causada en 20")
    page.go_back()
    expect(heading(page)).to_have_text("Marzo de 2027")


@pytest.mark.usefixtures("two_months")
def test_a_slow_month_never_replaces_the_one_chosen_after_it(page):
    page.goto("/situaciones")
    held = hold(page, "**/api/barometer?month=*")
    page.get_by_label("Mes").select_option("2027-01")
    eventually(page, lambda: held)
    page.get_by_label("Mes").select_option("")
    with page.expect_event("requestfinished", lambda request: "month=" in request.url):
        let_go(page, held, "**/api/barometer?month=*")
    press(page, "Compartir")
    expect(page.get_by_role("dialog").get_by_role("img", name="Marzo de 2027")).to_be_visible()


@pytest.mark.usefixtures("two_months")
@pytest.mark.parametrize("month", ["2027-02", "<b>&month=2027-01"])
def test_a_link_to_a_month_with_none_leads_to_the_latest(page, month):
    page.context.tolerate_failed_requests = True
    page.goto(f"/situaciones?mes={month}")
    expect(page.locator("#barometer")).to_contain_text("No consta ningún barómetro de ese mes.")
    press(page, "Ver el más reciente")
    expect(heading(page)).to_have_text("Marzo de 2027")


@pytest.mark.usefixtures("two_months")
def test_the_months_picture_is_shared_or_downloaded_and_the_latest_is_the_preview(page, world):
    page.context.grant_permissions(CLIPBOARD)
    page.add_init_script(
        """navigator.canShare = () => true;
        navigator.share = async ({files, text}) => { window.shared = [files[0].name, text] }"""
    )
    page.goto("/situaciones?mes=2027-01")
    press(page, "Compartir", "Compartir la imagen")
    expect(page.get_by_role("dialog")).to_contain_text("Texto copiado")
    assert page.evaluate("shared") == ["barometro-2027-01.png", None]  # With a text, iOS may drop the file.
    assert page.evaluate("navigator.clipboard.readText()").split()[-1] == page.url
    picture = downloaded(page, page.get_by_role("button", name="Descargar"))
    assert picture == world.get("/v/barometro/preview.png?month=2027-01").data
    assert_accessible(page)
    assert_fits_when_enlarged(page)
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(heading(page)).to_have_text("Enero de 2027")

    preview = page.request.get(page.locator("[property='og:image']").get_attribute("content")).body()
    assert (open_png(preview).size, preview != picture) == ((1200, 630), True)


def test_a_situations_text_stays_text(page, world):
    hostile = "<img src=x onerror=alert(1)>" + "W" * 40
    world.restart(pool=[Situation("a", hostile)])
    store_cards(world, 20, a=1)
    work_out(world)
    page.goto("/situaciones")
    expect(page.locator(".ranking-text")).to_have_text(hostile)
    assert_fits_when_enlarged(page)


def test_a_reply_that_cloudfront_has_kept_does_not_set_the_pages_clock(page, world):
    kept = {"Date": "Mon, 01 Jan 2024 00:00:00 GMT", "Age": "3000"}
    page.route(
        "**/api/barometer", lambda route: route.fulfill(json=world.get("/api/barometer").json, headers=kept)
    )
    page.goto("/situaciones")
    expect(page.locator("#barometer")).to_contain_text("Aún no constan")
    assert page.evaluate("localStorage['evbingo.clockSkew']") is None
