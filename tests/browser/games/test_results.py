"""A game's results: diplomas, and the file for a spreadsheet."""

import csv

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, eventually
from tests.support.desk import (
    calls_shown,
    confirm,
    go_to,
    open_desk,
    pick,
    press,
    scanned,
)
from tests.support.games import Organiser, squares
from tests.support.paper import open_pdf
from tests.support.pictures import qr_texts
from tests.support.world import ok


def test_a_diploma_is_issued_verified_and_printed(device, laptop, world, host):
    organiser = Organiser(world, title="Quedada de otoño")
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    ok(organiser.check(card, player="Begoña Agüero ⚡"))
    go_to(open_desk(laptop, organiser), "Premios")
    laptop.get_by_role("button", name="Diploma del cartón 1", exact=True).click()
    expect(laptop.locator("#winner")).to_have_value("Begoña Agüero ⚡")
    laptop.press("#winner", "Enter")
    assert scanned(laptop.locator("#diploma img")).startswith(f"{host.url}/#card=")
    winner = device()
    winner.goto(laptop.get_by_role("link", name="página pública").get_attribute("href"))
    for words in ("Verificado", "Begoña Agüero ⚡", "Quedada de otoño", "6.ª bola de la ronda 1"):
        expect(winner.locator("main")).to_contain_text(words)
    assert_accessible(laptop)
    laptop.evaluate("() => { window.print = () => document.body.dataset.printed = 'yes' }")
    press(laptop, "Imprimir el diploma")
    expect(laptop.locator("body")).to_have_attribute("data-printed", "yes")
    [sheet] = open_pdf(laptop.pdf(prefer_css_page_size=True))
    assert [text.lower()[:-8] for text in qr_texts(sheet.render(scale=2).to_pil())] == [f"{host.url}/v/"]
    laptop.go_back()
    expect(laptop.get_by_role("dialog")).to_have_count(0)
    expect(laptop.locator("#diploma img")).to_have_count(0)


def test_another_devices_diploma_shows_here_and_holds_its_calls(laptop, organiser, host):
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    diploma = ok(organiser.diploma(card, nick="Mercedes"))
    pick(open_desk(laptop, organiser), squares(card)[0])
    confirm(laptop, "Cantar desde aquí")
    expect(laptop.locator(".toast")).to_contain_text("El diploma del cartón 1 dice que cantó en la 6.ª bola")
    assert calls_shown(laptop) == squares(card)
    go_to(laptop, "Premios")
    laptop.get_by_role("button", name="Diploma del cartón 1").click()
    expect(laptop.locator("#winner")).to_have_value("Mercedes")
    assert (
        scanned(laptop.locator("#diploma img")) == f"{host.url}/#card={diploma['id']}&k={diploma['secret']}"
    )


def test_a_prize_can_be_handed_over_after_its_round(laptop, organiser):
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    open_desk(laptop, organiser, "premios").click("#new-round")
    expect(laptop.get_by_role("dialog")).to_contain_text(
        "premios de línea y bingo: podrás entregarlos después"
    )
    confirm(laptop, "Empezar ronda")
    expect(laptop.locator("#progress")).to_be_visible()
    go_to(laptop, "Premios")
    press(laptop.locator("#past-podiums [data-prize=bingo]"), "Entregar al cartón 1")
    eventually(laptop, lambda: [award["round"] for award in organiser.game()["awards"]] == [1])


def test_the_results_download_with_peoples_text_as_text(laptop, world):
    pasted = "\n".join(f'@{number}; "dice"' for number in range(1, 13))
    organiser = Organiser(world, title="=1+1", situations=pasted, prizes=["bingo"])
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    ok(organiser.check(card, player="+Ana"))
    open_desk(laptop, organiser, "ajustes").fill("#stake-bingo", "-Un jamón")
    ok(organiser.send("PATCH", "", {"sponsor": "Bar Sol"}))
    expect(laptop.locator("#sponsor")).to_have_value("Bar Sol")
    laptop.click("#save")
    go_to(laptop, "Premios")
    expect(laptop.locator("#podiums")).to_contain_text("Un jamón")
    press(laptop, "Entregar al cartón")
    ok(organiser.send("PATCH", "", {"prizeNames": {"bingo": "Un queso"}}))
    organiser.next_round()
    expect(laptop.locator("#podiums")).to_contain_text("Un queso")
    expect(laptop.locator("#past-podiums")).to_contain_text("Un jamón")
    with laptop.expect_download() as download:
        laptop.click("#results")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        heading, row = csv.reader(file, delimiter=";")
    last = squares(card)[-1]
    assert heading[:3] == ["Partida", "Ronda", "Premio"]
    assert row == [
        "'=1+1",
        "1",
        "Bingo",
        "1",
        "1",
        "6",
        str(last),
        f'\'@{last}; "dice"',
        "'+Ana",
        "Sí",
        "'-Un jamón",
        "",
    ]
