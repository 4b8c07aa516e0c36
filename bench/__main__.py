"""`make bench`: runs the modules of this folder that have a `figures()`, and prints what each measures."""

import importlib
import multiprocessing
import os
import platform
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.support.sandbox import seal_environment

seal_environment()
available = sorted(
    path.stem for path in Path(__file__).parent.glob("*.py") if "\ndef figures(" in path.read_text()
)
if unknown := set(sys.argv[1:]) - set(available):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(available)}.")


def count_misses(name):
    print(f"\n{name}", flush=True)
    missed = 0
    for figure in importlib.import_module(f"bench.{name}").figures():
        print(f"  {figure}", flush=True)
        missed += figure.misses
    return missed


print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores", flush=True)
missed = 0
for name in sys.argv[1:] or available:
    # A process each. What one leaves in memory would slow the next, and count in its children's peak memory.
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
        missed += process.submit(count_misses, name).result()
sys.exit(f"\n{missed} figures miss their target." if missed else 0)
