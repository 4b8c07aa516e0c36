"""The night itself: calling, checking and the room."""

import csv
import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible, eventually, until_kept_offline
from tests.support.desk import (
    calls_shown,
    check,
    confirm,
    go_to,
    new_round,
    open_desk,
    pick,
    press,
    scanned,
    until_server_has,
)
from tests.support.games import Organiser, squares, tie, with_wrong_code
from tests.support.paper import open_pdf
from tests.support.pictures import qr_texts
from tests.support.world import ok


@pytest.fixture
def organiser(world):
    return Organiser(world)


@pytest.fixture
def laptop(device):
    return device(DESKTOP, has_touch=False)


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
    expect(page.locator("#in-play")).to_have_text("Jugamos para línea")
    pick(page, *calls[:3])
    until_server_has(page, organiser, calls=calls[:3])
    until_kept_offline(page)
    with host.unplugged(page):
        pick(page, *calls[3:])
        page.reload()
        expect(page.locator("#standing")).to_contain_text("Sin conexión")
        assert calls_shown(page) == calls
        verdict = check(page, hopeful["label"], "No es línea")
        expect(verdict).to_contain_text(f"Ronda 1. Última bola: el {calls[-1]} (la {len(calls)}.ª), hace")
        expect(check(page, second["label"], "¡Bingo!", "Bingo")).to_contain_text(
            f"{len(calls)}.ª bola: puesto 1."
        )
        page.keyboard.press("Space")
        late = f"{len(calls)}.ª bola: puesto 1, con empate. Ya vamos por la {len(calls) + 1}.ª."
        expect(check(page, first["label"], "¡Bingo!")).to_contain_text(late)
        page.fill("#player", "Begoña Agüero ⚡")
        press(page, "Repartir el premio")
        expect(check(page, first["label"], "Ya premiado")).to_contain_text("Consta comprobado desde las")
        page.click("#undo")
        assert (calls_shown(page), organiser.game()["calls"]) == (calls, calls[:3])

    expect(page.locator("#standing")).to_contain_text("Al día")
    assert organiser.wins() == [("bingo", card["serial"], len(calls), 1) for card in (first, second)]
    assert (organiser.game()["calls"], organiser.awards()) == (
        calls,
        {"bingo": [first["serial"], second["serial"]]},
    )
    go_to(page, "Premios")
    page.get_by_role("button", name=f"Diploma del cartón {first['serial']}", exact=True).click()
    expect(page.locator("#winner")).to_have_value("Begoña Agüero ⚡")
    page.press("#winner", "Enter")
    assert scanned(page.locator("#diploma img")).startswith(f"{host.url}/#card=")
    winner = device()
    winner.goto(page.get_by_role("link", name="página pública").get_attribute("href"))
    for words in ("Verificado", "Begoña Agüero ⚡", "Quedada de otoño", f"{len(calls)}.ª bola de la ronda 1"):
        expect(winner.locator("main")).to_contain_text(words)
    assert_accessible(page)
    page.evaluate("() => { window.print = () => document.body.dataset.printed = 'yes' }")
    press(page, "Imprimir el diploma")
    expect(page.locator("body")).to_have_attribute("data-printed", "yes")
    [sheet] = open_pdf(page.pdf(prefer_css_page_size=True))
    assert [text.lower()[:-8] for text in qr_texts(sheet.render(scale=2).to_pil())] == [f"{host.url}/v/"]
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#diploma img")).to_have_count(0)

    new_round(page)
    until_server_has(page, organiser, round=2, calls=[], pastRounds=[calls])
    expect(check(page, first["label"], "No es línea")).to_contain_text("Ronda 2, sin ninguna bola.")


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


def test_only_the_shouted_prize_is_judged_and_a_handed_one_stays_handed(laptop, organiser):
    cards = organiser.cards(30)
    early = cards[0]
    late = next(card for card in cards if not set(squares(card)) & set(squares(early)))
    one, other = squares(early)[:2]
    pick(open_desk(laptop, organiser), one)
    check(laptop, early["label"][:-1], "Mal escrito")
    check(laptop, with_wrong_code(early["label"]), "No coincide")
    expect(laptop.locator("#label")).to_have_value(with_wrong_code(early["label"]))
    expect(check(laptop, early["label"], "No es línea")).to_contain_text(f"Le falta el {other} ")
    pick(laptop, other, *squares(late)[2:4])
    expect(laptop.get_by_text("Han salido más bolas")).to_be_visible()
    check(laptop, early["label"], "No es bingo", "Bingo")

    verdict = check(laptop, f"HTTP://BINGO.EXAMPLE/P/{organiser.id}/{late['label']}", "¡Línea!", "Línea")
    laptop.press("#label", "Enter")
    expect(verdict).to_contain_text("Completó la fila 2 en la 4.ª bola")
    expect(verdict.locator(".lit.daubed")).to_have_text([str(number) for number in squares(late)[2:4]])
    laptop.fill("#player", "x" * 33)
    press(laptop, "Entregar al cartón")
    expect(laptop.locator("#player-error")).to_contain_text("32 caracteres")
    expect(laptop.locator("#in-play")).to_have_text("Jugamos para línea")
    laptop.fill("#player", "Paco")
    assert_accessible(laptop)
    press(laptop, "Entregar al cartón")
    expect(laptop.locator("#in-play")).to_have_text("Jugamos para bingo")
    check(laptop, early["label"], "Ya entregado", "Línea")
    expect(laptop.locator("#next-steps")).to_contain_text("lo completó antes, pero no se lo quita")
    eventually(laptop, lambda: organiser.wins() == [("line", 1, 2, 1), ("line", late["serial"], 4, 2)])
    assert organiser.awards() == {"line": [late["serial"]]}

    go_to(laptop, "Premios")
    expect(laptop.locator(".winner:has(.stamp)")).to_contain_text("Paco")
    assert_accessible(laptop)
    press(laptop, "Reabrir")
    confirm(laptop, "Reabrir")
    press(laptop, f"Quitar: línea del cartón {late['serial']}")
    confirm(laptop, "Quitar")
    eventually(laptop, lambda: (organiser.wins(), organiser.awards()) == ([("line", 1, 2, 1)], {}))
    expect(laptop.locator("#notices")).to_be_empty()


def test_an_undo_withdraws_only_the_wins_that_needed_its_ball_and_asks_first(laptop, organiser):
    [card] = organiser.cards(1)
    mistake = min(set(range(1, 8)) - set(squares(card)))
    pick(open_desk(laptop, organiser), mistake, *squares(card)[:2])
    check(laptop, card["label"], "¡Línea!")
    pick(laptop, mistake)
    expect(laptop.get_by_role("dialog")).to_contain_text("No se retira ningún premio")
    confirm(laptop, "Deshacer")
    eventually(laptop, lambda: organiser.wins() == [("line", 1, 2, 1)])
    expect(laptop.locator("#verdict")).to_contain_text("en la 2.ª bola")
    laptop.click("#undo")
    expect(laptop.get_by_role("dialog")).to_contain_text("se retira: línea del cartón 1")
    confirm(laptop, "Deshacer")
    until_server_has(laptop, organiser, calls=squares(card)[:1], wins=[])
    expect(laptop.locator("#verdict")).to_be_empty()


def test_a_double_click_is_one_action_and_nothing_moves_under_it(laptop, world):
    organiser = Organiser(
        world, situations="\n".join(f"{number} " + "larga " * number for number in range(1, 20))
    )
    organiser.cards(20)
    square = open_desk(laptop, organiser).locator(".square").first
    place = "square => square.getBoundingClientRect().top + scrollY"
    before = square.evaluate(place)
    square.dblclick()
    pick(laptop, 19)
    assert (calls_shown(laptop), square.evaluate(place)) == ([1, 19], before)
    laptop.dblclick("#draw")
    assert len(calls_shown(laptop)) == 3


def test_timed_calling_counts_down_and_pauses_on_a_key_or_a_check(device, laptop, organiser):
    [card] = organiser.cards(1)
    laptop.clock.install()
    open_desk(laptop, organiser).select_option("#pace", "30")
    laptop.clock.pause_at(laptop.evaluate("Date.now() / 1000") + 60)
    countdown = laptop.locator("#countdown")
    press(laptop, "Automático")
    laptop.clock.run_for(10_500)
    expect(countdown).to_have_text("Siguiente bola en 20 s")
    laptop.clock.run_for(51_000)
    assert len(calls_shown(laptop)) == 2
    laptop.locator("#game-title").press("Space")
    expect(countdown).to_be_empty()
    laptop.keyboard.press("p")
    expect(countdown).to_have_text("Siguiente bola en 30 s")
    laptop.keyboard.press("4")
    expect(laptop.locator("#label")).to_have_value("4")
    laptop.clock.run_for(40_000)
    assert len(calls_shown(laptop)) == 2

    laptop.clock.resume()
    until_server_has(laptop, organiser, calls=calls_shown(laptop))
    phone = open_desk(device(), organiser, "comprobar")
    press(laptop, "Automático")
    expect(countdown).not_to_be_empty()
    age = check(phone, card["label"], "No es bingo", "Bingo").locator("time")
    expect(laptop.locator(".toast")).to_have_text("En pausa: otro dispositivo está comprobando un cartón.")
    expect(age).not_to_have_text(age.text_content())
    until_server_has(laptop, organiser, pauses=2)  # On reaching the field, and on checking.

    pick(laptop, *(set(squares(card)) - set(calls_shown(laptop))))
    until_server_has(laptop, organiser, calls=calls_shown(laptop))
    press(laptop, "Automático")
    expect(countdown).not_to_be_empty()
    ok(organiser.check(card))
    expect(laptop.locator(".toast")).to_have_text("En pausa: hay un cartón premiado.")


def test_a_device_that_is_not_calling_asks_once(laptop, world, organiser):
    world.clock.advance(minutes=-5)
    ok(organiser.call([1], caller="another"))
    world.clock.advance(minutes=5)
    pick(open_desk(laptop, organiser), 2)
    expect(laptop.get_by_role("dialog")).to_contain_text(re.compile("por última vez hace [56] min"))
    confirm(laptop, "Dejarlo")
    pick(laptop, 3)
    confirm(laptop, "Cantar desde aquí")
    expect(laptop.locator("#history b")).to_have_count(2)
    pick(laptop, 4)
    until_server_has(laptop, organiser, calls=[1, 3, 4])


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


def test_the_voice_speaks_each_devices_balls_and_the_screen_stays_awake(laptop, organiser):
    laptop.add_init_script("""window.heard = [];
        speechSynthesis.getVoices = () => [];
        speechSynthesis.speak = ({lang, text}) => heard.push(`${lang} ${text}`);
        navigator.wakeLock.request = async (kind) => {
            if (!window.tapped) throw new DOMException("Only during a tap", "NotAllowedError");
            return heard.push(kind) && {release: () => heard.push("asleep")};
        };
        addEventListener("pointerdown", () => window.tapped = true);""")
    pick(open_desk(laptop, organiser), 1)
    expect(laptop.locator("#sleep-warning")).to_be_visible()
    laptop.get_by_label("Cantar en voz alta").check()
    expect(laptop.locator("#voice-warning")).to_contain_text("ninguna voz en español")
    until_server_has(laptop, organiser, calls=[1])
    ok(organiser.call([1, 2]))
    eventually(laptop, lambda: len(laptop.evaluate("heard")) == 2)
    go_to(laptop, "Premios")
    spoken = f"es-ES El 2. {organiser.created['situations'][1]['text']}"
    assert laptop.evaluate("heard") == ["screen", spoken, "asleep"]


def test_a_list_of_bare_numbers_never_shows_a_squares_own(laptop, world):
    organiser = Organiser(world, situations="\n".join(map(str, range(101, 131))), shape="5x5")
    [card] = organiser.cards(1)
    laptop.add_init_script("speechSynthesis.speak = ({text}) => window.heard = text")
    open_desk(laptop, organiser).get_by_label("Cantar en voz alta").check()
    middle = card["cells"][10:12] + card["cells"][13:15]
    faces = [str(100 + number) for number in middle]
    pick(laptop, *middle[:3])
    expect(laptop.locator("#one-away")).to_have_text("Hay 1 cartón a una casilla de línea.")
    expect(check(laptop, card["label"], "No es línea")).to_contain_text(f"Le falta el {faces[3]}.")
    pick(laptop, middle[3])
    expect(laptop.locator("#last-call")).to_have_text(faces[3])
    eventually(laptop, lambda: laptop.evaluate("heard") == f"El {faces[3]}.")
    verdict = check(laptop, card["label"], "¡Línea!")
    expect(verdict).to_contain_text("Completó la fila 3")
    expect(verdict.locator(".lit b")).to_have_text(faces)
    assert not laptop.evaluate(f"'evbingo.game.{organiser.id}' in localStorage")
    eventually(laptop, organiser.wins)
    laptop.goto(f"/p/{organiser.id}/{card['label']}")
    expect(laptop.locator("[data-mark='1']")).to_have_text([f"{face} (cantada)" for face in faces])
    expect(laptop.get_by_role("link", name="Comprobar este cartón")).to_be_visible()


def test_the_room_follows_the_calls_and_only_a_key_holder_can_check(device, organiser):
    card, other = organiser.cards(2)
    target = f"/p/{organiser.id}/{card['label']}".upper()
    room, player, volunteer = device(), device(), open_desk(device(), organiser)
    for page in (room, player, volunteer):
        page.context.tolerate_failed_requests = True
    room.goto(f"/p/{organiser.id}")
    assert player.goto(with_wrong_code(target)).status == 403
    player.fill("#label", card["label"].lower().replace("-", " "))
    player.press("#label", "Enter")
    ok(organiser.call(squares(card)[:2]))
    expect(room.locator(".ball")).to_have_text(str(squares(card)[1]))
    expect(player.locator("[data-mark='1']")).to_have_count(2)
    expect(player.get_by_text("¡Cántalo!")).to_be_visible()
    expect(player.get_by_text("Comprobar este cartón")).to_be_hidden()
    player.locator(".cell").first.tap()
    expect(player.locator(".toast")).to_contain_text(
        organiser.created["situations"][squares(card)[0] - 1]["text"]
    )
    assert_accessible(player)

    volunteer.goto(target)
    volunteer.get_by_role("link", name="Comprobar este cartón: línea").click()
    expect(volunteer.locator("#verdict .stamp")).to_have_text("¡Línea!")
    volunteer.fill("#player", "Paco")
    press(volunteer, "Entregar al cartón 1")
    expect(room.locator("main")).to_contain_text("1.º, Paco, con el cartón 1, en la 2.ª bola: se lo lleva")
    ok(organiser.call(list(dict.fromkeys(squares(card)[:2] + squares(other)[:2]))))
    player.goto(f"/p/{organiser.id}/{other['label']}")
    expect(player.locator("main")).to_contain_text("El premio ya se ha entregado")
    expect(player.get_by_text("¡Cántalo!")).to_have_count(0)
    organiser.send("DELETE")
    expect(room.locator("#connection")).to_contain_text("ya no existe")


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
    ]
