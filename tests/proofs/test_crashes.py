"""The real server, killed or backed up in the middle of writing, and with no room left on its disk."""

import http.client
import resource
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from tests.support.process import bingo, serving
from tests.support.world import filled, full_marks

NO_LIMITS = {"BINGO_RATE_LIMITS": "off"}


def write_until_cut_off(server, answered):
    """Notes each write once it is answered, as what its card must show from then on."""
    with suppress(OSError, http.client.HTTPException):
        for _ in range(2000):
            _, card = server.call("POST", "/api/cards", {})
            path, cell = f"/api/cards/{card['id']}", filled(card)[0]
            answered.append((path, lambda reply, card=card: reply["cells"] == card["cells"]))
            assert server.call("PATCH", path, {"marks": {cell: 2}}, card["secret"])[0] == 200
            answered.append((path, lambda reply, cell=cell: reply["marks"][cell] == 2))
            assert (
                server.call("POST", f"{path}/complete", {"marks": full_marks(card, 1)}, card["secret"])[0]
                == 200
            )
            answered.append((path, lambda reply: reply["honorific"] == "Granujilla"))


def test_twenty_kills_under_writes_lose_nothing_that_was_answered(tmp_path):
    answered = []
    for kill in range(20):
        enough = len(answered) + 12 + kill
        with ThreadPoolExecutor(4) as threads, serving(tmp_path, env=NO_LIMITS) as server:
            writers = [threads.submit(write_until_cut_off, server, answered) for _ in range(4)]
            server.wait_for(lambda enough=enough: len(answered) >= enough)
            assert not any(writer.done() for writer in writers)
        for writer in writers:
            writer.result()

    with serving(tmp_path) as server:
        assert [path for path, holds in answered if not holds(server.call("GET", path)[1])] == []
    with closing(sqlite3.connect(tmp_path / ".bingo/bingo.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def test_a_backup_taken_under_writes_serves_all_that_was_answered_before_it(tmp_path):
    answered = []
    with ThreadPoolExecutor(2) as threads, serving(tmp_path, env=NO_LIMITS) as server:
        _, card = server.call("POST", "/api/cards", {})
        writers = [threads.submit(write_until_cut_off, server, answered) for _ in range(2)]
        server.wait_for(lambda: len(answered) >= 20)
        before = list(answered)
        assert bingo("admin", "backup", "copy", cwd=tmp_path).returncode == 0
    for writer in writers:
        writer.result()

    assert sorted(file.name for file in (tmp_path / "copy").iterdir()) == ["bingo.sqlite3", "secret"]
    assert (tmp_path / "copy").stat().st_mode & 0o077 == 0
    with serving(tmp_path, "--data", "copy") as server:
        assert [path for path, holds in before if not holds(server.call("GET", path)[1])] == []
        assert server.call("GET", f"/api/cards/{card['id']}", secret=card["secret"])[0] == 200


def test_a_full_disk_gets_a_503_while_what_is_stored_still_reads(tmp_path):
    def no_file_may_grow_past_200_kb():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    with serving(tmp_path, env=NO_LIMITS, preexec_fn=no_file_may_grow_past_200_kb) as server:
        replies = [server.call("POST", "/api/cards", {}) for _ in range(100)]
        issued = [reply for status, reply in replies if status == 201]
        assert {(status, reply["error"]) for status, reply in replies if status != 201} == {
            (503, "unavailable")
        }
        assert "En juego" in server.call("GET", f"/v/{issued[-1]['id']}")[1]
    with serving(tmp_path) as server:
        assert {server.call("GET", f"/api/cards/{card['id']}")[0] for card in issued} == {200}
        assert server.call("POST", "/api/cards", {})[0] == 201
