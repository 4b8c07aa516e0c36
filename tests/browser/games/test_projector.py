"""What the hall sees."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.desk import PROJECTOR, check, confirm, open_desk, open_projector, press, scanned
from tests.support.games import Organiser, phrases, squares, tie
from tests.support.world import ok

SPILLS = "box => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]"


class Night:
    """A projector, a helper's phone, and two cards that will tie."""

    def __init__(self, device, world):
        self.organiser = organiser = Organiser(world)
        names = {"line": "Un queso", "bingo": "Un jamón"}
        ok(organiser.send("PATCH", "", {"prizeNames": names, "sponsor": "Bar <Sol>"}))
        self.first, self.second, self.calls = tie(organiser.cards(20))
        self.hall = open_projector(device(PROJECTOR), organiser)
        self.phone = open_desk(device(), organiser, "comprobar")
        self.hall.context.tolerate_failed_requests = self.phone.context.tolerate_failed_requests = True

    def shows(self, *phrases):
        """And never a key or a label."""
        screen = self.hall.locator("#projector")
        for words in phrases:
            expect(screen).to_contain_text(words, use_inner_text=True, ignore_case=True)
        seen = self.hall.url + self.hall.inner_text("body")
        secrets = (self.organiser.secret, self.first["label"], self.second["label"])
        assert not any(secret in seen for secret in secrets)

    def hand_over_the_line(self):
        ok(self.organiser.call(self.calls))
        self.shows("Jugamos para línea: Un queso")
        expect(self.phone.locator("#standing")).to_contain_text("Al día")
        check(self.phone, self.first["label"], "¡Línea!")
        self.shows("La línea es correcta", f"Cartón {self.first['serial']}", "Con la fila")
        expect(self.hall.locator(".winning-cards .lit.daubed")).to_have_count(2)
        self.phone.fill("#player", "Begoña")
        press(self.phone, "Entregar")
        self.shows("Begoña", "Se lleva Un queso", "Continuamos para bingo: Un jamón")


@pytest.fixture
def night(device, world):
    return Night(device, world)


def test_the_hall_waits_and_then_sees_what_a_helpers_phone_checks(night, host):
    night.shows("Enseguida empezamos", "Un jamón", "Patrocina Bar <Sol>")
    assert scanned(night.hall.locator("#shown-scene .qr")) == f"{host.url}/p/{night.organiser.id}"
    night.hand_over_the_line()
    assert_accessible(night.hall)
    press(night.hall, "Seguir")
    night.shows("Jugamos para bingo: Un jamón")


def test_a_tie_is_drawn_before_the_hall_and_the_round_ends_with_its_winners(night):
    hall, phone = night.hall, night.phone
    night.hand_over_the_line()
    for card in (night.first, night.second):
        check(phone, card["label"], "¡Bingo!")
        expect(phone.locator(".verdict-card")).to_have_text(f"Cartón {card['serial']}")
    night.shows("Hay empate")
    press(phone, "Sortear entre ellos")
    night.shows("Decide la suerte")
    [winner] = night.organiser.awards()["bingo"]
    expect(phone.get_by_role("dialog")).to_contain_text(f"Gana el cartón {winner}.")
    night.shows("Por sorteo", f"Cartón {winner}", "Se lleva Un jamón")
    hall.reload()
    night.shows("Cuadro de honor", "Línea Begoña Un queso")
    press(hall, "Nueva ronda")
    confirm(hall, "Empezar ronda")
    night.shows("Ronda 2: valen los mismos cartones")


def test_the_hall_is_told_when_the_game_is_deleted(night):
    night.organiser.send("DELETE")
    night.shows("No consta esa partida")
    press(night.hall, "Sacar bola")
    expect(night.hall.locator(".toast")).to_contain_text("ya no existe")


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


def test_a_label_typed_on_the_projector_is_checked_and_its_letters_call_nothing(laptop, organiser):
    card = next(card for card in organiser.cards(60) if "P" in card["label"])
    ok(organiser.call(squares(card)[:1]))
    open_projector(laptop, organiser).keyboard.type(card["label"])
    expect(laptop.locator("#shown-label")).to_have_css("-webkit-text-security", "disc")
    laptop.keyboard.press("Enter")
    expect(laptop.locator(".toast")).to_have_text(f"Cartón {card['serial']}: No es línea")
    expect(laptop.locator("#shown-timed")).to_have_text("Automático")
    ok(organiser.call(squares(card)[:2]))
    laptop.keyboard.type(card["label"] + "\n")
    expect(laptop.locator("#shown-scene")).to_contain_text("La línea es correcta")


def test_a_prize_left_unhanded_is_warned_of_and_never_takes_a_later_name(laptop, organiser):
    [card] = organiser.cards(1)
    ok(organiser.call(squares(card)[:2]))
    ok(organiser.check(card))
    press(open_desk(laptop, organiser, "premios"), "Nueva ronda")
    expect(laptop.get_by_role("dialog")).to_contain_text("Queda sin entregar el premio de línea")
    confirm(laptop, "Empezar ronda")
    ok(organiser.send("PATCH", "", {"prizeNames": {"line": "Un coche"}}))
    expect(laptop.locator("#in-play")).to_contain_text("Un coche")
    laptop.get_by_role("link", name="Proyector").click()
    press(laptop, "Ganadores")
    expect(laptop.locator("#shown-scene .ticket .stake")).to_have_text("Sin entregar")
