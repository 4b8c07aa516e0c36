"""`make bench`: runs the modules of this folder that have a `figures()`, and prints what each measures."""

import importlib
import os
import platform
import sys
from pathlib import Path

from tests.support.sandbox import seal_environment

seal_environment()
available = sorted(
    path.stem for path in Path(__file__).parent.glob("*.py") if "\ndef figures(" in path.read_text()
)
if unknown := set(sys.argv[1:]) - set(available):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(available)}.")

print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
missed = 0
for name in sys.argv[1:] or available:
    print(f"\n{name}")
    for figure in importlib.import_module(f"bench.{name}").figures():
        print(f"  {figure}", flush=True)
        missed += figure.misses
sys.exit(f"\n{missed} figures miss their target." if missed else 0)
