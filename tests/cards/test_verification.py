from datetime import UTC, datetime

import pytest
from markupsafe import escape

from tests.support.world import SITE, ok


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


def test_a_nick_stays_text_on_its_page(local_world):
    card, nick = local_world.issue(), "<script>alert(1)</script>"
    ok(local_world.complete(card, nick=nick))
    assert escape(nick) in local_world.get(f"/v/{card['id']}").text
