"""What users stored with any release opens whole with this one."""

import json

import pytest
from markupsafe import escape

from bingo.features.kinds import KINDS
from bingo.store import backup, fingerprint
from bingo.store.records import Record
from tests.support.formats import SNAPSHOTS, copied_database, held_by_users, world_as_it_was
from tests.support.games import Organiser, squares
from tests.support.groups import create, join
from tests.support.mail import Outbox, recover
from tests.support.paper import open_pdf, text_on
from tests.support.pictures import open_png, qr_texts
from tests.support.world import SITE, ok, refusal


@pytest.fixture(params=SNAPSHOTS, ids=lambda folder: f"format {folder.name}")
def snapshot(request):
    return request.param


@pytest.fixture
def held(snapshot):
    return held_by_users(snapshot)


@pytest.fixture(params=["the SQLite file", "the export, in SQLite", "the export, in DynamoDB"])
def world(request, snapshot, tmp_path, sqlite_table):
    if request.param == "the SQLite file":
        world = world_as_it_was(snapshot, copied_database(snapshot, tmp_path))
        fingerprint.claim(world.ctx.store, world.ctx.keys.fingerprint)
        return world
    on_dynamo = "DynamoDB" in request.param
    table = request.getfixturevalue("dynamo_table") if on_dynamo else sqlite_table
    world = world_as_it_was(snapshot, table)
    header, items = backup.read_export((snapshot / "export.jsonl").read_bytes().splitlines(), KINDS)
    fingerprint.require_same(header.fingerprint, world.ctx.keys.fingerprint)
    backup.commit_all(table, backup.changes_to_restore(table, items))
    return world


def without_additions(now, then):
    """A reply may gain fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: without_additions(value, then[name]) for name, value in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list):
        return [without_additions(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_each_key_opens_its_record_as_it_was(world, held):
    for asked in held["replies"]:
        reply = ok(world.get(asked["path"], secret=asked["secret"]))
        assert without_additions(reply, asked["reply"]) == asked["reply"]


def test_diplomas_verify_ten_years_on(world, held):
    world.clock.advance(days=3653)
    world.run_ttl()
    for path, nick in held["diplomas"].items():
        page = world.get(path).text
        assert ("Verificado" in page, escape(nick) in page) == (True, True)
        assert qr_texts(open_png(world.get(f"{path}/diploma.png").data)) == [SITE + path]


def test_printed_cards_check_and_reprint_until_their_game_ends(world, held):
    world.clock.advance(days=364)
    organiser = Organiser(world, held["game"])
    for card in held["printedCards"]:
        assert card.items() <= organiser.win_bingo(card).items()
        assert world.get(f"/p/{organiser.id}/{card['label']}".upper()).status_code == 200
    assert held["printedCards"][0]["label"] in text_on(open_pdf(world.get(held["printOut"]).data)[0])
    hands = [frozenset(squares(card)) for card in held["printedCards"] + organiser.cards(100)]
    assert len(set(hands)) == len(hands)


@pytest.mark.real_hashes
def test_a_group_keeps_its_name_and_its_password(world, held):
    group = held["group"]
    assert refusal(create(world, world.issue(), group["name"])) == (409, "name_taken")
    assert refusal(join(world, group, world.issue(), password="otra")) == (403, "wrong_password")
    assert join(world, group, world.issue(), password=group["password"]).status_code == 200


def test_an_address_gets_the_same_links_by_mail(world, held):
    mail, outbox = held["mail"], Outbox()
    world.restart(mailer=outbox)
    recover(world, mail["address"])
    assert SITE + mail["cardLink"] in outbox[0].text
    assert SITE + mail["leavingLink"] in outbox[0].text
    world.post(mail["leavingLink"])
    assert "subscription" not in {item.kind for item in world.items()}


def test_every_kind_of_record_can_be_imported_and_has_a_snapshot_of_its_present_format():
    def kinds(base):
        for kind in base.__subclasses__():
            yield from kinds(kind)
            if kind.__module__.startswith("bingo.features") and hasattr(kind, "KIND"):
                yield kind.KIND, kind.FORMAT

    lines = [line for each in SNAPSHOTS for line in (each / "export.jsonl").read_bytes().splitlines()[1:-1]]
    kept = {(record["kind"], record["format"]) for record in map(json.loads, lines)}
    assert set(kinds(Record)) == {(name, kind.FORMAT) for name, kind in KINDS.items()} <= kept
