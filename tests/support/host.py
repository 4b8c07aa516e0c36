"""The real site for a real browser, served from this process so that tests can move its clock."""

import socket
import threading
from contextlib import contextmanager

from werkzeug.http import http_date

from bingo.http.static import StaticSite
from bingo.server.http_server import Server
from bingo.site.build import build_site


class Host:
    """One port for the whole run, which answers for the current test's world."""

    def __init__(self, output):
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.output = output
        build_site(output, self.url)
        self.site = StaticSite(output)
        self.world = None
        threading.Thread(target=Server(self, listener).run, daemon=True).start()

    @contextmanager
    def unplugged(self, page):
        """No network for the page. The port refuses too, so nothing can slip through a service worker."""
        page.context.tolerate_failed_requests = True
        page.context.set_offline(True)
        world, self.world = self.world, None
        try:
            yield
        finally:
            self.world = world
            page.context.set_offline(False)

    def __call__(self, environ, start_response):
        if self.world is None:
            start_response("502 Bad Gateway", [])
            return []
        date = ("Date", http_date(self.world.clock()))
        return self.world.app(environ, lambda status, headers: start_response(status, [*headers, date]))
