"""What a first visit weighs, and Lighthouse's mobile scores."""

import json
import os
import subprocess
import tempfile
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
RUNS = 3


def scores(url, browser_path):
    as_root = " --no-sandbox" if os.geteuid() == 0 else ""
    flags = f"--chrome-flags=--headless --disable-quic --disable-background-networking{as_root}"
    command = [LIGHTHOUSE / "node_modules/.bin/lighthouse", url, flags, "--quiet", "--output=json"]
    command += ["--no-enable-error-reporting", f"--only-categories={','.join(TARGETS)}"]
    report = json.loads(subprocess.check_output(command, env=os.environ | {"CHROME_PATH": browser_path}))
    return {name: category["score"] * 100 for name, category in report["categories"].items()}


def figures():
    subprocess.run(["npm", "ci", "--silent"], cwd=LIGHTHOUSE, check=True)
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as server:
        with sync_playwright() as playwright:
            browser_path = chromium.on_path() or playwright.chromium.executable_path
            playable, whole = first_visit_weights(chromium.launch(playwright).new_page(base_url=server.url))
        yield Figure(
            "First visit, until the card is playable, without fonts", playable / 1000, "KB", at_most=60
        )
        yield Figure("First visit, with all that is kept for offline play", whole / 1000, "KB", at_most=150)

        client = Client(server.url)
        card = client.call("POST", "/api/cards", {})
        client.call("POST", f"/api/cards/{card['id']}/complete", {"marks": full_marks(card)}, card["secret"])
        paths = {
            "/": "",
            "/v": f"/{card['id']}",
            "/g": f"/{found_group(client, 'Los del 3 %')}",
            "/organizar": "",
        }
        for page, rest in paths.items():
            runs = [scores(server.url + page + rest, browser_path) for _ in range(RUNS)]
            for name, target in TARGETS.items():
                yield Figure(f"Lighthouse {name}, {page}", median(run[name] for run in runs), at_least=target)
