"""Groups stored at format 1, and which records take format 2."""

import pytest
from msgspec.structs import replace

from bingo.features.groups import closing
from bingo.features.groups.records import Name, name_digest, name_of, read_board
from bingo.features.kinds import KINDS
from bingo.store import backup
from bingo.store.records import delete, put
from tests.support.formats import SNAPSHOTS, held_by_users, world_as_it_was
from tests.support.groups import (
    annul,
    close,
    create,
    founded,
    joined,
    new_card,
    row_of,
    set_password,
    sing,
    standings,
    start_race,
)
from tests.support.wholeness import assert_whole
from tests.support.world import ok, refusal

HELD = held_by_users(SNAPSHOTS[0])
GROUP = HELD["group"]
SECRETS = {asked["reply"].get("id"): asked["secret"] for asked in HELD["replies"]}


@pytest.fixture
def old_world(table):
    """Its group was won, and the winner has taken a new card."""
    _, items = backup.read_export((SNAPSHOTS[0] / "export.jsonl").read_bytes().splitlines(), KINDS)
    backup.commit_all(table, backup.changes_to_restore(table, items))
    return world_as_it_was(SNAPSHOTS[0], table)


def formats(world):
    return sorted((item.kind, item.format) for item in world.items() if item.format > 1)


@pytest.mark.real_hashes
def test_a_stored_group_starts_its_second_race(old_world):
    world = old_world
    before = ok(standings(world, GROUP))
    owner = {"id": before["ownerCardId"], "secret": SECRETS[before["ownerCardId"]]}
    after = ok(start_race(world, GROUP, owner), 201)
    assert (before["race"], after["race"]) == (1, 2)
    assert after["members"] == [each | {"place": None} for each in before["members"]]
    newcomer = joined(world, GROUP, password=GROUP["password"])
    card = new_card(world, GROUP, owner)
    assert [ok(world.complete(each))["groupWinner"] for each in (card, newcomer)] == [True, False]
    assert ok(standings(world, GROUP))["ownerCardId"] == card["id"]
    assert_whole(world)


@pytest.mark.parametrize("days_unseen", [0, 40])
@pytest.mark.parametrize("found_by", ["a visit", "the sweep"])
def test_a_stored_group_with_no_completed_card_lapses(old_world, found_by, days_unseen):
    world = old_world
    world.clock.advance(days=days_unseen)
    if found_by == "a visit":
        assert standings(world, GROUP).status_code == (404 if days_unseen else 200)
    else:
        assert [closing.let_stranded_lapse(world.ctx) for _ in range(2)] == [1, 0]
    world.clock.advance(days=71)
    world.run_ttl()
    assert GROUP["id"] not in str(world.items())


def test_stored_bingos_that_share_a_moment_are_annulled_one_at_a_time(local_world):
    world = local_world
    group, owner = founded(world)
    cards = [joined(world, group) for _ in range(3)]
    won_at, *_ = [sing(world, card) for card in cards]
    board = read_board(world.ctx, group["id"])
    tied = [replace(seat, completed_at=board.group.won_at) for seat in board.members[1:]]
    world.ctx.store.commit(*map(put, tied), put(replace(board.group, last_bingo_at=None)))
    assert ok(standings(world, group))["winnerCardId"] == cards[0]["id"]
    assert [ok(annul(world, group, owner, won_at))["winnerCardId"] for _ in range(2)] == [cards[1]["id"]] * 2


def test_a_stored_name_with_invisible_characters_blocks_only_its_own_spelling(local_world):
    world, spelled = local_world, "Los\u200b del 3"
    group, owner = founded(world, name=spelled)
    stored = read_board(world.ctx, group["id"]).group
    claim = Name(digest=name_digest(world.ctx, spelled), group_id=stored.id, lease=stored.lease)
    world.ctx.store.commit(delete(name_of(world.ctx, stored)), put(claim), put(replace(stored, claim=None)))
    assert refusal(create(world, world.issue(), spelled.upper())) == (409, "name_taken")
    other, _ = founded(world, name="Los del 3")
    ok(close(world, group, owner), 204)
    assert [other["id"] in item.body for item in world.items() if item.kind == "group-name"] == [True]


def test_only_a_record_that_uses_something_new_takes_format_2(local_world):
    world = local_world
    group, owner = founded(world)
    winner, second = joined(world, group), new_card(world, group, joined(world, group))
    won_at = sing(world, winner)
    sing(world, second)
    ok(set_password(world, group, owner, "nueva"))
    assert formats(world) == []
    ok(annul(world, group, owner, won_at))
    assert formats(world) == [("seat", 2)]
    assert row_of(world, group, new_card(world, group, second))["racesWon"] == [1]
    ok(start_race(world, group, owner), 201)
    new_card(world, group, owner)
    assert formats(world) == [("group", 2), *[("seat", 2)] * 3]
