"""A join races a bingo, a discard, its own resend, or the group's end."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

import pytest

from tests.support.groups import (
    card_ids,
    close,
    create,
    founded,
    group_of,
    join,
    leave,
)
from tests.support.world import ok, refusal


def seats(world):
    return [item for item in world.items() if item.kind == "seat"]


def test_an_ordinary_join_leaves_the_groups_record_out_of_its_commit(local_world, monkeypatch):
    group, _ = founded(local_world)
    card, commits = local_world.issue(), []
    commit = local_world.table.real.commit
    monkeypatch.setattr(
        local_world.table.real, "commit", lambda changes: commits.append(changes) or commit(changes)
    )
    ok(join(local_world, group, card))
    assert [sorted(change.item.kind for change in changes) for changes in commits] == [["card", "seat"]]


def test_a_join_that_loses_to_the_cards_bingo_is_refused(world):
    (group, owner), card = founded(world), world.issue()
    world.table.before("commit", lambda: ok(world.complete(card)))
    assert refusal(join(world, group, card)) == (409, "card_completed")
    assert card_ids(world, group) == [owner["id"]]


def test_a_bingo_that_loses_to_the_cards_join_counts_in_the_group(world):
    (group, _), card = founded(world), world.issue()
    world.table.before("commit", lambda: ok(join(world, group, card)))
    assert ok(world.complete(card))["groupWinner"] is True


@pytest.mark.parametrize("first", ["join", "discard"])
def test_a_join_racing_the_cards_discard_leaves_no_ghost(world, first):
    (group, owner), card = founded(world), world.issue()
    moves = {"join": partial(join, world, group, card), "discard": partial(world.discard, card)}
    world.table.before("commit", moves.pop(first))
    moves.popitem()[1]()
    assert world.table.all_hooks_ran
    assert card_ids(world, group) == [owner["id"]]


@pytest.mark.parametrize("move", [join, create], ids=["join", "create"])
@pytest.mark.parametrize("step", range(1, 4))
def test_a_request_racing_its_own_copy_succeeds_once(world, move, step):
    (group, _), card = founded(world, name="Otro"), world.issue()
    request = partial(join, world, group, card) if move is join else partial(create, world, card)
    copies = []
    world.table.before("any", lambda: copies.append(request()), skip=step)
    assert request().json == copies[0].json
    assert len(seats(world)) == 2


def assert_in_or_out(world, group, card, reply):
    """Either the join stands, in a live group that holds its name, or nothing of it is left."""
    if reply.status_code == 200:
        assert card_ids(world, group) == [card["id"]]
        assert refusal(create(world, world.issue())) == (409, "name_taken")
    else:
        assert (refusal(reply), group_of(world, card)) == ((404, "not_found"), None)
        assert group["id"] not in str(world.items())


@pytest.mark.parametrize("step", range(3))
@pytest.mark.parametrize("ending", [leave, close])
def test_the_group_ending_at_any_step_of_a_join_leaves_no_orphan(world, ending, step):
    (group, owner), card = founded(world), world.issue()
    world.table.before("any", lambda: ok(ending(world, group, owner), 204), skip=step)
    reply = join(world, group, card)
    assert world.table.all_hooks_ran
    assert_in_or_out(world, group, card, reply)


@pytest.mark.parametrize("pause", range(5, 10))
def test_a_join_landing_at_any_step_of_the_last_members_leaving_is_in_or_out(world, pause):
    """The join reads a live group; its commit and its second look come `pause` calls into the leaving."""
    (group, owner), card = founded(world), world.issue()
    reply = with_late_commit(
        world, partial(join, world, group, card), partial(leave, world, group, owner), pause
    )
    assert_in_or_out(world, group, card, reply)


@pytest.mark.parametrize("pause", range(2, 9))
def test_a_join_landing_at_any_step_of_the_names_reuse_leaves_one_group_with_it(world, pause):
    group, _ = founded(world)
    world.clock.advance(days=385)
    card, founder, created = world.issue(), world.issue(), []

    def reuse():
        world.clock.advance(days=15)  # The owner's seat lapses.
        created.append(create(world, founder))

    reply = with_late_commit(world, partial(join, world, group, card), reuse, pause)
    assert (reply.status_code, created[0].status_code) in {(200, 409), (404, 201)}
    assert_in_or_out(world, group, card, reply)


def with_late_commit(world, request, rival, pause):
    """Holds `request` just before its commit, and lets it finish `pause` store calls into `rival`."""
    held, released = Event(), Event()
    world.table.before("commit", lambda: held.set() or released.wait(60))
    with ThreadPoolExecutor(1) as thread:
        reply = thread.submit(request)
        assert held.wait(60)
        world.table.before("any", lambda: released.set() or reply.result(), skip=pause)
        rival()
        assert released.is_set(), "The rival made fewer calls than that"
        return reply.result()
