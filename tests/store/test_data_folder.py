"""The data folder tells the truth: about what is lost, damaged or read-only, and about what is erased."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bingo.errors import SetupError
from bingo.store.data_folder import DataFolder
from tests.support.process import bingo, one_line, serving
from tests.support.world import World, full_marks, ok, refusal

PAGE = 4096


@pytest.fixture
def folder(tmp_path):
    """As a server leaves it, with some 20 pages of cards."""
    folder = DataFolder(tmp_path / ".bingo")
    with closing(folder.open_checked_table()) as table:
        folder.generate_secret()
        world = World(table)
        for _ in range(80):
            world.issue()
    return folder


def delete(folder):
    folder.database.unlink()


def truncate(folder):
    folder.database.write_bytes(b"")


def delete_the_rows(folder):
    with closing(sqlite3.connect(folder.database)) as database, database:
        database.execute("DELETE FROM items")


def protect(folder):
    folder.database.chmod(0o444)


def protect_the_folder(folder):
    folder.path.chmod(0o500)


def overwrite(start, size):
    def damage(folder):
        with folder.database.open("r+b") as file:
            file.seek(start)
            file.write(b"\xa5" * size)

    return damage


def cut_in_half(folder):
    folder.database.write_bytes(folder.database.read_bytes()[: 10 * PAGE])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (delete, "missing or empty.*Restore"),
        (truncate, "missing or empty.*Restore"),
        (delete_the_rows, "missing or empty.*Restore"),
        (protect, "bingo.sqlite3 is read-only"),
        (protect_the_folder, ".bingo is read-only"),
        (overwrite(0, PAGE), "damaged.*backup"),
        (overwrite(8 * PAGE, 8 * PAGE), "damaged.*backup"),
        (cut_in_half, "damaged.*backup"),
    ],
)
def test_a_spoilt_database_is_refused_with_its_cause_and_left_as_it_is(folder, spoil, cause):
    spoil(folder)
    before = {file: file.read_bytes() for file in folder.path.iterdir()}
    with pytest.raises(SetupError, match=cause):
        folder.open_checked_table()
    assert {file: file.read_bytes() for file in before} == before
    assert folder.database.exists() == (spoil is not delete)


def test_a_damaged_database_is_neither_served_nor_backed_up(folder, tmp_path):
    overwrite(8 * PAGE, 8 * PAGE)(folder)
    assert "damaged" in one_line(bingo("serve", "--port", 0, cwd=tmp_path))
    assert "damaged" in bingo("admin", "backup", "copy", cwd=tmp_path).stderr
    assert list(tmp_path.glob("copy/*")) == []


def swap_for_a_copy(folder):
    shutil.copy(folder.database, folder.path / "copy").replace(folder.database)


def delete_the_log(folder):
    (folder.path / "bingo.sqlite3-wal").unlink()


@pytest.mark.parametrize("spoil", [delete, truncate, protect, swap_for_a_copy, delete_the_log])
def test_a_database_that_goes_while_in_use_takes_no_write_and_is_not_healthy(folder, spoil):
    with closing(folder.open_checked_table()) as table:
        world = World(table)
        card = world.issue()
        ok(world.get("/api/health"))
        spoil(folder)
        replies = world.post("/api/cards", {}), world.complete(card), world.get("/api/health")
        assert list(map(refusal, replies)) == [(503, "unavailable")] * 3


def test_once_a_read_meets_damage_the_store_is_not_healthy(folder):
    with closing(folder.open_table()) as table:
        ids = [json.loads(item.body)["id"] for item in table.scan()]
    overwrite(8 * PAGE, 8 * PAGE)(folder)
    with closing(folder.open_table()) as table:
        world = World(table)
        assert 503 in {world.get(f"/api/cards/{card_id}").status_code for card_id in ids}
        assert refusal(world.get("/api/health")) == (503, "unavailable")


def test_a_server_whose_folder_is_deleted_logs_the_cause_unasked(tmp_path):
    with serving(tmp_path) as server:
        shutil.rmtree(tmp_path / ".bingo")
        server.wait_for(lambda: "No such file" in server.log.read_text())
        assert server.call("POST", "/api/cards", {})[0] == server.call("GET", "/api/health")[0] == 503


def on_disk(folder, text):
    return any(text.encode() in file.read_bytes() for file in folder.glob(".bingo/*"))


def test_an_erased_name_leaves_the_disk(tmp_path):
    def named(nick):
        _, card = server.call("POST", "/api/cards", {})
        sung = {"marks": full_marks(card), "nick": nick}
        server.call("POST", f"/api/cards/{card['id']}/complete", sung, card["secret"])
        assert on_disk(tmp_path, nick)
        return card

    with serving(tmp_path) as server:
        card = named("Mercedes")
        assert server.call("POST", f"/api/cards/{card['id']}/forget", {}, card["secret"])[0] < 300
        server.wait_for(lambda: not on_disk(tmp_path, "Mercedes"))
        card = named("Anselmo")
    assert bingo("admin", "erase-card", card["id"], cwd=tmp_path).returncode == 0
    assert not on_disk(tmp_path, "Anselmo")
