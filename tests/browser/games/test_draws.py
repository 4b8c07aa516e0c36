"""Drawing lots between two guests, and among a crowd."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, eventually
from tests.support.desk import confirm, open_desk, press
from tests.support.games import Organiser, phrases, squares
from tests.support.guests import Guest, live
from tests.support.world import ok

BALLS = list(range(1, 31))


def game_of_ties(world, **options):
    """Four cards in five have the last ball, and so tie for bingo."""
    return Organiser(world, shape="5x5", situations=phrases(len(BALLS)), prizes=["bingo"], **options)


def tied_guests(world, count):
    host, tied = game_of_ties(world, phones=60), []
    while len(tied) < count:
        guest = Guest(host, "Fulano")
        if BALLS[-1] in squares(guest.card):
            tied.append(guest)
    ok(host.call(BALLS))
    for guest in tied:
        ok(guest.shout("bingo"))
    return host


def public_names(host):
    return [winner["player"] for winner in live(host)["winners"] if winner["player"]]


def test_the_roulette_does_not_give_the_winner_away_by_name(laptop, world):
    host = tied_guests(world, 2)
    hall = open_desk(laptop, host).context.new_page()
    hall.set_viewport_size(DESKTOP)
    hall.goto(f"{host.link}&tab=proyector")
    expect(hall.locator("#shown-scene")).to_contain_text("Hay empate")
    press(laptop, "Sortear entre ellos")
    expect(hall.locator("#shown-scene")).to_contain_text("Decide la suerte")
    assert "Fulano" not in hall.locator("#shown-scene").inner_text()
    expect(hall.locator("#shown-scene .headline")).to_have_text("Fulano", timeout=15_000)


def test_a_projector_that_is_reloaded_spins_the_roulette_only_until_it_has_stopped(laptop, world):
    host = tied_guests(world, 2)
    open_desk(laptop, host).get_by_role("link", name="Proyector").click()
    scene = laptop.locator("#shown-scene")
    expect(scene).to_contain_text("Hay empate")
    laptop.clock.set_fixed_time(world.clock())
    press(laptop, "Sortear entre ellos")
    eventually(laptop, host.awards)
    laptop.reload()
    expect(scene).to_contain_text("Decide la suerte")
    laptop.clock.set_fixed_time(world.clock() + timedelta(seconds=10))
    laptop.reload()
    assert "Cuadro de honor" in scene.text_content()


def test_the_name_that_wins_a_crowded_draw_is_read_before_the_room_sees_it(laptop, world):
    host = tied_guests(world, 11)
    press(open_desk(laptop, host), "Sortear entre ellos")
    confirm(laptop, "Cerrar")
    eventually(laptop, host.awards)
    expect(laptop.locator("#shouts b")).to_have_text(["Fulano"])
    expect(laptop.get_by_role("button", name="Proyectar nombre")).to_be_visible()
    assert public_names(host) == []
    press(laptop, "Proyectar nombre")
    eventually(laptop, lambda: public_names(host) == ["Fulano"])


def test_more_winners_than_can_share_a_prize_draw_lots_and_the_last_can_win(laptop, world):
    host = game_of_ties(world)
    tied = [card for card in host.cards(1000) + host.cards(400) if BALLS[-1] in squares(card)][:1001]
    ok(host.call(BALLS))
    for card in tied:
        ok(host.check(card, prize="bingo"))
    draw = open_desk(laptop, host, "premios").get_by_role("button", name="Sortear entre ellos")
    expect(draw).to_be_visible()
    expect(laptop.get_by_role("button", name="Repartir el premio")).to_have_count(0)
    laptop.evaluate("() => { crypto.getRandomValues = (numbers) => numbers.fill(1000); }")
    draw.press("Enter")
    expect(laptop.get_by_role("dialog")).to_contain_text("Entran 1001 cartones")
    eventually(laptop, host.awards)
    [award] = host.game()["awards"]
    assert award["serials"] == [tied[-1]["serial"]]
    assert (len(award["among"]), tied[-1]["serial"] in award["among"]) == (1000, True)


@pytest.mark.parametrize("screen", ["room", "card", "guest", "keyless"])
def test_a_first_visit_during_the_roulette_waits_for_it(page, world, screen):
    host = game_of_ties(world, phones=5)
    loser, winner, *_ = (card for card in host.cards(20) if BALLS[-1] in squares(card))
    ok(host.call(BALLS))
    ok(host.check(loser))
    ok(host.check(winner, player="Remedios"))
    ok(host.award("bingo", [winner["serial"]], among=[loser["serial"], winner["serial"]]))
    path, tie, result = {
        "room": (f"/p/{host.id}", "Jugamos para bingo", "Remedios"),
        "card": (f"/p/{host.id}/{winner['label']}", "Comprobado", "El premio es tuyo"),
        "guest": (f"/jugar#game={host.id}", f"cartón {winner['serial']}", "Remedios"),
        "keyless": (f"/p/{host.id}/pantalla", "Decide la suerte", "Remedios"),
    }[screen]
    page.clock.install(time=world.clock())
    page.clock.pause_at(world.clock() + timedelta(seconds=1))
    page.goto(path, wait_until="networkidle")
    if screen == "guest":
        page.fill("#guest-name", "Paco")
        page.press("#guest-name", "Enter")
    page.clock.run_for(3000)
    page.wait_for_load_state("networkidle")
    expect(page.locator("body")).to_contain_text(tie, use_inner_text=True)
    assert result not in page.inner_text("body")
    page.clock.resume()
    expect(page.locator("body")).to_contain_text(result, use_inner_text=True)
