"""The title in the feminine: where it shows, and what can and can't change it."""

import pytest

from bingo.render import diploma, lettering
from tests.support.world import ok, refusal

HIS, HERS = "Resignado Sufridor", "Resignada Sufridora"


def read(world, card):
    return ok(world.get(f"/api/cards/{card['id']}"))


def titles(view):
    return view["honorific"], view["feminine"], view["title"]


def test_it_is_chosen_with_the_bingo_or_later_and_the_honorific_stays(world):
    card = world.issue()
    assert titles(card) == (None, False, None)
    assert titles(ok(world.complete(card, feminine=True))) == (HIS, True, HERS)
    assert titles(ok(world.complete(card, feminine=False))) == (HIS, False, HIS)
    assert refusal(world.complete(card, feminine="sí")) == (400, "invalid")


def test_the_name_and_the_gender_leave_each_other_alone(world):
    card = world.issue()
    world.complete(card, nick="Ana")
    assert ok(world.complete(card, feminine=True))["nick"] == "Ana"
    assert [ok(world.complete(card, nick=nick))["title"] for nick in ("Anita", "")] == [HERS, HERS]


def test_it_is_not_kept_where_it_changes_nothing(world):
    assert titles(ok(world.complete(world.issue(), 1, feminine=True))) == ("Granujilla", False, "Granujilla")
    assert "feminine" not in str(world.items())


def test_a_choice_that_arrives_late_is_skipped(world):
    card = world.issue()
    world.complete(card, feminine=False, trails={"feminine": ["on", "off"]})
    assert not ok(world.complete(card, feminine=True, trails={"feminine": ["on"]}))["feminine"]


def test_forgetting_clears_it_until_it_is_chosen_knowingly(world):
    card = world.issue()
    world.complete(card, feminine=True, trails={"feminine": ["on"]})
    world.post(f"/api/cards/{card['id']}/forget", {"trails": {"nick": ["erased"]}}, secret=card["secret"])
    assert read(world, card)["title"] == HIS
    assert ok(world.complete(card, feminine=True, trails={"feminine": ["on"]}))["title"] == HIS
    assert ok(world.complete(card, feminine=True, trails={"feminine": ["erased", "again"]}))["title"] == HERS


def test_the_pages_say_it_and_their_previews_get_another_address(world):
    card = world.issue()
    world.complete(card, feminine=True)
    page = world.get(f"/v/{card['id']}").text
    assert (page.count(HERS), page.count(HIS)) == (2, 0)
    assert "conducta ejemplar" in page
    assert "preview.png?feminine" in page
    assert "&amp;feminine" in world.get(f"/c/{card['id']}").text


@pytest.mark.parametrize("picture", ["diploma", "story", "preview"])
def test_each_picture_says_it_even_straight_after_the_masculine(local_world, monkeypatch, picture):
    card = local_world.issue()
    path = f"/v/{card['id']}/{picture}.png"
    diploma._form_for.cache_clear()
    local_world.complete(card)
    before = local_world.get(path).data
    written, runs = [], lettering.runs
    monkeypatch.setattr(lettering, "runs", lambda text, face: written.append(text) or runs(text, face))
    local_world.complete(card, feminine=True)
    assert local_world.get(path).data != before
    assert HERS in " ".join(written)
