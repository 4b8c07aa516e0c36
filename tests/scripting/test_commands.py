"""`bingo print` and `bingo check`, and the examples of docs/scripts.md."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
import zxingcpp

from bingo import Bingo
from bingo.cli import main
from bingo.paths import PROJECT
from tests.support.workbooks import workbook

EXAMPLES = re.findall(
    r"```(sh|python)\n(.*?)```\n\n```text\n(.*?)```", (PROJECT / "docs/scripts.md").read_text("utf-8"), re.S
)
PRINT = ("print", "--output", "a.pdf", "--count")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (main(list(map(str, arguments))), *capsys.readouterr())


@pytest.mark.parametrize("language", ["sh", "python"])
def test_the_docs_example_prints_what_is_shown(language, tmp_path):
    [(code, shown)] = [example[1:] for example in EXAMPLES if example[0] == language]
    command = ["bash", "-ec"] if language == "sh" else [sys.executable, "-c"]
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(
        [*command, code], cwd=tmp_path, env=os.environ | path, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert re.fullmatch(re.escape(shown).replace("…", r"\S+"), result.stdout)
    assert len(pypdfium2.PdfDocument(tmp_path / "cartones.pdf")) == 30


def test_a_workbooks_column_is_printed_and_its_notes_are_told(run):
    Path("a.xlsx").write_bytes(
        workbook([["Canción", "Artista"], *([f"Tema {n}", f"Coro {n}"] for n in range(12))])
    )
    status, out, err = run(*PRINT, 2, "a.xlsx", "--column", 2)
    assert (status, "Solo se usa la columna «Artista»" in err) == (0, True)
    with Bingo() as bingo:
        game = bingo.game(out.split()[1])
        assert (game.link in out, game.situations[1]) == (True, "Coro 0")


def test_more_cards_than_a_batch_holds_come_in_whole_strips(run):
    assert run(*PRINT, 1002, "--shape", "3x9")[0] == 0
    assert len(pypdfium2.PdfDocument("a.pdf")) == 1002 // 6


@pytest.mark.parametrize(
    ("site", "codes"), [("", []), ("https://bingo.example", ["HTTPS://BINGO.EXAMPLE/P/"])]
)
def test_cards_have_qr_codes_only_if_the_site_has_an_address(run, monkeypatch, site, codes):
    monkeypatch.setenv("BINGO_SITE_URL", site)
    run(*PRINT, 1)
    page = pypdfium2.PdfDocument("a.pdf")[0].render(scale=2).to_pil()
    assert [each.text[:24] for each in zxingcpp.read_barcodes(page)] == codes


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([0], "between 1 and 10000"),
        ([1, "nada.txt"], "no list at nada.txt"),
        ([1, "doce.txt", "--output", "doce.txt"], "overwrite the list"),
        ([1, "doce.txt", "--shape", "4x4"], "al menos 20"),
        ([900, "doce.txt"], "no da para"),
        ([1, "--per-page", 5], "1, 2, 4, 6"),
        ([1, "--output", "nada/a.pdf"], "no folder nada"),
        ([1, "--output", "."], "directory"),
    ],
)
def test_a_print_that_fails_says_why_and_leaves_no_game(run, arguments, cause):
    Path("doce.txt").write_text("\n".join("abcdefghijkl"))
    status, out, err = run(*PRINT, *arguments)
    assert (status, out, err.count("\n"), cause in err) == (1, "", 1, True), err
    with Bingo() as bingo:
        assert [item.kind for item in bingo._ctx.store.table.scan() if item.key.pk != "meta"] == []
    assert not Path("a.pdf").exists()


def test_a_checks_exit_status_is_its_verdict(run):
    assert (run("check", "7kq3m9xa", "1-7kq3-m9xa")[0], Path(".bingo").exists()) == (2, False)
    with Bingo() as bingo:
        game = bingo.create_game("Cena")
        [card] = game.print(1)
        for number in filter(None, card.cells[:4]):
            game.call(number)
    status, out, _ = run("check", game.id, card.label)
    assert (status, out.splitlines()[:3]) == (
        0,
        ["Card 1 has won.", "line: completed on call 2", "bingo: not complete"],
    )
    assert run("check", game.id, card.label, "--prize", "bingo")[0] == 1
    assert run("check", game.id, "1-7kq3-m9xa")[0] == run("check", "nada", card.label)[0] == 2
