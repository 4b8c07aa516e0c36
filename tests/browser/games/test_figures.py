"""Choosing a figure, and playing for it."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.desk import check, open_desk, pick, until_caught_up, until_server_has
from tests.support.games import Organiser
from tests.support.world import ok

CORNERS = [0, 3, 12, 15]


def test_a_new_games_figure_follows_its_card(page, world):
    page.goto("/organizar")
    page.fill("#new-title", "Cena")
    page.get_by_text("Otro cartón u otros premios").click()
    expect(page.get_by_role("checkbox", name="Figura")).to_have_count(0)
    page.locator(".shape", has_text="5×5").click()
    page.get_by_role("checkbox", name="Figura").check()
    page.get_by_role("button", name="Marco").click()
    page.locator(".shape", has_text="4×4").click()
    expect(page.get_by_role("button", name="Esquinas")).to_have_attribute("aria-pressed", "true")
    assert_accessible(page)
    page.click("#create")
    expect(page.locator("#game-title")).to_be_visible()
    assert ok(world.get(f"/api/games/{page.url.partition('game=')[2][:8]}"))["figure"] == CORNERS


def test_a_figure_of_ones_own_is_tapped_in_the_settings(page, world):
    organiser = Organiser(world, shape="4x4")
    open_desk(page, organiser, "ajustes").get_by_role("checkbox", name="Figura").check()
    page.get_by_role("button", name="Fila 1, columna 1").click()
    page.get_by_role("button", name="Fila 2, columna 3").click()
    page.click("#save")
    until_server_has(page, organiser, figure=[3, 6, 12, 15], prizes=["line", "figure", "bingo"])


def test_the_room_sees_the_figure_and_a_win_keeps_its_own_rounds(page, laptop, device, world):
    organiser = Organiser(world, shape="4x4", prizes=["figure", "bingo"], figure=CORNERS, phones=2)
    [card] = organiser.cards(1)
    page.goto(f"/jugar#game={organiser.id}")
    page.fill("#guest-name", "Remedios")
    page.press("#guest-name", "Enter")
    expect(page.locator("#shout").get_by_role("img", name="Esquinas")).to_be_visible()
    assert page.eval_on_selector_all("[data-figure]", "all => all.map(each => +each.dataset.cell)") == CORNERS
    screen = device({"width": 1280, "height": 720})
    screen.goto(f"/p/{organiser.id}/pantalla")
    expect(screen.get_by_role("img", name="Esquinas")).to_be_visible()

    page.goto(f"/p/{organiser.id}/{card['label']}")
    expect(page.locator(".last-call").get_by_role("img", name="Esquinas")).to_be_visible()
    expect(page.locator("[data-figure]")).to_have_count(4)

    corners = [card["cells"][cell] for cell in CORNERS]
    pick(open_desk(laptop, organiser), *corners[:3])
    expect(check(laptop, card["label"], "No es figura")).to_contain_text(f"Le falta el {corners[3]}")
    pick(laptop, corners[3])
    check(laptop, card["label"], "¡Figura!")
    expect(screen.locator(".winning-cards .lit b")).to_have_text([*map(str, corners)])
    until_caught_up(laptop, organiser, wins=1)
    organiser.next_round()
    ok(organiser.send("PATCH", "", {"figure": [1, 2]}))
    expect(page.locator("[data-figure]")).to_have_count(2)
    laptop.get_by_role("link", name="Premios").click()
    laptop.get_by_role("button", name="Entregar al cartón").click()
    expect(laptop.locator("#past-podiums")).to_contain_text("Entregado")
