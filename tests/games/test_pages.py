"""The pages under /p."""

from html import unescape

import pytest

from tests.support.games import Organiser, phrases, squares, with_wrong_code
from tests.support.guests import live
from tests.support.world import ok

MARKUP = '<b>I+D</b> & "100%" (¿luz?) \\'


@pytest.fixture
def world(local_world):
    return local_world


@pytest.fixture
def organiser(world):
    return Organiser(world)


def test_a_cards_page_shows_it_against_the_calls_and_awards_nothing(world, organiser):
    [card] = organiser.cards(1)
    ok(organiser.call(squares(card)[:2]))
    page = world.get(f"/p/{organiser.id}/{card['label'].lower()}").text
    assert (page.count('data-mark="1"'), page.count('data-mark="0"')) == (2, 4)
    assert "En la 2.ª bola" in page
    assert organiser.wins() == []
    wrong = {with_wrong_code(card["label"]): 403, "42": 400}
    assert {label: world.get(f"/p/{organiser.id}/{label}").status_code for label in wrong} == wrong


@pytest.mark.parametrize("tail", ["", "/lista"])
def test_the_rooms_pages_show_peoples_text_as_text_and_no_label(world, tail):
    organiser = Organiser(world, title=MARKUP, situations=f"{MARKUP}\n{phrases(11)}", prizes=["line"])
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    page = world.get(f"/p/{organiser.id}{tail}").text
    assert MARKUP in unescape(page)
    assert "noindex" in page
    assert "<b>I+D" not in page
    assert card["label"] not in page
    assert world.get(f"/p/{organiser.id}{tail}".upper()).text == page


def test_the_guests_page_has_a_preview_with_the_games_title(local_world):
    host = Organiser(local_world, title='Bingo "raro" <b>', phones=1)
    page = local_world.get(f"/p/{host.id}").text
    assert '<meta property="og:title" content="Bingo &#34;raro&#34; &lt;b&gt;">' in page


@pytest.mark.parametrize("delay", [0, 30])
def test_no_page_tells_who_won_a_draw_until_the_roulette_has_stopped(world, delay):
    host = Organiser(world, situations=phrases(20))
    loser, winner = host.cards(2)
    ok(host.send("PATCH", "", {"delay": delay}))
    ok(host.call(list(range(1, 21))))
    ok(host.check(loser))
    ok(host.check(winner, player="Remedios"))
    ok(host.award("line", [2], among=[1, 2]))

    def signs():
        pages = "".join(world.get(f"/p/{host.id}{tail}").text for tail in ("", f"/{winner['label']}"))
        every = ("Se está sorteando", "Remedios", "por sorteo", "El premio es tuyo", '"serials"')
        return [each for each in every if each in pages]

    world.clock.advance(seconds=9 + delay)
    assert (signs(), live(host)["drawnAgo"]) == (["Se está sorteando"], {"line": 9 + delay})
    world.clock.advance(seconds=1)
    assert (signs(), live(host)["drawnAgo"]) == (
        ["Remedios", "por sorteo", "El premio es tuyo", '"serials"'],
        {},
    )
    ok(host.award("bingo", [2]))
    assert live(host)["drawnAgo"] == {}
