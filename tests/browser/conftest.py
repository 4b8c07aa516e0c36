"""Real Chromium against the real site."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import chromium
from tests.support.browser import PHONE
from tests.support.host import Host
from tests.support.world import World

expect.set_options(timeout=20_000)

NO_GPU = ("--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu")
NO_OPTIMISER = "--js-flags=--no-maglev --no-turbofan"  # A test's page closes before it would pay.


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    return Host(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, *NO_GPU, NO_OPTIMISER)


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
        options.setdefault("reduced_motion", "reduce")  # Painting motion is dear. tests/engines has it on.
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
