import gc
import hashlib
import io
import os
import subprocess
import sys
from types import SimpleNamespace

import boto3
import pytest
from hypothesis import settings
from moto import mock_aws

from bingo import cli
from bingo.store.dynamo import DynamoTable
from bingo.store.sqlite import SqliteTable
from tests.support.dynamo import Shortcut, create_dynamo_table, one_call_at_a_time
from tests.support.sandbox import seal_environment

pytest.register_assert_rewrite(
    "tests.proofs.clubs",
    "tests.proofs.scenes",
    *(
        f"tests.support.{name}"
        for name in ("world", "declared", "wholeness", "formats", "browser", "group_pages")
    ),
)

from tests.support.world import SECRET, SITE, World  # noqa: E402 - after its asserts are registered

seal_environment()
EXAMPLES = int(os.environ.get("EXAMPLES", "40"))
settings.register_profile("seeded", max_examples=EXAMPLES, derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """So that pytest by itself never tests a stale bundle. With xdist, the first process builds for all."""
    if not hasattr(config, "workerinput"):
        subprocess.run(["make", "--silent", "scripts"], cwd=config.rootpath, check=True)


def pytest_collection_modifyitems(items):
    """The long files go first, so that no worker is left with one when the others have finished."""
    items.sort(key=lambda item: item.path.parent.name not in ("browser", "deploy", "proofs"))


def pytest_collection_finish():
    """The libraries are loaded for good, and searching them for garbage would take a part of every test."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def quick_hashes(request, monkeypatch):
    """A password's hash is slow on purpose. A test that needs it so has the mark `real_hashes`."""
    scrypt = hashlib.scrypt
    if not request.node.get_closest_marker("real_hashes"):
        monkeypatch.setattr(hashlib, "scrypt", lambda text, **cost: scrypt(text, **cost | {"n": 2, "p": 1}))


@pytest.fixture(scope="session")
def moto_client():
    """Made once, since a client takes longer to build than most tests take to run."""
    return one_call_at_a_time(boto3.client("dynamodb"))


@pytest.fixture
def dynamo(moto_client):
    """A client for a moto that has an empty table named `bingo`."""
    with mock_aws(config={"core": {"reset_boto3_session": False}}):
        create_dynamo_table(moto_client, "bingo")
        yield moto_client


@pytest.fixture
def sqlite_table(tmp_path):
    table = SqliteTable(tmp_path / "test.sqlite3")
    table._db.execute("PRAGMA synchronous = OFF")  # What must outlive a crash is tested on a real server.
    yield table
    table.close()


@pytest.fixture
def dynamo_table(dynamo):
    return DynamoTable(Shortcut(dynamo), "bingo")


@pytest.fixture(params=["sqlite", "dynamo"])
def table(request):
    return request.getfixturevalue(f"{request.param}_table")


@pytest.fixture
def world(table):
    """The application, on each store in turn."""
    return World(table)


@pytest.fixture
def local_world(sqlite_table):
    """The application on SQLite alone, for rules that no store has a part in."""
    return World(sqlite_table)


@pytest.fixture
def admin(tmp_path, monkeypatch, capfd):
    """Runs `bingo admin` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BINGO_SECRET", SECRET)
    monkeypatch.setenv("BINGO_SITE_URL", SITE)

    def run(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BytesIO(data)))
        status = cli.main(["admin", *arguments])
        sys.stdout.flush()
        out, err = capfd.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
