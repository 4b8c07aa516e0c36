"""What a first visit weighs, and Lighthouse's mobile scores.

Each run gets a new Chromium, left to settle first. One that Lighthouse started itself would still be
starting, and on two cores that work would count as the page's.
"""

import gzip
import json
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from bench.client import Client
from bench.figure import Figure
from bingo.paths import PROJECT
from bingo.site.assets import manifest, page_bundle, static_files
from tests.support import chromium
from tests.support.browser import first_visit_weights
from tests.support.process import serving
from tests.support.world import full_marks

LIGHTHOUSE = PROJECT / ".tooling/lighthouse"
TARGETS = {"performance": 98, "accessibility": 100, "best-practices": 100}
RUNS, SETTLING_SECONDS = 5, 5


def scores(url, port):
    command = [LIGHTHOUSE / "node_modules/.bin/lighthouse", url, f"--port={port}", "--quiet", "--output=json"]
    command += ["--no-enable-error-reporting", f"--only-categories={','.join(TARGETS)}"]
    report = json.loads(subprocess.check_output(command))
    return {name: category["score"] * 100 for name, category in report["categories"].items()}


def addresses(server):
    client = Client(server.url)
    card = client.call("POST", "/api/cards", {})
    client.call("POST", f"/api/cards/{card['id']}/complete", {"marks": full_marks(card)}, card["secret"])
    owner = client.call("POST", "/api/cards", {})
    terms = {"name": "Peña", "joinPolicy": "open", "publicBoard": True, "cardId": owner["id"], "alias": "A"}
    group = client.call("POST", "/api/groups", terms, owner["secret"])
    tails = {"/": "", "/v": f"/{card['id']}", "/g": f"/{group['id']}", "/organizar": ""}
    return {page: server.url + page + tail for page, tail in tails.items()}


def script_weights(page):
    """Compressed bytes of the scripts that a page needs to start, and of those and all that it may import."""
    bundle = page_bundle(page)
    first, files = [bundle.script, *bundle.chunks], [bundle.script]
    for name in files:
        files += [each for each in manifest().needs[name] if each not in files]
    sizes = {name: len(gzip.compress(static_files()[name].read_bytes())) for name in files}
    return sum(sizes[name] for name in first), sum(sizes.values())


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def figures():
    subprocess.run(["npm", "ci", "--silent"], cwd=LIGHTHOUSE, check=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder)) as server,
        sync_playwright() as driver,
    ):
        with chromium.launch(driver) as browser:
            playable, whole = first_visit_weights(browser.new_page(base_url=server.url))
        yield Figure("First visit, until playable, without fonts", playable / 1000, "KB", at_most=33)
        yield Figure("First visit, with all that is kept for offline play", whole / 1000, "KB", at_most=150)
        first, total = script_weights("games/organiser")
        yield Figure("The organiser's first scripts, which call and check", first / 1000, "KB", at_most=45)
        yield Figure("All the organiser's scripts", total / 1000, "KB")

        for page, url in addresses(server).items():
            runs = []
            for _ in range(RUNS):
                with chromium.launch(driver, f"--remote-debugging-port={(port := free_port())}"):
                    time.sleep(SETTLING_SECONDS)
                    runs.append(scores(url, port))
            for name, target in TARGETS.items():
                yield Figure(f"Lighthouse {name}, {page}", median(run[name] for run in runs), at_least=target)
            yield Figure(f"Its worst run for performance, {page}", min(run["performance"] for run in runs))
