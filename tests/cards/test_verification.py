from datetime import UTC, datetime

import pytest
from markupsafe import escape

from bingo.press import lettering
from bingo.press.diploma import SIZE, TEXT_WIDTH
from tests.support.pictures import changed_area, open_png, qr_texts
from tests.support.world import SITE, ok

NICKS = [
    "Begoña Agüero ⚡",
    "María-José O'Neill",
    "Mercedes",
    "W" * 32,
    "<script>alert(1)</script>",
    "🔌" * 32,
]


def test_the_page_says_what_the_server_knows(world):
    world.clock.time = datetime(2027, 1, 10, 9, tzinfo=UTC)
    card = world.issue()
    assert "En juego" in world.get(f"/v/{card['id']}").text
    assert world.get(f"/v/{card['id']}/diploma.png").status_code == 404
    world.clock.advance(days=3)
    world.complete(card)
    page = world.get(f"/v/{card['id']}").text
    for text in (
        "Verificado",
        "10 de enero de 2027, a\u00a0las\u00a010:00",
        "13 de enero",
        "conducta ejemplar",
    ):
        assert text in page


@pytest.mark.parametrize("path", ["/v/00000000", "/v/nada", "/v?id=%3Cb%3E"])
def test_an_unknown_card_no_consta(local_world, path):
    reply = local_world.get(path)
    assert (reply.status_code, "No consta" in reply.text, '"<b>' in reply.text) == (404, True, False)


def test_an_outage_is_not_reported_as_no_consta(local_world):
    local_world.table.down = True
    reply = local_world.get("/v/00000000")
    assert (reply.status_code, reply.mimetype, "No consta" in reply.text) == (503, "text/html", False)


@pytest.mark.parametrize("typed", ["7KQ3-M9X0", " 7kq3 m9xO ", "N.º 7KQ3–M9X0", f"{SITE}/v/7kq3m9x0"])
def test_a_serial_is_looked_up_as_people_copy_it(local_world, typed):
    assert local_world.get("/v", query_string={"id": typed}).location == "/v/7kq3m9x0"


@pytest.mark.parametrize("nick", NICKS)
def test_a_nick_is_kept_whole_and_stays_inside_its_place_on_the_diploma(local_world, nick):
    card = local_world.issue()
    local_world.complete(card, nick=".")
    plain = open_png(local_world.get(f"/v/{card['id']}/diploma.png").data)
    assert ok(local_world.complete(card, nick=nick))["nick"] == nick
    assert escape(nick) in local_world.get(f"/v/{card['id']}").text

    diploma = open_png(local_world.get(f"/v/{card['id']}/diploma.png").data)
    assert (diploma.size, qr_texts(diploma)) == ((1200, 900), [f"{SITE}/v/{card['id']}"])
    left, _, right, _ = changed_area(plain, diploma)
    assert (SIZE[0] - TEXT_WIDTH) / 2 - 2 <= left < right <= (SIZE[0] + TEXT_WIDTH) / 2 + 2


def test_each_character_takes_a_font_that_has_it_and_none_is_an_empty_box():
    line = lettering.Line.fitted("ñ⚡\ufe0fא李𝐀", lettering.SERIF_BOLD, 40, 900)
    assert line.runs == [
        ("OldStandard-Bold", "ñ"),
        ("NotoEmoji", "⚡"),
        ("DejaVuSansCondensed", "א"),
        ("OldStandard-Bold", "?A"),
    ]
