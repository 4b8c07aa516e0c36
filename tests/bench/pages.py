"""What a first visit weighs, and Lighthouse's mobile scores.

Each run gets a new Chromium, left to settle first. One that Lighthouse started itself would still be
starting, and on two cores that work would count as the page's.
"""

import json
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from bingo.paths import PROJECT
from tests.bench.client import Client
from tests.bench.figure import Figure
from tests.bench.load import found_group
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
    tails = {"/": "", "/v": f"/{card['id']}", "/g": f"/{found_group(client, 'Peña')}", "/organizar": ""}
    return {page: server.url + page + tail for page, tail in tails.items()}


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
        yield Figure("First visit, until playable, without fonts", playable / 1000, "KB", at_most=35)
        yield Figure("First visit, with all that is kept for offline play", whole / 1000, "KB", at_most=150)

        for page, url in addresses(server).items():
            runs = []
            for _ in range(RUNS):
                with chromium.launch(driver, f"--remote-debugging-port={(port := free_port())}"):
                    time.sleep(SETTLING_SECONDS)
                    runs.append(scores(url, port))
            for name, target in TARGETS.items():
                yield Figure(f"Lighthouse {name}, {page}", median(run[name] for run in runs), at_least=target)
            yield Figure(f"Its worst run for performance, {page}", min(run["performance"] for run in runs))
