"""Export, import and backup, and choosing a store."""

import csv
import io
import json

import boto3
import pytest

from bingo.admin import transfer
from bingo.store.data_folder import DataFolder
from bingo.store.dynamo import DynamoTable
from bingo.store.table import Delete
from tests.support.games import Organiser
from tests.support.mail import linked_card
from tests.support.world import SECRET, World, filled, ok


def without_meta(items):
    return [item for item in items if item.key.pk != "meta"]


@pytest.mark.parametrize("task", ["export", "newsletter", "stats", "backup copy", "erase-card 00000000"])
def test_only_import_creates_a_store(admin, tmp_path, task):
    assert "There is no store" in admin("--data", "typo", *task.split()).err
    assert list(tmp_path.iterdir()) == []


def test_every_record_makes_the_round_trip_through_dynamodb(world, admin, dynamo, monkeypatch, tmp_path):
    host = Organiser(world)
    host.win_bingo(host.cards(1000)[0])
    exported = admin("export").out
    monkeypatch.setenv("BINGO_TABLE", "bingo")
    assert "DynamoDB table bingo" in admin("--data", "ignored", "import", stdin=exported).err
    assert without_meta(World(DynamoTable(dynamo, "bingo")).items()) == world.items()
    exported = admin("export").out
    monkeypatch.delenv("BINGO_TABLE")
    assert admin("--data", "copy", "import", stdin="\ufeff" + exported.replace("\n", "\r\n\r\n")).status == 0
    assert without_meta(World(DataFolder(tmp_path / "copy").open_table()).items()) == world.items()


def test_a_title_in_the_feminine_is_exported_and_imported(world, admin, tmp_path):
    world.complete(world.card, feminine=True)
    admin("--data", "copy", "import", stdin=admin("export").out)
    copy = World(DataFolder(tmp_path / "copy").open_table())
    assert ok(copy.get(f"/api/cards/{world.card['id']}"))["title"] == "Resignada Sufridora"


def test_an_import_overwrites_only_when_told_to(world, admin):
    exported, before = admin("export").out, world.items()
    assert "0 new, 0 overwritten" in admin("import", stdin=exported).err
    world.mark(world.owner, {filled(world.owner)[0]: 1})
    admin("erase-card", world.card["id"])
    changed = world.items()
    refused = admin("import", stdin=exported)
    assert (refused.status, "--overwrite" in refused.err, world.items()) == (1, True, changed)
    # The marked card and its seat; and the group and its name, which can lapse once the winner has gone.
    assert "3 new, 4 overwritten" in admin("import", "--overwrite", stdin=exported).err
    assert without_meta(world.items()) == before


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda lines: [], "is empty"),
        (lambda lines: lines[1:], "Line 1 is not part"),
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: [*lines[:2], lines[2][:30], *lines[3:]], "Line 3 is not part"),
        (lambda lines: [lines[0], *lines[2:]], "added or lost"),
        (lambda lines: [line.replace('"nonce"', '"once"') for line in lines], "damaged card record"),
        (lambda lines: [line.replace('"seat"', '"chair"') for line in lines], "'chair' record of format 3"),
        (lambda lines: [line.replace('3,"version"', '9,"version"') for line in lines], "record of format 9"),
        (lambda lines: lines * 2, "added or lost"),
        (lambda lines: [*lines[:2], *lines[1:]], "Line 3 of the export repeats"),
        (lambda lines: [json.dumps(json.loads(lines[0]) | {"format": 2}), *lines[1:]], "later release"),
        (
            lambda lines: [json.dumps(json.loads(lines[0]) | {"fingerprint": "x"}), *lines[1:]],
            "another server secret",
        ),
    ],
    ids=range(12),
)
def test_a_damaged_or_foreign_export_is_refused_before_anything_is_created(
    world, admin, tmp_path, spoil, complaint
):
    result = admin("--data", "copy", "import", stdin="\n".join(spoil(admin("export").out.splitlines())))
    assert (result.status, complaint in result.err, (tmp_path / "copy").exists()) == (1, True, False)


def test_a_stack_names_its_own_table_secret_and_address(admin, dynamo, monkeypatch):
    monkeypatch.setenv("BINGO_SECRET", "the secret of some other, local store")
    arn = boto3.client("secretsmanager").create_secret(Name="bingo", SecretString=SECRET)["ARN"]
    outputs = {"TableName": "bingo", "SecretArn": arn, "SiteUrl": "https://deployed.example"}
    template = {"Resources": {}, "Outputs": {name: {"Value": value} for name, value in outputs.items()}}
    boto3.client("cloudformation").create_stack(StackName="live", TemplateBody=json.dumps(template))
    deployed = World(DynamoTable(dynamo, "bingo"))
    linked_card(deployed, newsletter=True)
    [row] = csv.DictReader(io.StringIO(admin("--stack", "live", "newsletter").out))
    assert deployed.get(row["unsubscribeUrl"].removeprefix("https://deployed.example")).status_code == 200
    assert "Cannot read the stack" in admin("--stack", "typo", "export").err


def test_an_export_survives_any_code_page(world, admin, tmp_path):
    exported = admin("export").out.encode().decode("cp850")
    assert "Get-Content" in admin("--data", "copy", "import", stdin=exported.encode("utf-16")).err
    assert admin("--data", "copy", "import", stdin=exported.encode("cp1252")).status == 0
    copy = World(DataFolder(tmp_path / "copy").open_table())
    assert ok(copy.get(f"/api/groups/{world.group['id']}"))["name"] == "Peña ⚡"


def test_a_backup_overwrites_nothing_and_is_not_for_dynamodb(world, admin, monkeypatch):
    assert "secret is not in the folder" in admin("backup", "copies/monday").err
    for taken in ("copies/monday", ".bingo", ".bingo/bingo.sqlite3"):
        assert "not an empty folder" in admin("backup", taken).err
    monkeypatch.setenv("BINGO_TABLE", "bingo")
    assert "use `export`" in admin("backup", "copies/tuesday").err


def test_an_export_of_sqlite_is_one_moment(world, admin, monkeypatch):
    for _ in range(600):  # More than a scan reads at a time.
        world.issue()
    before = world.items()

    def erasing_everything_meanwhile(items, verb):
        yield next(items)
        world.ctx.store.commit_in_parts([Delete(item.key, item.version) for item in before])
        yield from items

    monkeypatch.setattr(transfer, "counting", erasing_everything_meanwhile)
    assert json.loads(admin("export").out.splitlines()[-1])["records"] == len(before)
