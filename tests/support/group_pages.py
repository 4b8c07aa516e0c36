"""What browser tests do about a group, in a member's terms."""

from playwright.sync_api import expect

from tests.support.browser import eventually, mark_all, open_game, registered, stored_card
from tests.support.groups import join
from tests.support.world import ok

NAME = "I+D & 100% ¿luz?"
ALIAS = "<img src=x> O'Neill"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def question(page):
    return page.locator("dialog[open]").last


def answer(page, label, saying=""):
    expect(question(page)).to_contain_text(saying)
    question(page).get_by_role("button", name=label, exact=True).press("Enter")


def panel(page):
    return page.locator("#own-group")


def look_again(page):
    """What a page does when its signal returns, in place of waiting for its next poll."""
    page.evaluate("dispatchEvent(new Event('online'))")


def lose_next_reply(page, url):
    page.route(url, lambda route: (route.fetch(), route.abort()), times=1)


def create_group(page, name=NAME, password=None, members_only=False):
    press(page, "Crear un grupo")
    page.get_by_label("Nombre del grupo").fill(name)
    page.get_by_label("Tu alias en el marcador").fill("Presi")
    if password:
        page.get_by_label("Solo con contraseña").check()
        page.get_by_label("Contraseña del grupo").fill(password)
    if not members_only:
        page.get_by_label("Es público").check()
    page.get_by_role("button", name="Crear grupo").press("Enter")


def join_group(page, group, alias="Socia", password=None):
    page.goto(f"/g/{group['id']}")
    page.get_by_label("Tu alias").fill(alias)
    if password:
        page.get_by_label("Contraseña del grupo").fill(password)
    page.get_by_role("button", name="Unirme").press("Enter")


def until_inside(page):
    expect(page.locator("#own-alias")).to_contain_text("Estás dentro")
    return stored_card(page)


def seated_on_the_game_page(page, world, group, **fields):
    card = open_game(page)
    ok(join(world, group, card, **fields))
    look_again(page)
    expect(panel(page)).to_contain_text("Tu puesto")
    page.context.tolerate_failed_requests = True
    return card


def with_a_bingo(page):
    card = registered(page)
    mark_all(page)
    eventually(page, lambda: stored_card(page)["completedAt"])
    page.keyboard.press("Escape")
    return card
