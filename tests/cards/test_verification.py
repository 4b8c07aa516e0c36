from datetime import UTC, datetime

import pytest
from markupsafe import escape

from bingo.common.ids import serial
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


@pytest.mark.parametrize("path", ["/v/00000000", "/v/nada", "/v/%3Cb%3E"])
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


@pytest.mark.parametrize(
    "copied",
    [
        "Cartón n.º {serial}",
        "Nº: {first}.{last}",
        "#{serial}.",
        "«{first} {last}»",
        "{first}\u200b-\u2060{last}",
        "Mira este diploma del cargador, dice que vale para todo este mes: {serial}",
        "{site}/v/{id}?fbclid=IwAR0abc_DEF12345-ghij",
        "{site}/V/{id}/diploma.png",
        "¡Bingo! Ya soy «Granujilla». Mira esto: {site}/v/{id}).",
        "{site}/#card={id}&k=abcd-efgh",
        "https://l.facebook.com/l.php?u=https%3A%2F%2Fbingo.example%2Fv%2F{id}%3Ffbclid%3DIwAR&h=AT0x-9kq2",
        "https://safe.example/?url=https%3A%2F%2Fl.example%2F%3Fu%3Dhttps%253A%252F%252Fb.es%252Fv%252F{id}",
        "No{serial}",
        "Diploma No{serial}.",
        "diploma-bingo-{id}.png",
        "{wide}",
    ],
)
def test_a_real_diploma_verifies_however_its_serial_was_copied(local_world, copied):
    card = local_world.issue()
    local_world.complete(card)
    printed = serial(card["id"])
    wide = "".join(chr(ord(each) + 0xFEE0) for each in printed)
    typed = copied.format(
        serial=printed, first=printed[:4], last=printed[5:], id=card["id"], site=SITE, wide=wide
    )
    assert local_world.get("/v", query_string={"id": typed}).location == f"/v/{card['id']}"


def test_a_link_verifies_in_capitals_and_with_punctuation_stuck_to_it(local_world):
    card = local_world.issue()
    local_world.complete(card)
    for path in (f"/v/{card['id']}".upper(), f"/v/{card['id']}).", f"/V?ID={card['id']}"):
        assert "Verificado" in local_world.get(path, follow_redirects=True).text
    picture = local_world.get(f"/v/{card['id']}/diploma.png".upper(), follow_redirects=True)
    assert picture.mimetype == "image/png"


def test_words_that_look_like_serials_cost_five_reads_at_most(local_world):
    local_world.get("/v", query_string={"id": "mira este caso raro para toda esta zona " * 500})
    assert local_world.table.calls == ["get"] * 5


@pytest.mark.parametrize("typed", ["hola", "7KQ3-M9X", "<b>"])
def test_input_with_no_serial_gets_the_form_again(local_world, typed):
    reply = local_world.get("/v", query_string={"id": typed})
    assert (reply.status_code, "No consta" in reply.text, f'value="{escape(typed)}"' in reply.text) == (
        200,
        False,
        True,
    )
