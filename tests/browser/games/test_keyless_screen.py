"""The screen that needs no key, the overlay for a stream, and the desk's wait for that stream."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible, cut_api
from tests.support.desk import check, go_to, open_desk, open_projector, pick, press, scanned
from tests.support.games import Organiser, squares, tie
from tests.support.guests import Guest, open_to_phones
from tests.support.world import ok


@pytest.fixture
def organiser(world):
    organiser = Organiser(world, phones=5)
    ok(organiser.send("PATCH", "", {"prizeNames": {"line": "Un queso", "bingo": "Un jamón"}}))
    return organiser


def open_screen(page, organiser, query=""):
    page.goto(f"/p/{organiser.id}/pantalla{query}")
    expect(page.locator("#shown-prize")).to_have_text("Jugamos para línea: Un queso")
    return page


def test_it_tells_the_projectors_story_scene_by_scene(device, organiser):
    guest = Guest(organiser, "Ana")
    screen, projector = open_screen(device(DESKTOP), organiser), open_projector(device(DESKTOP), organiser)

    def both_show(words):
        scenes = [page.locator("#shown-scene") for page in (screen, projector)]
        for scene in scenes:
            expect(scene).to_contain_text(words)
        assert scenes[0].inner_text() == scenes[1].inner_text()

    both_show("1 móvil")
    assert screen.locator("button, input, a:visible").count() == 0
    ok(organiser.call(squares(guest.card)))
    ok(guest.shout("line"))
    both_show("La línea es correcta")
    assert "Ana" not in screen.content()
    ok(organiser.check(guest.card, prize="line", vetted=True))
    ok(organiser.award("line", [guest.serial]))
    ok(organiser.send("PATCH", "", {"prizeNames": {"line": "Un vino", "bingo": "Un jamón"}}))
    both_show("Se llevaUn queso")
    expect(screen.locator(".headline")).to_have_text("Ana")
    assert_accessible(screen)
    organiser.next_round()
    both_show("Un vino")
    cut_api(screen)
    expect(screen.locator("#shown-trouble")).to_contain_text("Sin conexión")


def test_its_invitation_follows_the_door_and_its_address_can_be_typed(laptop, organiser, host):
    invitation = open_screen(laptop, organiser).locator("#shown-scene .projector-invitation")
    expect(invitation).to_contain_text("Juega con tu móvil")
    assert scanned(invitation.locator(".qr")) == f"{host.url}/jugar#game={organiser.id}"
    Guest(organiser)
    ok(open_to_phones(organiser, 0))
    expect(invitation).to_contain_text("Sigue la partida")
    laptop.goto("http://" + invitation.locator(".short-address").text_content())
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Quedada del club")


def test_the_overlay_is_clear_above_its_strip_and_gives_no_draw_away(laptop, organiser):
    first, second, calls = tie(organiser.cards(20))
    overlay = open_screen(laptop, organiser, "?fondo=transparente").locator("#overlay")
    ok(organiser.call(calls))
    expect(overlay.locator(".ball")).to_have_text(str(calls[-1]))
    expect(overlay).to_contain_text(f"/p/{organiser.id}")
    opacity = Image.open(BytesIO(laptop.screenshot(omit_background=True))).getchannel("A")
    assert opacity.crop((0, 0, 1280, 600)).getextrema() == (0, 0)
    assert opacity.crop((60, 680, 1220, 750)).getextrema() == (255, 255)
    for card in (first, second):
        ok(organiser.check(card, prize="bingo", player=f"Socia {card['serial']}"))
    expect(overlay).to_contain_text("Hay empate")
    assert_accessible(laptop)
    ok(organiser.award("bingo", [second["serial"]], among=[first["serial"], second["serial"]]))
    winner = laptop.locator("#overlay-winner")
    expect(winner).to_have_text("Empate a bingo: decide la suerte…")
    expect(winner).to_have_text(f"¡Bingo! Socia {second['serial']} Se lleva: Un jamón")


def test_the_desk_waits_for_the_stream_before_it_hands_over_or_starts_a_round(laptop, organiser):
    [card] = organiser.cards(1)
    ok(organiser.send("PATCH", "", {"delay": 40}))
    laptop.clock.install()
    pick(open_desk(laptop, organiser), *squares(card)[:2])
    check(laptop, card["label"], "¡Línea!")
    expect(laptop.locator("#next-steps")).to_contain_text("El directo va con retraso: podrás entregar en")
    go_to(laptop, "Premios")
    offers = laptop.get_by_role("button", name="Entregar").or_(laptop.locator("#new-round"))
    expect(laptop.locator(".waiting")).to_have_count(2)
    expect(offers).to_have_count(0)
    laptop.clock.fast_forward(40_000)
    expect(offers).to_have_count(2)
    press(laptop, "Entregar")
    expect(laptop.locator("#in-play")).to_contain_text("bingo")
