"""The form for a new game, its forecast, and editing a game's list."""

import random
from collections import Counter
from statistics import median

import pytest
from playwright.sync_api import expect

from bingo.common.shapes import LIST_SHAPES
from bingo.games.rules import dealing
from bingo.games.rules.prizes import completed_on
from tests.support.browser import DESKTOP, assert_accessible, assert_fits_when_enlarged, run_module
from tests.support.desk import open_desk
from tests.support.games import Organiser, phrases
from tests.support.world import ok

PRIZES = ["line", "twoLines", "bingo"]


def with_own_list(page, title="Cena"):
    page.goto("/organizar")
    page.fill("#new-title", title)
    page.get_by_label("Mi propia lista").check()
    return page.locator("#pasted-report")


def shape(page, name):
    return page.locator(".shape", has_text=name)


def created(page, world):
    expect(page.locator("#game-title")).to_be_visible()
    return ok(world.get(f"/api/games/{page.url.partition('game=')[2][:8]}"))


def texts(game):
    return [square["text"] for square in game["situations"]]


def test_the_recommended_card_follows_the_room_until_one_is_picked_and_a_reload_loses_nothing(page, world):
    page.goto("/organizar")
    expect(page.locator("#card-forecast")).to_have_text(
        "Previsión: línea hacia la bola 5 y bingo hacia la 24."
    )
    expect(page.locator("#shapes")).to_be_hidden()
    page.get_by_text("Otro cartón u otros premios").click()
    expect(page.locator(".shape.chosen")).to_contain_text("3×4 Recomendado", use_inner_text=True)
    page.fill("#room", "150")
    expect(page.locator(".shape.chosen")).to_contain_text("4×4 Recomendado", use_inner_text=True)
    expect(shape(page, "3×4")).to_contain_text("Línea hacia la bola 3")
    expect(shape(page, "4×4")).to_contain_text("Línea hacia la bola 8")
    expect(shape(page, "4×4")).to_contain_text("Bingo hacia la bola 31")

    shape(page, "5×5").click()
    page.fill("#new-title", "<b>I+D</b>")
    page.locator("#new-game").get_by_label("Dos líneas").check()
    page.get_by_label("Mi propia lista").check()
    page.fill("#pasted", phrases(30))
    page.get_by_label("del catálogo").check()
    page.reload()
    page.get_by_label("Mi propia lista").check()
    expect(page.locator("#pasted-read li")).to_have_count(30)
    assert_accessible(page)
    assert_fits_when_enlarged(page)
    page.click("#create")
    game = created(page, world)
    assert (game["title"], game["shape"], game["prizes"]) == ("<b>I+D</b>", "5x5", PRIZES)
    assert texts(game) == phrases(30).split("\n")
    expect(page.locator("#count")).to_have_value("150")
    page.go_back()
    expect(page.locator("#game-list a")).to_have_text(["<b>I+D</b>"])
    expect(page.locator("#new-title")).to_have_value("")


def test_nothing_is_created_until_the_list_is_fit_and_its_notes_have_shown(page, world):
    page.context.tolerate_failed_requests = True
    report, held = with_own_list(page), []
    page.fill("#pasted", f"{phrases(12)}\n{'x' * 121}")
    page.click("#create")
    expect(report).to_contain_text("La línea 13 admite 120")
    expect(page.locator("#new-game-error")).to_contain_text("arreglar la lista")

    page.route("**/api/lists", lambda route: held.append(route))
    page.fill("#pasted", f"# Ideas\n{phrases(12)}\ndesgracia número 1")
    page.click("#create")
    expect(page.locator("#new-game")).to_have_attribute("aria-busy", "true")
    page.unroute("**/api/lists")  # Which lets the held requests go.
    expect(page.locator("#new-game-error")).to_contain_text("trae avisos")
    expect(report).to_contain_text("La línea 14 repite la 2")
    expect(report).to_be_in_viewport()
    assert world.items() == []
    page.get_by_role("button", name="Ver la línea 14").click()
    selected = "box => [box.value.slice(box.selectionStart, box.selectionEnd), box.scrollTop > 0]"
    assert page.locator("#pasted").evaluate(selected) == ["desgracia número 1", True]

    page.click("#card-options summary")
    expect(shape(page, "4×4").locator("input")).to_be_disabled()
    page.fill("#room", "400")
    expect(page.locator("#card-forecast")).to_contain_text("160 cartones")
    page.press("#new-title", "Enter")
    assert texts(created(page, world)) == phrases(12).split("\n")
    page.click("#deal")
    expect(page.locator("#batch-error")).to_contain_text("La lista no da para 400")


def test_a_file_is_read_like_a_paste_and_an_offer_can_be_taken_back(device):
    page = device(DESKTOP)
    page.context.tolerate_failed_requests = True
    report, read = with_own_list(page), page.locator("#pasted-read li")

    def pick(name, content):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Abrir un archivo").click()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

    lines = phrases(12).split("\n")
    grid = "\r\n".join(";".join(lines[row : row + 4]) for row in (0, 4, 8))
    pick("cartón.csv", grid.encode("utf-8-sig"))
    expect(report).to_contain_text("hay 3. Viene en columnas")
    page.get_by_role("button", name="Usar las 12 celdas por separado").click()
    expect(read).to_have_text(lines)

    pick("lista.pdf", b"%PDF-1.7")
    expect(report).to_contain_text("«lista.pdf». El archivo es un PDF")
    expect(page.locator("#pasted")).to_have_value(phrases(12))
    pick("vieja.txt", phrases(13).encode("cp1252"))
    expect(read).to_have_text(phrases(13).split("\n"))

    page.fill("#pasted", phrases(287))
    page.get_by_role("button", name="Usar las 200 primeras").click()
    expect(read).to_have_count(200)
    page.get_by_role("button", name="Volver al texto de antes").click()
    expect(page.locator("#pasted")).to_have_value(phrases(287))


@pytest.mark.parametrize(
    ("name", "content", "refusal"),
    [
        ("nada.txt", b"", "«nada.txt» está vacío"),
        ("enorme.txt", b"x" * 2_100_000, "«enorme.txt» pasa de 2 MB"),
        ("lista.xlsx", b"PK\3\4", "está dañado"),
    ],
    ids=["empty", "large", "workbook"],
)
def test_the_refusal_of_a_file_stays_until_the_list_changes(page, name, content, refusal):
    page.context.tolerate_failed_requests = True
    report = with_own_list(page)
    page.fill("#pasted", phrases(12))
    page.set_input_files("#pasted-file", {"name": name, "mimeType": "text/plain", "buffer": content})
    expect(report).to_contain_text(refusal)
    page.fill("#new-title", "Cena 日")  # The list is read again, and this title earns a note.
    expect(report).to_contain_text("日")
    expect(report).to_contain_text(refusal)
    page.fill("#pasted", phrases(13))
    expect(report).not_to_contain_text(refusal)


def test_a_list_is_edited_until_it_has_cards_and_can_then_be_copied(page, world):
    organiser = Organiser(world, situations=phrases(20), shape="4x4")
    open_desk(page, organiser, "ajustes")
    expect(page.locator("#edited")).to_have_value(phrases(20))
    page.fill("#edited", phrases(19))
    expect(page.locator("#edited-report")).to_contain_text("al menos 20 frases")
    page.fill("#edited", phrases(21))
    page.reload()
    expect(page.locator("#edited-read li")).to_have_count(21)

    ok(organiser.send("PATCH", "", {"situations": phrases(22)}))
    page.click("#save-list")
    expect(page.locator("#list-error")).to_contain_text("otro dispositivo")
    assert len(organiser.game()["situations"]) == 22
    page.press("#save-list", "Enter")
    expect(page.get_by_text("Lista guardada, con 21 frases")).to_be_visible()
    assert texts(organiser.game()) == phrases(21).split("\n")

    organiser.batch(3)
    expect(page.locator("#list-fixed")).to_be_visible()
    page.click("#copy-list")
    expect(page.locator("#pasted-read li")).to_have_count(21)
    expect(page.locator("#new-title")).to_have_value("Quedada del club")
    expect(page.locator("#new-title")).to_be_focused()


def test_the_forecast_agrees_with_evenings_played_on_dealt_cards(page, world):
    """600 evenings put a share within 0.06 of its true value, at three standard errors."""
    chance, squares, cards = random.Random(1), 40, 12
    page.goto("/situaciones")
    for name, each in LIST_SHAPES.items():
        pile = [dealing.draw(world.ctx.keys, "7kq3m9xa", squares, serial, each) for serial in range(2000)]
        firsts = {prize: [] for prize in PRIZES}
        for _ in range(600):
            calls = chance.sample(range(1, squares + 1), squares)
            made = [completed_on(layout, calls, PRIZES) for layout in chance.sample(pile, cards)]
            for prize in PRIZES:
                firsts[prize].append(min(Counter(card[prize] for card in made).items()))
        in_browser = run_module(page, "shared/shapes", "(r, name) => r.SHAPES[name]", name)
        told = run_module(
            page, "games/setup/forecast", "(r, all) => r.forecast(...all)", [in_browser, squares, cards]
        )
        for prize, played in firsts.items():
            assert told[prize]["call"] == pytest.approx(median(call for call, _ in played), abs=1)
            assert told[prize]["tied"] == pytest.approx(sum(won > 1 for _, won in played) / 600, abs=0.06)
