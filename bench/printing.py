"""A warm server's first rendering of a fresh batch of 1,000, against plain_print.py in the same run.

Each round times the baseline and then each of ours, and a figure is the median of the rounds' ratios.
"""

import re
import resource
import subprocess
import sys
import time
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.figure import Figure
from bingo.common.shapes import LIST_SHAPES
from tests.support.process import serving

ROUNDS = 7
BASELINE = Path(__file__).with_name("plain_print.py")


def timed(server, *request):
    started = time.perf_counter()
    status, reply = server.call(*request)
    assert status < 300, reply
    return time.perf_counter() - started, reply


def one_round(server, folder):
    printed = subprocess.run(
        [sys.executable, BASELINE, folder / "plain.pdf"], capture_output=True, check=True
    )
    baseline = float(printed.stdout)
    dealing, (first, second, *_) = batches_of(server, "3x4", 10)
    without_codes, _ = timed(server, "GET", f"{first}&qr=0")
    with_codes, pdf = timed(server, "GET", second)
    full = [timed(server, "GET", batches_of(server, shape, 1)[1][0])[0] for shape in ("4x4", "5x5")]
    [dealing_strips], [strips] = batches_of(server, "3x9", 1)
    ninety = (timed(server, "GET", strips)[0], dealing_strips)
    ratios = [seconds / baseline for seconds in (without_codes, with_codes, *full, *ninety, dealing[0])]
    return baseline, *ratios, dealing[9] / dealing[0], len(pdf) / 1e6


def batches_of(server, shape, count, **body):
    """The time that each batch of a new game took to deal, and the path of its PDF."""
    _, game = timed(server, "POST", "/api/games", {"title": "Quedada del club", "shape": shape} | body)
    order = ("POST", f"/api/games/{game['id']}/batches", {"count": 1000}, game["secret"])
    dealing, batches = zip(*(timed(server, *order) for _ in range(count)), strict=True)
    return dealing, [batch["pdfUrl"].removeprefix(server.url) for batch in batches]


def with_longest_texts(server):
    """The largest print-out, in MB of base64."""
    lists = [
        "\n".join(f"{n:03}{each * 117}" for n in range(count)) for each, count in (("&", 200), ("😀", 80))
    ]
    sizes = []
    for shape, pasted in product(LIST_SHAPES, lists):
        _, [pdf] = batches_of(server, shape, 1, situations=pasted)
        sizes += [len(timed(server, "GET", link)[1]) for link in (pdf, pdf.replace(".pdf", ".html"))]
    _, [pdf] = batches_of(server, "3x9", 1)
    sizes += [len(timed(server, "GET", link)[1]) for link in (pdf, pdf.replace(".pdf", ".html"))]
    return max(sizes) * 4 / 3 / 1e6


def peak_megabytes(server):
    """Linux says so directly. Elsewhere it is the largest of the processes that have ended."""
    status = Path(f"/proc/{server.process.pid}/status")
    if status.exists():
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1000
    server.process.kill()
    server.process.wait()
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e6


def figures():
    with TemporaryDirectory() as name, serving(Path(name), env={"BINGO_RATE_LIMITS": "off"}) as server:
        _warm_up, *rounds = (one_round(server, Path(name)) for _ in range(ROUNDS + 1))
        medians = map(median, zip(*rounds, strict=True))
        baseline, without_codes, with_codes, four, five, ninety, strips, dealing, tenth, size = medians
        yield Figure("The baseline, 1,000 cards", baseline, "s")
        yield Figure("PDF with qr=0, against the baseline", without_codes, "×", at_most=0.5)
        yield Figure("PDF of 3×4 with QR codes, against the baseline", with_codes, "×", at_most=0.25)
        yield Figure("PDF of 4×4 with QR codes, against the baseline", four, "×", at_most=0.45)
        yield Figure("PDF of 5×5 with QR codes, against the baseline", five, "×", at_most=0.45)
        yield Figure("PDF of 90-ball cards with QR codes, against the baseline", ninety, "×", at_most=0.2)
        yield Figure("Dealing and storing 90-ball cards, against the baseline", strips, "×", at_most=0.1)
        yield Figure("Dealing and storing the batch, against the baseline", dealing, "×", at_most=0.1)
        yield Figure("A game's tenth batch, against its first", tenth, "×", at_most=2)
        yield Figure("PDF with QR codes, size", size, "MB", at_most=1.5)
        yield Figure("The largest print-out, after base64", with_longest_texts(server), "MB", at_most=6)
        yield Figure("The server's peak memory", peak_megabytes(server), "MB", at_most=200)
