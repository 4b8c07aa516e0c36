"""What users stored with any release opens whole with this one."""

import pytest
from markupsafe import escape

from bingo.admin.kinds import KINDS
from bingo.store import fingerprint
from bingo.store.data_folder import DataFolder
from bingo.store.migrations.full_pass import migrate
from bingo.store.records import Record
from tests.support.formats import (
    SNAPSHOTS,
    assert_replies_as_held,
    copied_database,
    fill,
    held_by_users,
    world_as_it_was,
)
from tests.support.games import Organiser, squares
from tests.support.groups import create, join
from tests.support.mail import Outbox, keys_in, recover
from tests.support.paper import open_pdf, text_on
from tests.support.pictures import open_png, qr_texts
from tests.support.world import SITE, refusal


@pytest.fixture(params=SNAPSHOTS, ids=lambda folder: folder.name)
def snapshot(request):
    return request.param


@pytest.fixture
def held(snapshot):
    return held_by_users(snapshot)


@pytest.fixture(params=["the SQLite file", "DynamoDB, not yet migrated", "DynamoDB, migrated", "the export"])
def world(request, snapshot, tmp_path):
    match request.param:
        case "the SQLite file":
            world = world_as_it_was(snapshot, copied_database(snapshot, tmp_path))
            fingerprint.stamp(world.ctx.store, world.ctx.keys.fingerprint)
        case "the export":
            admin = request.getfixturevalue("admin")
            assert admin("import", stdin=(snapshot / "export.jsonl").read_bytes()).status == 0
            return world_as_it_was(snapshot, DataFolder(tmp_path / ".bingo").open_table())
        case _:
            world = world_as_it_was(snapshot, fill(request.getfixturevalue("dynamo_table"), snapshot))
    if "not yet" not in request.param:
        migrate(world.table, world.ctx.keys)
    return world


def test_each_key_opens_its_record_as_it_was_and_reading_writes_nothing(world, snapshot):
    before = world.items()
    assert_replies_as_held(world, snapshot)
    assert world.items() == before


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
    links = [f"/#card={card_id}&k={secret}" for card_id, secret in keys_in(world, outbox[0]).items()]
    assert mail["cardLink"].removesuffix("&fin") in links
    assert SITE + mail["leavingLink"] in outbox[0].text
    world.post(mail["leavingLink"])
    assert "subscription" not in {item.kind for item in world.items()}


def test_every_kind_of_record_can_be_imported():
    def kinds(base):
        for kind in base.__subclasses__():
            yield from kinds(kind)
            if ".model" in kind.__module__ and hasattr(kind, "KIND"):
                yield kind

    assert set(kinds(Record)) == set(KINDS.values())
