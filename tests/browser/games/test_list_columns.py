"""Picking a table's columns, from a file that is picked or dropped."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits_when_enlarged
from tests.support.workbooks import workbook
from tests.support.world import ok

SONGS = [["N.º", "Canción", "Artista", "Álbum", "Enlace"]]
SONGS += [[n, f"Tema {n}", f"Coro {n}", f"Disco {n}", f"https://example.org/{n}"] for n in range(1, 15)]
FILE = {"name": "fiesta.xlsx", "mimeType": "application/octet-stream", "buffer": workbook(SONGS)}


def start(page):
    page.goto("/organizar")
    page.fill("#new-title", "Fiesta")
    page.get_by_label("Mi propia lista").check()
    return page.locator("#pasted-read li")


def test_the_ticked_columns_of_a_workbook_are_what_is_shown_kept_and_printed(page, world):
    read, columns = start(page), page.locator("#pasted-columns")
    page.set_input_files("#pasted-file", FILE)
    expect(read.first).to_have_text("Tema 1 - Coro 1")
    expect(columns.locator("b")).to_have_text(["Canción", "Artista", "Álbum"])
    assert_accessible(page)
    assert_fits_when_enlarged(page)

    columns.get_by_label("Artista").uncheck()
    columns.get_by_label("Canción").uncheck()
    expect(page.locator("#pasted-report")).to_contain_text("Elige al menos una")
    columns.get_by_label("Álbum").check()
    page.reload()
    albums = [row[3] for row in SONGS[1:]]
    expect(read).to_have_text(albums)
    page.click("#create")
    expect(page.locator("#game-title")).to_be_visible()
    game = ok(world.get(f"/api/games/{page.url.partition('game=')[2][:8]}"))
    assert [square["text"] for square in game["situations"]] == albums


def test_a_dropped_file_is_read_with_a_choice_of_its_own(page):
    read = start(page)
    page.set_input_files("#pasted-file", FILE)
    page.locator("#pasted-columns").get_by_label("Canción").uncheck()
    expect(read.first).to_have_text("Coro 1")
    dragged = page.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'a.csv')); return data }",
        "Título;Artista\nLuna;Los Vatios\nCafé;Dúo Peaje",
    )
    page.dispatch_event("#pasted", "drop", {"dataTransfer": dragged})
    expect(read).to_have_text(["Luna - Los Vatios", "Café - Dúo Peaje"])


def test_a_slow_file_does_not_replace_what_was_typed_meanwhile(page):
    read, held = start(page), []
    page.route("**/api/lists/file", lambda route: held.append(route))
    with page.expect_request("**/api/lists/file"):
        page.set_input_files("#pasted-file", FILE)
    expect(page.get_by_role("button", name="Abriendo el archivo")).to_be_visible()
    page.fill("#pasted", "Sidra")
    with page.expect_response("**/api/lists/file"):
        page.unroute("**/api/lists/file")  # Which lets the held request go.
    expect(read).to_have_text(["Sidra"])
    expect(page.locator("#pasted")).to_have_value("Sidra")
