"""A player's month: alone, and in a group."""

from tests.engines.page import PNG_END, eventually
from tests.support.groups import founded, joined, sing, standings
from tests.support.line_breaks import CUT_WORDS_WITH_EACH_PHRASE, NARROW_PHONE, every_phrase
from tests.support.pictures import open_png, qr_texts
from tests.support.world import ok


def open_game(page):
    page.goto("/")
    return page.shows("#serial", "N.º").text.removeprefix("N.º ")


def mark(page, count):
    for _ in range(count):
        left = len(page.all("button[data-mark='0']"))
        page.click("button[data-mark='0']")
        eventually(lambda left=left: len(page.all("button[data-mark='0']")) == left - 1)


def test_a_player_earns_a_verified_diploma_and_downloads_it(page):
    serial = open_game(page)
    mark(page, 2)
    page.click("#modes label", "Sinvergüenza")
    mark(page, 1)
    page.driver.refresh()
    page.shows("button[data-mark='2']")
    page.shows("#progress", "3 de 6")
    page.looks_right("game")
    page.press("Guardar mi cartón")
    page.click("#save-dialog summary", "Pasarlo a otro móvil")
    page.shows("#owner-qr img")
    page.looks_right("save")
    page.click("#save-dialog .close")

    mark(page, 3)
    page.shows("#diploma-status", "verificado")
    page.type("#nick", "Begoña Núñez\n")
    page.shows("#diploma-picture[alt$='para Begoña Núñez']")
    page.looks_right("diploma")
    page.click("#more-options")
    page.click("#download")
    picture = open_png(page.downloaded("*.png", PNG_END))
    [link] = qr_texts(picture)
    assert link.upper().endswith(f"/V/{serial.replace('-', '')}")

    page.goto(link)
    page.shows(".stamp", "Verificado")
    page.shows("main", "Begoña Núñez")
    page.looks_right("verified")


def test_no_word_is_cut_on_the_narrowest_phone(page, world):
    won = world.issue()
    world.complete(won, caused=3)
    page.resize((NARROW_PHONE["width"], NARROW_PHONE["height"]))
    for path in ("/", f"/c/{won['id']}", f"/v/{won['id']}"):
        page.goto(path)
        page.shows(".cell")
        page.settle()
        assert page.run(f"return ({CUT_WORDS_WITH_EACH_PHRASE})(arguments[0])", every_phrase()) == []


def test_a_player_joins_a_group_and_hears_who_won(page, world):
    group, _ = founded(world, password="enchufe")
    rival = joined(world, group, alias="Íñigo", password="enchufe")
    page.goto(f"/g/{group['id']}")
    page.type("#alias", "Begoña")
    page.looks_right("invitation")
    page.type("#password", "enchufe\n")
    page.shows("#own-alias", "Begoña")
    page.press("Ir a mi cartón")
    page.shows("#own-group", "Los del 3 %")
    mark(page, 2)
    eventually(lambda: ok(standings(world, group))["members"][0]["alias"] == "Begoña")

    sing(world, rival)
    page.goto(f"/g/{group['id']}")
    page.shows("#verdict", "Ha ganado Íñigo")
    page.shows("#standings li:nth-child(2)", "Begoña")
    page.looks_right("board")


def test_back_from_a_dialog_loses_nothing_and_a_late_card_earns_a_certificate(page, world):
    page.goto("/situaciones")
    page.press("Mi cartón")
    page.shows("#serial", "N.º")
    mark(page, 2)
    page.press("Crear un grupo")
    page.type("#group-name", "Los del 3 %")
    page.looks_right("founding")
    page.driver.back()
    page.lacks("#group-dialog")
    page.press("Crear un grupo")
    page.shows("#group-name")
    assert page.all("#group-name")[0].get_property("value") == "Los del 3 %"
    page.driver.back()
    page.lacks("#group-dialog")
    page.driver.back()
    page.lacks("#card")
    page.driver.forward()
    page.shows("#progress", "2 de 6")

    world.clock.advance(days=32)
    page.driver.refresh()
    page.press("Ver mi certificado")
    page.shows("#consolation-picture")
    page.looks_right("certificate")
    page.click("#consolation-download")
    assert open_png(page.downloaded("*.png", PNG_END)).size == (1080, 1350)
