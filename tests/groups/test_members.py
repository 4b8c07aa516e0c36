"""Members are known by their own ids, and the owner deals with them by those."""

import pytest

from bingo import limits
from bingo.common.ids import read_serial, serial
from tests.support.groups import (
    annul,
    card_ids,
    find,
    founded,
    hand_over,
    join,
    joined,
    leave,
    member_id,
    new_card,
    remove,
    row_of,
    seat_status,
    sing,
    standings,
    start_race,
)
from tests.support.mail import link_email
from tests.support.wholeness import assert_whole
from tests.support.world import filled, ok, refusal


def squares(world, group, member, card=None):
    path = f"/api/groups/{group['id']}/members/{member}/squares"
    return world.get(f"{path}?card={card['id']}", secret=card["secret"]) if card else world.get(path)


def test_no_reply_or_page_gives_another_members_card(world):
    group, owner = founded(world)
    cheat, first = joined(world, group), joined(world, group)
    won_at, _ = sing(world, cheat), sing(world, first)
    second = new_card(world, group, first)
    members = [member_id(world, group, card) for card in (cheat, second)]
    replies = [
        *(
            world.get(f"/{path}")
            for path in (f"g/{group['id']}", f"g/{group['id']}?todos", f"api/groups/{group['id']}")
        ),
        *(standings(world, group, card, **query) for card in (None, owner) for query in ({}, {"top": 1})),
        *(squares(world, group, member) for member in members),
        find(world, group, owner),
        annul(world, group, owner, won_at),
        start_race(world, group, owner),
        hand_over(world, group, owner, members[0]),
    ]
    assert {reply.status_code for reply in replies} == {200, 201}
    hidden = [form for card in (cheat, first, second) for form in (card["id"], serial(card["id"]))]
    assert [form for form in hidden for reply in replies if form in reply.text] == []
    assert [read_serial(member) for member in members] == [None, None]


def test_each_asker_gets_the_id_of_their_own_card_wherever_it_stands(local_world):
    world = local_world
    group, owner = founded(world)
    sing(world, winner := joined(world, group))
    for card, expected in ((owner, (None, owner["id"], None)), (winner, (winner["id"], None, winner["id"]))):
        board = ok(standings(world, group, card))
        assert (board["winnerCardId"], board["ownerCardId"], board["heirCardId"]) == expected
        assert [row for row in board["members"] if row["cardId"]] == [board["you"]]
    assert [ok(standings(world, group, card))["you"] for card in (None, world.issue())] == [None, None]


def test_whoever_sees_the_board_sees_a_members_squares_and_nothing_else_of_their_card(world):
    group, owner = founded(world, public=False)
    card = joined(world, group)
    marks = ok(world.mark(card, {filled(card)[0]: 2}))["marks"]
    member = member_id(world, group, card)
    assert ok(squares(world, group, member, owner)) == {"cells": card["cells"], "marks": marks}
    for stranger in (None, world.issue()):
        assert refusal(squares(world, group, member, stranger)) == (403, "members_only")
    assert refusal(squares(world, group, card["id"], owner)) == (404, "not_found")


def test_the_board_says_how_long_after_joining_each_bingo_came(local_world):
    world = local_world
    (group, _), card = founded(world), world.issue()
    world.clock.advance(days=3)
    ok(join(world, group, card))
    world.clock.advance(seconds=17)
    sing(world, card)
    assert row_of(world, group, new_card(world, group, card))["bingoSeconds"] == 17
    assert "en 17&nbsp;s" in world.get(f"/g/{group['id']}").text


def test_a_handover_changes_only_the_owner_who_is_followed_by_the_longest_standing(world):
    group, founder = founded(world, password="buena")
    _, chosen = (joined(world, group, password="buena") for _ in range(2))
    assert refusal(hand_over(world, group, chosen, member_id(world, group, chosen))) == (403, "forbidden")
    for unknown in (chosen["id"], "m1-000000000000", ""):
        assert refusal(hand_over(world, group, founder, unknown)) == (404, "not_found")
    assert ok(hand_over(world, group, founder, member_id(world, group, chosen)))["joinPolicy"] == "password"
    assert refusal(start_race(world, group, founder)) == (403, "forbidden")
    chosen = new_card(world, group, chosen)
    ok(start_race(world, group, chosen), 201)
    ok(leave(world, group, chosen), 204)
    assert row_of(world, group, founder)["isOwner"] is True


def test_a_member_id_removes_its_member_and_never_whoever_sits_there_later(world):
    group, owner = founded(world)
    card, other = joined(world, group), joined(world, group)
    first = {"id": member_id(world, group, card)}
    assert refusal(leave(world, group, first, by=other)) == (403, "forbidden")
    ok(leave(world, group, first, by=card), 204)
    ok(join(world, group, card))
    second = member_id(world, group, card)
    ok(leave(world, group, {"id": second[:-12] + first["id"][-12:]}, by=owner), 204)
    assert card["id"] in card_ids(world, group)
    ok(leave(world, group, {"id": second}, by=owner), 204)
    assert ok(seat_status(world, group, card))["state"] == "removed"


def test_the_owner_finds_members_by_alias_and_removes_them_all_at_once(world):
    group, owner = founded(world, alias="Bot jefe")
    kept, bots = (
        joined(world, group, alias="Begoña"),
        [joined(world, group, alias=f"BÓT {n}") for n in range(40)],
    )
    for card in bots[:35]:
        link_email(world, card)
    sing(world, bots[0])
    assert refusal(find(world, group, kept)) == (403, "forbidden")
    found = ok(find(world, group, owner, " bot"))
    assert (found["count"], found["members"][0]["alias"]) == (41, "BÓT 39")
    members = [row["memberId"] for row in found["members"]]
    assert refusal(remove(world, group, kept, members)) == (403, "forbidden")
    for _ in range(2):
        ok(remove(world, group, owner, members), 204)
    assert card_ids(world, group) == [owner["id"], kept["id"]]
    assert_whole(world)


@pytest.mark.parametrize("members", [[], ["7kq3m9xa"], ["m1-000000000000"] * 201, "m1-000000000000"])
def test_a_removal_refuses_bad_input(local_world, members):
    assert refusal(remove(local_world, *founded(local_world), members)) == (400, "invalid")


def test_one_address_cannot_fill_a_group_but_its_members_come_back_and_others_join(local_world):
    world = local_world
    (group, owner), (other, _) = founded(world), founded(world, name="Otro")
    world.use_up(limits.NEW_MEMBERS, f"{group['id']}:203.0.113.1", leaving=1)
    joined(world, group)
    card = world.issue()
    assert refusal(join(world, group, card)) == (429, "rate_limited")
    new_card(world, group, owner)
    joined(world, other)
    body = {"cardId": card["id"], "alias": "Otra"}
    ok(world.post(f"/api/groups/{group['id']}/members", body, secret=card["secret"], address="203.0.113.2"))
