"""A group's board and a member's card, as an onlooker follows them."""

import re
from itertools import pairwise

from playwright.sync_api import expect

from bingo.common.ids import serial
from tests.support.big_groups import big_group
from tests.support.browser import (
    assert_accessible,
)
from tests.support.group_pages import (
    ALIAS,
    join_group,
)
from tests.support.groups import (
    annul,
    founded,
    joined,
    new_card,
    sing,
    start_race,
)
from tests.support.world import filled, ok

COUNT_LOOKS = (
    "window.looks = []; const real = fetch;"
    "window.fetch = (...request) => { looks.push(Date.now()); return real(...request) }"
)


def test_a_long_board_shows_its_top_first_and_the_same_rows_without_javascript(device, world):
    group, owner = founded(world, alias=ALIAS)
    cards = [joined(world, group, alias=f"Ñu {number // 2}") for number in range(12)]
    sing(world, cards[0])
    start_race(world, group, owner)
    cheat, winner, *others = (new_card(world, group, card, member=True, alias=None) for card in cards[:6])
    ok(annul(world, group, owner, sing(world, cheat)))
    for card in (winner, others[0], cards[6]):
        sing(world, card)
    world.mark(others[1], dict.fromkeys(filled(others[1])[:3], 1))

    plain, page = device(java_script_enabled=False), device()
    rows = r"""all => all.map(row =>
        [row.className, row.querySelector('.pips').dataset.marked, ...row.innerText.split(/\s+/)])"""
    for each in (plain, page):
        each.goto(f"/g/{group['id']}")
    expect(page.locator("#honours")).to_contain_text("Palmarés")  # So the script has drawn.
    for count in (10, 13):
        for each in (plain, page):
            if count > 10:
                each.get_by_role("link", name="Ver los 13").click()
            expect(each.locator("#standings li")).to_have_count(count)
        drawn, served = (each.locator("#standings li").evaluate_all(rows) for each in (page, plain))
        assert drawn == served
    expect(plain.locator("#standings li")).to_contain_text(
        ["1 victoria", "3 de 6 · 1 línea", "Bingo anulado", ALIAS]
    )
    page.get_by_label("Buscar a alguien").fill("nu 5")
    expect(page.locator("#standings li")).to_contain_text(["Ñu 5", "Ñu 5 (2)"])

    for _ in range(7):
        joined(world, group, alias="Prisas")
    join_group(page, group)
    expect(page.locator("#standings li")).to_have_count(11)
    expect(page.locator("#standings li").last).to_contain_text("Socia tú")


def test_a_tap_on_a_member_shows_their_squares_and_nothing_that_leads_to_their_diploma(page, world):
    group, owner = founded(world, alias="Ana")
    world.clock.advance(seconds=17)
    ok(world.complete(owner, caused=1, nick="Ana Real Apellido"))
    page.goto(f"/g/{group['id']}")
    expect(page.locator("#standings li")).to_contain_text(["¡Bingo! · en 17 s"])
    page.locator("#standings li").click()
    expect(page.locator("#squares-dialog [data-mark='2']")).to_contain_text(
        owner["cells"][filled(owner)[0]]["text"]
    )
    assert not any(trace in page.content() for trace in (owner["id"], serial(owner["id"]), "Apellido"))
    assert_accessible(page)


def test_a_crowds_board_is_read_a_page_at_a_time_and_less_often(page, world):
    group, _ = big_group(world, 2000)
    page.clock.install()
    page.add_init_script(COUNT_LOOKS)
    page.goto(f"/g/{group['id']}")
    expect(page.get_by_role("button", name="Presi")).to_be_visible()
    for _ in range(12):
        page.wait_for_timeout(50)
        page.clock.run_for(2000)
    gaps = [later - earlier for earlier, later in pairwise(page.evaluate("looks"))]
    assert min(gaps) >= 1000 * 2000 / 200
    page.get_by_role("link", name="Ver los 2000").click()
    expect(page.locator("#standings li")).to_have_count(500)
    page.get_by_role("button", name="Siguientes").click()
    expect(page.locator("#standings li").first).to_contain_text("Socia 500")


def test_the_board_backs_off_while_nothing_changes_and_rests_while_hidden(page, world):
    group, _ = founded(world)
    page.clock.install()
    page.add_init_script(COUNT_LOOKS)
    page.goto(f"/g/{group['id']}")
    for _ in range(50):
        page.wait_for_timeout(30)
        page.clock.run_for(2000)
    looks = page.evaluate("looks")
    assert looks[-1] - looks[-2] > 3 * (looks[1] - looks[0])
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    page.clock.run_for(120_000)
    assert page.evaluate("looks") == looks


def test_a_spectator_follows_each_mark_and_is_told_of_a_discard(device, world):
    card = world.issue()
    first = filled(card)[0]
    page = device()
    page.goto(f"/c/{card['id']}")
    world.mark(card, {first: 2})
    expect(page.locator(f"[data-cell='{first}']")).to_have_attribute("data-mark", "2")
    expect(page.locator("[aria-live]")).to_have_text(f"{card['cells'][first]['text']}: causada.")
    assert_accessible(page)

    plain = device(java_script_enabled=False)
    plain.goto(page.url)
    expect(plain.locator(f"[data-cell='{first}']")).to_contain_text(re.compile("causada"))
    page.context.tolerate_failed_requests = True
    world.discard(card)
    expect(page.locator("#news")).to_contain_text("ya no está en juego")
