"""`make test` at the last commit against the first release, each in a new clone; and `make test-quick`.

Installing is left out of the times. A suite that fails stops the benchmark.
"""

import subprocess
import time
from tempfile import TemporaryDirectory

from bingo.paths import PROJECT
from tests.bench.figure import Figure
from tests.support import release


def make(folder, *arguments):
    started = time.monotonic()
    result = subprocess.run(["make", *arguments], cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-5000:] + result.stderr
    return time.monotonic() - started


def timed(commit, *targets):
    with TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", PROJECT, folder], check=True)
        subprocess.run(["git", "checkout", "--quiet", commit], cwd=folder, check=True)
        make(folder, "test", "ARGS=--collect-only")
        return [make(folder, target) for target in targets]


def figures():
    [released] = timed(release.COMMIT, "test")
    yield Figure(f"make test at commit {release.COMMIT}", released, "s")
    whole, quick = timed("HEAD", "test", "test-quick")
    yield Figure("make test", whole, "s")
    yield Figure("Against that commit", whole / released, "×", at_most=1)
    yield Figure("make test-quick", quick, "s")
