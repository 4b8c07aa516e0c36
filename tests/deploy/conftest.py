import json
import os
import shutil
import subprocess
import time

import pytest

from infra import CHECKOUT
from tests.deploy.runtime import PYTHON

_CACHES = shutil.ignore_patterns("__pycache__", "node_modules")
CONTROLLER = """[controller]
name = "Ensayo"
tax_id = "00000000T"
address = "Calle del Ensayo, 1"
email = "ensayo@bingo.example"
"""


class Checkout:
    """A copy of the project with its controller filled in, which borrows the real one's tools."""

    def __init__(self, folder):
        self.path = folder / "checkout"
        for name in ("content", "functions", "infra", "theme"):
            shutil.copytree(CHECKOUT / name, self.path / name, ignore=_CACHES)
        for name in ("Makefile", "pelicanconf.py", "requirements-lambda.lock", "template.yaml"):
            shutil.copy(CHECKOUT / name, self.path)
        for name in (".sam", ".tools", "theme/node_modules"):
            (self.path / name).symlink_to(CHECKOUT / name)
        settings = self.path / "content/site.toml"
        settings.write_text(settings.read_text().partition("[controller]")[0] + CONTROLLER)
        # Or SAM would go online to look for a newer version of itself.
        (folder / "metadata.json").write_text(json.dumps({"lastVersionCheck": time.time()}))
        self._environment = {
            "__SAM_CLI_APP_DIR": str(folder),
            "SAM_CLI_POLL_DELAY": "0.05",
            "DOCKER_HOST": f"unix://{folder}/no-docker",
            "REHEARSAL_PYTHON": str(PYTHON),
            "PYTHONPATH": str(self.path / "functions"),
        }

    def deploy(self, *arguments):
        """What `make deploy` runs once its tools are set up."""
        return self.python("-m", "infra.deploy", *arguments)

    def deploy_unbuilt(self, *arguments):
        """The same without `sam build`, so SAM has next to no code to pack. The cloud runs its own bundle."""
        shutil.rmtree(self.path / ".aws-sam", ignore_errors=True)
        (self.path / ".aws-sam").mkdir()
        script = "from infra import deploy; deploy.Stack.build = lambda _: None; exit(deploy.main())"
        return self.python("-c", script, *arguments)

    def python(self, *arguments):
        assert os.environ["AWS_ENDPOINT_URL"].startswith("http://127.0.0.1:")
        return subprocess.run(
            [CHECKOUT / ".venv/bin/python", *arguments],
            cwd=self.path,
            env=os.environ | self._environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=900,
        )


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    return Checkout(tmp_path_factory.mktemp("deploy"))
