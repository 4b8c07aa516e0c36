"""What the game page offers as a card's month goes by."""

import re
from datetime import datetime, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    assert_accessible,
    cells,
    downloaded,
    link_to,
    mark_all,
    marks_shown,
    open_game,
    press,
)
from tests.support.mail import Outbox
from tests.support.pictures import changed_area, open_png
from tests.support.world import filled


def go_to_day(page, world, card, *, before_deadline):
    world.clock.time = datetime.fromisoformat(card["expiresAt"]) - timedelta(days=before_deadline)
    page.context.tolerate_failed_requests = True
    page.reload()


def test_one_action_leads_and_it_changes_with_the_month(device, world):
    page = device(permissions=["clipboard-read", "clipboard-write"])
    card = open_game(page)
    lead = page.locator("main .button.primary:visible")
    expect(page.locator("#new-card")).to_be_visible()
    expect(lead).to_have_count(0)
    page.get_by_role("link", name="diploma", exact=True).click()
    expect(page.locator("#sample-picture")).to_have_js_property("naturalWidth", 1080)
    page.keyboard.press("Escape")

    cells(page).first.click()
    expect(page.locator("#progress")).to_have_text("1 de 6")
    expect(lead).to_have_text("Guardar mi cartón")
    lead.click()
    expect(page.locator("#save-dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(lead).to_have_text("Compartir cómo voy")

    go_to_day(page, world, card, before_deadline=2)
    expect(page.locator("#card")).to_have_attribute("data-urgent", "")
    assert_accessible(page)
    press(page, "pedir pistas")
    expect(page.get_by_text("Enlace copiado")).to_be_visible()
    text = page.evaluate("navigator.clipboard.readText()")
    assert f"caduca en 2 días y me faltan 5, como esta:\n{cells(page).nth(1).text_content()}" in text

    mark_all(page)
    page.keyboard.press("Escape")
    expect(lead).to_have_text("Ver mi diploma")
    for control in ("#modes", "#share-progress", "#remind", "#hurry", "#recover", ".how"):
        expect(page.locator(control)).to_be_hidden()


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_marks_lines_and_the_bingo_move_only_for_those_who_allow_it(device, motion, moves):
    page = device(reduced_motion=motion)
    open_game(page)
    page.wait_for_load_state("networkidle")
    page.evaluate("window.moved = []; addEventListener('animationstart', e => moved.push(e.animationName))")
    mark_all(page)
    expect(page.locator("#diploma")).to_be_in_viewport()
    page.keyboard.press("Escape")
    assert (set(page.evaluate("moved")) >= {"daub", "stamp", "scatter"}, page.evaluate("moved") != []) == (
        moves,
        moves,
    )
    page.reload()
    expect(page.get_by_text("¡Línea!")).to_have_count(3)
    assert page.evaluate("document.getAnimations().length") == 0


def test_a_reminder_falls_before_the_deadline_and_has_the_private_link_only_if_asked(page, world):
    card = open_game(page)
    cells(page).first.click()
    press(page, "Recordarme el plazo")
    assert_accessible(page)
    save = page.get_by_role("button", name="Añadir a mi calendario")
    plain = downloaded(page, save)
    page.get_by_label("Incluir mi enlace privado").check()
    private = downloaded(page, save)

    assert max(map(len, private.split(b"\r\n"))) <= 75
    fields = dict(
        line.partition(":")[::2]
        for line in private.decode().replace("\r\n ", "").split("BEGIN:VALARM")[0].split("\r\n")
    )
    start = datetime.fromisoformat(card["expiresAt"]) - timedelta(days=4)
    assert fields["DTSTART"] == f"{start:%Y%m%dT%H%M%SZ}"
    assert fields["DTEND"] == f"{start + timedelta(minutes=15):%Y%m%dT%H%M%SZ}"
    google = page.get_by_role("link", name="Google Calendar").get_attribute("href")
    assert parse_qs(urlsplit(google).query)["dates"] == [f"{fields['DTSTART']}/{fields['DTEND']}"]
    assert not any(card[field] in google for field in ("id", "secret"))
    assert fields["URL"].startswith(world.ctx.site_url + link_to(card))
    description = re.sub(r"\\([,;])", r"\1", fields["DESCRIPTION"])
    assert all(cell["text"] in description for cell in card["cells"] if cell)
    assert card["secret"] not in plain.decode().replace("\r\n ", "")


def test_an_expired_card_earns_a_certificate_with_no_server(page, world, host):
    page.add_init_script(
        "window.written = []; const { fillText } = CanvasRenderingContext2D.prototype;"
        "CanvasRenderingContext2D.prototype.fillText = function (...all) {"
        "  written.push(all[0]); fillText.apply(this, all) }"
    )
    card = open_game(page)
    cells(page).first.dblclick()
    cells(page).last.click()
    go_to_day(page, world, card, before_deadline=-1)
    expect(page.get_by_role("button", name="Ver mi certificado")).to_be_enabled()
    with host.unplugged(page):
        press(page, "Ver mi certificado")
        picture, download = page.locator("#consolation-picture"), page.get_by_text("Descargar certificado")
        expect(picture).to_have_attribute("alt", re.compile("Mártir en Prácticas"))
        assert_accessible(page)
        nameless, source = open_png(downloaded(page, download)), picture.get_attribute("src")
        page.get_by_label("Tu nombre en el certificado").fill("Mercedes")
        expect(picture).not_to_have_attribute("src", source)
        page.get_by_label("Tu nombre en el certificado").click()
        named = open_png(downloaded(page, download))
    assert (named.size, changed_area(nameless, named) is not None) == ((1080, 1350), True)
    first, *spared, last = (cell["text"] for cell in card["cells"] if cell)
    written = "|".join(page.evaluate("written"))
    assert (
        "|".join(
            (
                "SUFRIDO —",
                last,
                "— CONFIESA HABER CAUSADO —",
                first,
                "— SE LIBRÓ, POR ESTA VEZ, DE —",
                *spared,
            )
        )
        in written
    )
    assert "con dos desgracias" in written


def test_an_expired_card_has_its_true_marks_on_any_device_and_outlasts_the_next_card(device, world):
    left_behind, fresh = device(), device()
    card = open_game(left_behind)
    left_behind.goto("/privacidad")
    world.mark(card, dict.fromkeys(filled(card)[:4], 1))
    world.clock.advance(days=33)
    for page, address in ((left_behind, "/"), (fresh, link_to(card))):
        page.goto(address)
        expect(page.locator("#expired")).to_contain_text("CADUCADO")
        assert marks_shown(page) == [1, 1, 1, 1, 0, 0]
    press(fresh, "Nuevo cartón")
    expect(fresh.locator("#progress")).to_have_text("0 de 6")
    fresh.reload()
    press(fresh, "Ver su certificado")
    expect(fresh.locator("#consolation-picture")).to_be_visible()
    expect(fresh.locator("#set-aside")).to_contain_text("4 de 6, caducado")


def test_the_newsletter_is_offered_unticked_with_a_diploma_until_it_is_taken(page, world):
    world.restart(mailer=Outbox())
    open_game(page)
    mark_all(page)
    press(page, "Más opciones")
    offer = page.locator("#newsletter-form")
    expect(offer.get_by_role("heading")).to_have_text("El boletín de @gruxon")
    offer.get_by_label("Correo para el boletín").fill("ana@example.com")
    page.keyboard.press("Enter")
    expect(offer.get_by_role("alert")).to_contain_text("marca la casilla")
    assert "ana@" not in str(world.items())
    offer.get_by_role("checkbox").check()
    press(page, "Apuntarme")
    expect(offer.get_by_role("status")).to_contain_text("apuntado al boletín")
    assert "ana@example.com" in str(world.items())
    page.keyboard.press("Escape")
    press(page, "Ver mi diploma")
    page.locator("#more-options").press("Enter")
    expect(page.locator("#diploma-more")).to_be_visible()
    expect(offer).to_be_hidden()
