import http.client
import json
import socket

import pytest

from tests.support.process import bingo, serving
from tests.support.world import full_marks


def one_line(result):
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    return line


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
def test_a_bad_setting_gets_one_line(tmp_path, arguments, env, named):
    assert named in one_line(bingo("serve", "--port", 0, *arguments, cwd=tmp_path, env=env))


def test_a_huge_body_is_refused_before_it_is_sent(tmp_path):
    with serving(tmp_path) as server:
        connection = http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=10)
        connection.request("POST", "/api/cards", headers={"Content-Length": str(10**10)})
        reply = connection.getresponse()
        assert (reply.status, json.load(reply)["error"]) == (413, "too_large")
