"""A guest's phone at /jugar."""

import pytest
from playwright.sync_api import expect

from bingo.site.content import load_pool
from tests.support import desk
from tests.support.browser import assert_accessible, cells, cut_api, eventually, restore_api
from tests.support.games import Organiser, squares
from tests.support.guests import Guest, open_to_phones
from tests.support.line_breaks import CUT_WORDS, NARROW_PHONE


def seated(page, link, name):
    page.goto(link)
    page.get_by_label("¿Cómo te llamas?").fill(name)
    desk.press(page, "Dame un cartón")
    expect(page.locator("#holder")).to_have_text(name)


@pytest.fixture
def organiser(world):
    return Organiser(world, phones=5)


@pytest.fixture
def ana(page, organiser):
    seated(page, f"/jugar#game={organiser.id}", "Ana")
    return page


def tickets(organiser):
    return organiser.send("GET", "/tickets").json["tickets"]


def test_a_phone_follows_what_the_organiser_undoes(device, world):
    """On a 5x5 card of bare numbers, from the public page, and with a door that opens late."""
    numbers = "\n".join(str(number) for number in range(101, 176))
    organiser = Organiser(world, situations=numbers, shape="5x5", phones=1)
    Guest(organiser)
    page = device()
    page.goto(f"/p/{organiser.id}")
    page.get_by_role("link", name="Jugar con el móvil").click()
    expect(page.locator("#door-news")).to_contain_text("no se dan cartones")
    open_to_phones(organiser, 2)
    seated(page, page.url, "Ana")
    line = squares(organiser.send("GET", "/tickets/2").json)[:5]
    assert cells(page).first.inner_text().strip() == str(100 + line[0])

    organiser.call(line)
    desk.press(page, "Cantar línea")
    expect(page.locator("#shout")).to_have_text("Cantar bingo")
    organiser.call(line[:4])
    expect(page.locator("#shout")).to_have_text("Cantar línea")
    organiser.call(line)
    desk.press(page, "Cantar línea")
    expect(page.locator("#prizes")).to_contain_text("1.º, tú, con el cartón 2")
    organiser.remove_win("line", 2)
    desk.press(page, "Cantar línea")
    expect(page.locator("#outcome")).to_contain_text("La organización ha quitado este premio")

    page.context.tolerate_failed_requests = True
    organiser.send("DELETE")
    expect(page.locator("#door-news")).to_contain_text("No consta esta partida")
    assert "Ana" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_false_shout_gives_way_to_the_ball_that_replaces_an_undone_one(ana, organiser):
    first, lacking, other, *_ = squares(tickets(organiser)[0])
    organiser.call([first, other])
    expect(ana.locator("#ball .ball")).to_have_text(str(other))
    desk.press(ana, "Cantar línea")
    expect(ana.locator("#outcome")).to_have_text(
        f"No procede Para línea te falta el {lacking}. "
        f"Si ya ha salido, enseña tu cartón a quien canta: {tickets(organiser)[0]['label']}."
    )
    organiser.call([first])
    organiser.call([first, lacking])
    expect(ana.locator("#ball .ball")).to_have_text(str(lacking))
    expect(ana.locator("#outcome")).to_be_empty()
    expect(ana.locator(".lacking")).to_have_count(0)


def test_a_request_whose_reply_is_lost_survives_a_reload_and_costs_one_ticket(page, organiser):
    page.context.tolerate_failed_requests = True
    is_losing = True

    def send(route):
        reply = route.fetch()
        if is_losing:
            route.abort()
        else:
            route.fulfill(response=reply)

    page.route("**/tickets", send)
    page.goto(f"/jugar#game={organiser.id}")
    page.get_by_label("¿Cómo te llamas?").fill("Ana")
    desk.press(page, "Dame un cartón")
    expect(page.locator("#door-error")).to_contain_text("No hay conexión")
    page.reload()
    expect(page.get_by_label("¿Cómo te llamas?")).to_have_value("Ana")
    is_losing = False
    expect(page.locator("#holder")).to_have_text("Ana")
    assert len(tickets(organiser)) == 1


def test_a_refused_name_stays_in_the_field_with_the_reason(page, organiser):
    page.context.tolerate_failed_requests = True
    page.goto(f"/jugar#game={organiser.id}")
    page.get_by_label("¿Cómo te llamas?").fill("W" * 33)
    desk.press(page, "Dame un cartón")
    expect(page.locator("#door-error")).to_contain_text("32")
    expect(page.get_by_label("¿Cómo te llamas?")).to_have_value("W" * 33)
    assert_accessible(page)
    seated(page, page.url, "Ana")


def test_a_name_erased_with_no_connection_goes_when_it_is_back(ana, organiser):
    cut_api(ana)
    desk.press(ana, "Borrar mi nombre o anular el cartón")
    desk.confirm(ana, "Borrar mi nombre")
    expect(ana.get_by_text("aún tiene tu nombre")).to_be_visible()
    ana.reload()
    expect(ana.locator("#holder")).to_be_empty()
    assert tickets(organiser)[0]["name"] == "Ana"
    restore_api(ana)
    eventually(ana, lambda: tickets(organiser)[0]["name"] is None)


def test_a_guest_voids_their_card_and_may_take_another(ana, organiser):
    cells(ana).first.click()
    desk.press(ana, "Borrar mi nombre o anular el cartón")
    desk.confirm(ana, "Anular mi cartón")
    expect(ana.locator("#door-news")).to_have_text("Tu cartón está anulado.")
    expect(ana.locator("#invitation")).to_be_visible()
    assert tickets(organiser) == []
    seated(ana, ana.url, "Otra")
    expect(ana.locator("button[data-mark='1']")).to_have_count(0)


def test_a_second_tab_shows_the_same_card_and_dabs(ana):
    tab = ana.context.new_page()
    tab.goto(ana.url)
    cells(tab).first.click()
    cells(ana).last.click()
    for each in (ana, tab):
        expect(each.locator("button[data-mark='1']")).to_have_count(2)


def test_a_false_shout_speaks_of_several_missing_balls_in_the_plural(ana):
    desk.press(ana, "Cantar línea")
    expect(ana.locator("#outcome")).to_contain_text("te faltan")
    expect(ana.locator("#outcome")).to_contain_text("Si ya han salido")


@pytest.mark.parametrize("shape", ["3x4", "4x4", "5x5"])
def test_the_smallest_type_keeps_the_words_of_the_sites_list_whole_on_a_narrow_phone(device, world, shape):
    page = device()
    page.set_viewport_size(NARROW_PHONE)
    seated(page, f"/jugar#game={Organiser(world, shape=shape, phones=1).id}", "Ana")
    cut = page.locator(".cell .phrase").first.evaluate(
        f"""async (phrase, texts) => {{
            await document.fonts.ready;
            phrase.style.removeProperty('--fit');
            return texts.flatMap(text => {{ phrase.textContent = text; return ({CUT_WORDS})(); }});
        }}""",
        [situation.text for situation in load_pool()],
    )
    assert cut == []
