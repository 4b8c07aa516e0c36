"""What the diploma's dialog hands over is what it shows."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    DESKTOP,
    SHORT_PHONE,
    assert_accessible,
    assert_fits_when_enlarged,
    cut_api,
    diploma_option,
    downloaded,
    mark_all,
    open_game,
    press,
    restore_api,
)


@pytest.fixture
def card(page):
    """One whose verified diploma is open."""
    card = open_game(page)
    mark_all(page)
    expect(page.locator("#diploma-picture")).to_be_visible()
    return card


def download(page):
    return diploma_option(page, "Descargar diploma")


def assert_downloads_the_diploma_of(page, world, card, nick):
    file = downloaded(page, download(page))
    assert world.get(f"/api/cards/{card['id']}").json["nick"] == nick
    assert file == page.request.get(f"/v/{card['id']}/diploma.png").body()
    expect(page.locator("#nick")).to_have_value(nick or "")


@pytest.mark.parametrize("screen", [{"width": 320, "height": 568}, SHORT_PHONE, DESKTOP], ids=str)
def test_it_leads_with_one_picture_the_name_and_one_button_all_in_view(device, screen):
    page, pictures = device(screen), []
    page.on("request", lambda request: pictures.extend(re.findall(r"/v/\w+/(\w+)\.png", request.url)))
    open_game(page)
    mark_all(page)
    for part in (
        "#diploma-picture",
        "#nick",
        "#feminine",
        "#share-picture",
        "#verification",
        "#more-options",
    ):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator("#diploma .button")).to_have_text(["Compartir"])
    assert pictures == ["story"]
    press(page, "Más opciones")
    expect(page.get_by_alt_text("apaisado")).to_be_visible()
    assert pictures == ["story", "diploma"]
    assert_accessible(page)
    assert_fits_when_enlarged(page)


def test_saving_the_name_by_its_button_hands_the_focus_on(page, card):
    page.locator("#nick").fill("Mercedes")
    page.locator("#nick-save").press("Enter")
    expect(page.locator("#share-picture")).to_be_focused()


def test_a_name_typed_before_closing_the_dialog_is_on_the_file(page, world, card):
    page.locator("#nick").fill("Mercedes")
    page.keyboard.press("Escape")
    press(page, "Ver mi diploma")
    expect(page.locator("#nick")).to_have_value("Mercedes")
    assert world.get(f"/api/cards/{card['id']}").json["nick"] is None
    assert_downloads_the_diploma_of(page, world, card, "Mercedes")


def test_a_download_never_brings_back_a_name_that_another_device_erased(page, world, card):
    cut_api(page)
    page.locator("#nick").fill("Mercedes")
    page.keyboard.press("Enter")
    expect(page.locator("#diploma-status")).to_contain_text("se enviará cuando vuelva")
    world.post(f"/api/cards/{card['id']}/forget", secret=card["secret"])
    restore_api(page)
    expect(page.locator("#nick-draft")).to_contain_text("no se ha publicado")
    assert_downloads_the_diploma_of(page, world, card, None)


def test_a_name_that_is_too_long_stops_the_download_until_it_is_shortened(page, world, card):
    page.locator("#nick").fill("W" * 33)
    download(page).click()
    expect(page.locator("#nick-error")).to_contain_text("has escrito 33")
    expect(page.locator("#nick")).to_be_focused()
    page.keyboard.press("Backspace")
    expect(page.locator("#nick-error")).to_be_empty()
    assert_downloads_the_diploma_of(page, world, card, "W" * 32)


@pytest.mark.parametrize("cut", ["**/api/**", "**/diploma.png"])
def test_no_connection_is_said_only_until_the_diploma_can_be_had(page, world, card, cut):
    downloads = []
    page.on("download", lambda file: downloads.append(file))
    page.context.tolerate_failed_requests = True
    page.route(cut, lambda route: route.abort())
    page.locator("#nick").fill("Mercedes")
    download(page).click()
    expect(page.locator("#share-status")).to_contain_text("Sin conexión")
    page.unroute(cut)
    expect(page.locator("#share-status")).to_be_empty()
    assert_downloads_the_diploma_of(page, world, card, "Mercedes")
    assert len(downloads) == 1


def test_the_focus_goes_back_to_the_page_after_one_dialog_has_led_to_another(page, card):
    page.keyboard.press("Escape")
    opener = page.get_by_role("button", name="Ver mi diploma")
    for name, title in (("Enlace privado", "Guardar mi cartón"), ("Borrar mi nombre", "Borrar mis datos")):
        opener.press("Enter")
        diploma_option(page, name).press("Enter")
        expect(page.get_by_role("heading", name=title)).to_be_focused()
        page.keyboard.press("Escape")
        expect(opener).to_be_focused()
