"""The night itself: calling, checking and the room."""

import csv
import json
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible, eventually, until_kept_offline
from tests.support.desk import (
    PROJECTOR,
    calls_shown,
    check,
    confirm,
    go_to,
    new_round,
    open_desk,
    pick,
    until_server_has,
)
from tests.support.games import Organiser, phrases, squares, tie, with_wrong_code
from tests.support.paper import open_pdf
from tests.support.pictures import qr_texts
from tests.support.world import ok


@pytest.fixture
def organiser(world):
    return Organiser(world)


@pytest.fixture
def laptop(device):
    return device(DESKTOP, has_touch=False)


def scanned(picture):
    [text] = qr_texts(Image.open(BytesIO(picture.screenshot())))
    return text


def test_a_whole_evening(device, world, host):
    page = device(DESKTOP, has_touch=False, service_workers="allow")
    page.goto("/organizar")
    page.fill("#new-title", "Quedada de otoño")
    page.click("#create")
    page.fill("#count", "120")
    page.click("#deal")
    link = page.get_by_role("link", name="PDF: Del 1").get_attribute("href")
    assert len(open_pdf(world.get(link).data)) == 30
    [kept] = page.evaluate("Object.entries(localStorage).filter(([key]) => key.includes('.game.'))")
    organiser = Organiser(world, {"id": kept[0][-8:], "secret": json.loads(kept[1])["secret"]})
    cards = ok(organiser.send("GET", f"/batches/{organiser.game()['batches'][0]}"))["cards"]
    first, second, calls = tie(cards)
    hopeful = next(card for card in cards if not set(squares(card)) & set(calls))

    go_to(page, "Cantar")
    pick(page, *calls[:3])
    until_server_has(page, organiser, calls=calls[:3])
    until_kept_offline(page)
    with host.unplugged(page):
        pick(page, *calls[3:])
        page.reload()
        expect(page.locator("#standing")).to_contain_text("Sin conexión")
        assert calls_shown(page) == calls
        verdict = check(page, hopeful["label"], "Todavía no")
        expect(verdict).to_contain_text(f"consta aquí es la {len(calls)}.ª: el número {calls[-1]}")
        expect(check(page, second["label"], "¡Bingo!")).to_contain_text(f"{len(calls)}.ª bola: 1.º puesto.")
        page.click("#draw")
        late = f"{len(calls)}.ª bola: 1.º puesto, con empate. Ya vamos por la {len(calls) + 1}.ª."
        expect(check(page, first["label"], "¡Bingo!")).to_contain_text(late)
        check(page, first["label"], "Ya premiado")
        page.click("#undo")
        assert (calls_shown(page), organiser.game()["calls"]) == (calls, calls[:3])

    eventually(page, lambda: len(organiser.wins()) == 4)
    assert organiser.wins()[2:] == [("bingo", card["serial"], len(calls), 1) for card in (first, second)]
    assert organiser.game()["calls"] == calls
    go_to(page, "Premios")
    page.get_by_role("button", name=f"Diploma del cartón {first['serial']}", exact=True).click()
    page.fill("#winner", "Begoña Agüero ⚡")
    page.click("#issue")
    winner = device()
    private = scanned(page.locator("#diploma img"))
    assert private.startswith(f"{host.url}/#card=")
    winner.goto(page.get_by_role("link", name="página pública").get_attribute("href"))
    for words in ("Verificado", "Begoña Agüero ⚡", "Quedada de otoño", f"{len(calls)}.ª bola de la ronda 1"):
        expect(winner.locator("main")).to_contain_text(words)
    assert_accessible(page)
    page.click("#close-diploma")

    new_round(page)
    until_server_has(page, organiser, round=2, calls=[], pastRounds=[calls])
    check(page, first["label"], "Todavía no")


def test_nine_calls_by_key_and_clicker_are_the_same_after_a_reload(laptop, organiser):
    open_desk(laptop, organiser)
    for key in [*["Space"] * 7, "ArrowRight", "PageDown", "PageDown", "PageUp", "ArrowLeft"]:
        laptop.keyboard.press(key)
    laptop.click("#undo")
    laptop.keyboard.press("Space")
    laptop.keyboard.press("Space")
    called = calls_shown(laptop)
    assert len(set(called)) == 9
    laptop.reload()
    expect(laptop.locator("#history b")).to_have_count(9)
    assert calls_shown(laptop) == called
    until_server_has(laptop, organiser, calls=called)


def test_typing_a_label_calls_no_square(laptop, organiser):
    open_desk(laptop, organiser).locator("#label").press_sequentially(" 42 7kq3 ")
    laptop.keyboard.press("ArrowLeft")
    laptop.keyboard.press("ArrowRight")
    assert (laptop.input_value("#label"), calls_shown(laptop)) == (" 42 7kq3 ", [])
    laptop.keyboard.press("PageDown")
    expect(laptop.locator("#history b")).to_have_count(1)


def test_each_verdict_has_its_own_words_and_an_undo_asks_before_it_withdraws_a_prize(laptop, organiser):
    laptop.context.tolerate_failed_requests = True
    [card] = organiser.cards(1)
    one, other = squares(card)[:2]
    pick(open_desk(laptop, organiser), one)
    check(laptop, card["label"][:-1], "Mal escrito")
    check(laptop, with_wrong_code(card["label"]), "No coincide")
    expect(laptop.locator("#label")).to_have_value(with_wrong_code(card["label"]))
    expect(check(laptop, card["label"], "Todavía no")).to_contain_text(f"Le falta el {other} ")
    pick(laptop, other)
    check(laptop, f"HTTP://BINGO.EXAMPLE/P/{organiser.id}/{card['label']}", "¡Línea!")
    check(laptop, card["label"], "Ya premiado")
    laptop.click("#undo")
    expect(laptop.get_by_role("dialog")).to_contain_text("línea del cartón 1")
    confirm(laptop, "Deshacer")
    until_server_has(laptop, organiser, calls=[one], wins=[])
    expect(laptop.locator("#verdict")).to_be_empty()


def test_correcting_an_early_call_keeps_the_prizes_that_never_needed_it(laptop, organiser):
    [card] = organiser.cards(1)
    mistake = min(set(range(1, 8)) - set(squares(card)))
    pick(open_desk(laptop, organiser), mistake, *squares(card)[:2])
    check(laptop, card["label"], "¡Línea!")
    pick(laptop, *squares(card)[2:])
    expect(laptop.get_by_text("Han salido más bolas")).to_be_visible()
    pick(laptop, mistake)
    expect(laptop.get_by_role("dialog")).not_to_contain_text("Se retiran")
    confirm(laptop, "Deshacer")
    eventually(laptop, lambda: organiser.wins() == [("line", 1, 2, 1)])
    assert organiser.game()["calls"] == squares(card)


def test_another_devices_diploma_shows_here_and_holds_its_calls(laptop, organiser, host):
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    diploma = ok(organiser.diploma(card, nick="Mercedes"))
    pick(open_desk(laptop, organiser), squares(card)[0])
    expect(laptop.locator(".toast")).to_contain_text("El diploma del cartón 1")
    assert calls_shown(laptop) == squares(card)
    go_to(laptop, "Premios")
    laptop.get_by_role("button", name="Diploma del cartón 1").click()
    expect(laptop.locator("#winner")).to_have_value("Mercedes")
    assert (
        scanned(laptop.locator("#diploma img")) == f"{host.url}/#card={diploma['id']}&k={diploma['secret']}"
    )


def test_the_key_opens_on_checking_once_a_round_is_under_way(device, organiser):
    organiser.cards(1)
    for calls, tab in (([], "Cantar"), ([1], "Comprobar")):
        ok(organiser.call(calls))
        page = device()
        page.goto(organiser.link)
        expect(page.locator("#tabs [aria-current=page]")).to_have_text(tab)


def test_only_cards_that_were_handed_out_count_as_one_away(laptop, organiser):
    cards = organiser.cards(120)
    number = squares(cards[0])[0]
    pick(open_desk(laptop, organiser), number)
    holding = sum(number in card["cells"] for card in cards)
    expect(laptop.locator("#one-away")).to_have_text(f"Hay {holding} cartones a una casilla de línea.")
    go_to(laptop, "Ajustes")
    laptop.fill("#handed-out", "del 1 al 1")
    laptop.click("#save")
    go_to(laptop, "Cantar")
    expect(laptop.locator("#one-away")).to_have_text("Hay 1 cartón a una casilla de línea.")


def test_the_voice_speaks_spanish_once_asked_and_the_screen_stays_awake(laptop, organiser):
    laptop.add_init_script("""window.heard = [];
        speechSynthesis.speak = ({lang, text}) => heard.push(`${lang} ${text}`);
        navigator.wakeLock.request = async (kind) =>
            heard.push(kind) && {release: () => heard.push("asleep")};""")
    pick(open_desk(laptop, organiser), 1)
    laptop.get_by_label("Cantar en voz alta").check()
    pick(laptop, 2)
    go_to(laptop, "Premios")
    spoken = f"es-ES El 2. {organiser.created['situations'][1]['text']}"
    assert laptop.evaluate("heard") == ["screen", spoken, "asleep"]


def test_the_projector_fits_the_longest_list_and_shows_no_key_or_label(device, world, host):
    organiser = Organiser(world, title="W" * 60, situations=f"{phrases(199)}\n{'MUY LARGA ' * 12}")
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    page = open_desk(device(PROJECTOR), organiser)
    check(page, card["label"], "Ya premiado")
    ok(organiser.call([*(number for number in squares(card) if number != 200), 200]))
    page.get_by_role("link", name="Proyector").click()
    expect(page.locator("#shown-call")).to_contain_text("200 MUY LARGA")
    expect(page.locator("#shown-board li")).to_have_count(200)
    assert scanned(page.locator("#shown-code img")) == f"{host.url}/p/{organiser.id}"
    seen = page.url + page.inner_text("body")
    assert organiser.secret not in seen
    assert card["label"] not in seen
    spills = "box => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]"
    place, phrase = (page.locator(part).bounding_box() for part in ("#shown-call", "#shown-call span"))
    assert place["height"] / 2 < phrase["height"] <= place["height"] + 1
    assert page.locator("html").evaluate(spills) == [0, 0]


def test_the_room_follows_the_calls_and_only_a_key_holder_can_check(device, organiser):
    [card] = organiser.cards(1)
    target = f"/p/{organiser.id}/{card['label']}".upper()
    room, player, volunteer = device(), device(), open_desk(device(), organiser)
    room.goto(f"/p/{organiser.id}")
    player.goto(target)
    ok(organiser.call(squares(card)[:2]))
    expect(room.locator(".ball")).to_have_text(str(squares(card)[1]))
    expect(player.locator("[data-mark='1']")).to_have_count(2)
    expect(player.get_by_text("Comprobar este cartón")).to_be_hidden()

    volunteer.goto(target)
    volunteer.get_by_role("link", name="Comprobar este cartón").click()
    expect(volunteer.locator("#verdict .stamp")).to_have_text("¡Línea!")
    expect(room.locator("main")).to_contain_text("1.º, el cartón 1, en la 2.ª bola")
    for page in (room, player, volunteer):
        page.context.tolerate_failed_requests = True
    organiser.send("DELETE")
    expect(room.locator("#connection")).to_contain_text("ya no existe")


def test_the_results_download_with_peoples_text_as_text(laptop, world):
    pasted = "\n".join(f'@{number}; "dice"' for number in range(1, 13))
    organiser = Organiser(world, title="=1+1", situations=pasted, prizes=["bingo"])
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    with open_desk(laptop, organiser, "premios").expect_download() as download:
        laptop.click("#results")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        heading, row = csv.reader(file, delimiter=";")
    last = squares(card)[-1]
    assert heading[:3] == ["Partida", "Ronda", "Premio"]
    assert row == ["'=1+1", "1", "Bingo", "1", "1", "6", str(last), f'\'@{last}; "dice"']
