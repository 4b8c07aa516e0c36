"""Paper and phones in one game, as the desk, a helper, the projector and the guests each see it."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    assert_accessible,
    assert_fits_when_enlarged,
    cells,
    cut_api,
    eventually,
    restore_api,
    until_kept_offline,
)
from tests.support.desk import (
    check,
    confirm,
    go_to,
    new_round,
    open_as_helper,
    open_desk,
    pick,
    press,
    reconnect,
    scanned,
    until_caught_up,
    until_server_has,
)
from tests.support.games import Organiser, phrases, squares
from tests.support.guests import Guest
from tests.support.world import ok


@pytest.fixture
def organiser(world):
    return Organiser(world, situations=phrases(90), phones=10)


def seated(page, organiser, name, link=None):
    """Takes a card on that phone, and gives its ticket."""
    page.goto(link or f"/jugar#game={organiser.id}")
    page.get_by_label("¿Cómo te llamas?").fill(name)
    press(page, "Dame un cartón")
    expect(page.locator("#holder")).to_have_text(name)
    return ok(organiser.send("GET", "/tickets"))["tickets"][-1]


def dabbed(page):
    return [int(face) for face in page.locator("button[data-mark='1'] b").all_text_contents()]


def hears(page, calls):
    expect(page.locator("#progress")).to_contain_text(f"{len(calls)}.ª bola")


def label_on(page):
    return page.locator("#label").inner_text().removeprefix("N.º ")


def projector_beside(laptop, organiser):
    projector = laptop.context.new_page()
    projector.goto(f"/organizar#game={organiser.id}&tab=proyector")
    return projector


def test_the_room_fills_from_the_projectors_code_and_a_lost_reply_costs_no_ticket(device, laptop, world):
    organiser = Organiser(world, situations=phrases(90))
    organiser.cards(2)
    press(open_desk(laptop, organiser, "moviles"), "Dar cartones a los móviles")
    expect(laptop.locator("#phones-count")).to_have_text("0 móviles en la sala")
    projector = projector_beside(laptop, organiser)
    link = scanned(projector.locator("#shown-scene .qr"))
    seated(device(), organiser, "Ana", link)
    unlucky = device()
    unlucky.context.tolerate_failed_requests = True
    unlucky.route("**/tickets", lambda route: (route.fetch(), route.abort()), times=1)
    seated(unlucky, organiser, "<b>Grosería</b>", link)
    expect(projector.locator(".arrivals")).to_have_text("2 móviles")
    go_to(laptop, "Imprimir")
    expect(laptop.locator("#forecast")).to_contain_text("Previsión con 4 cartones")
    assert organiser.game()["tickets"] == 2


def test_a_guest_who_dabs_a_square_too_many_is_told_which(page, laptop, organiser):
    called, uncalled = squares(seated(page, organiser, "Ana"))[:2]
    pick(open_desk(laptop, organiser), called)
    hears(page, [called])
    expect(laptop.locator("#one-away")).to_contain_text("a una casilla de línea")
    cells(page).nth(0).dblclick()
    cells(page).nth(1).click()
    press(page, "Cantar línea")
    expect(page.locator("#outcome")).to_contain_text(f"No procede Para línea te falta el {uncalled}.")
    assert dabbed(page) == [called, uncalled]
    assert_accessible(page)
    assert_fits_when_enlarged(page)


def test_a_true_shout_stops_the_timer_and_its_name_waits_for_the_desk(device, laptop, organiser):
    ana, other = device(), device()
    ticket = seated(ana, organiser, "Ana")
    seated(other, organiser, "Paco")
    helper = open_as_helper(device(), organiser)
    projector = projector_beside(open_desk(laptop, organiser), organiser)
    line = squares(ticket)[:2]
    pick(laptop, *line)
    until_server_has(laptop, organiser, calls=line)
    laptop.select_option("#pace", "60")
    press(laptop, "Automático")
    expect(laptop.locator("#timed")).to_have_text("Pausa")
    hears(ana, line)
    press(ana, "Cantar línea")
    expect(ana.locator("#outcome")).to_contain_text("Línea correcta")
    expect(laptop.locator("#shouts")).to_contain_text("Ana")
    expect(laptop.locator("#timed")).to_have_text("Automático")
    expect(projector.locator("#shown-scene .headline")).to_have_text(f"Cartón {ticket['serial']}")
    expect(helper.locator("#shouts")).to_contain_text("Ana")
    assert_accessible(laptop)
    press(helper, f"Entregar al cartón {ticket['serial']}")
    expect(projector.locator("#shown-scene .headline")).to_have_text("Ana")
    expect(other.locator("#shout")).to_have_text("Cantar bingo")


def test_a_guests_card_outlasts_the_connection_and_a_helper_checks_it_with_none(device, organiser):
    ana = device(service_workers="allow")
    ticket = seated(ana, organiser, "Ana")
    cells(ana).nth(0).click()
    cells(ana).nth(1).click()
    ok(organiser.call(squares(ticket)))
    ok(organiser.check(ticket, prize="line", vetted=True))
    ok(organiser.award("line", [ticket["serial"]]))
    expect(ana.locator("#shout")).to_have_text("Cantar bingo")
    until_kept_offline(ana)
    helper = open_as_helper(device(), organiser)
    cut_api(helper)
    ana.context.tolerate_failed_requests = True
    ana.context.set_offline(True)
    ana.reload()
    expect(ana.locator("#earlier")).to_have_text("Sin conexión")
    assert dabbed(ana) == squares(ticket)[:2]
    press(ana, "Cantar bingo")
    expect(ana.locator("#outcome")).to_contain_text(ticket["label"])
    check(helper, label_on(ana), "¡Bingo!")
    expect(helper.locator("#shouts")).to_be_empty()
    restore_api(helper)
    ana.context.set_offline(False)
    expect(ana.locator("#outcome")).to_contain_text("Bingo correcto")


def test_paper_and_phones_share_a_podium_and_the_winner_gets_her_diploma(device, laptop, organiser):
    paper, ana, runner_up = organiser.cards(1)[0], device(), device()
    first, second = seated(ana, organiser, "Ana"), seated(runner_up, organiser, "Paco")
    cells(ana).first.click()
    calls = list(dict.fromkeys(squares(first) + squares(second) + squares(paper)))
    ok(organiser.call(calls))
    ok(organiser.check(first, vetted=True))
    ok(organiser.award("line", [first["serial"]]))
    runner_up.get_by_label("Tachar por mí").check()
    hears(runner_up, calls)
    assert dabbed(runner_up) == squares(second)
    press(runner_up, "Cantar bingo")
    check(open_desk(laptop, organiser), paper["label"], "Se le han adelantado")
    until_caught_up(laptop, organiser, wins=4)
    press(laptop.locator("#shouts"), f"Entregar al cartón {first['serial']}")
    eventually(laptop, lambda: "bingo" in organiser.awards())
    press(laptop.locator("#shouts"), "Diploma")
    press(laptop, "Expedir")
    expect(laptop.locator("#diploma-issued")).to_contain_text("Expedido a Ana")
    laptop.keyboard.press("Escape")
    go_to(laptop, "Premios")
    expect(laptop.locator(".podium[data-prize=bingo] .winner")).to_have_count(3)

    organiser.next_round()
    expect(ana.locator("#progress")).to_have_text("Ronda 2")
    assert dabbed(ana) == []
    expect(ana.locator("#invitation")).to_be_hidden()  # The game has its own list.
    ana.get_by_role("link", name="Ver mi diploma").click()
    expect(ana.locator("#nick")).to_have_value("Ana")


def test_the_organiser_blanks_a_name_voids_its_ticket_and_shuts_the_door(page, laptop, organiser):
    Guest(organiser, "Ana")
    page.context.tolerate_failed_requests = True
    serial = seated(page, organiser, "<b>Grosería</b>")["serial"]
    open_desk(laptop, organiser, "moviles")
    press(laptop, f"Borrar nombre: cartón {serial}")
    confirm(laptop, "Borrar")
    expect(laptop.locator("#guest-list")).not_to_contain_text("Grosería")
    press(laptop, f"Anular: cartón {serial}")
    confirm(laptop, "Anular")
    expect(laptop.locator("#phones-count")).to_have_text("1 móvil en la sala")
    press(laptop, "Cerrar la puerta")
    until_server_has(laptop, organiser, phones=0, tickets=2)
    page.reload()
    expect(page.locator("#door-news")).to_contain_text("anulado")
    expect(page.locator("#door-form")).to_be_hidden()


def test_a_latecomer_plays_from_the_next_round_and_can_erase_his_name(page, laptop, organiser, world):
    pick(open_desk(laptop, organiser), 1)
    until_server_has(laptop, organiser, calls=[1])
    seated(page, organiser, "Tardón")
    expect(page.locator("#table-news")).to_contain_text("juegas desde la siguiente, la 2")
    expect(page.locator("#shout")).to_be_hidden()
    expect(laptop.locator("#phones-summary")).to_have_text("1 móvil, puerta abierta")
    cut_api(laptop)
    check(laptop, label_on(page), "Aún no juega")
    reconnect(laptop)

    new_round(laptop)
    page.goto("/jugar")
    page.get_by_role("link", name="Quedada del club").click()
    expect(page.locator("#shout")).to_have_text("Cantar línea")
    press(page, "Borrar mi nombre o anular el cartón")
    confirm(page, "Borrar mi nombre")
    expect(page.locator("#holder")).to_be_empty()
    eventually(
        page, lambda: "Tardón" not in str(world.items()) + page.evaluate("JSON.stringify(localStorage)")
    )
