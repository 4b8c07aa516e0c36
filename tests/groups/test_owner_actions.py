"""The owner's tools: the next race, annulling a win and the password."""

from datetime import datetime, timedelta

import pytest

from tests.support.groups import (
    annul,
    board_of,
    card_ids,
    founded,
    group_of,
    join,
    joined,
    leave,
    new_card,
    own_view,
    row_of,
    set_password,
    sing,
    standings,
    start_race,
    with_cards,
)
from tests.support.wholeness import assert_whole
from tests.support.world import filled, ok, refusal


def result(board):
    return board["winnerCardId"], board["winnerAlias"], board["wonAt"]


def after_annulling(world, *arguments):
    return with_cards(world, ok(annul(world, *arguments)))


def test_members_keep_their_seats_and_enter_the_next_race_with_a_new_card(world):
    group, owner = founded(world)
    winner, slow = joined(world, group, alias="Bea"), joined(world, group)
    sing(world, winner)
    board = ok(start_race(world, group, owner), 201)
    assert (board["race"], result(board), len(board["members"])) == (2, (None, None, None), 3)
    assert ok(world.get(f"/api/groups/{group['id']}"))["race"] == 2
    view = own_view(world, winner)
    assert (view["groupWinner"], view["group"]["race"], view["group"]["cardRace"]) == (True, 2, 1)

    assert ok(world.complete(slow))["groupWinner"] is False
    assert board_of(world, group)["wonAt"] is None
    newcomer, again = joined(world, group), new_card(world, group, winner, alias="Bea")
    assert card_ids(world, group) == [again["id"], newcomer["id"], slow["id"], owner["id"]]
    won_at = sing(world, again)
    assert result(board_of(world, group)) == (again["id"], "Bea", won_at)
    assert row_of(world, group, again)["racesWon"] == [1, 2]
    assert_whole(world)


def test_a_new_alias_does_not_enter_the_race_and_a_cards_marks_come_along(local_world):
    world = local_world
    group, owner = founded(world)
    start_race(world, group, owner)
    ok(join(world, group, owner, alias="Jefa"))
    assert group_of(world, owner)["cardRace"] == 1
    card = world.issue()
    world.mark(card, {filled(card)[0]: 1})
    ok(join(world, group, card))
    row = row_of(world, group, card)
    assert (row["race"], row["marked"], row["expiresAt"]) == (2, 1, card["expiresAt"])


def test_the_winner_stays_named_with_a_new_card_and_leaving_erases_their_wins(local_world):
    world = local_world
    group, _ = founded(world)
    winner = joined(world, group, alias="Bea")
    won_at = sing(world, winner)
    card = new_card(world, group, winner, alias="Bea")
    assert result(board_of(world, group)) == (None, "Bea", won_at)
    assert (row_of(world, group, card)["racesWon"], own_view(world, card)["groupWinner"]) == ([1], False)
    first = ok(standings(world, group))["members"][0]
    assert (first["alias"], first["place"], first["isWinner"], first["bingoAt"]) == ("Bea", 1, True, won_at)
    leave(world, group, card)
    ok(join(world, group, card, alias="Bea"))
    assert result(board_of(world, group)) == (None, None, won_at)
    assert row_of(world, group, card)["racesWon"] == []


def test_any_member_starts_the_next_race_once_the_win_is_seven_days_old(local_world):
    world = local_world
    group, owner = founded(world)
    member = joined(world, group)
    world.clock.advance(days=8)
    assert refusal(start_race(world, group, member)) == (403, "forbidden")
    won_at = datetime.fromisoformat(sing(world, owner))
    opens = datetime.fromisoformat(board_of(world, group)["anyoneMayStartAt"])
    assert opens - won_at == timedelta(days=7)
    world.clock.advance(days=7, milliseconds=-1)
    assert refusal(start_race(world, group, member)) == (403, "forbidden")
    world.clock.advance(milliseconds=1)
    assert refusal(start_race(world, group, world.issue())) == (403, "forbidden")
    assert [ok(start_race(world, group, member), 201)["race"] for _ in range(2)] == [2, 2]
    assert refusal(start_race(world, group, member, after=2)) == (403, "forbidden")


def test_a_start_that_names_another_race_is_stale(local_world):
    group, owner = founded(local_world)
    for after in (0, -1, 2):
        assert refusal(start_race(local_world, group, owner, after)) == (409, "stale")
    assert [ok(start_race(local_world, group, owner, after), 201)["race"] for after in (1, 1, 2)] == [2, 2, 3]
    assert refusal(start_race(local_world, group, owner, 1)) == (409, "stale")


def test_an_annulled_win_passes_down_the_line_until_the_race_is_open_again(world):
    group, owner = founded(world)
    cheat, second = joined(world, group, alias="Pillo"), joined(world, group, alias="Bea")
    first_at, second_at = sing(world, cheat), sing(world, second)  # The clock stands still.
    assert datetime.fromisoformat(first_at) < datetime.fromisoformat(second_at)
    for _ in range(2):
        assert result(after_annulling(world, group, owner, first_at)) == (second["id"], "Bea", second_at)
    assert card_ids(world, group) == [second["id"], owner["id"], cheat["id"]]
    row = row_of(world, group, cheat)
    assert (row["annulled"], row["racesWon"], row["place"]) == (True, [], None)
    assert group_of(world, cheat)["annulled"] is True
    assert [ok(world.complete(card))["groupWinner"] for card in (cheat, second)] == [False, True]
    assert "Verificado" in world.get(f"/v/{cheat['id']}").text

    assert result(after_annulling(world, group, owner, second_at)) == (None, None, None)
    again = new_card(world, group, cheat)
    assert row_of(world, group, again)["annulled"] is False
    assert ok(world.complete(again))["groupWinner"] is True
    assert_whole(world)


@pytest.mark.parametrize(("since", "heir"), [(new_card, 1), (leave, 2)])
def test_an_annulled_win_passes_to_a_bingo_whose_card_was_replaced_but_not_to_one_that_left(
    world, since, heir
):
    group, owner = founded(world)
    cheat, second, third = (joined(world, group, alias=alias) for alias in "ABC")
    times = [sing(world, card) for card in (cheat, second, third)]
    for card in (cheat, second):
        since(world, group, card, **({"member": True, "alias": None} if since is new_card else {}))
    board = ok(annul(world, group, owner, times[0]))
    assert (board["winnerAlias"], board["wonAt"]) == ("ABC"[heir], times[heir])
    assert [each["racesWon"] for each in board["members"] if each["racesWon"] or each["annulled"]] == [[1]]
    assert_whole(world)


def test_an_annulment_touches_no_other_race(local_world):
    world = local_world
    group, owner = founded(world)
    winner, late = joined(world, group), joined(world, group)
    first_at = sing(world, winner)
    start_race(world, group, owner)
    again = new_card(world, group, winner)
    second_at = sing(world, again)
    sing(world, late)
    before = world.items()
    ok(annul(world, group, owner, first_at))
    assert world.items() == before
    assert result(after_annulling(world, group, owner, second_at)) == (None, None, None)
    assert row_of(world, group, again)["racesWon"] == [1]
    assert card_ids(world, group) == [again["id"], late["id"], owner["id"]]


def test_the_owner_sets_changes_and_drops_the_password_and_members_stay(world):
    group, owner = founded(world)
    member, card = joined(world, group), world.issue()
    assert ok(set_password(world, group, owner, "primera"))["joinPolicy"] == "password"
    ok(set_password(world, group, owner, " segunda "))
    assert refusal(join(world, group, card, password="primera")) == (403, "wrong_password")
    ok(join(world, group, card, password="segunda"))
    new_card(world, group, member)
    assert ok(set_password(world, group, owner, None))["joinPolicy"] == "open"
    assert ok(join(world, group, world.issue()))["memberCount"] == 4


@pytest.mark.parametrize("tool", [set_password, annul])
def test_only_the_owner_has_the_tools(local_world, tool):
    world = local_world
    group, owner = founded(world)
    member, stranger = joined(world, group), world.issue()
    won_at = sing(world, member)
    before = world.items()
    for card in (member, stranger, owner | {"secret": member["secret"]}):
        assert refusal(tool(world, group, card, won_at)) == (403, "forbidden")
    assert refusal(tool(world, {"id": "00000000"}, owner, won_at)) == (404, "not_found")
    assert world.items() == before


@pytest.mark.parametrize(
    ("tool", "value"),
    [
        (set_password, ""),
        (set_password, "abc"),
        (set_password, 1234),
        (annul, None),
        (annul, "2026-12-25T10:00:00"),
        (start_race, "1"),
    ],
)
def test_a_tool_refuses_bad_input(local_world, tool, value):
    group, owner = founded(local_world)
    assert refusal(tool(local_world, group, owner, value)) == (400, "invalid")


def test_a_patch_that_names_no_password_does_not_open_the_group(local_world):
    group, owner = founded(local_world, password="buena")
    path = f"/api/groups/{group['id']}?card={owner['id']}"
    assert refusal(local_world.call("PATCH", path, {}, secret=owner["secret"])) == (400, "invalid")
