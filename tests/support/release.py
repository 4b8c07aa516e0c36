"""The first release, taken from git, with the libraries that it locked."""

import subprocess
import sys

from bingo.paths import PROJECT

COMMIT = "389f26a"


def install(folder):
    """Returns its `bingo` command. A shallow clone lacks the commit, and git says so."""
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=PROJECT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    uv = (PROJECT / ".tools/bin/uv", "--quiet")
    subprocess.run([*uv, "venv", "--python", sys.executable, "env"], cwd=folder, check=True)
    for packages in (("-r", "requirements.lock"), ("--no-deps", ".")):
        subprocess.run([*uv, "pip", "install", "--python", "env", *packages], cwd=folder, check=True)
    return [folder / "env/bin/bingo"]
