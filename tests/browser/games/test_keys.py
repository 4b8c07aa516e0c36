"""The helpers' link, replacing both keys, and getting a game back."""

import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, cut_api, eventually, until_kept_offline
from tests.support.desk import (
    check,
    confirm,
    go_to,
    open_as_helper,
    open_desk,
    pick,
    press,
    reconnect,
    scanned,
    until_server_has,
)
from tests.support.games import Organiser, squares
from tests.support.guests import Guest
from tests.support.world import ok

ORGANISERS_ONLY = (
    "Sacar bola",
    "Nueva ronda",
    "Diploma",
    "Quitar:",
    "Anular",
    "la puerta",
    "Borrar la partida",
)


def test_a_helper_scans_a_code_and_works_offline_through_a_reload(device, laptop, organiser):
    [card] = organiser.cards(1)
    ok(organiser.call(squares(card)[:2]))
    open_desk(laptop, organiser).get_by_role("link", name="el enlace para ayudantes").click()
    link = scanned(laptop.locator("#helpers-code .qr"))
    assert organiser.secret not in link
    assert_accessible(laptop)
    phone = device(service_workers="allow")
    phone.context.tolerate_failed_requests = True
    phone.goto(link)
    expect(phone.locator("#tabs [aria-current=page]")).to_have_text("Comprobar")
    expect(phone.locator("#standing")).to_contain_text("Al día")
    until_kept_offline(phone)
    phone.context.set_offline(True)
    phone.reload()
    check(phone, card["label"], "¡Línea!")
    phone.fill("#player", "Paco")
    press(phone, "Entregar")
    go_to(phone, "Ajustes")
    expect(phone.locator("#forget")).to_be_visible()  # What is loaded on demand was kept too.
    phone.context.set_offline(False)
    assert eventually(phone, organiser.awards) == {"line": [1]}
    assert organiser.game()["wins"][0]["player"] == "Paco"


def test_a_helper_is_shown_nothing_that_the_key_would_refuse(page, world):
    organiser = Organiser(world, phones=5, prizes=["bingo"])
    guest = Guest(organiser)
    ok(organiser.call(squares(guest.card)))
    check(open_as_helper(page, organiser), guest.card["label"], "¡Bingo!")
    press(page, "Entregar")
    expect(page.locator("#tabs a")).to_have_text(["Móviles", "Comprobar", "Premios", "Ajustes"])
    for tab, part in {
        "Comprobar": "#handover",
        "Móviles": "#guests",
        "Premios": "#podiums",
        "Ajustes": "#forget",
    }.items():
        go_to(page, tab)
        expect(page.locator(part)).to_be_visible()
        for name in ORGANISERS_ONLY:
            expect(page.get_by_role("button", name=name)).to_have_count(0)
        expect(page.locator("a[href*=llave], a[href*=ayudantes], #stream, #settings")).to_have_count(0)
    page.goto(f"/organizar#game={organiser.id}&tab=cantar")
    expect(page.locator("#tabs [aria-current=page]")).to_have_text("Comprobar")


def test_the_organisers_key_outranks_the_helpers_on_one_device(page, organiser):
    organiser.cards(1)
    open_desk(open_as_helper(page, organiser), organiser, "imprimir")
    expect(page.get_by_role("link", name="PDF")).to_have_attribute("href", re.compile("^(http|/)"))
    page.goto(organiser.helper_link)
    expect(page.locator("#tabs [aria-current=page]")).to_have_text("Cantar")


def test_new_keys_survive_a_lost_reply_and_a_reload_and_shut_the_old_ones_out(device, laptop, organiser):
    organiser.cards(1)
    helper = open_as_helper(device(), organiser)
    helper.context.tolerate_failed_requests = laptop.context.tolerate_failed_requests = True
    open_desk(laptop, organiser, "ayudantes")
    laptop.route("**/key", lambda route: (route.fetch(), route.abort()))
    press(laptop, "Cambiar las llaves")
    confirm(laptop, "Cambiarlas")
    eventually(laptop, lambda: organiser.send("GET").status_code == 403)
    expect(laptop.locator("#keys-in-doubt")).to_be_visible()
    expect(helper.locator("#standing")).to_contain_text("Han cambiado las llaves")
    check(helper, "1", "No es línea")
    helper.evaluate("scrollTo(0, document.querySelector('#verdict').offsetTop)")
    expect(helper.locator("#unheard")).to_contain_text("Han cambiado las llaves")
    expect(helper.locator("#unheard")).to_be_in_viewport(ratio=0.99)
    helper.click("#cards-in-play")
    expect(helper.get_by_role("dialog")).to_contain_text("Han cambiado las llaves")

    sent = []
    laptop.on("request", lambda request: "/api/" in request.url and sent.append(request.url))
    go_to(laptop, "Cantar")
    pick(laptop, 3)
    laptop.reload()
    eventually(laptop, lambda: len(sent) >= 2)
    assert all(url.endswith("/key") for url in sent)
    laptop.unroute_all(behavior="wait")
    laptop.goto(f"/organizar#game={organiser.id}&tab=llave")
    organiser.secret = scanned(laptop.locator("#key-code .qr")).partition("&k=")[2]
    until_server_has(laptop, organiser, calls=[3])
    open_as_helper(helper, organiser)


def test_a_link_typed_with_letters_for_digits_opens_and_a_new_browser_is_told_how(page, world, monkeypatch):
    monkeypatch.setattr("bingo.games.service.lifecycle.new_id", lambda: "a0b1c0d1")
    organiser = Organiser(world)
    page.goto("/organizar")
    expect(page.locator("#lost-game")).to_contain_text("la hoja con su llave")
    page.goto(f"/organizar#game=aoblcOdI&k={organiser.secret}")
    expect(page.locator("#game-title")).to_have_text("Quedada del club")


def test_calling_and_checking_need_only_the_first_script(laptop, organiser):
    [card] = organiser.cards(1)
    laptop.context.tolerate_failed_requests = True
    laptop.route("**/*.later*", lambda route: route.abort())
    open_desk(laptop, organiser)
    cut_api(laptop)
    pick(laptop, *squares(card)[:2])
    check(laptop, card["label"], "¡Línea!")
    press(laptop, "Entregar")
    go_to(laptop, "Ajustes")
    expect(laptop.get_by_text("no ha llegado a cargarse")).to_be_visible()
    reconnect(laptop)
    assert eventually(laptop, organiser.awards) == {"line": [1]}
