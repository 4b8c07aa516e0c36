"""The pages under /p follow a game from /live alone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import eventually
from tests.support.games import Organiser, phrases, squares
from tests.support.world import ok


def requests_of(page):
    made = []
    page.on("request", lambda request: made.append(request.url))
    return made


def words_of(page):
    return " ".join(page.locator("#live").inner_text().split())


@pytest.mark.parametrize("is_card", [False, True], ids=["the room's", "a card's"])
def test_a_page_draws_from_live_what_the_server_would_have_drawn(device, world, is_card):
    host = Organiser(world, phones=5)
    card, _ = host.cards(2)
    ok(host.send("PATCH", "", {"prizeNames": {"line": "<b>Un vino</b>"}, "sponsor": "</script>"}))
    ok(host.call(squares(card)[:1]))
    page, path = device(), f"/p/{host.id}" + (f"/{card['label']}" if is_card else "")
    page.goto(path, wait_until="networkidle")
    made = requests_of(page)

    ok(host.call(squares(card)))
    ok(host.check(card, prize="line", player="Paco"))
    ok(host.award("line", [card["serial"]]))
    ok(host.send("PATCH", "", {"prizeNames": {"line": "Otra cosa", "bingo": "Un jamón"}}))
    expect(page.locator(".last-call")).to_contain_text("Jugamos para bingo: Un jamón")
    assert {url.rpartition("/")[2] for url in made if "/static/" not in url} == {"live"}

    without_script = device(java_script_enabled=False)
    without_script.goto(path)
    assert words_of(page) == words_of(without_script)
    assert "<b>Un vino</b>" in words_of(page)


def test_a_list_that_changes_before_the_first_ball_is_shown(device, world):
    host, page = Organiser(world), device()
    page.goto(f"/p/{host.id}")
    ok(host.send("PATCH", "", {"situations": phrases(20)}))
    ok(host.call([3]))
    expect(page.locator("#last-call")).to_contain_text("Desgracia número 3")


def test_a_winner_whom_live_has_no_room_for_is_told_too(device, world):
    host, page = Organiser(world, situations=phrases(20), prizes=["bingo"]), device()
    cards = host.cards(12)
    page.add_init_script("Math.random = () => 0")
    ok(host.call(list(range(1, 21))))
    last = max(cards, key=lambda card: (max(squares(card)), card["serial"]))
    page.goto(f"/p/{host.id}/{last['label']}")
    for card in cards:
        ok(host.check(card))
    ok(host.award("bingo", [card["serial"] for card in cards]))
    assert last["serial"] not in [each["serial"] for each in ok(world.get(f"{host.path}/live"))["winners"]]
    expect(page.locator(".facts")).to_contain_text("El premio es tuyo.")


def test_a_card_that_is_not_in_play_is_told_so_until_it_is_put_in(device, world):
    host, page = Organiser(world, shape="3x9"), device()
    _, card = host.cards(2)
    ok(host.send("PATCH", "", {"handedOut": [[1, 1]]}))
    ok(host.call(squares(card)[:5]))
    page.add_init_script("Math.random = () => 0")
    page.goto(f"/p/{host.id}/{card['label']}", wait_until="networkidle")
    without_script = device(java_script_enabled=False)
    without_script.goto(page.url)
    assert words_of(page) == words_of(without_script)
    assert "No está en juego" in words_of(page)
    assert "¡Cántalo!" not in words_of(page)

    ok(host.send("PATCH", "", {"handedOut": [[1, 2]]}))
    expect(page.locator(".shout")).to_have_text("Tienes línea. ¡Cántalo!")
    ok(host.send("PATCH", "", {"handedOut": []}))
    expect(page.locator("#live .notice")).to_contain_text("No está en juego")


def test_on_a_stream_neither_a_reload_nor_a_first_visit_skips_the_delay(device, world):
    host, page, newcomer = Organiser(world), device(), device()
    ok(host.call([3]))
    page.goto(f"/p/{host.id}")
    ok(host.send("PATCH", "", {"delay": 60}))
    ok(host.call([3, 7]))
    eventually(page, lambda: "[3,7]" in page.evaluate("JSON.stringify(sessionStorage)"))
    page.reload()
    assert page.locator("#last-call .ball").inner_text() == "3"
    newcomer.goto(page.url)
    expect(newcomer.locator("#last-call")).to_contain_text("a la vez que en el directo")

    before_its_script = device()
    before_its_script.route("**/*.js", lambda route: None)
    before_its_script.goto(page.url, wait_until="commit")
    expect(before_its_script.locator("#last-call .ball")).to_have_text("7")
    expect(before_its_script.locator("#last-call")).to_be_hidden()

    ok(host.send("PATCH", "", {"delay": 1}))
    for each in (page, newcomer):
        expect(each.locator("#last-call .ball")).to_have_text("7")


def test_a_reload_waits_for_the_roulette_too(device, world):
    host, page = Organiser(world, situations=phrases(20)), device()
    cards = host.cards(2)
    ok(host.call(list(range(1, 21))))
    page.goto(f"/p/{host.id}")
    for card in cards:
        ok(host.check(card, prize="line"))
    expect(page.locator(".facts")).to_contain_text("cartón 2")
    ok(host.award("line", [2], among=[1, 2]))
    page.reload()
    assert "Jugamos para línea" in words_of(page)
    assert "se lo lleva" not in words_of(page)
    expect(page.locator(".facts")).to_contain_text("se lo lleva, por sorteo", timeout=15_000)
