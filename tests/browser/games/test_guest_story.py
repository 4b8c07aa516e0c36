"""A guest's phone, and a card's page, tell the same story as the desk."""

import pytest
from playwright.sync_api import expect

from tests.browser.games.test_guest import seated
from tests.support import desk
from tests.support.browser import assert_accessible, cells
from tests.support.games import Organiser, phrases, squares
from tests.support.guests import Guest
from tests.support.world import ok

EVERY_BALL = list(range(1, 21))


@pytest.fixture
def organiser(world):
    return Organiser(world, phones=20, situations=phrases(20))


@pytest.fixture
def ana(page, organiser):
    seated(page, f"/jugar#game={organiser.id}", "Ana")
    return page


def ticket(organiser, serial=1):
    return ok(organiser.send("GET", f"/tickets/{serial}"))


def shout(page, prize):
    desk.press(page, f"Cantar {prize}")
    expect(page.locator("#outcome")).to_contain_text("Consta en acta")


def test_after_lots_a_phone_says_who_has_the_prize_and_what_it_was(ana, device, organiser):
    rival, paper = Guest(organiser, "Grosería"), device()
    paper.goto(f"/p/{organiser.id}/{rival.card['label']}")
    ok(organiser.send("PATCH", "", {"prizeNames": {"line": "Un vino"}}))
    ok(organiser.call(EVERY_BALL))
    ok(rival.shout("line"))
    shout(ana, "línea")
    expect(ana.locator("#prizes")).to_contain_text("el cartón 2, en la")

    with ana.expect_response(lambda reply: reply.status == 200 and '"drawnAmong":2' in reply.text()):
        ok(organiser.award("line", [2], among=[1, 2]))
    assert ("lo lleva" in ana.inner_text("#prizes"), "es tuyo" in paper.inner_text(".facts")) == (
        False,
        False,
    )
    ok(organiser.send("PATCH", "", {"prizeNames": {"line": "Otra cosa", "bingo": "Un jamón"}}))
    expect(ana.locator("#table-news")).to_have_text("Línea, por sorteo: se lo lleva el cartón 2.")
    expect(paper.locator(".facts")).to_contain_text("El premio es tuyo.")
    expect(ana.locator("#prizes b")).to_have_text(["Un vino", "se lo lleva", "Un jamón"])
    assert "Grosería" not in ana.content() + paper.content() + ana.evaluate("JSON.stringify(localStorage)")
    assert_accessible(ana)


def test_a_winner_whom_live_has_no_room_for_learns_their_place(page, organiser):
    rivals = [Guest(organiser) for _ in range(12)]
    seated(page, f"/jugar#game={organiser.id}", "Ana")
    last = squares(ticket(organiser, 13))[0]
    ok(organiser.call([*(ball for ball in EVERY_BALL if ball != last), last]))
    for rival in rivals:
        ok(rival.shout("bingo"))
    shout(page, "bingo")
    place = ticket(organiser, 13)["wins"][0]["place"]
    expect(page.locator("#prizes")).to_contain_text(f"{place}.º, tú, con el cartón 13Y 2 más.")
    ok(organiser.award("bingo", list(range(1, 14))))
    expect(page.locator("#table-news")).to_have_text("Bingo: el premio es tuyo, compartido.")


def test_only_the_phone_whose_ticket_changed_asks_about_it(page, organiser):
    ana, other, asked = page, Guest(organiser), []
    seated(ana, f"/jugar#game={organiser.id}", "Ana")
    ana.context.tolerate_failed_requests = True
    ana.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    ok(organiser.send("DELETE", other.tail), 204)
    ok(organiser.call([1]))
    expect(ana.locator("#ball .ball")).to_have_text("1")
    organiser.next_round()
    expect(ana.locator("#progress")).to_have_text("Ronda 2")
    assert {each for each in asked if "." not in each} == {"live"}

    ok(organiser.send("PATCH", "/tickets/2", {"name": None}))
    expect(ana.get_by_text("Se ha quitado el nombre de tu cartón").first).to_be_visible()
    ok(organiser.check(ticket(organiser, 2), upTo=0, player="Doña Ana"))
    expect(ana.locator("#holder")).to_have_text("Doña Ana")
    desk.press(ana, "Borrar mi nombre o anular el cartón")
    desk.confirm(ana, "Borrar mi nombre")
    expect(ana.get_by_text("Nombre borrado").first).to_be_visible()
    ok(organiser.send("POST", "/tickets/void", {"serials": [2]}), 204)
    expect(ana.locator("#door-news")).to_have_text("Tu cartón está anulado.")


def test_a_latecomer_waits_until_the_first_ball_is_undone(page, device, organiser):
    ok(organiser.call(EVERY_BALL))
    seated(page, f"/jugar#game={organiser.id}", "Ana")
    expect(page.locator("#table-news")).to_contain_text("juegas desde la siguiente")
    card_pages = [device(), device(java_script_enabled=False)]
    for each in card_pages:
        each.goto(f"/p/{organiser.id}/{ticket(organiser)['label']}")
        expect(each.locator("#live")).to_contain_text("Aún no juega")
        assert "Cántalo" not in each.inner_text("#live")
    ok(organiser.call([]))
    expect(page.locator("#shout")).to_have_text("Cantar línea")
    expect(card_pages[0].locator("#live")).not_to_contain_text("Aún no juega")


def test_the_answer_to_a_shout_from_below_the_card_comes_into_view(ana):
    ana.locator("#later-prizes").evaluate("(buttons) => buttons.scrollIntoView()")
    expect(ana.locator("#ball")).not_to_be_in_viewport()
    desk.press(ana, "Cantar bingo")
    expect(ana.locator("#outcome .stamp")).to_have_text("No procede")
    expect(ana.locator("#outcome")).to_be_in_viewport(ratio=0.9)


def test_on_a_stream_a_ball_waits_for_the_delay_even_across_a_reload(ana, device, organiser):
    room = device()
    room.goto(f"/p/{organiser.id}")
    ok(organiser.send("PATCH", "", {"delay": 60}))
    with room.expect_response(lambda reply: reply.status == 200 and '"calls":[7]' in reply.text()):
        ok(organiser.call([7]))
    expect(ana.locator("#ball")).to_contain_text("a la vez que en el directo")
    ana.reload()
    expect(ana.locator("#ball")).to_contain_text("a la vez que en el directo")
    expect(room.locator("#last-call")).to_contain_text("a la vez que en el directo")
    ok(organiser.send("PATCH", "", {"delay": 3}))
    for page in (ana, room):
        expect(page.locator(".call .ball")).to_have_text("7")


def test_a_winners_card_comes_before_their_diploma_in_the_next_round(page, world):
    ana, organiser = page, Organiser(world, phones=20)  # Only a game with the site's list has its footer.
    seated(ana, f"/jugar#game={organiser.id}", "Ana")
    ok(organiser.call(squares(ticket(organiser))))
    shout(ana, "bingo")
    ok(organiser.diploma(ticket(organiser)))
    expect(ana.get_by_role("link", name="Ver mi diploma")).to_be_in_viewport()
    organiser.next_round()
    expect(ana.locator("#progress")).to_have_text("Ronda 2")
    expect(ana.locator("#carton")).to_be_in_viewport(ratio=1)
    ana.get_by_role("link", name="Mi cartón").click()
    expect(ana.locator("#carton")).to_be_in_viewport(ratio=1)


def test_a_paper_player_gets_from_the_door_to_their_own_card(page, organiser):
    [card] = organiser.cards(1)
    page.goto(f"/jugar#game={organiser.id}")
    page.get_by_role("link", name="Tengo cartón de papel").click()
    page.get_by_label("Código de tu cartón").fill(card["label"])
    desk.press(page, "Ver mi cartón")
    expect(page.locator(".carton-head")).to_contain_text(card["label"])


def test_a_ball_buzzes_only_for_a_guest_who_asked(page, organiser):
    page.add_init_script("window.buzzes = 0; navigator.vibrate = () => ++window.buzzes")
    seated(page, f"/jugar#game={organiser.id}", "Ana")

    def buzzes_after(calls):
        ok(organiser.call(calls))
        expect(page.locator("#ball .ball")).to_have_text(str(calls[-1]))
        return page.evaluate("buzzes")

    assert buzzes_after([1]) == 0
    page.get_by_label("Avisar de cada bola").check()
    assert (buzzes_after([1, 2]), buzzes_after([1])) == (2, 2)


def test_a_full_card_shows_each_phrase_whole_at_14_px_or_more(device, world):
    organiser, page = Organiser(world, phones=1, shape="4x4"), device({"width": 390, "height": 664})
    seated(page, f"/jugar#game={organiser.id}", "Ana")
    measure = (
        "all => all.map(e => [parseFloat(getComputedStyle(e).fontSize), e.scrollHeight - e.clientHeight])"
    )
    sizes, cut = zip(*cells(page).locator(".phrase").evaluate_all(measure), strict=True)
    assert (len(sizes), min(sizes) >= 14, max(cut) <= 2) == (16, True, True)
    expect(page.locator("#shout")).to_be_in_viewport(ratio=1)
