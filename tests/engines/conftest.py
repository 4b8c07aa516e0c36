"""Firefox and WebKit against the real site. A script error or a CSP violation fails the test."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from werkzeug import Request, Response

from tests.engines.launching import ENGINES
from tests.engines.page import Page
from tests.support.host import Host
from tests.support.world import World


class WatchedHost(Host):
    """Adds watch.js to each page, and keeps what it reports. `rewrites` edits the styles and scripts too."""

    def __init__(self, output):
        super().__init__(output)
        self.problems, self.rewrites = [], {}

    def __call__(self, environ, start_response):
        return self.reply(Request(environ))(environ, start_response)

    def reply(self, request):
        if request.path == "/watch" and request.method == "POST":
            self.problems.append(request.get_data(as_text=True))
            return Response(status=204)
        if request.path == "/watch":
            return Response(Path(__file__).with_name("watch.js").read_text(), mimetype="text/javascript")
        request.environ.pop("HTTP_ACCEPT_ENCODING", None)
        response = Response.from_app(super().__call__, request.environ, buffered=True)
        if response.mimetype == "text/html":
            response.data = response.data.replace(b"<head>", b'<head><script src="/watch"></script>')
        for old, new in self.rewrites.get(Path(request.path).suffix, {}).items():
            response.data = response.data.replace(old, new)
        return response


class Refusing(BaseHTTPRequestHandler):
    """With no method of its own, it answers 501 to all."""

    def log_request(self, *_):
        self.server.refused.append(self.requestline)

    def log_error(self, *_):
        pass


@pytest.fixture(scope="session")
def proxy():
    with ThreadingHTTPServer(("127.0.0.1", 0), Refusing) as server:
        server.port, server.refused = server.server_port, []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    return WatchedHost(tmp_path_factory.mktemp("site"))


@pytest.fixture
def world(host, sqlite_table):
    host.world = World(sqlite_table, host.url, host.site)
    return host.world


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture
def page(engine, host, world, proxy, tmp_path):
    host.problems, host.rewrites = [], {}
    (downloads := tmp_path / "downloads").mkdir()
    with ENGINES[engine](tmp_path, downloads, proxy) as driver:
        yield Page(driver, engine, host.url, downloads)
    assert host.problems == []
