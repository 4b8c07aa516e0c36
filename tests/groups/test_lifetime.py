"""How long a group lasts."""

import pytest

from tests.support.groups import (
    board_of,
    card_ids,
    create,
    forget,
    founded,
    join,
    joined,
    leave,
    new_card,
    sing,
)
from tests.support.world import ok, refusal


def kinds(world):
    return {item.kind for item in world.items()}


@pytest.mark.parametrize(
    "way_out", [lambda w, group, card: leave(w, group, card), lambda w, _, card: w.discard(card)]
)
def test_a_group_goes_with_its_last_member(world, way_out):
    group, owner = founded(world)
    ok(way_out(world, group, owner), 204)
    assert kinds(world) <= {"card"}


@pytest.mark.parametrize("ttl_has_run", [False, True])
def test_members_who_lapse_leave_no_ghost_ownerless_group_or_blocked_name(world, ttl_has_run):
    def wait(days):
        world.clock.advance(days=days)
        if ttl_has_run:
            world.run_ttl()

    group, _ = founded(world)
    for _ in range(6):  # A relay that lasts for years.
        wait(250)
        heir = joined(world, group)
    wait(250)
    assert card_ids(world, group) == [heir["id"]] == [board_of(world, group)["ownerCardId"]]
    assert refusal(create(world, world.issue())) == (409, "name_taken")
    wait(150)
    assert refusal(join(world, group, world.issue())) == (404, "not_found")
    assert founded(world)[0]["id"] != group["id"]
    wait(430)
    world.run_ttl()
    assert world.items() == []


def test_a_won_group_lasts_as_long_as_its_winner(world):
    group, winner = founded(world)
    world.complete(winner)
    world.clock.advance(days=900)
    world.run_ttl()
    assert card_ids(world, group) == [winner["id"]]
    assert refusal(create(world, world.issue())) == (409, "name_taken")


@pytest.mark.parametrize("way_out", ["new card", "leaving", "forget", "removal"])
def test_a_group_lapses_again_once_its_last_completed_card_has_gone(world, way_out):
    group, owner = founded(world, password="buena")
    cards = [joined(world, group, password="buena") for _ in range(2)]
    for card in cards:
        sing(world, card)
    for card, lasts in zip(cards, (True, False), strict=True):
        {
            "new card": lambda card: new_card(world, group, card),
            "leaving": lambda card: ok(leave(world, group, card), 204),
            "forget": lambda card: ok(forget(world, card), 204),
            "removal": lambda card: ok(leave(world, group, card, by=owner), 204),
        }[way_out](card)
        assert {item.ttl is None for item in world.items() if item.kind.startswith("group")} == {lasts}
    world.clock.advance(days=430)
    world.run_ttl()
    assert kinds(world) == {"card"}
