"""The real server, killed or backed up in the middle of writing, and with no room left on its disk."""

import http.client
import os
import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from bingo.store.sqlite import SqliteTable
from tests.proofs.writers import STORIES
from tests.support.process import Remote, bingo, serving
from tests.support.wholeness import assert_whole
from tests.support.world import World

KILLS = int(os.environ.get("KILLS", "3"))
NO_LIMITS = {"BINGO_RATE_LIMITS": "off"}


def write_until_cut_off(world, story, answered):
    with suppress(OSError, http.client.HTTPException):
        for _ in range(2000):
            for question in story(world):
                answered.append(question)


def lost(answered):
    return [f"{each.__qualname__}:{each.__code__.co_firstlineno}" for each in answered if not each()]


def test_kills_under_writes_lose_nothing_that_was_answered(tmp_path):
    world, answered = Remote(), []
    for kill in range(KILLS):
        with ThreadPoolExecutor(len(STORIES)) as threads, serving(tmp_path, env=NO_LIMITS) as server:
            world.url = server.url
            writers = [threads.submit(write_until_cut_off, world, story, answered) for story in STORIES]
            enough = len(answered) + 30 + 3 * kill
            server.wait_for(lambda enough=enough: len(answered) >= enough)
            assert not any(writer.done() for writer in writers)
        for writer in writers:
            writer.result()

    with serving(tmp_path) as server:
        world.url = server.url
        assert lost(answered) == []
    with closing(SqliteTable(tmp_path / ".bingo/bingo.sqlite3")) as table:
        table.check()
        assert_whole(World(table))


def test_a_backup_taken_under_writes_serves_all_that_was_answered_before_it(tmp_path):
    answered = []
    with ThreadPoolExecutor(len(STORIES)) as threads, serving(tmp_path, env=NO_LIMITS) as server:
        world = Remote(server.url)
        writers = [threads.submit(write_until_cut_off, world, story, answered) for story in STORIES]
        server.wait_for(lambda: len(answered) >= 20)
        before = list(answered)
        assert bingo("admin", "backup", "copy", cwd=tmp_path).returncode == 0
    for writer in writers:
        writer.result()

    assert sorted(file.name for file in (tmp_path / "copy").iterdir()) == ["bingo.sqlite3", "secret"]
    assert (tmp_path / "copy").stat().st_mode & 0o077 == 0
    with serving(tmp_path, "--data", "copy") as server:
        world.url = server.url
        assert lost(before) == []


def test_a_full_disk_gets_a_503_while_what_is_stored_still_reads(tmp_path):
    def no_file_may_grow_past_500_kb():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))  # A font is nearly that large.

    with serving(tmp_path, env=NO_LIMITS, preexec_fn=no_file_may_grow_past_500_kb) as server:
        replies = [server.call("POST", "/api/cards", {}) for _ in range(250)]
        issued = [reply for status, reply in replies if status == 201]
        assert {(status, reply["error"]) for status, reply in replies if status != 201} == {
            (503, "unavailable")
        }
        assert "En juego" in server.call("GET", f"/v/{issued[-1]['id']}")[1]
    with serving(tmp_path) as server:
        assert {server.call("GET", f"/api/cards/{card['id']}")[0] for card in issued} == {200}
        assert server.call("POST", "/api/cards", {})[0] == 201
