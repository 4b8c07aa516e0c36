"""A whole evening of paper and phones: a laptop with its projector, a helper's phone and three guests."""

from playwright.sync_api import expect

from tests.support import desk
from tests.support.browser import (
    DESKTOP,
    assert_accessible,
    assert_fits_when_enlarged,
    cells,
    cut_api,
    eventually,
    restore_api,
    until_kept_offline,
)
from tests.support.games import Organiser, phrases, squares
from tests.support.guests import Guest, open_to_phones


def seated(page, link, name):
    page.goto(link)
    page.get_by_label("¿Cómo te llamas?").fill(name)
    desk.press(page, "Dame un cartón")
    expect(page.locator("#holder")).to_have_text(name)
    return page


def dabbed(page):
    return [int(face) for face in page.locator("button[data-mark='1'] b").all_text_contents()]


def hears(page, calls):
    expect(page.locator("#progress")).to_contain_text(f"{len(calls)}.ª bola")


def test_a_mixed_evening(device, world):
    organiser = Organiser(world, situations=phrases(90))
    [paper, *_] = organiser.cards(2)
    laptop = desk.open_desk(device(DESKTOP), organiser, "imprimir")
    desk.press(laptop, "Dar cartones a los móviles")
    expect(laptop.locator("#phones-count")).to_have_text("0 móviles en la sala")
    projector = laptop.context.new_page()
    projector.goto(f"/organizar#game={organiser.id}&tab=proyector")
    link = desk.scanned(projector.locator("#shown-scene .qr"))

    # The room fills. One reply is lost on the way, and costs no second ticket.
    ana = seated(device(service_workers="allow"), link, "Ana")
    rude = device()
    rude.context.tolerate_failed_requests = True
    rude.route("**/tickets", lambda route: (route.fetch(), route.abort()), times=1)
    seated(rude, link, "<b>Grosería</b>")
    expect(projector.locator(".arrivals")).to_have_text("2 móviles")
    expect(laptop.locator("#forecast")).to_contain_text("Previsión con 4 cartones")
    first, second = organiser.send("GET", "/tickets").json["tickets"]
    helper = desk.open_desk(device(), organiser, "comprobar")

    # Ana dabs a square too many, and is told which.
    desk.go_to(laptop, "Cantar")
    calls = squares(first)[:1]
    desk.pick(laptop, *calls)
    hears(ana, calls)
    expect(laptop.locator("#one-away")).to_contain_text("a una casilla de línea")
    cells(ana).nth(0).dblclick()
    cells(ana).nth(1).click()
    desk.press(ana, "¡Línea!")
    expect(ana.locator("#outcome")).to_have_text(f"No procede Para línea te falta el {squares(first)[1]}.")
    assert_accessible(ana)
    assert_fits_when_enlarged(ana)

    late = seated(device(), link, "Tardón")
    expect(late.locator("#table-news")).to_contain_text("juegas desde la siguiente, la 2")
    expect(late.locator("#shout")).to_be_hidden()

    def call(numbers):
        new = [number for number in dict.fromkeys(numbers) if number not in calls]
        calls.extend(new)
        desk.pick(laptop, *new)
        desk.until_server_has(laptop, organiser, calls=calls)

    # Her true shout stops the timer. The hall sees her name only once the desk has.
    call(squares(first)[:2])
    laptop.select_option("#pace", "60")
    desk.press(laptop, "Automático")
    expect(laptop.locator("#timed")).to_have_text("Pausa")
    hears(ana, calls)
    desk.press(ana, "¡Línea!")
    expect(ana.locator("#outcome")).to_contain_text("Línea correcta")
    expect(laptop.locator("#shouts")).to_contain_text("Ana")
    expect(laptop.locator("#timed")).to_have_text("Automático")
    expect(projector.locator("#shown-scene .headline")).to_have_text(f"Cartón {first['serial']}")
    expect(helper.locator("#shouts")).to_contain_text("Ana")
    assert_accessible(laptop)
    desk.press(helper, f"Entregar al cartón {first['serial']}")
    expect(projector.locator("#shown-scene .headline")).to_have_text("Ana")
    expect(rude.locator("#shout")).to_have_text("¡Bingo!")

    # Her card and its dabs outlast the connection, and the helper checks her label with none either.
    until_kept_offline(ana)
    call(squares(first))
    held = f"JSON.parse(localStorage['evbingo.game.{organiser.id}']).known.calls"
    eventually(helper, lambda: helper.evaluate(held) == calls)
    cut_api(helper)
    ana.context.tolerate_failed_requests = True
    ana.context.set_offline(True)
    ana.reload()
    expect(ana.locator("#earlier")).to_have_text("Sin conexión")
    assert dabbed(ana) == squares(first)[:2]
    desk.press(ana, "¡Bingo!")
    expect(ana.locator("#outcome")).to_contain_text(first["label"])
    desk.check(helper, ana.locator("#label").inner_text().removeprefix("N.º "), "¡Bingo!")
    expect(helper.locator("#shouts")).to_be_empty()
    desk.check(helper, late.locator("#label").inner_text().removeprefix("N.º "), "Aún no juega")
    restore_api(helper)
    ana.context.set_offline(False)
    expect(ana.locator("#outcome")).to_contain_text("Bingo correcto")

    # Paper and the other phone come in behind her, on one podium.
    call(squares(second) + squares(paper))
    rude.get_by_label("Tachar por mí").check()
    hears(rude, calls)
    assert dabbed(rude) == squares(second)
    desk.press(rude, "¡Bingo!")
    desk.check(laptop, paper["label"], "Se le han adelantado")
    desk.until_caught_up(laptop, organiser, wins=4)
    desk.press(laptop.locator("#shouts"), f"Entregar al cartón {first['serial']}")
    eventually(laptop, lambda: "bingo" in organiser.awards())
    desk.until_caught_up(laptop, organiser, wins=4)
    desk.press(laptop.locator("#shouts"), "Diploma")
    desk.press(laptop, "Expedir")
    expect(laptop.locator("#diploma-issued")).to_contain_text("Expedido a Ana")
    laptop.keyboard.press("Escape")
    desk.go_to(laptop, "Premios")
    expect(laptop.locator(".podium[data-prize=bingo] .winner")).to_have_count(3)

    # The organiser blanks a name, voids that ticket and shuts the door.
    desk.go_to(laptop, "Imprimir")
    laptop.get_by_text("Quién juega").click()
    desk.press(laptop, f"Borrar nombre: cartón {second['serial']}")
    desk.confirm(laptop, "Borrar")
    expect(laptop.locator("#guest-list")).not_to_contain_text("Grosería")
    desk.press(laptop, f"Anular: cartón {second['serial']}")
    desk.confirm(laptop, "Anular")
    expect(laptop.locator("#phones-count")).to_have_text("2 móviles en la sala")
    desk.press(laptop, "Cerrar la puerta")
    desk.until_server_has(laptop, organiser, phones=0, tickets=3)
    rude.reload()
    expect(rude.locator("#door-news")).to_contain_text("anulado")
    expect(rude.locator("#door-form")).to_be_hidden()

    # The latecomer's round. Scanning again finds his card, and he plays it with no name.
    desk.new_round(laptop)
    late.goto("/jugar")
    late.get_by_role("link", name="Quedada del club").click()
    expect(late.locator("#shout")).to_have_text("¡Línea!")
    desk.press(late, "Borrar mi nombre o anular el cartón")
    desk.confirm(late, "Borrar mi nombre")
    expect(late.locator("#holder")).to_be_empty()
    assert "Tardón" not in str(world.items()) + late.evaluate("JSON.stringify(localStorage)")

    expect(ana.locator("#progress")).to_have_text("Ronda 2")
    assert dabbed(ana) == []
    expect(ana.locator("#invitation")).to_be_visible()
    ana.get_by_role("link", name="Ver mi diploma").click()
    expect(ana.locator("#nick")).to_have_value("Ana")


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
    desk.press(page, "¡Línea!")
    expect(page.locator("#shout")).to_have_text("¡Bingo!")
    organiser.call(line[:4])
    expect(page.locator("#shout")).to_have_text("¡Línea!")
    organiser.call(line)
    desk.press(page, "¡Línea!")
    expect(page.locator("#prizes")).to_contain_text("En acta: tú")
    organiser.remove_win("line", 2)
    desk.press(page, "¡Línea!")
    expect(page.locator("#outcome")).to_contain_text("La organización ha quitado este premio")

    page.context.tolerate_failed_requests = True
    organiser.send("DELETE")
    expect(page.locator("#door-news")).to_contain_text("No consta esta partida")
    assert "Ana" not in page.evaluate("JSON.stringify(localStorage)")
