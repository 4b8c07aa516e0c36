"""A game with its own list, or with numbers, says nothing about chargers, and credits the site once."""

import re

import pytest

from bingo.render import diploma, lettering, story
from tests.support.games import Organiser, phrases
from tests.support.paper import text_on
from tests.support.printouts import pdf_of, sections
from tests.support.world import ok

SITES_WORDS = re.compile(
    "cargador|recarga|poste\\b|situaciones|desgracias|sufrida|fuera de servicio|paciencia", re.IGNORECASE
)
SONGS = "\n".join(f"Canción {number}" for number in range(1, 31))


@pytest.fixture
def world(local_world):
    return local_world


@pytest.fixture(params=[{"shape": "3x9"}, {"situations": SONGS}, {"situations": SONGS, "shape": "5x5"}])
def organiser(request, world):
    return Organiser(world, title="Bar Manolo", **request.param)


def shown_on(page):
    return re.sub(r"<script.*?</script>|<[^>]+>", " ", page, flags=re.DOTALL)


def test_a_few_phrases_added_to_the_sites_list_leave_it_the_sites(world):
    sites = [each["text"] for each in Organiser(world).created["situations"]]
    lists = ("\n".join([*sites, phrases(3)]), "\n".join([*sites[:3], phrases(20)]))
    assert [Organiser(world, situations=each).created["isOwn"] for each in lists] == [False, True]


def test_its_title_heads_its_cards(world, organiser):
    batch = organiser.batch(1)
    for shown in (text_on(pdf_of(world, batch)[0]), *sections(world, batch)):
        assert shown.startswith("Bar Manolo")
        assert SITES_WORDS.findall(shown) == ["Cargador"]


def test_so_do_its_pages_and_its_diplomas(world, organiser):
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    won = ok(organiser.diploma(card))
    assert won["event"]["isOwn"]
    room = f"/p/{organiser.id}"
    for path in (room, f"{room}/lista", f"{room}/{card['label']}", f"{room}/1", f"/v/{won['id']}"):
        page = world.get(path).text
        assert SITES_WORDS.findall(shown_on(page)) == ["Cargador"], path
        assert "Bar Manolo" in page
        assert "muestra/preview.png" not in page
    assert "<title>Bar Manolo</title>" in world.get(f"{room}/pantalla").text
    assert world.get(f"/c/{won['id']}").headers["Location"] == f"/v/{won['id']}"
    assert world.get("/v/partida/preview.png").content_type == "image/png"


@pytest.mark.parametrize(("picture", "credits"), [("diploma", 1), ("story", 1), ("preview", 0)])
def test_and_its_pictures(world, organiser, monkeypatch, picture, credits):
    [card] = organiser.cards(1)
    organiser.win_bingo(card)
    path = f"/v/{ok(organiser.diploma(card))['id']}/{picture}.png"
    for cached in (diploma._form_for, diploma._blank_form, story._poster):
        cached.cache_clear()
    written, runs = [], lettering.runs
    monkeypatch.setattr(lettering, "runs", lambda text, face: written.append(text) or runs(text, face))
    assert world.get(path).status_code == 200
    assert "BAR MANOLO" in map(str.upper, written)
    assert SITES_WORDS.findall(" ".join(written)) == ["Cargador"] * credits
