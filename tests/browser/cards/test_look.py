import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    SHORT_PHONE,
    assert_accessible,
    assert_fits_when_enlarged,
    cells,
    first_visit_weights,
    hold,
    let_go,
    mark_all,
    open_game,
)

WIDE = {"width": 1440, "height": 900}

# Puts each phrase of the pool in every cell, and reports the worst that happens.
TRY_EVERY_PHRASE = """() => JSON.parse(document.getElementById('pool').textContent).map(({text}) => {
    const all = [...document.querySelectorAll('button[data-cell]')];
    const lead = document.querySelector('#actions .primary');
    for (const cell of all) Object.assign(cell, {textContent: text}).style.overflowWrap = 'normal';
    return {
        text,
        bottom: Math.max(...[lead, marking].map(part => part.getBoundingClientRect().bottom)),
        size: parseFloat(getComputedStyle(all[0]).fontSize),
        spills: all.some(c => c.scrollWidth > c.clientWidth || c.scrollHeight > c.clientHeight),
    };
})"""


@pytest.mark.parametrize("screen", [PHONE, SHORT_PHONE, WIDE], ids=str)
def test_the_whole_card_and_its_lead_show_without_scrolling_whatever_is_dealt(device, screen):
    page = device(screen)
    open_game(page)
    page.evaluate("document.fonts.ready")
    tried = page.evaluate(TRY_EVERY_PHRASE)
    assert len(tried) >= 40
    assert [
        each for each in tried if each["spills"] or each["size"] < 16 or each["bottom"] > screen["height"]
    ] == []


def test_the_game_is_accessible_at_each_step(page):
    open_game(page)
    cells(page).first.dblclick()
    cells(page).last.click()
    page.get_by_role("button", name="Nuevo cartón").click()
    assert_accessible(page)
    page.keyboard.press("Escape")
    assert_accessible(page)
    assert_fits_when_enlarged(page)
    mark_all(page)
    expect(page.locator("#diploma-status")).to_contain_text("Diploma verificado")
    assert_accessible(page)
    assert_fits_when_enlarged(page)


def test_the_other_pages_are_accessible(page, world):
    playing, won = world.issue(), world.issue()
    world.complete(won, caused=3, nick="W" * 32)
    page.context.tolerate_failed_requests = True
    for path in ("/situaciones", "/v", f"/v/{playing['id']}", f"/v/{won['id']}", "/v/00000000", "/nada"):
        page.goto(path)
        assert_accessible(page)
        assert_fits_when_enlarged(page)


def test_the_two_marks_differ_in_shape(page):
    open_game(page)
    cells(page).first.dblclick()
    cells(page).last.click()
    shape = "cell => getComputedStyle(cell, '::before').clipPath"
    assert cells(page).first.evaluate(shape).startswith("polygon")
    assert cells(page).last.evaluate(shape) == "none"


def test_a_first_visit_is_light(device):
    playable, whole = first_visit_weights(device(service_workers="allow"))
    assert 10_000 < playable <= 33_000
    assert playable < whole <= 150_000


def test_the_accessibility_check_sees_a_fault_that_comes_after_a_clean_pass(page):
    page.goto("/privacidad")
    assert_accessible(page)
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)


@pytest.mark.parametrize("screen", [PHONE, WIDE], ids=str)
def test_the_page_holds_still_when_its_script_comes(device, screen):
    page = device(screen)
    held = hold(page, "**/cards-solo.js")
    page.goto("/", wait_until="commit")
    expect(page.locator(".placeholder")).to_have_css("position", "relative")
    page.evaluate("Promise.all([...document.fonts].map(font => font.load()))")

    def tops():
        return [page.locator(part).bounding_box()["y"] for part in (".carton-foot", ".how", ".colophon")]

    before = tops()
    let_go(page, held, "**/cards-solo.js")
    expect(page.locator("#no-group")).to_be_visible()
    assert tops() == pytest.approx(before, abs=4)
