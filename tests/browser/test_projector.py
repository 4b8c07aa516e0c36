"""What the hall sees."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.desk import PROJECTOR, check, confirm, open_desk, open_projector, press, scanned
from tests.support.games import Organiser, phrases, squares, tie
from tests.support.world import ok

SPILLS = "box => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]"


def test_the_hall_sees_what_a_helpers_phone_checks_and_never_a_key_or_a_label(device, world, host):
    organiser = Organiser(world)
    ok(
        organiser.send(
            "PATCH", "", {"prizeNames": {"line": "Un queso", "bingo": "Un jamón"}, "sponsor": "Bar <Sol>"}
        )
    )
    first, second, calls = tie(organiser.cards(20))
    hall = open_projector(device(PROJECTOR, reduced_motion="reduce"), organiser)
    phone = open_desk(device(), organiser, "comprobar")
    hall.context.tolerate_failed_requests = phone.context.tolerate_failed_requests = True

    def shows(*phrases):
        for words in phrases:
            expect(hall.locator("#projector")).to_contain_text(words, use_inner_text=True, ignore_case=True)
        seen = hall.url + hall.inner_text("body")
        assert not any(secret in seen for secret in (organiser.secret, first["label"], second["label"]))

    shows("Enseguida empezamos", "Un jamón", "Patrocina Bar <Sol>")
    assert scanned(hall.locator("#shown-scene img")) == f"{host.url}/p/{organiser.id}"
    ok(organiser.call(calls))
    shows("Jugamos para línea: Un queso")
    expect(phone.locator("#standing")).to_contain_text("Al día")
    check(phone, first["label"], "¡Línea!")
    shows("La línea es correcta", f"Cartón {first['serial']}", "Con la fila")
    expect(hall.locator(".winning-cards .lit.daubed")).to_have_count(2)
    phone.fill("#player", "Begoña")
    press(phone, "Entregar")
    shows("Begoña", "Se lleva Un queso", "Continuamos para bingo: Un jamón")
    assert_accessible(hall)
    press(hall, "Seguir")
    shows("Jugamos para bingo: Un jamón")

    for card in (first, second):
        check(phone, card["label"], "¡Bingo!")
        expect(phone.locator(".verdict-card")).to_have_text(f"Cartón {card['serial']}")
    shows("Hay empate")
    press(phone, "Sortear entre ellos")
    shows("Decide la suerte")
    [winner] = organiser.awards()["bingo"]
    expect(phone.get_by_role("dialog")).to_contain_text(f"Gana el cartón {winner}.")
    shows("Por sorteo", f"Cartón {winner}", "Se lleva Un jamón")
    hall.reload()
    shows("Cuadro de honor", "Línea Begoña Un queso")
    press(hall, "Nueva ronda")
    confirm(hall, "Empezar ronda")
    shows("Ronda 2: valen los mismos cartones")
    organiser.send("DELETE")
    shows("No consta esa partida")
    press(hall, "Sacar bola")
    expect(hall.locator(".toast")).to_contain_text("ya no existe")


def test_the_longest_of_everything_is_readable_on_a_small_projector(device, world):
    organiser = Organiser(
        world, title="W" * 60, situations=f"{phrases(199)}\n{'MUY LARGA ' * 12}", shape="5x5"
    )
    ok(organiser.send("PATCH", "", {"prizeNames": {"line": "W" * 60}, "sponsor": "W" * 120}))
    [card] = organiser.cards(1)
    ok(organiser.call([*(number for number in squares(card) if number != 200), 200]))
    page = open_projector(device({"width": 1024, "height": 768}, reduced_motion="reduce"), organiser)
    expect(page.locator("#shown-call")).to_contain_text("200 MUY LARGA")
    expect(page.locator("#shown-board li")).to_have_count(200)
    last = page.locator("#shown-board li").last
    assert last.evaluate("square => parseFloat(getComputedStyle(square).fontSize)") >= 20
    assert last.evaluate(SPILLS)[0] == 0
    place, phrase = (page.locator(part).bounding_box() for part in ("#shown-call", "#shown-call span"))
    assert place["height"] / 2 < phrase["height"] <= place["height"] + 1
    assert_accessible(page)
    ok(organiser.check(card, prize="line", player="W" * 32))
    expect(page.locator(".winning-cards .daubed")).to_have_count(24)
    place, words = (page.locator(part).bounding_box() for part in (".fitted", ".fitted > div"))
    assert words["height"] <= place["height"] + 1
    assert page.locator(".scene .stamp").evaluate(SPILLS)[0] == 0
    assert page.locator("html").evaluate(SPILLS) == [0, 0]

    press(page, "Automático")
    confirm(page, "Cantar desde aquí")
    press(page, "Pausa")
    sponsor = page.locator("#shown-patron").bounding_box()
    for floating in (".toast", ".projector-controls"):
        box = page.locator(floating).bounding_box()
        assert box["y"] + box["height"] <= sponsor["y"]

    ok(organiser.send("PATCH", "", {"title": "Cena", "prizeNames": {"line": "Un queso"}}))
    ok(organiser.check(card, prize="line", player="Goicoechearrandonea"))
    lines = (
        "p => { const text = new Range(); text.selectNodeContents(p); return text.getClientRects().length }"
    )
    assert page.locator(".headline", has_text="Goico").evaluate(lines) == 1
    press(page, "Seguir")
    press(page, "Ganadores")
    assert page.locator(".holder").evaluate(lines) == 1
