"""What the worst files cost /api/lists/file, in CPU and in memory, and how that grows with their size.

Each file is read in a process of its own, forked once the libraries are loaded, and under a cap on memory
and time that would end the benchmark if a file passed it.
"""

import multiprocessing
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from bench.figure import Figure
from bench.inputs import flood
from bingo.definitions import LIMITS
from bingo.lists.workbooks import MAX_ELEMENTS, MAX_UNPACKED_BYTES
from bingo.store.sqlite import SqliteTable
from tests.support.workbooks import text_cell, with_rows, with_styles, workbook
from tests.support.world import World

NOTICEABLE = 0.05  # Seconds. The growth of a cost below this is noise.
CAPS = {resource.RLIMIT_AS: 2**30, resource.RLIMIT_CPU: 10}

# Each is a start, and a piece that repeats with a different number each time.
TEXTS = [
    *(("", piece) for piece in ("\n", "ab\n", "{n} a\n", "a,", "ab\t", '"', "*a ", "[", "é", "\u200b")),
    ("", "{n}" + "1, a " * 130 + "\n"),
    ("", "{n}" + " *a* " * 130 + "\n"),
    ("", "{n}" + "a;a|a,a " * 80 + "\n"),
    ("", "\t".join(["Una frase {n} de más" * 5] * 10) + "\n"),
    ("", "Tema {n}," + ",".join(["https://example.org/{n}" * 5] * 9) + "\n"),
    ("#EXTM3U\n", "#EXTINF:1,Tema {n}\n" + "a/" * 200 + "{n}.mp3\n"),
]
JSON_ITEMS = ['"{n}",', '{"a{n}":"Una frase","b":[{"name":"c"}]},', "1,", '{"a":"Una frase de más"},']
ROWS = [  # With the elements in each.
    (f"<row>{text_cell('Una frase {n}')}</row>", 4),
    ("<row>" + "<c><v>{n}</v></c>" * 9 + text_cell("a{n} b") + "</row>", 22),
    ("<row>" + "<c/>" * 99 + "</row>", 100),
    ('<row ht="1"/>', 1),
]
STYLES = [("cellXfs", "<xf/>"), ("fonts", "<font/>"), ("borders", "<border/>"), ("dxfs", "<dxf/>")]


def text_file(start, piece, share, end="", encoding="utf-8"):
    size = int(LIMITS.list_file_bytes * share) - 100
    return (flood(start, piece, size) + end).encode(encoding, errors="ignore")


def sheet_file(row, elements, share):
    count = min(
        (MAX_ELEMENTS - 3000) // elements, (MAX_UNPACKED_BYTES - 20_000) // len(row.replace("{n}", "1000"))
    )
    return with_rows("".join(row.replace("{n}", str(1000 + n % 9000)) for n in range(int(count * share))))


def styles_file(group, style, share):
    return with_styles(f"<{group}>{style * int((MAX_ELEMENTS - 1000) / 10 * share)}</{group}>")


FILES = [
    *(partial(text_file, *each) for each in TEXTS),
    partial(text_file, "", "Canción {n}, ¿qué?\n", encoding="cp1252"),
    *(partial(text_file, "[", each, end='"a"]') for each in JSON_ITEMS),
    *(partial(sheet_file, *each) for each in ROWS),
    *(partial(styles_file, *each) for each in STYLES),
    lambda share: with_rows(f'<row r="{int(2**20 * share)}">{text_cell("Uvas", "XFD1")}</row>'),
    lambda share: with_rows(" " * int(200_000_000 * share)),
]


@cache
def world():
    made = World(SqliteTable(Path(":memory:")))
    made.restart(rate_limits=False)
    made.post("/api/lists/file", data=workbook([["Sidra"]]))
    return made


def _measure(data):
    for kind, cap in CAPS.items():
        resource.setrlimit(kind, (cap, cap))
    before, started = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    status = world().post("/api/lists/file", data=data).status_code
    seconds = time.process_time() - started
    assert status in (200, 400), status
    return status, seconds, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1000


def cost(data):
    """The status, and the least seconds and megabytes of two readings. Linux counts memory in kilobytes."""
    readings = []
    for _ in range(2):
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
            readings.append(process.submit(_measure, data).result())
    return tuple(map(min, zip(*readings, strict=True)))


def figures():
    world()
    full = [(*cost(file(1)), file) for file in FILES]
    for status, name in ((200, "accepted"), (400, "refused")):
        costs = [each for each in full if each[0] == status]
        yield Figure(f"The worst file that is {name}, CPU", max(each[1] for each in costs), "s", at_most=1)
        yield Figure(
            f"The worst file that is {name}, memory", max(each[2] for each in costs), "MB", at_most=100
        )
    growths = [seconds / cost(file(0.1))[1] for _, seconds, _, file in full if seconds > NOTICEABLE]
    yield Figure("Ten times the file, at its steepest", max(growths), "×", at_most=12)
