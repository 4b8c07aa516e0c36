"""Bundles the browser's modules for a test that runs them apart from a page."""

import subprocess
from functools import cache

from bingo.paths import THEME

SOURCES = THEME / "src"


@cache
def bundled(entry):
    """A script that puts in the variable `entry` what this code exports, as if it were in theme/src."""
    command = [THEME / "node_modules/.bin/esbuild", "--bundle", "--global-name=entry", "--loader=tsx"]
    command += ["--loader:.css=empty", "--log-level=error", f"--tsconfig={THEME}/tsconfig.json"]
    return subprocess.check_output(command, input=entry, cwd=SOURCES, text=True)
