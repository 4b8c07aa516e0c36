import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    cells,
    cut_api,
    diploma_option,
    downloaded,
    eventually,
    hold,
    mark_all,
    name_diploma,
    open_game,
    press,
)
from tests.support.sharing import CLIPBOARD, prefilled, weight_on_x

NO_CLIPBOARD = "Object.defineProperty(navigator, 'clipboard', {value: undefined})"
NOTE_OPENED = "window.opened = []; window.open = address => opened.push(address)"
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({text, files}) => {
    const during = window.event?.type;
    const {width, height} = await createImageBitmap(files[0]);
    window.shared = [text ?? null, [width, height], during];
}"""


TEXT_SHEET = """navigator.canShare = undefined;
navigator.share = async data => { window.shared = [data, window.event?.type]; }"""
COUNTED_SHEET = """navigator.canShare = () => true;
Object.defineProperty(navigator, 'userActivation', {value: {isActive: true}});
window.sheetsOpened = 0;
navigator.share = async () => { sheetsOpened++; }"""
NO_SHEET = "delete Navigator.prototype.share; delete Navigator.prototype.canShare"
BROKEN_SHEET = """navigator.canShare = () => true;
navigator.share = async () => { throw new DOMException("", "NotAllowedError"); }"""
TAP_HAS_LAPSED = "Object.defineProperty(navigator, 'userActivation', {value: {isActive: false}})"


def share_button(page):
    return page.get_by_role("button", name="Compartir", exact=True)


def with_diploma(page):
    page.add_init_script(NOTE_OPENED)
    card = open_game(page)
    mark_all(page)
    expect(page.locator("#diploma-status")).to_contain_text("Diploma verificado")
    return card


def test_a_diploma_is_shared_with_its_link_and_the_sites_handle(device, world):
    page = device(permissions=CLIPBOARD)
    card = with_diploma(page)
    press(page, "Más opciones")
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


@pytest.mark.parametrize("control", ["Compartir", "Instagram"])
def test_the_share_sheet_gets_the_upright_picture_alone_during_the_tap(device, control):
    page = device(permissions=CLIPBOARD)
    page.add_init_script(SHARE_SHEET)
    card = with_diploma(page)
    name_diploma(page, "Ana 王")
    expect(page.locator("#nick-undrawn")).to_contain_text("no puede dibujar algunas letras")
    (share_button(page) if control == "Compartir" else diploma_option(page, control)).click()
    assert eventually(page, lambda: page.evaluate("window.shared")) == [None, [1080, 1920], "click"]
    expect(page.get_by_text("Texto copiado")).to_be_in_viewport()
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"/v/{card['id']}")


def test_a_sheet_that_takes_no_files_gets_the_text_and_its_link(page, world):
    page.add_init_script(TEXT_SHEET)
    card = with_diploma(page)
    share_button(page).click()
    data, during = eventually(page, lambda: page.evaluate("window.shared"))
    assert (list(data), during) == (["text"], "click")
    assert data["text"].endswith(f"{world.ctx.site_url}/v/{card['id']}")


@pytest.mark.parametrize("sheet", [NO_SHEET, BROKEN_SHEET], ids=["none", "broken"])
def test_with_no_sheet_the_picture_is_saved_with_the_typed_name_and_the_networks_show(device, world, sheet):
    page = device(permissions=CLIPBOARD)
    page.add_init_script(sheet)
    card = with_diploma(page)
    page.locator("#nick").fill("Mercedes")
    file = downloaded(page, share_button(page))
    assert world.get(f"/api/cards/{card['id']}").json["nick"] == "Mercedes"
    assert file == page.request.get(f"/v/{card['id']}/story.png").body()
    expect(page.get_by_role("link", name="WhatsApp")).to_be_in_viewport()
    expect(page.get_by_text("Texto copiado")).to_be_in_viewport()
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"/v/{card['id']}")


def test_if_the_tap_lapses_while_a_name_is_published_the_next_one_shares(page):
    page.add_init_script(f"{SHARE_SHEET}; {TAP_HAS_LAPSED}")
    with_diploma(page)
    page.locator("#nick").fill("Mercedes")
    share_button(page).click()
    expect(page.locator("#share-status")).to_contain_text("Pulsa otra vez")
    assert page.evaluate("window.shared") is None
    assert page.locator("#diploma-picture").get_attribute("alt").endswith("para Mercedes")
    share_button(page).press("Enter")
    assert eventually(page, lambda: page.evaluate("window.shared")) == [None, [1080, 1920], "click"]


def test_a_press_held_for_the_verified_diploma_never_shares_an_unverified_one(device):
    page = device(permissions=CLIPBOARD)
    page.add_init_script(COUNTED_SHEET)
    open_game(page)
    held = hold(page, "**/complete")
    mark_all(page)
    share_button(page).click()
    expect(page.locator("#share-status")).to_contain_text("se está expidiendo")
    eventually(page, lambda: held)[0].abort()
    expect(page.get_by_role("img", name="sin verificar")).to_be_visible()
    expect(page.locator("#share-status")).to_be_empty()
    assert page.evaluate("sheetsOpened") == 0
    share_button(page).press("Enter")
    assert page.evaluate("sheetsOpened") == 1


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
