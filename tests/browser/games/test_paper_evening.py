"""An evening with paper cards, from making the game to its second round."""

import json

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible, until_kept_offline
from tests.support.desk import calls_shown, check, go_to, new_round, open_desk, pick, press, until_server_has
from tests.support.games import Organiser, squares, tie, with_wrong_code
from tests.support.paper import open_pdf
from tests.support.world import ok


def test_a_new_game_is_printed_and_ready_to_call(laptop, world):
    laptop.goto("/organizar")
    laptop.fill("#new-title", "Quedada de otoño")
    laptop.click("#create")
    laptop.fill("#count", "120")
    laptop.click("#deal")
    link = laptop.get_by_role("link", name="PDF: Del 1").get_attribute("href")
    assert len(open_pdf(world.get(link).data)) == 30
    [(key, kept)] = laptop.evaluate("Object.entries(localStorage).filter(([key]) => key.includes('.game.'))")
    organiser = Organiser(world, {"id": key[-8:], "secret": json.loads(kept)["secret"]})
    go_to(laptop, "Cantar")
    expect(laptop.locator("#in-play")).to_have_text("Jugamos para línea")
    pick(laptop, 1, 2, 3)
    until_server_has(laptop, organiser, title="Quedada de otoño", printed=120, calls=[1, 2, 3])


def test_a_round_goes_on_with_no_network_and_through_a_reload(device, organiser, host):
    cards = organiser.cards(120)
    first, second, calls = tie(cards)
    hopeful = next(card for card in cards if not set(squares(card)) & set(calls))

    page = open_desk(device(DESKTOP, has_touch=False, service_workers="allow"), organiser)
    pick(page, *calls[:3])
    until_server_has(page, organiser, calls=calls[:3])
    until_kept_offline(page)
    with host.unplugged(page):
        pick(page, *calls[3:])
        page.reload()
        expect(page.locator("#standing")).to_contain_text("Sin conexión")
        assert calls_shown(page) == calls
        verdict = check(page, hopeful["label"], "No es línea")
        expect(verdict).to_contain_text(f"Ronda 1. Última bola: el {calls[-1]} (la {len(calls)}.ª), hace")
        expect(check(page, second["label"], "¡Bingo!", "Bingo")).to_contain_text(
            f"{len(calls)}.ª bola: puesto 1."
        )
        page.keyboard.press("Space")
        late = f"{len(calls)}.ª bola: puesto 1, con empate. Ya vamos por la {len(calls) + 1}.ª."
        expect(check(page, first["label"], "¡Bingo!")).to_contain_text(late)
        page.fill("#player", "Begoña Agüero ⚡")
        press(page, "Repartir el premio")
        expect(check(page, first["label"], "Ya premiado")).to_contain_text("Consta comprobado desde las")
        page.click("#undo")
        assert (calls_shown(page), organiser.game()["calls"]) == (calls, calls[:3])

    expect(page.locator("#standing")).to_contain_text("Al día")
    assert organiser.wins() == [("bingo", card["serial"], len(calls), 1) for card in (first, second)]
    assert (organiser.game()["calls"], organiser.awards()) == (
        calls,
        {"bingo": [first["serial"], second["serial"]]},
    )
    assert organiser.game()["wins"][0]["player"] == "Begoña Agüero ⚡"

    new_round(page)
    until_server_has(page, organiser, round=2, calls=[], pastRounds=[calls])
    expect(check(page, first["label"], "No es línea")).to_contain_text("Ronda 2, sin ninguna bola.")


def test_the_room_follows_the_calls_and_only_a_key_holder_can_check(device, organiser):
    card, other = organiser.cards(2)
    target = f"/p/{organiser.id}/{card['label']}".upper()
    room, player, volunteer = device(), device(), open_desk(device(), organiser)
    for page in (room, player, volunteer):
        page.context.tolerate_failed_requests = True
    room.goto(f"/p/{organiser.id}")
    assert player.goto(with_wrong_code(target)).status == 403
    player.fill("#label", card["label"].lower().replace("-", " "))
    player.press("#label", "Enter")
    ok(organiser.call(squares(card)[:2]))
    expect(room.locator(".ball")).to_have_text(str(squares(card)[1]))
    expect(player.locator("[data-mark='1']")).to_have_count(2)
    expect(player.get_by_text("¡Cántalo!")).to_be_visible()
    expect(player.get_by_text("Comprobar este cartón")).to_be_hidden()
    player.locator(".cell").first.tap()
    expect(player.locator(".toast")).to_contain_text(
        organiser.created["situations"][squares(card)[0] - 1]["text"]
    )
    assert_accessible(player)

    volunteer.goto(target)
    volunteer.get_by_role("link", name="Comprobar este cartón: línea").click()
    expect(volunteer.locator("#verdict .stamp")).to_have_text("¡Línea!")
    volunteer.fill("#player", "Paco")
    press(volunteer, "Entregar al cartón 1")
    expect(room.locator("main")).to_contain_text("1.º, Paco, con el cartón 1, en la 2.ª bola: se lo lleva")
    ok(organiser.call(list(dict.fromkeys(squares(card)[:2] + squares(other)[:2]))))
    player.goto(f"/p/{organiser.id}/{other['label']}")
    expect(player.locator("main")).to_contain_text("El premio ya se ha entregado")
    expect(player.get_by_text("¡Cántalo!")).to_have_count(0)
    organiser.send("DELETE")
    expect(room.locator("#connection")).to_contain_text("ya no existe")
