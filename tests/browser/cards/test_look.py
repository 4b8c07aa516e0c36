import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    SHORT_PHONE,
    assert_accessible,
    assert_fits_when_enlarged,
    cells,
    eventually,
    first_visit_weights,
    hold,
    layout_shifts,
    let_go,
    mark_all,
    open_game,
)
from tests.support.line_breaks import NARROW_PHONE
from tests.support.pictures import open_png

WIDE = {"width": 1440, "height": 900}

# Puts each phrase of the pool in every cell, and reports the worst that happens.
TRY_EVERY_PHRASE = """() => JSON.parse(document.getElementById('pool').textContent).map(({text}) => {
    const all = [...document.querySelectorAll('button[data-cell]')];
    const lead = document.querySelector('#actions .primary');
    for (const cell of all) Object.assign(cell, {textContent: text}).dataset.mark = 0;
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
    cells(page).first.click()
    expect(page.locator("#actions .primary")).to_be_visible()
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


def test_the_first_screen_says_the_game_and_offers_little_else(device):
    page = device(NARROW_PHONE)
    open_game(page)
    expect(page.locator("#actions button")).to_have_text(
        ["Guardar mi cartón", "Nuevo cartón", "¿Ya tenías cartón?"]
    )
    for part in ("header p", "#card", "#first-step"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator("#modes")).to_have_css("opacity", "0")
    card = page.locator("#card").bounding_box()

    cells(page).first.click()
    expect(page.locator("#first-step")).to_be_hidden()
    expect(page.locator("#mode-hint")).to_have_css("opacity", "1")
    expect(page.locator("#mode-hint")).to_be_in_viewport(ratio=1)
    assert page.locator("#card").bounding_box() == card


def test_a_keyboard_finds_the_modes_before_the_first_mark(page):
    open_game(page)
    cells(page).last.press("Tab")
    expect(page.locator("#modes")).to_have_css("opacity", "1")
    page.keyboard.press("ArrowRight")
    cells(page).first.press("Enter")
    expect(cells(page).first).to_have_attribute("data-mark", "2")


def ink_of(cell):
    """A cell without its text, in shades of grey."""
    cell.evaluate("cell => { cell.style.color = 'transparent' }")
    grey = open_png(cell.screenshot()).convert("L")
    return grey.crop((3, 3, grey.width - 3, grey.height - 3)).resize((100, 100))


@pytest.mark.parametrize("forced_colors", ["none", "active"])
def test_dabs_differ_in_shape_and_leave_the_text_its_contrast(device, world, forced_colors):
    card = world.issue()
    world.complete(card, caused=3)
    page = device(forced_colors=forced_colors)
    page.goto(f"/v/{card['id']}")
    suffered, caused = (
        [ink_of(cell) for cell in page.locator(f".cell[data-mark='{mark}']").all()] for mark in (1, 2)
    )

    def area(ink):
        return sum(ink.histogram()[:230])

    assert min(map(area, suffered)) > 1.2 * max(map(area, caused)) > 3000
    assert len({ink.tobytes() for ink in suffered + caused}) == 6
    assert min(ink.getextrema()[0] for ink in suffered + caused) > 140  # The text needs 135 for 4.5:1.


def test_dabs_are_printed_without_asking_for_backgrounds(page, world):
    card = world.issue()
    world.complete(card, caused=3)
    page.goto(f"/v/{card['id']}")
    marked = page.pdf(print_background=False)
    page.locator(".cell").evaluate_all("all => all.forEach(cell => { cell.dataset.mark = 0 })")
    assert b"/Multiply" in marked
    assert b"/Multiply" not in page.pdf(print_background=False)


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
@pytest.mark.parametrize("marks", [0, 1])
def test_the_page_holds_still_while_its_scripts_come(device, screen, marks):
    page = device(screen)
    if marks:
        open_game(page)
        cells(page).first.click()
    first, later = "**/cards-solo.js", "**/*.later-*.js"
    held = {pattern: hold(page, pattern) for pattern in (first, later)}
    page.goto("/", wait_until="commit")
    expect(page.locator(".placeholder")).to_have_css("position", "relative")
    page.evaluate("Promise.all([...document.fonts].map(font => font.load()))")
    before, foot = layout_shifts(page), page.locator(".carton-foot").bounding_box()["y"]

    let_go(page, held[first], first)
    expect(page.locator("#card")).to_be_visible()
    assert page.locator(".carton-foot").bounding_box()["y"] == pytest.approx(foot, abs=4)
    let_go(page, eventually(page, lambda: held[later]), later)
    expect(page.locator(".how")).to_be_visible()
    assert layout_shifts(page) - before < 0.001
