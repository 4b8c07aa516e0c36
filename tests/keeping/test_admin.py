import csv
import io
import json
import sys
from collections import Counter
from types import SimpleNamespace

import boto3
import pytest

from bingo import cli
from bingo.commands.data_folder import DataFolder
from bingo.features.mail import Mail
from bingo.features.mailboxes import mailbox_of
from bingo.store.dynamo import DynamoTable
from bingo.wiring.mailers import Folder
from tests.support.formats import SNAPSHOTS, copied_database
from tests.support.games import Organiser, phrases
from tests.support.groups import founded, joined, member_ids
from tests.support.guests import Guest
from tests.support.mail import link_email, linked_card
from tests.support.world import SECRET, SITE, World, filled, full_marks, ok


@pytest.fixture
def admin(tmp_path, monkeypatch, capfd):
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


@pytest.fixture
def world(tmp_path):
    """The default data folder, with a bit of everything in it."""
    world = World(DataFolder(tmp_path / ".bingo").open_table())
    world.group, world.owner = founded(world, name="Peña ⚡", password="enchufe")
    world.card = joined(world, world.group, alias="Merche", password="enchufe")
    link_email(world, world.card, newsletter=True)
    world.complete(world.card, nick="Mercedes")
    return world


def without_fingerprint(items):
    return [item for item in items if item.kind != "fingerprint"]


def test_erasing_a_card_leaves_nothing_of_it(world, admin):
    result = admin("erase-card", f"{SITE}/v/{world.card['id']}")
    assert "its diploma, its nick, its email link, its seat" in result.out
    assert "SQLite file .bingo" in result.err
    assert not any(trace in admin("export").out for trace in (world.card["id"], "Merc"))
    assert member_ids(world, world.group) == [world.owner["id"]]


def test_erasing_a_group_leaves_nothing_of_it(world, admin):
    assert "2 seats" in admin("erase-group", world.group["id"]).out
    assert not any(trace in admin("export").out for trace in (world.group["id"], "Peña", "Merche", "group"))
    assert "Verificado" in world.get(f"/v/{world.card['id']}").text


def test_erasing_a_game_leaves_only_its_diplomas_and_names_them(world, admin):
    host = Organiser(world, situations=phrases(200))
    [card] = host.cards(1)
    host.win_bingo(card)
    diploma = host.diploma(card).json
    assert diploma["id"] in admin("erase-game", host.id).out
    assert not any(trace in admin("export").out for trace in (host.id, "game"))
    admin("erase-card", diploma["id"])
    assert not any(trace in admin("export").out for trace in ("Quedada", "Desgracia número", "Begoña"))


def test_erasing_an_email_leaves_nothing_of_it(world, admin):
    other = linked_card(world)
    removed = admin("erase-email", " Ana@example.com").out
    assert all(part in removed for part in (world.card["id"], other["id"], "subscription"))
    assert not any(
        trace in admin("export").out for trace in ("ana@", mailbox_of(world.ctx, "ana@example.com"))
    )


@pytest.mark.parametrize(
    "task",
    [
        "erase-card 00000000",
        "erase-group 00000000",
        "erase-game 00000000",
        "erase-ticket 00000000 1",
        "erase-email b@example.com",
        "erase-card x",
        "erase-email x",
    ],
)
def test_erasing_what_is_not_there_says_so_and_fails(world, admin, task):
    before = world.items()
    result = admin(*task.split())
    assert (result.status, result.out, task.split()[1] in result.err, world.items()) == (1, "", True, before)


@pytest.mark.parametrize("task", ["export", "newsletter", "stats", "backup copy", "erase-card 00000000"])
def test_only_import_creates_a_store(admin, tmp_path, task):
    assert "There is no store" in admin("--data", "typo", *task.split()).err
    assert list(tmp_path.iterdir()) == []


def test_the_newsletter_is_csv_that_no_spreadsheet_runs_and_its_links_work(world, admin):
    for start in "=+-":
        world.clock.advance(seconds=1)
        linked_card(world, f"{start}1+1@example.com", newsletter=True)
    rows = list(csv.DictReader(io.StringIO(admin("newsletter").out)))
    assert [row["email"] for row in rows] == [
        "ana@example.com",
        *(f"'{start}1+1@example.com" for start in "=+-"),
    ]
    world.post(rows[0]["unsubscribeUrl"].removeprefix(SITE))
    assert "ana@" not in admin("newsletter").out


def test_every_record_makes_the_round_trip_through_dynamodb(world, admin, dynamo, monkeypatch, tmp_path):
    host = Organiser(world)
    host.win_bingo(host.cards(1000)[0])
    exported = admin("export").out
    monkeypatch.setenv("BINGO_TABLE", "bingo")
    assert "DynamoDB table bingo" in admin("--data", "ignored", "import", stdin=exported).err
    assert without_fingerprint(World(DynamoTable(dynamo, "bingo")).items()) == world.items()
    exported = admin("export").out
    monkeypatch.delenv("BINGO_TABLE")
    assert admin("--data", "copy", "import", stdin="\ufeff" + exported.replace("\n", "\r\n\r\n")).status == 0
    assert without_fingerprint(World(DataFolder(tmp_path / "copy").open_table()).items()) == world.items()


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
    assert without_fingerprint(world.items()) == before


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda lines: [], "is empty"),
        (lambda lines: lines[1:], "Line 1 is not part"),
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: [*lines[:2], lines[2][:30], *lines[3:]], "Line 3 is not part"),
        (lambda lines: [lines[0], *lines[2:]], "added or lost"),
        (lambda lines: [line.replace('"nonce"', '"once"') for line in lines], "damaged card record"),
        (lambda lines: [line.replace('"seat"', '"chair"') for line in lines], "'chair' record of format 1"),
        (lambda lines: [line.replace('1,"version"', '2,"version"') for line in lines], "record of format 2"),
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


def test_erasing_an_email_takes_its_unsent_mail_off_the_disk(world, admin, tmp_path):
    for address in ("ana@example.com", "juana@example.com"):
        Folder(tmp_path / ".bingo/mail").send(Mail(address, "Tu cartón", "Aquí está", "<p>Aquí está"))
    assert "1 mail in .bingo/mail" in admin("erase-email", "ana@example.com").out
    [kept] = (tmp_path / ".bingo/mail").iterdir()
    assert b"To: juana@" in kept.read_bytes()


def test_an_export_survives_any_code_page(world, admin, tmp_path):
    exported = admin("export").out.encode().decode("cp850")
    assert "Get-Content" in admin("--data", "copy", "import", stdin=exported.encode("utf-16")).err
    assert admin("--data", "copy", "import", stdin=exported.encode("cp1252")).status == 0
    copy = World(DataFolder(tmp_path / "copy").open_table())
    assert ok(copy.get(f"/api/groups/{world.group['id']}"))["name"] == "Peña ⚡"


@pytest.mark.parametrize("store", ["sqlite", "dynamo"])
def test_stats_count_what_is_alive_and_each_situations_marks(admin, request, monkeypatch, tmp_path, store):
    if store == "dynamo":
        monkeypatch.setenv("BINGO_TABLE", "bingo")
        world = World(DynamoTable(request.getfixturevalue("dynamo"), "bingo"))
    else:
        world = World(DataFolder(tmp_path / ".bingo").open_table())
    host = Organiser(world)
    [paper] = host.cards(1)
    host.win_bingo(paper)
    host.diploma(paper)
    _, playing = founded(world)
    ok(world.mark(playing, {filled(playing)[0]: 2}))
    winner = linked_card(world, newsletter=True)
    ok(world.complete(winner, caused=2))
    ok(world.mark(winner, {filled(winner)[0]: 0}))  # The diploma keeps what was sung.
    world.clock.advance(days=-33)  # This card and its group have expired, and are still stored.
    founded(world, name="Los de antes")

    result = admin("stats")

    counts = json.loads(result.out)
    situations = counts.pop("situations")
    assert counts == {"cards": 1, "diplomas": 2, "groups": 1, "games": 1, "subscribers": 1}
    marked = Counter()
    for card, marks in ((playing, {filled(playing)[0]: 2}), (winner, dict(enumerate(full_marks(winner, 2))))):
        marked.update((card["cells"][index]["id"], marks.get(index, 0)) for index in filled(card))
    assert situations == [
        {
            "id": name,
            "dealt": marked[name, 0] + marked[name, 1] + marked[name, 2],
            "suffered": marked[name, 1],
            "caused": marked[name, 2],
        }
        for name in sorted(each.id for each in world.ctx.pool if not each.retired)
    ]
    assert f"Counted {len(world.items())} records." in result.err


def test_a_backup_overwrites_nothing_and_is_not_for_dynamodb(world, admin, monkeypatch):
    assert "secret is not in the folder" in admin("backup", "copies/monday").err
    for taken in ("copies/monday", ".bingo", ".bingo/bingo.sqlite3"):
        assert "not an empty folder" in admin("backup", taken).err
    monkeypatch.setenv("BINGO_TABLE", "bingo")
    assert "use `export`" in admin("backup", "copies/tuesday").err


def test_tidying_mends_the_first_releases_stranded_group_once(admin, tmp_path):
    copied_database(SNAPSHOTS[0], tmp_path).close()
    said = [admin("--data", ".", "tidy").out for _ in range(2)]
    assert said == ["Mended 1 group.\n", "Mended 0 groups.\n"]


def test_erasing_a_ticket_takes_its_name_and_says_which_diploma_stays(world, admin):
    host = Organiser(world, phones=2)
    rude, _ = Guest(host, "Grosería"), Guest(host, "Ramona")
    host.win_bingo(rude.card)
    assert host.diploma(rude.card).json["id"] in admin("erase-ticket", host.id, "1").out
    assert ["Groser" in (left := admin("export").out), "Ramona" in left, host.wins()] == [False, True, []]
