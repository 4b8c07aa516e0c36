from playwright.sync_api import expect

from tests.support.browser import cells, cut_api, eventually, mark_all, name_diploma, open_game, press
from tests.support.sharing import CLIPBOARD, prefilled, weight_on_x

NO_CLIPBOARD = "Object.defineProperty(navigator, 'clipboard', {value: undefined})"
NOTE_OPENED = "window.opened = []; window.open = address => opened.push(address)"
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({text, files}) => {
    const {width, height} = await createImageBitmap(files[0]);
    window.shared = [text ?? null, [width, height]];
}"""


def with_diploma(page):
    page.add_init_script(NOTE_OPENED)
    card = open_game(page)
    mark_all(page)
    expect(page.locator("#diploma-status")).to_contain_text("Diploma verificado")
    return card


def test_a_diploma_is_shared_with_its_link_and_the_sites_handle(device, world):
    page = device(permissions=CLIPBOARD)
    card = with_diploma(page)
    links = dict(prefilled(page, name) for name in ("WhatsApp", "X", "Bluesky"))
    assert list(links) == ["api.whatsapp.com/send", "x.com/intent/tweet", "bsky.app/intent/compose"]
    assert all(text.endswith(f"{world.ctx.site_url}/v/{card['id']}") for text in links.values())
    assert ["@gruxon" in text for text in links.values()] == [False, True, True]
    assert max(map(weight_on_x, links.values())) <= 280

    for name in ("Instagram", "YouTube"):
        page.get_by_role("link", name=name).click()
    eventually(page, lambda: len(page.evaluate("opened")) == 2)
    assert page.evaluate("opened") == ["https://www.instagram.com/gruxon/", "https://www.youtube.com/@gruxon"]
    assert page.evaluate("navigator.clipboard.readText()") == links["x.com/intent/tweet"]


def test_instagram_gets_the_upright_picture_alone_and_the_text_is_copied(device):
    page = device(permissions=CLIPBOARD)
    page.add_init_script(SHARE_SHEET)
    card = with_diploma(page)
    name_diploma(page, "Ana 王")
    expect(page.locator("#nick-undrawn")).to_contain_text("no puede dibujar algunas letras")
    page.wait_for_load_state("networkidle")
    page.get_by_role("link", name="Instagram").click()
    assert eventually(page, lambda: page.evaluate("window.shared")) == [None, [1080, 1920]]
    expect(page.get_by_text("Texto copiado")).to_be_in_viewport()
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"/v/{card['id']}")


def test_a_player_is_told_when_a_shared_card_would_lag_and_its_watcher_when_it_has_gone(page, world):
    card = open_game(page)
    cut_api(page)
    cells(page).first.click()
    press(page, "Compartir cómo voy")
    expect(page.get_by_role("dialog")).to_contain_text("aún no han llegado")
    world.discard(card)
    assert page.goto(f"/c/{card['id']}").status == 404
    expect(page.get_by_role("link", name="Quiero jugar")).to_be_visible()


def test_without_clipboard_or_share_sheet_the_text_is_shown_to_copy(page, world):
    page.add_init_script(NO_CLIPBOARD)
    card = open_game(page)
    cells(page).first.click()
    page.get_by_role("button", name="Compartir cómo voy").click()
    text = page.get_by_label("Texto para copiar").input_value()
    assert "1 de 6" in text
    assert text.endswith(f"{world.ctx.site_url}/c/{card['id']}")
