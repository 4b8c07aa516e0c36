"""Real Chromium against the real site, served from this process so that tests can turn its clock."""

import socket
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.http import http_date

from bingo.commands.http_server import make_server
from bingo.site.build import build_site
from bingo.web.static import StaticSite
from tests.support import chromium
from tests.support.browser import PHONE
from tests.support.world import World

expect.set_options(timeout=20_000)


class Host:
    """One port for the whole run, which answers for the current test's world."""

    def __init__(self, output):
        listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.output = output
        build_site(output, self.url)
        self.site = StaticSite(output)
        self.world = None
        threading.Thread(target=make_server(self, listener).run, daemon=True).start()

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


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    return Host(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def world(host, sqlite_table):
    host.world = World(sqlite_table, host.url, host.site)
    return host.world


@pytest.fixture
def device(browser, host, world):
    """Makes a page on a device of its own. Any console error or third-party request fails the test.

    Chromium logs each refused or cut request as an error, so a test that provokes one
    sets `page.context.tolerate_failed_requests`.
    """
    contexts, problems = [], []

    def make(viewport=PHONE, **options):
        options = {"service_workers": "block", "locale": "es-ES", "has_touch": True} | options
        context = browser.new_context(base_url=host.url, viewport=viewport, **options)
        context.tolerate_failed_requests = False

        def on_console(message):
            tolerated = context.tolerate_failed_requests and "Failed to load resource" in message.text
            if message.type == "error" and not tolerated:
                problems.append(f"{message.text} at {message.location['url']}")

        def on_request(request):
            if not request.url.startswith((host.url, "data:", "blob:")):
                problems.append(f"Third-party request: {request.url}")

        context.on("console", on_console)
        context.on("weberror", lambda event: problems.append(event.error.stack))
        context.on("request", on_request)
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def page(device):
    return device()
