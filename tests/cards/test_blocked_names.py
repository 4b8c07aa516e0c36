"""The words that the owner doesn't allow in a name."""

import pytest

from bingo.common.names import BlockedWords
from bingo.errors import SetupError
from bingo.site.content import load_blocked_words
from tests.support.games import Organiser
from tests.support.groups import create, founded, join
from tests.support.guests import ask_for_ticket
from tests.support.world import ok, refusal

BLOCKED = BlockedWords(["Melón", "caña", "cara dura", "1312", "🍆"])


@pytest.mark.parametrize(
    "name",
    ["melon", "MELÓN", "Don Mèlon", "melo\u0301n", "el_melón99", "me\u200blón", "\uff4delon", "CAÑA",
     "Cara-Dura", "Ana1312", "Ana🍆"],
)  # fmt: skip
def test_a_word_is_found_however_it_is_written(name):
    assert BLOCKED.found_in(name)


@pytest.mark.parametrize("name", ["Melonero", "camelón", "Cana", "cara", "dura cara", "13120", ""])
def test_only_whole_words_match(name):
    assert not BLOCKED.found_in(name)


def test_every_route_that_takes_a_name_refuses_one_and_stores_nothing(local_world):
    world, rude = local_world, "Un Gilipollas"
    (group, member), card, host = founded(world), world.issue(), Organiser(world, phones=1)
    host.win_bingo(paper := host.cards(1)[0])
    before = world.items()
    for reply in (
        world.complete(card, nick=rude),
        create(world, card, name=rude),
        create(world, card, name="Otra mesa", alias=rude),
        join(world, group, card, alias=rude),
        join(world, group, member, alias=rude),
        ask_for_ticket(host, name=rude),
        host.check(paper, player=rude),
        host.diploma(paper, nick=rude),
    ):
        assert (refusal(reply), "no se admite" in reply.json["message"]) == ((400, "invalid"), True)
    assert world.items() == before
    assert ok(world.complete(card, nick="Diputada"))["nick"] == "Diputada"


@pytest.mark.parametrize(
    "text",
    ["melón\ncara dura", "\ufeff# Una nota\r\n MELON # otra\r\n\r\ncara  dura\r\n", '"melón";"cara dura"\n;',
     "melón, cara dura"],
)  # fmt: skip
def test_the_file_is_read_however_it_was_saved(tmp_path, text):
    (tmp_path / "blocked-names.txt").write_bytes(text.encode())
    assert load_blocked_words(tmp_path).entries == {("melon",), ("cara", "dura")}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"uno\nmel*", "line 2"),
        ("melón".encode("cp1252"), "not UTF-8"),
        ("uno".encode("utf-16-le"), "line 1"),
    ],
)
def test_a_file_that_would_block_the_wrong_words_is_refused(tmp_path, data, cause):
    (tmp_path / "blocked-names.txt").write_bytes(data)
    with pytest.raises(SetupError, match=cause):
        load_blocked_words(tmp_path)


def test_with_no_file_nothing_is_blocked(tmp_path):
    assert not load_blocked_words(tmp_path).found_in("gilipollas")
