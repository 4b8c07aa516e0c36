"""A player has one name, and the room sees a guest's only once the desk has let it through."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, cut_api, eventually
from tests.support.desk import (
    check,
    confirm,
    go_to,
    new_round,
    open_desk,
    open_projector,
    pick,
    press,
    reconnect,
)
from tests.support.games import Organiser, phrases, squares
from tests.support.guests import Guest, live
from tests.support.world import ok


@pytest.fixture
def organiser(world):
    return Organiser(world, situations=phrases(200), phones=5)


def public_names(organiser):
    return [winner["player"] for winner in live(organiser)["winners"]]


def test_the_desk_shows_a_later_shout_too_even_after_the_prize_has_gone(laptop, organiser):
    guests = first, second, third = [Guest(organiser, name) for name in ("Ana", "Grosería", "Tardón")]
    ok(organiser.call(list(dict.fromkeys(number for each in guests for number in squares(each.card)[:2]))))
    ok(first.shout("line"))
    ok(second.shout("line"))
    shouts = open_desk(laptop, organiser).locator("#shouts")
    expect(shouts.locator("b")).to_have_text(["Ana", "Grosería"])
    press(shouts, f"Entregar al cartón {first.serial}")
    expect(shouts).to_be_empty()
    eventually(laptop, lambda: public_names(organiser) == ["Ana", None])
    ok(third.shout("line"))
    expect(shouts.locator("b")).to_have_text(["Tardón"])
    press(shouts, "Cerrar el aviso")
    laptop.reload()
    expect(laptop.locator("#standing")).to_contain_text("Al día")
    expect(shouts).to_be_empty()


def test_handing_over_at_the_projector_lets_no_name_through(device, laptop, organiser):
    guest = Guest(organiser, "Ana")
    hall = open_projector(device(DESKTOP), organiser)
    ok(organiser.call(squares(guest.card)[:2]))
    ok(guest.shout("line"))
    press(hall, "Entregar")
    eventually(hall, organiser.awards)
    expect(hall.locator("#shown-scene .headline")).to_have_text(f"Cartón {guest.serial}")
    open_desk(laptop, organiser)
    assert public_names(organiser) == [None]
    press(laptop, "Proyectar nombre")
    expect(hall.locator("#shown-scene .headline")).to_have_text("Ana")
    assert public_names(organiser) == ["Ana"]


def test_a_name_blanked_offline_stays_erased_in_the_next_round(laptop, organiser):
    guest = Guest(organiser, "Grosería")
    line = squares(guest.card)[:2]
    open_desk(laptop, organiser)
    cut_api(laptop)
    pick(laptop, *line)
    check(laptop, guest.card["label"], "¡Línea!")
    go_to(laptop, "Premios")
    laptop.get_by_role("button", name="Nombre: línea del").first.click()
    laptop.fill("#naming-player", "")
    confirm(laptop, "Guardar")
    new_round(laptop)
    pick(laptop, *line)
    check(laptop, guest.card["label"], "¡Línea!")
    expect(laptop.locator("#player")).to_have_value("")
    reconnect(laptop)
    eventually(laptop, lambda: len(organiser.game()["wins"]) == 2)
    assert "Grosería" not in str(organiser.world.items())


def test_a_name_typed_only_for_the_diploma_reaches_the_podium(laptop, organiser):
    organiser.win_bingo(organiser.cards(1)[0])
    press(open_desk(laptop, organiser, "premios"), "Diploma")
    laptop.fill("#winner", "Ramona")
    press(laptop, "Expedir")
    eventually(laptop, lambda: public_names(organiser) == ["Ramona", "Ramona"])


def test_a_diploma_asked_for_with_a_blank_name_has_none(laptop, organiser):
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    ok(organiser.check(card, player="Ramona"))
    press(open_desk(laptop, organiser, "premios"), "Diploma")
    laptop.fill("#winner", "")
    press(laptop, "Expedir")
    expect(laptop.locator("#diploma-issued")).to_contain_text("Expedido. ")
