"""Before the night: ordering a game's cards, printing them and keeping its key."""

import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from bingo.render.sheets import svg
from tests.support.browser import DESKTOP, assert_accessible, assert_fits_when_enlarged, cut_api, restore_api
from tests.support.desk import check, confirm, go_to, open_desk, until_server_has
from tests.support.games import Organiser
from tests.support.paper import codes_on, open_pdf, text_on
from tests.support.pictures import changed_area, open_png, qr_texts


def test_a_big_room_gets_a_forecast_and_is_offered_two_lines(page, organiser):
    open_desk(page, organiser, "imprimir").fill("#count", "120")
    forecast = page.locator("#forecast")
    expect(forecast).to_contain_text("Hacia la 3.ª bola;")
    expect(forecast).to_contain_text("Hacia la 19.ª bola; empate 1 de cada 7 veces")
    page.get_by_role("button", name="Empezar por dos líneas").click()
    expect(forecast.locator("dt")).to_have_text(["Dos líneas", "Bingo"])
    assert organiser.game()["prizes"] == ["twoLines", "bingo"]
    page.click("#deal")
    expect(page.locator("#batch-list b")).to_have_text(["Del 1 al 120"])
    page.reload()
    expect(forecast.locator("h3")).to_have_text("Previsión con 120 cartones")


def test_the_options_reach_the_specimen_and_a_reprint_across_batches(page, world, organiser):
    organiser.batch(7)
    open_desk(page, organiser, "imprimir")
    page.fill("#count", "5")
    page.click("#deal")
    expect(page.locator("#batch-list b")).to_have_text(["Del 1 al 7", "Del 8 al 12"])
    page.fill("#footer", "Premio: un jamón 日")
    expect(page.locator("#specimen")).to_contain_text("Premio: un jamón")
    expect(page.locator("#print-warnings")).to_contain_text(
        re.compile("日.*solo existe en este ordenador", re.S)
    )
    page.reload()
    page.get_by_text("Reimprimir solo un tramo").click()
    page.fill("#from", "6")
    page.fill("#to", "8")
    expect(page.locator("#batch-list b")).to_have_text(["Del 6 al 7", "Cartón 8"])
    link = page.get_by_role("link", name="PDF: Del 6 al 7").get_attribute("href")
    [sheet] = open_pdf(world.get(link).data)
    assert text_on(sheet).count("Premio: un jamón ?") == 2
    page.fill("#footer", "x" * 201)
    expect(page.locator("#batch-list")).to_contain_text("200 caracteres como mucho y tiene 201")


def test_an_order_with_no_reply_is_made_once_and_the_next_is_another(page, organiser):
    def order_unheard():
        """Nothing is heard from the server after it has made the batch."""
        cut_api(page)
        page.route("**/batches", lambda route: (route.fetch(), route.abort()), times=1)
        page.fill("#count", "50")
        page.click("#deal")
        expect(page.locator("#batch-error")).to_contain_text("No hay conexión")

    open_desk(page, organiser, "imprimir")
    order_unheard()
    order_unheard()
    assert organiser.game()["printed"] == 50
    restore_api(page)
    page.reload()
    page.fill("#count", "50")
    page.click("#deal")
    expect(page.locator("#batch-list b")).to_have_text(["Del 1 al 50", "Del 51 al 100"])

    order_unheard()
    restore_api(page)
    expect(page.get_by_text("la partida tiene ya 150 cartones")).to_be_visible()
    expect(page.locator("#batch-error")).to_be_empty()
    expect(page.locator("#count")).to_have_value("")


def test_what_was_typed_for_one_game_does_not_follow_to_another(page, world, organiser):
    organiser.batch(9)
    open_desk(page, organiser, "imprimir").get_by_text("Reimprimir solo un tramo").click()
    page.fill("#from", "5")
    page.fill("#count", "7")
    other = Organiser(world, title="Otra")
    other.batch(3)
    page.goto(f"{other.link}&tab=imprimir")
    expect(page.locator("#batch-list b")).to_have_text(["Del 1 al 3"])
    expect(page.locator("#from")).to_have_value("")
    expect(page.locator("#count")).to_have_value("")


def test_the_pdf_leads_where_pages_print_badly(page, organiser):
    organiser.batch(1)
    expect(open_desk(page, organiser, "imprimir").locator("#batch-list .primary")).to_have_text("Imprimir")
    page.add_init_script("Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer, Inc.'})")
    page.reload()
    expect(page.locator("#batch-list .primary")).to_have_text("PDF")


@pytest.mark.parametrize(("per_page", "pages"), [(1, [1] * 7), (2, [2, 2, 2, 1]), (4, [4, 3]), (6, [6, 1])])
def test_chromium_prints_whole_cards_on_the_right_pages(page, organiser, per_page, pages):
    batch = organiser.batch(7)
    for paper, size in (("a4", [595, 842]), ("letter", [612, 792])):
        page.goto(f"{batch['htmlUrl']}&perPage={per_page}&paper={paper}")
        pdf = open_pdf(page.pdf(prefer_css_page_size=True))
        assert [len(codes_on(sheet)) for sheet in pdf] == pages
        assert [text_on(sheet).count("Tacha lo que se cante") for sheet in pdf] == pages
        assert sorted(pdf[0].get_size()) == pytest.approx(size, abs=1)


def test_a_batch_too_large_to_spell_out_looks_the_same(page, organiser, monkeypatch):
    link = f"{organiser.batch(1)['htmlUrl']}&perPage=2"

    def first_card():
        page.goto(link)
        page.evaluate("document.fonts.ready")
        return page.locator("section use").count(), open_png(page.locator("section").screenshot())

    none_shared, spelt_out = first_card()
    monkeypatch.setattr(svg, "_BUDGET", 0)
    all_shared, by_reference = first_card()
    assert (none_shared, all_shared) == (0, 13)
    assert changed_area(spelt_out, by_reference) is None


def test_the_key_sheet_prints_alone_and_opens_the_game_on_another_device(device, organiser):
    laptop, phone = open_desk(device(DESKTOP), organiser, "imprimir"), device()
    assert organiser.secret not in laptop.url + laptop.content()
    laptop.get_by_role("link", name="Guarda la hoja con su llave").click()
    [link] = qr_texts(Image.open(BytesIO(laptop.locator("#key-code img").screenshot())))
    assert laptop.locator("#key-link").text_content() == link
    capitals = "".join(laptop.locator("#key-link b").all_text_contents())
    assert capitals == "".join(filter(str.isupper, organiser.secret))
    [sheet] = open_pdf(laptop.pdf())
    assert codes_on(sheet) == [link]
    phone.goto(link)
    expect(phone.locator("#game-title")).to_have_text("Quedada del club")


def test_a_mangled_link_never_replaces_a_good_key(page, organiser):
    page.context.tolerate_failed_requests = True
    open_desk(page, organiser).goto(organiser.link[:-1])
    expect(page.locator("#link-trouble")).to_contain_text("Esa llave no coincide")
    page.locator("#game-list a").click()
    go_to(page, "Cantar")
    page.click("#draw")
    until_server_has(page, organiser, revision=1)


def test_deleting_asks_first_and_leaves_nothing_anywhere(page, world, organiser):
    page.context.tolerate_failed_requests = True
    organiser.batch(2)
    open_desk(page, organiser, "ajustes").click("#delete")
    page.keyboard.press("Escape")
    assert organiser.game()["printed"] == 2
    page.press("#delete", "Enter")
    confirm(page, "Borrarla")
    expect(page.locator("#new-game")).to_be_visible()
    assert world.items() == []
    assert organiser.id not in page.evaluate("JSON.stringify(localStorage)")


def test_a_game_still_plays_when_the_browser_stores_nothing(page, organiser):
    [card] = organiser.cards(1)
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.goto(f"{organiser.link}&tab=comprobar")
    expect(page.locator("#standing")).to_contain_text("no puede guardar")
    check(page, card["label"], "No es línea")
    cut_api(page)
    check(page, card["label"], "No es línea")


def test_every_screen_is_accessible_and_fits_when_enlarged(page, world):
    organiser = Organiser(world, title="W" * 60)
    batch = organiser.batch(3)
    card = batch["cards"][0]
    organiser.win_bingo(card)
    check(open_desk(page, organiser, "comprobar"), card["label"], "Ya comprobado")
    tabs = ("comprobar", "imprimir", "cantar", "premios", "ajustes", "llave", "proyector")
    screens = [f"/organizar#game={organiser.id}&tab={tab}" for tab in tabs]
    screens += [f"/p/{organiser.id}{tail}" for tail in ("", "/lista", f"/{card['label']}")]
    for address in (*screens, batch["htmlUrl"]):
        page.goto(address)
        expect(page.get_by_role("heading", level=1)).to_have_text("W" * 60)
        assert_accessible(page)
        assert_fits_when_enlarged(page)
