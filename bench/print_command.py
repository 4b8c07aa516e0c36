"""`bingo print` of 1,000 cards on a new folder, start-up included, against plain_print.py without its own."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.figure import Figure
from bench.printing import BASELINE
from tests.support.games import phrases
from tests.support.process import bingo
from tests.support.workbooks import workbook

ROUNDS = 5
WITH_CODES = {"BINGO_SITE_URL": "https://bingo.example"}
KINDS = {"the site's list": (), "a workbook, 5×5": ("list.xlsx", "--shape", "5x5"), "3×9": ("--shape", "3x9")}


def one_round(folder):
    (folder / "list.xlsx").write_bytes(workbook([line] for line in phrases(60).split("\n")))
    baseline = float(subprocess.check_output([sys.executable, BASELINE, folder / "plain.pdf"]))
    for number, options in enumerate(KINDS.values()):
        order = ("--count", 1000, "--output", "cards.pdf", "--data", number)
        started = time.perf_counter()
        bingo("print", *options, *order, cwd=folder, env=WITH_CODES).check_returncode()
        yield (time.perf_counter() - started) / baseline


def figures():
    rounds = []
    for _ in range(ROUNDS):
        with TemporaryDirectory() as name:
            rounds.append(list(one_round(Path(name))))
    for kind, ratios in zip(KINDS, zip(*rounds, strict=True), strict=True):
        yield Figure(f"bingo print of {kind}, against the baseline", median(ratios), "×", at_most=1)
