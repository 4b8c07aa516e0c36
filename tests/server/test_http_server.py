"""The local server: what it makes of a request on the wire, and which requests wait for which."""

import json
import socket
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from bingo.definitions import LIMITS
from bingo.http.guards import SECURITY_HEADERS, TURNED_AWAY
from bingo.server import lanes
from bingo.server.bridge import UPLOADS_AT_ONCE
from bingo.server.http_server import Server

HOLD = {"Hold": "1"}
NEIGHBOUR = {"X-Origin-Secret": "edge", "X-Viewer-Address": "198.51.100.7"}


class Door:
    """The application behind the real server. A request that says `Hold` keeps its thread until released."""

    def __init__(self, world, port, cleanup):
        self.world, self.port, self._cleanup = world, port, cleanup
        self.released = threading.Event()
        self.turned_away = threading.Event()
        self.last, self.paths = None, []

    def __call__(self, environ, start_response):
        self.last = environ
        self.paths.append(environ["PATH_INFO"])
        if TURNED_AWAY in environ:
            self.turned_away.set()
        elif "HTTP_HOLD" in environ:
            self.released.wait()
        return self.world.app(environ, start_response)

    def send(self, method, path, body=None, headers=()):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        self._cleanup.enter_context(closing(connection)).request(method, path, body, dict(headers))
        return connection

    def ask(self, *request, **options):
        return self.send(*request, **options).getresponse()


@pytest.fixture
def door(local_world, monkeypatch):
    monkeypatch.setattr(lanes, "QUEUE", 20)
    listener = socket.create_server(("127.0.0.1", 0))
    with ExitStack() as cleanup:
        door = Door(local_world, listener.getsockname()[1], cleanup)
        server = Server(door, listener, origin_secret="edge")
        thread = threading.Thread(target=server.run)
        thread.start()
        yield door
        door.released.set()
    server.close()
    thread.join()


@pytest.mark.parametrize(
    "slow",
    [
        ("GET", "/c/00000000/preview.png", None),
        ("GET", "/V/00000000/DIPLOMA.PNG", None),
        ("GET", "/print/00000000/00000000.pdf", None),
        ("POST", "/api/groups/00000000/members", '{"pass\\u0077ord": "enchufe"}'),
        ("POST", "/api/lists", "{}"),
        ("POST", "/api/recover", "{}"),
    ],
    ids=lambda request: request[1],
)
def test_an_address_that_fills_a_lane_is_turned_away_and_holds_up_nobody_else(door, slow):
    queued = [door.send(*slow, HOLD) for _ in range(lanes.QUEUE + 1)]
    assert door.turned_away.wait(30)
    assert door.ask("POST", "/api/cards", "{}").status == 201
    assert door.ask("POST", "/api/groups/00000000/members", '{"password": null}').status == 404
    refused = door.ask(*slow)
    assert (refused.status, refused.headers["Retry-After"]) == (503, "5")
    assert "mucha cola" in refused.read().decode()
    assert door.ask(*slow, NEIGHBOUR).status != 503
    assert door.ask(*slow, NEIGHBOUR | {"X-Origin-Secret": "guessed"}).status == 503

    door.released.set()
    assert [each.getresponse().status for each in queued].count(503) == 1
    assert door.ask(*slow).status != 503


def test_an_address_never_has_all_the_threads_of_play(door):
    for _ in range(50):
        door.send("GET", "/api/health", None, HOLD)
    assert door.ask("GET", "/api/health", None, NEIGHBOUR).status == 200


def test_a_read_that_nobody_waits_for_is_skipped_but_a_write_is_not(door):
    door.send("GET", "/v/00000000/diploma.png", None, HOLD)
    door.send("POST", "/api/lists", "{}", HOLD)
    door.ask("GET", "/api/health")
    door.send("GET", "/v/00000000/story.png").close()
    door.send("POST", "/api/games", "{}").close()
    for _ in range(2):  # By now the server has seen them close.
        door.ask("GET", "/api/health")
    door.released.set()
    door.ask("GET", "/v/00000000/diploma.png")
    door.ask("POST", "/api/lists", "{}")
    assert [path in door.paths for path in ("/v/00000000/story.png", "/api/games")] == [False, True]


def test_a_phone_that_drops_as_it_is_accepted_stops_no_other(door, monkeypatch):
    accept, failures = socket.socket.accept, [OSError("The network name is no longer available")] * 3

    def failing_at_first(listener):
        if failures:
            raise failures.pop()
        return accept(listener)

    monkeypatch.setattr(socket.socket, "accept", failing_at_first)
    assert (door.ask("GET", "/api/health").status, failures) == (200, [])


def test_a_length_padded_with_thousands_of_zeros_is_refused(door):
    reply = door.ask("POST", "/api/cards", "{}", {"Content-Length": "2".zfill(5000)})
    assert (reply.status, json.load(reply)["error"]) == (400, "invalid")


def test_phones_that_stall_in_mid_request_hold_no_thread(door):
    stalled = [door.send("POST", "/api/cards", "{", {"Content-Length": "2"}) for _ in range(50)]
    assert door.ask("GET", "/api/health").status == 200
    stalled[0].send(b"}")
    assert stalled[0].getresponse().status == 201


def test_a_huge_body_is_refused_before_it_is_sent(door):
    reply = door.ask("POST", "/api/cards", headers={"Content-Length": str(10**10)})
    assert (reply.status, json.load(reply)["error"]) == (413, "too_large")
    assert {name: reply.headers[name] for name in SECURITY_HEADERS} == SECURITY_HEADERS


def test_a_head_that_never_ends_is_refused(door):
    with socket.create_connection(("127.0.0.1", door.port), timeout=30) as client:
        client.sendall(b"GET / HTTP/1.1\r\nCookie: ".ljust(256 * 1024 + 1, b"a"))
        assert client.recv(100).startswith(b"HTTP/1.1 400")


@pytest.mark.parametrize(
    ("size", "status"), [(LIMITS.request_bytes, 201), (LIMITS.request_bytes + 1, 413), (10**6, 413)]
)
@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_is_measured_however_it_comes(door, size, status, chunked):
    body = b"{}".ljust(size)
    assert door.ask("POST", "/api/cards", iter([body[:1], body[1:]]) if chunked else body).status == status


@pytest.mark.parametrize(("extra", "status"), [(0, 200), (1, 413)])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_route_may_declare_a_larger_body(door, extra, status, chunked):
    body = b"Sidra".ljust(LIMITS.list_file_bytes + extra)
    assert door.ask("POST", "/api/lists/file", iter([body]) if chunked else body).status == status


def test_an_address_has_only_a_few_files_on_their_way(door):
    stalled = [
        door.send("POST", "/api/lists/file", "a", {"Content-Length": "2"}) for _ in range(UPLOADS_AT_ONCE)
    ]
    assert door.ask("POST", "/api/cards", "{}").status == 201
    assert door.ask("POST", "/api/lists/file", "Sidra").status == 503
    stalled[0].send(b"b")
    assert stalled[0].getresponse().status == 200
    assert door.ask("POST", "/api/lists/file", "Sidra").status == 200


def test_the_application_sees_the_request_as_it_was_sent(door):
    forged = {"X_Viewer_Address": "198.51.100.1", "X-Forwarded-For": "198.51.100.1"}
    reply = door.ask("HEAD", "/v/%C3%B1%2541?id=a%20b", headers=forged)
    assert (len(reply.headers.get_all("Date")), reply.read()) == (1, b"")
    seen = [
        door.last.get(key) for key in ("PATH_INFO", "QUERY_STRING", "REMOTE_ADDR", "HTTP_X_VIEWER_ADDRESS")
    ]
    assert seen == ["/v/ñ%41".encode().decode("latin-1"), "id=a%20b", "127.0.0.1", None]
