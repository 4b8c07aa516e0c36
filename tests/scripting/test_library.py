"""The public Python API."""

import subprocess
import sys

import pypdfium2
import pytest

from bingo import Bingo, Refusal
from tests.support.games import phrases
from tests.support.process import serving
from tests.support.world import at_once


@pytest.fixture
def bingo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Bingo() as opened:
        yield opened


@pytest.mark.parametrize(("shape", "pages"), [("3x4", 12), ("4x4", 12), ("5x5", 12), ("3x9", 2)])
def test_a_card_of_any_shape_is_printed_and_wins_with_its_last_number(bingo, shape, pages):
    game = bingo.create_game("Quedada", shape=shape)
    cards = game.print(12)
    document = pypdfium2.PdfDocument(game.pdf(cards))
    assert (len(document), cards[0].label in document[0].get_textpage().get_text_range()) == (pages, True)
    *first, last = filter(None, cards[0].cells)
    for number in first:
        game.call(number)
    assert game.check(cards[0].label, prize="bingo").missing == [last]
    assert not game.check(cards[0].label, prize="bingo").won
    game.call(last)
    assert bingo.game(game.id.upper()).check(cards[0].label.lower(), prize="bingo").won


def test_a_script_and_a_running_server_share_a_game(bingo, tmp_path):
    with serving(tmp_path) as server, Bingo() as meanwhile:
        game = meanwhile.create_game("Cena", situations=phrases(12).split("\n"), prizes=["bingo"])
        game.print(3)
        game.call(7)
        status, seen = server.call("GET", f"/api/games/{game.id}", secret=game.secret)
        assert (status, seen["printed"], seen["calls"], seen["prizes"]) == (200, 3, [7], ["bingo"])
        server.call(
            "PUT", f"/api/games/{game.id}/calls", {"calls": [7, 2], "revision": seen["revision"]}, game.secret
        )
        game.call(5)
        assert bingo.game(game.id).calls == [7, 2, 5]


@pytest.mark.parametrize(
    ("code", "act"),
    [
        ("invalid", lambda bingo, game: bingo.create_game(" ")),
        ("invalid", lambda bingo, game: bingo.create_game("A", shape="2x2")),
        ("invalid", lambda bingo, game: bingo.create_game("A", prizes=["todo"])),
        ("invalid", lambda bingo, game: bingo.create_game("A", situations=list(range(20)))),
        ("invalid", lambda bingo, game: bingo.create_game("A", shape="3x9", situations=phrases(90))),
        ("not_found", lambda bingo, game: bingo.game("nada")),
        ("invalid", lambda bingo, game: game.print(1.5)),
        ("invalid", lambda bingo, game: game.pdf([])),
        ("invalid", lambda bingo, game: game.pdf(game.print(1), per_page=0)),
        ("invalid", lambda bingo, game: game.pdf(game.print(1), per_page=6)),
        ("forged_label", lambda bingo, game: game.pdf(bingo.create_game("Otra").print(1))),
        ("invalid", lambda bingo, game: game.call(game.call())),
        ("invalid", lambda bingo, game: [game.call() for _ in range(len(game.situations) + 1)]),
        ("bad_label", lambda bingo, game: game.check("hola")),
        ("not_found", lambda bingo, game: [game.delete(), game.call()]),
        ("unavailable", lambda bingo, game: Bingo(".bingo/secret")),
    ],
)
def test_whatever_is_turned_down_has_the_apis_code(bingo, code, act):
    with pytest.raises(Refusal) as refused:
        act(
            bingo, bingo.create_game("Quedada", shape="5x5", situations=[f"{n} " * 35 for n in range(10, 50)])
        )
    assert refused.value.code == code


def test_the_settings_come_from_the_env_file_too(bingo, tmp_path):
    (tmp_path / ".env").write_text("BINGO_SITE_URL=https://bingo.example\n")
    with Bingo() as again:
        assert again.create_game("Cena").link.startswith("https://bingo.example/organizar#game=")


def test_scripts_that_start_at_once_on_a_new_folder_agree_on_its_secret(tmp_path):
    def create():
        with Bingo(tmp_path / "data") as bingo:
            game = bingo.create_game("Cena")
            return game.id, game.secret

    made = at_once([create] * 6)
    with Bingo(tmp_path / "data") as bingo:
        assert [(game_id, bingo.game(game_id).secret) for game_id, _ in made] == made


def test_importing_the_package_loads_next_to_nothing():
    script = "import sys, bingo; print(*sorted(name for name in sys.modules if name.startswith('bingo')))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [
        "bingo",
        "bingo.errors",
    ]
