"""The first release, taken from git, with the libraries that it locked."""

import subprocess
import sys

from bingo.paths import PROJECT

COMMIT = "389f26a"


def check_out(folder, commit=COMMIT):
    """A shallow clone lacks the commit, and git says so."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=PROJECT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)


def install(folder):
    """Returns its `bingo` command."""
    check_out(folder)
    uv = (PROJECT / ".tools/bin/uv", "--quiet")
    subprocess.run([*uv, "venv", "--python", sys.executable, "env"], cwd=folder, check=True)
    for packages in (("-r", "requirements.lock"), ("--no-deps", ".")):
        subprocess.run([*uv, "pip", "install", "--python", "env", *packages], cwd=folder, check=True)
    return [folder / "env/bin/bingo"]
