import http.client
import json
import os
import resource
import select
import socket
from contextlib import ExitStack, closing
from itertools import islice
from unittest.mock import patch

import pytest

from bingo import cli
from tests.support.process import bingo, one_line, serving
from tests.support.world import full_marks


def test_a_diploma_still_verifies_after_kill_9(tmp_path):
    with serving(tmp_path) as server:
        _, card = server.call("POST", "/api/cards", {})
        server.call("POST", f"/api/cards/{card['id']}/complete", {"marks": full_marks(card)}, card["secret"])
    with serving(tmp_path) as server:
        assert "Verificado" in server.call("GET", f"/v/{card['id']}")[1]
        assert server.call("GET", f"/api/cards/{card['id']}", secret=card["secret"])[0] == 200
    assert (tmp_path / ".bingo/secret").stat().st_mode & 0o077 == 0


def test_data_of_another_secret_is_refused(tmp_path):
    (tmp_path / ".env").write_text(f"BINGO_SECRET={'a' * 32}\n")
    with serving(tmp_path):
        pass
    other = bingo("serve", "--port", 0, cwd=tmp_path, env={"BINGO_SECRET": "b" * 32})
    assert "another server secret" in one_line(other)
    (tmp_path / ".env").unlink()
    assert "secret is missing" in one_line(bingo("serve", "--port", 0, cwd=tmp_path))


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in one_line(bingo("serve", "--port", port, cwd=tmp_path))


@pytest.mark.parametrize(
    ("arguments", "env", "named"),
    [
        (["--host", "0.0.0.0"], {}, "BINGO_SITE_URL"),
        (["--port", "70000"], {}, "--port"),
        (["--data", "/dev/null/data"], {}, "data folder"),
        ([], {"BINGO_SECRET": "short"}, "BINGO_SECRET"),
        ([], {"BINGO_SITE_URL": "bingo.example/x"}, "BINGO_SITE_URL"),
        ([], {"BINGO_RATE_LIMITS": "no"}, "BINGO_RATE_LIMITS"),
    ],
)
def test_a_bad_setting_gets_one_line(tmp_path, monkeypatch, capsys, arguments, env, named):
    monkeypatch.chdir(tmp_path)
    with patch.dict(os.environ, env), patch("signal.signal"):
        assert cli.main(["serve", "--port", "0", *arguments]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert named in line


def test_a_slip_in_the_settings_gets_a_warning_that_names_it(tmp_path):
    secret = "x" * 32
    lines = ["BINGO_SITEURL=https://bingo.example", f"BINGO_SECRET=“{secret}”", "bingo_table=a", "EDITOR=vi"]
    (tmp_path / ".env").write_text("\n".join([*lines, 'BREVO_SENDER_NAME="Peña"']), encoding="utf-8")
    said = bingo("admin", "stats", cwd=tmp_path).stderr
    misspelt, quoted, lower = (line for line in said.splitlines() if "warning" in line)
    assert "BINGO_SITEURL is not a setting, and is ignored. Is it BINGO_SITE_URL?" in misspelt
    assert ("quotes around BINGO_SECRET" in quoted, secret in said) == (True, False)
    assert "Is it BINGO_TABLE?" in lower


def test_sigterm_finishes_what_has_arrived_and_exits_with_0(tmp_path):
    with serving(tmp_path) as server:
        slow = connect(server)
        slow.request("POST", "/api/cards", b"{", {"Content-Length": "2"})
        assert server.call("GET", "/api/health")[0] == 200
        server.process.terminate()
        server.wait_for(lambda: not listens(slow.port))
        slow.send(b"}")
        card = json.load(slow.getresponse())
        assert server.process.wait(30) == 0
    assert sorted(file.name for file in (tmp_path / ".bingo").iterdir()) == [
        "bingo.sqlite3",
        "bingo.sqlite3-lock",
        "secret",
    ]
    with serving(tmp_path) as server:
        assert server.call("GET", f"/api/cards/{card['id']}")[0] == 200


def connect(server):
    return http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=30)


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize(("hard", "all_stay"), [(4096, True), (256, False)])
def test_every_phone_gets_in_whatever_the_limit_on_open_files(tmp_path, hard, all_stay):
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))

    with serving(tmp_path, preexec_fn=limit) as server, ExitStack() as room:
        clients = [room.enter_context(closing(connect(server))) for _ in range(400)]
        for client in clients:
            client.request("GET", "/api/health")
            assert json.load(client.getresponse()) == {"status": "ok"}
        assert server.call("GET", "/v")[0] == 200  # It can still open a template.
        closed = select.poll()
        for client in clients:
            closed.register(client.sock, select.POLLIN)
        assert (closed.poll(0) == []) == all_stay
        assert f"allows {hard} open files" in list(islice(server.process.stdout, 3))[-1]
    assert {json.loads(line)["event"] for line in server.log.read_text().splitlines()} == {"request"}
