"""A function as Lambda runs it: a process of its own, which can import the bundle and nothing else."""

import json
import subprocess
import sys
from pathlib import Path

from infra import CHECKOUT

LAMBDAS_PYTHON = CHECKOUT / ".tools/runtime/bin/python"
PYTHON = LAMBDAS_PYTHON if LAMBDAS_PYTHON.exists() else Path(sys.executable)
# No site-packages, no PYTHONPATH and no current folder; and, as in Lambda, no writing bytecode.
ISOLATED = (PYTHON, "-I", "-S", "-B")
_BOOTSTRAP = """
import importlib, json, sys
sys.path.insert(0, sys.argv[1])
module, _, name = sys.argv[2].rpartition(".")
handler = getattr(importlib.import_module(module), name)
for event in sys.stdin:
    print(json.dumps(handler(json.loads(event), None)), flush=True)
"""


def bytecode_tag():
    return subprocess.check_output(
        [PYTHON, "-c", "import sys; print(sys.implementation.cache_tag)"], text=True
    ).strip()


def native_bundle(output, checkout=CHECKOUT):
    command = ["make", "--silent", "bundle", f"ARGS=--native '{output}'", f"REHEARSAL_PYTHON={PYTHON}"]
    subprocess.run(command, cwd=checkout, check=True)
    return output


class Function:
    def __init__(self, bundle, handler, environment):
        self._process = subprocess.Popen(
            [*ISOLATED, "-c", _BOOTSTRAP, bundle, handler],
            cwd=bundle,
            env=environment | {"AWS_LAMBDA_INITIALIZATION_TYPE": "on-demand"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def invoke(self, event):
        print(json.dumps(event), file=self._process.stdin, flush=True)
        reply = self._process.stdout.readline()
        assert reply, "The function crashed"
        return json.loads(reply)

    def stop(self):
        self._process.communicate(timeout=30)


if __name__ == "__main__":
    print("The bundle is rehearsed on", subprocess.check_output([PYTHON, "--version"], text=True), end="")
