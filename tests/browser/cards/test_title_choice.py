"""«Título en femenino», from the tick to everywhere that the title shows."""

from playwright.sync_api import expect

from tests.support.browser import (
    cut_api,
    diploma_option,
    downloaded,
    eventually,
    link_to,
    mark_all,
    name_diploma,
    open_game,
    press,
    registered,
    restore_api,
)
from tests.support.sharing import prefilled

HIS, HERS = "Resignado Sufridor", "Resignada Sufridora"


def choice(page):
    return page.get_by_label("Título en femenino")


def expect_diploma(page, words):
    expect(page.locator("#diploma-picture")).to_have_attribute("alt", f"Diploma {words}")


def on_server(world, card):
    view = world.get(f"/api/cards/{card['id']}").json
    return view["nick"], view["title"]


def test_it_shows_on_the_files_the_texts_the_list_and_another_device(page, device, world):
    card = open_game(page)
    mark_all(page)
    expect_diploma(page, f"de {HIS}")
    choice(page).check()
    expect_diploma(page, f"de {HERS}")
    for name, path in (("Descargar diploma", "diploma"), ("Imagen vertical", "story")):
        file = downloaded(page, diploma_option(page, name))
        assert file == page.request.get(f"/v/{card['id']}/{path}.png").body()
    assert f"soy «{HERS}»" in prefilled(page, "WhatsApp")[1]
    expect(page.locator("#diploma-list")).to_contain_text(HERS)
    laptop = device()
    laptop.goto(link_to(card))
    expect_diploma(laptop, f"de {HERS}")
    expect(choice(laptop)).to_be_checked()


def test_chosen_offline_it_is_drawn_there_and_later_sent_without_touching_the_name(page, world):
    card = open_game(page)
    cut_api(page)
    mark_all(page)
    choice(page).check()
    expect_diploma(page, f"sin verificar de {HERS}")
    world.complete(card, nick="Ana")  # From another device.
    page.reload()
    restore_api(page)
    eventually(page, lambda: on_server(world, card) == ("Ana", HERS))


def test_a_name_from_a_device_that_has_not_seen_it_leaves_it(page, world):
    card = open_game(page)
    mark_all(page)
    expect_diploma(page, f"de {HIS}")
    world.complete(card, feminine=True)
    name_diploma(page, "Ana")
    expect_diploma(page, f"de {HERS} para Ana")


def test_the_next_diploma_starts_the_same_until_the_data_is_erased(page, world):
    def next_bingo():
        page.keyboard.press("Escape")
        press(page, "Nuevo cartón", "Sí, dame otro")
        expect(page.locator("#progress")).to_have_text("0 de 6")
        registered(page)
        mark_all(page)

    first = open_game(page)
    mark_all(page)
    choice(page).check()
    next_bingo()
    expect_diploma(page, f"de {HERS}")
    diploma_option(page, "Borrar mi nombre").click()
    expect(page.locator("#erase-list li")).to_contain_text(["el título en femenino"] * 2)
    press(page, "Borrar de todos", "Sí, bórralos")
    expect(page.locator("#erase-list li")).to_contain_text(["Hecho"] * 2)
    assert on_server(world, first) == (None, HIS)
    next_bingo()
    expect_diploma(page, f"de {HIS}")


def test_it_is_not_offered_for_a_title_that_has_no_gender(page, world):
    card = world.issue()
    world.complete(card, caused=1)
    page.goto(link_to(card))
    expect_diploma(page, "de Granujilla")
    expect(choice(page)).to_be_hidden()
