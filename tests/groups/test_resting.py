"""A member outlives their card, and comes back with a new one."""

from datetime import datetime, timedelta

import pytest

from bingo.common.expiry import months_later
from tests.support.groups import (
    card_ids,
    create,
    forget,
    founded,
    join,
    joined,
    leave,
    new_card,
    own_view,
    row_of,
    seat_status,
    sing,
    standings,
    start_race,
    take_seat,
)
from tests.support.mail import link_email
from tests.support.wholeness import assert_whole
from tests.support.world import ok, refusal


def wait(world, **span):
    world.clock.advance(**span)
    world.run_ttl()


def test_an_owner_comes_back_on_the_last_day_with_her_alias_her_wins_and_her_email(world):
    group, first = founded(world, password="buena", public=False)
    joined(world, group, password="buena")
    sing(world, first)
    ok(start_race(world, group, first), 201)
    old = new_card(world, group, first, alias="Bea")
    link_email(world, old)
    before = row_of(world, group, old)
    world.clock.time = months_later(datetime.fromisoformat(old["expiresAt"]), 12)
    wait(world, seconds=-1)

    assert row_of(world, group, old) == before | {"expired": True, "place": None}
    assert world.get(f"/api/cards/{old['id']}").status_code == 404
    assert refusal(world.complete(old)) == (410, "expired")
    assert refusal(create(world, world.issue())) == (409, "name_taken")
    card = new_card(world, group, old, member=True, alias=None)
    body = {"cardId": old["id"], "secret": old["secret"]}
    ok(world.post(f"/api/cards/{card['id']}/email/inherit", body, secret=card["secret"]), 204)
    ok(world.discard(old), 204)
    row = row_of(world, group, card)
    kept = ("memberId", "alias", "racesWon", "isOwner", "expired", "place")
    assert [row[name] for name in kept] == [before["memberId"], "Bea", [1], True, False, 1]
    assert own_view(world, card)["hasEmail"] is True
    assert_whole(world)


@pytest.mark.parametrize("ttl_has_run", [False, True])
def test_after_twelve_months_the_seat_lapses_and_the_longest_standing_member_owns_the_group(
    world, ttl_has_run
):
    group, owner = founded(world)
    world.clock.advance(days=20)
    heir, _ = joined(world, group), joined(world, group)
    world.clock.time = months_later(datetime.fromisoformat(owner["expiresAt"]), 12)
    if ttl_has_run:
        world.run_ttl()
    assert refusal(take_seat(world, group, world.issue(), owner)) == (403, "forbidden")
    assert (len(card_ids(world, group)), row_of(world, group, heir)["isOwner"]) == (2, True)
    ok(start_race(world, group, heir), 201)


@pytest.mark.parametrize("way_out", ["leaving", "forget", "discard", "removal"])
def test_a_resting_member_who_goes_leaves_nothing_after_a_week(world, way_out):
    group, owner = founded(world)
    card = joined(world, group, alias="Ramona")
    link_email(world, card)
    wait(world, days=100)
    reply = {
        "leaving": lambda: leave(world, group, card),
        "forget": lambda: forget(world, card),
        "discard": lambda: world.discard(card),
        "removal": lambda: leave(world, group, card, by=owner),
    }[way_out]()
    assert (reply.status_code, "Ramona" in str(world.items())) == (204, False)
    wait(world, days=7)
    assert card["id"] not in str(world.items())


def test_any_member_starts_the_next_race_once_it_is_a_month_old_and_no_card_is_in_play(local_world):
    world = local_world
    group, _ = founded(world)
    resting = joined(world, group)
    world.clock.advance(days=20)
    last = joined(world, group)
    world.clock.time = ends = datetime.fromisoformat(last["expiresAt"])
    world.clock.advance(milliseconds=-1)
    assert refusal(start_race(world, group, resting)) == (403, "forbidden")
    assert ok(standings(world, group))["anyoneMayStartAt"] is None
    world.clock.advance(milliseconds=1)
    assert datetime.fromisoformat(ok(standings(world, group))["anyoneMayStartAt"]) == ends
    assert ok(start_race(world, group, resting), 201)["race"] == 2
    world.clock.time += timedelta(days=27)
    assert refusal(start_race(world, group, resting, after=2)) == (403, "forbidden")


def test_a_card_from_the_first_race_cannot_win_the_second_by_leaving_and_joining(world):
    group, owner = founded(world)
    card = joined(world, group)
    world.clock.advance(seconds=1)
    ok(start_race(world, group, owner), 201)
    ok(leave(world, group, card), 204)
    ok(join(world, group, card))
    assert (row_of(world, group, card)["place"], ok(world.complete(card))["groupWinner"]) == (None, False)
    assert ok(world.complete(new_card(world, group, card)))["groupWinner"] is True


def test_a_former_card_whose_key_was_changed_refuses_the_old_one_even_once_it_has_gone(world):
    group, old = founded(world)
    new_card(world, group, old)
    renewed = ok(world.post(f"/api/cards/{old['id']}/key", {"requestId": "r" * 16}, secret=old["secret"]))
    wait(world, days=60)
    assert refusal(seat_status(world, group, old)) == (403, "forbidden")
    assert ok(seat_status(world, group, old | renewed))["state"] == "handedOn"


def test_a_clock_that_is_years_ahead_for_an_evening_destroys_no_group(local_world):
    world = local_world
    group, owner = founded(world)
    sing(world, winner := joined(world, group))
    world.clock.advance(days=800)
    ok(leave(world, group, winner), 204)
    ok(leave(world, group, owner), 204)
    world.clock.advance(days=-800)
    assert card_ids(world, group) == [owner["id"]]
