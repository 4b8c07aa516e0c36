"""A game's details in «Ajustes», and the list of its guests."""

from playwright.sync_api import expect

from tests.support.browser import DESKTOP
from tests.support.desk import go_to, open_desk, until_server_has
from tests.support.games import Organiser
from tests.support.guests import Guest
from tests.support.world import ok

COUNT_SEARCHES = """() => {
    const normalize = String.prototype.normalize;
    window.searched = 0;
    String.prototype.normalize = function (form) {
        if (form === "NFD") window.searched++;
        return normalize.call(this, form);
    };
}"""


def test_what_is_being_typed_stays_while_the_other_fields_follow_another_device(page, world):
    organiser = Organiser(world)
    open_desk(page, organiser, "ajustes").fill("#stake-line", "Un queso")
    ok(organiser.send("PATCH", "", {"title": "Cena", "prizeNames": {"bingo": "Un jamón"}}))
    expect(page.locator("#title")).to_have_value("Cena")
    go_to(page, "Cantar")
    go_to(page, "Ajustes")
    expect(page.locator("#stake-line")).to_have_value("Un queso")
    page.click("#save")
    until_server_has(page, organiser, title="Cena", prizeNames={"line": "Un queso", "bingo": "Un jamón"})
    expect(page.locator(".toast")).to_have_text("Guardado.")

    ok(organiser.send("PATCH", "", {"prizeNames": {"line": "Un vino"}}))
    expect(page.locator("#stake-line")).to_have_value("Un vino")


def test_refused_details_are_explained_and_stay_in_their_fields(page, world):
    page.context.tolerate_failed_requests = True
    open_desk(page, Organiser(world), "ajustes")
    page.fill("#title", "x" * 61)
    page.press("#title", "Enter")
    expect(page.locator("#settings-error")).to_contain_text("60 caracteres")
    expect(page.locator("#title")).to_have_value("x" * 61)


def test_a_ball_does_not_make_the_guest_list_search_again(device, world):
    organiser = Organiser(world, phones=40)
    for number in range(35):
        Guest(organiser, name=f"Begoña {number}")
    page = open_desk(device(DESKTOP), organiser, "moviles")
    expect(page.locator("#guest-list li")).to_have_count(35)
    page.evaluate(COUNT_SEARCHES)
    page.fill("#guest-search", "begona 3")
    expect(page.locator("#guest-list li")).to_have_count(6)
    searched = page.evaluate("searched")
    assert searched >= 35

    ok(organiser.call([1]))
    ok(organiser.send("PATCH", "", {"title": "Con una bola"}))
    expect(page.locator("#game-title")).to_have_text("Con una bola")
    assert page.evaluate("searched") == searched
