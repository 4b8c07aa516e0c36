"""What browser tests do at /organizar, in the organiser's terms."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import eventually, restore_api
from tests.support.pictures import qr_texts

PROJECTOR = {"width": 1920, "height": 1080}


def open_desk(page, organiser, tab="cantar"):
    """Opens the private link, and waits until the device holds every batch."""
    page.goto(f"{organiser.link}&tab={tab}")
    expect(page.locator("#standing")).to_contain_text("Al día")
    return page


def open_as_helper(page, organiser):
    page.goto(organiser.helper_link)
    expect(page.locator("#standing")).to_contain_text("Al día")
    return page


def go_to(page, tab):
    page.locator("#tabs").get_by_role("link", name=tab).click()
    expect(page.locator("#tabs [aria-current=page]")).to_have_text(tab)


def pick(page, *numbers):
    """With no pointer, so that the same square twice is no double tap."""
    for number in numbers:
        page.locator(".square").nth(number - 1).dispatch_event("click")


def calls_shown(page):
    return [int(number) for number in reversed(page.locator("#history b").all_text_contents())]


def check(page, label, stamp, prize=None):
    if prize:
        page.get_by_role("radio", name=prize, exact=True).check()
    page.fill("#label", label)
    page.press("#label", "Enter")
    expect(page.locator("#verdict .stamp")).to_have_text(stamp)
    return page.locator("#verdict")


def note_in_play(page, ranges):
    page.press("#cards-in-play", "Enter")
    page.fill("#handed-out", ranges)
    page.press("#handed-out", "Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)


def confirm(page, choice):
    page.get_by_role("dialog").get_by_role("button", name=choice).press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)


def press(page, name):
    page.get_by_role("button", name=name).press("Enter")


def open_projector(page, organiser):
    open_desk(page, organiser).get_by_role("link", name="Proyector").click()
    expect(page.locator("#projector")).to_be_visible()
    return page


def new_round(page):
    go_to(page, "Premios")
    page.click("#new-round")
    confirm(page, "Empezar ronda")
    expect(page.locator("#progress")).to_be_visible()


def reconnect(page):
    restore_api(page)
    page.evaluate("dispatchEvent(new Event('online'))")


def until_server_has(page, organiser, **expected):
    eventually(page, lambda: expected.items() <= organiser.game().items())


def until_caught_up(page, organiser, wins):
    kept = f"JSON.parse(localStorage['evbingo.game.{organiser.id}'])"
    state = f"[{kept}.known.wins.length, {kept}.pending]"
    eventually(page, lambda: page.evaluate(state) == [wins, []])


def scanned(picture):
    [text] = qr_texts(Image.open(BytesIO(picture.screenshot())))
    return text
