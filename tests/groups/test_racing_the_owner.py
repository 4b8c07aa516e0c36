"""An owner's action and another request, forced into every order."""

from functools import partial
from itertools import count

import pytest

from bingo.store.table import Delete, Put
from tests.support.groups import (
    annul,
    board_of,
    card_ids,
    close,
    forget,
    founded,
    group_of,
    hand_over,
    join,
    joined,
    leave,
    member_id,
    remove,
    row_of,
    set_password,
    sing,
    standings,
    start_race,
    take_seat,
)
from tests.support.wholeness import assert_whole
from tests.support.world import ok, refusal


def every_order(world, stage):
    """Yields once for each way in which one of two moves can run whole before a store call of the other.

    `stage` sets up a group and returns the two moves, then whatever the test needs. Their replies come first.
    """
    moves, *scene = stage()
    staged = world.items()
    for outer in (0, 1):
        for step in count():
            replies = {}
            world.table.before("any", partial(play, replies, moves, 1 - outer), skip=step)
            play(replies, moves, outer)
            was_last = not world.table.all_hooks_ran
            if was_last:
                world.get("/api/health")  # Its store call sets off the other move.
            assert_whole(world)
            yield replies[0], replies[1], *scene
            put_back(world, staged)
            if was_last:
                break


def put_back(world, staged):
    versions = {item.key: item.version for item in world.items()}
    changes = [Put(item, versions.pop(item.key, None)) for item in staged]
    world.table.real.commit([*changes, *(Delete(*each) for each in versions.items())])


def play(replies, moves, index):
    replies[index] = moves[index]()


@pytest.mark.parametrize("ousting", ["removal", "forget"])
@pytest.mark.parametrize("move", ["rename", "new card", "bingo", "forget"])
def test_nobody_who_was_removed_is_seated(world, ousting, move):
    def stage():
        group, owner = founded(world)
        card, spare = joined(world, group), world.issue()
        moves = {
            "removal": partial(leave, world, group, card, by=owner),
            "forget": partial(forget, world, card),
            "rename": partial(join, world, group, card, alias="Otro", member=True),
            "new card": partial(take_seat, world, group, spare, card),
            "bingo": partial(world.complete, card),
        }
        return (moves[ousting], moves[move]), group, owner, card, spare

    for ousted, moved, group, owner, card, spare in every_order(world, stage):
        ok(ousted, 204)
        # A card that has handed its seat on has no say over it.
        kept = [spare["id"]] if (ousting, move, moved.status_code) == ("forget", "new card", 200) else []
        assert moved.status_code in (200, 204, 403)
        assert card_ids(world, group) == [owner["id"], *kept]
        assert (group_of(world, card), bool(group_of(world, spare))) == (None, bool(kept))


@pytest.mark.parametrize("ousting", ["removal", "forget"])
def test_a_join_that_found_its_card_seated_takes_no_new_seat_after_a_removal(world, ousting):
    group, owner = founded(world)
    card = joined(world, group)
    world.table.before(
        "commit",
        partial(leave, world, group, card, by=owner)
        if ousting == "removal"
        else partial(forget, world, card),
    )
    assert refusal(join(world, group, card, alias="Otro")) == (403, "forbidden")
    assert card_ids(world, group) == [owner["id"]]


def test_a_runner_up_who_completes_during_an_annulment_wins(world):
    def stage():
        group, owner = founded(world)
        cheat, second = joined(world, group), joined(world, group)
        return (
            partial(annul, world, group, owner, sing(world, cheat)),
            partial(world.complete, second),
        ), group

    for annulled, completed, group in every_order(world, stage):
        ok(annulled)
        board = board_of(world, group)
        assert (board["winnerCardId"], board["wonAt"]) == (ok(completed)["id"], completed.json["completedAt"])


@pytest.mark.parametrize("who", ["cheat", "second"])
@pytest.mark.parametrize("going", ["new card", "forget"])
def test_a_completed_card_that_goes_during_an_annulment_leaves_one_winner_at_most(world, who, going):
    def stage():
        group, owner = founded(world)
        cards = {alias: joined(world, group, alias=alias) for alias in ("cheat", "second", "third")}
        times = [sing(world, card) for card in cards.values()]
        moves = {
            "new card": partial(take_seat, world, group, world.issue(), cards[who], alias=who),
            "forget": partial(forget, world, cards[who]),
        }
        return (partial(annul, world, group, owner, times[0]), moves[going]), group, times

    outcomes = set()
    for annulled, _, group, times in every_order(world, stage):
        board = board_of(world, group)
        assert board["wonAt"] == ok(annulled)["wonAt"]
        outcomes.add((times.index(board["wonAt"]), board["winnerAlias"]))
    promoted_first = (1, None if (who, going) == ("second", "forget") else "second")
    assert outcomes == {promoted_first, *([(2, "third")] if (who, going) == ("second", "forget") else [])}


def test_a_bingo_during_a_new_race_wins_the_old_one_or_none(world):
    def stage():
        group, owner = founded(world)
        card = joined(world, group)
        return (partial(start_race, world, group, owner), partial(world.complete, card)), group, card

    outcomes = set()
    for started, completed, group, card in every_order(world, stage):
        assert (ok(started, 201)["race"], board_of(world, group)["wonAt"]) == (2, None)
        outcomes.add((ok(completed)["groupWinner"], *row_of(world, group, card)["racesWon"]))
    assert outcomes == {(True, 1), (False,)}


@pytest.mark.parametrize("entry", ["join", "new card"])
def test_a_card_that_is_older_than_a_race_stays_out_of_it_whenever_it_sits_down(world, entry):
    def stage():
        (group, owner), card = founded(world), world.issue()
        moves = {
            "join": partial(join, world, group, card),
            "new card": partial(take_seat, world, group, card, joined(world, group)),
        }
        world.clock.advance(seconds=1)
        return (partial(start_race, world, group, owner), moves[entry]), card

    for started, entered, card in every_order(world, stage):
        assert (ok(started, 201)["race"], entered.status_code, group_of(world, card)["cardRace"]) == (
            2,
            200,
            1,
        )
        assert ok(world.complete(card))["groupWinner"] is False


@pytest.mark.parametrize("old", [None, "antigua"])
def test_a_join_on_its_way_meets_the_new_password(world, old):
    (group, owner), card = founded(world, password=old), world.issue()
    world.table.before("commit", lambda: ok(set_password(world, group, owner, "nueva")))
    assert refusal(join(world, group, card, password=old)) == (403, "wrong_password")
    assert (card_ids(world, group), group_of(world, card)) == ([owner["id"]], None)


@pytest.mark.parametrize("tool", ["password", "race", "annul", "remove", "remove many", "hand over", "close"])
@pytest.mark.parametrize("how", ["left", "handed over"])
def test_an_owner_who_has_just_stopped_being_one_commands_nothing(world, tool, how):
    group, owner = founded(world)
    heir, member = joined(world, group), joined(world, group)
    won_at, left = sing(world, member), []
    heir_id, other_id = member_id(world, group, heir), member_id(world, group, member)
    going = (
        partial(leave, world, group, owner)
        if how == "left"
        else partial(hand_over, world, group, owner, heir_id)
    )
    world.table.before("commit", lambda: left.append((going(), world.items())))
    reply = {
        "password": lambda: set_password(world, group, owner, "nueva"),
        "race": lambda: start_race(world, group, owner),
        "annul": lambda: annul(world, group, owner, won_at),
        "remove": lambda: leave(world, group, member, by=owner),
        "remove many": lambda: remove(world, group, owner, [heir_id, other_id]),
        "hand over": lambda: hand_over(world, group, owner, other_id),
        "close": lambda: close(world, group, owner),
    }[tool]()
    assert (refusal(reply), world.items()) == ((403, "forbidden"), left[0][1])
    assert board_of(world, group)["ownerCardId"] == heir["id"]


def test_two_who_join_at_once_stand_in_the_order_in_which_they_sat_down(local_world):
    world = local_world

    def sit_first(group, card):
        ok(join(world, group, card))
        world.clock.advance(milliseconds=1)

    for attempt in range(12):  # Their seats' numbers are random.
        (group, owner), late, early = founded(world, name=f"Grupo {attempt}"), world.issue(), world.issue()
        world.table.after("list", partial(sit_first, group, early))
        ok(join(world, group, late))
        assert ok(standings(world, group, early))["heirCardId"] == early["id"]
        leave(world, group, owner)
        assert board_of(world, group)["ownerCardId"] == early["id"]


def test_a_join_that_lands_late_takes_the_group_from_nobody(world):
    (group, owner), late, heir = founded(world), world.issue(), world.issue()

    def succession():
        world.clock.advance(seconds=1)
        ok(join(world, group, heir))
        ok(leave(world, group, owner), 204)

    world.table.before("commit", succession)
    ok(join(world, group, late))
    assert board_of(world, group)["ownerCardId"] == heir["id"]


def test_two_completed_cards_that_leave_at_once_let_the_group_lapse(world):
    def stage():
        group, _ = founded(world)
        cards = [joined(world, group) for _ in range(2)]
        for card in cards:
            sing(world, card)
        return ([partial(leave, world, group, card) for card in cards],)

    for replies in every_order(world, stage):
        assert [reply.status_code for reply in replies] == [204, 204]
        assert all(item.ttl for item in world.items() if item.kind != "card")


def test_a_change_of_group_that_meets_a_new_password_is_whole_or_nothing(world):
    def stage():
        (old, card), (group, owner) = founded(world, name="Antiguo"), founded(world)
        switch = partial(join, world, group, card, leaves=old["id"])
        return (switch, partial(set_password, world, group, owner, "nueva")), card

    outcomes = {
        (switched.status_code, group_of(world, card)["name"])
        for switched, _, card in every_order(world, stage)
    }
    assert outcomes == {(200, "Los del 3 %"), (403, "Antiguo")}


def test_a_handover_to_a_member_who_is_leaving_leaves_one_owner(world):
    def stage():
        group, owner = founded(world)
        chosen = joined(world, group)
        handing = partial(hand_over, world, group, owner, member_id(world, group, chosen))
        return (handing, partial(leave, world, group, chosen)), group, owner

    for handed, left, group, owner in every_order(world, stage):
        assert (handed.status_code in (200, 404), left.status_code) == (True, 204)
        assert (card_ids(world, group), board_of(world, group)["ownerCardId"]) == ([owner["id"]], owner["id"])


@pytest.mark.parametrize("rival", ["removal", "another device", "late bingo", "next race"])
def test_a_member_who_is_coming_back_has_one_seat_or_was_removed(world, rival):
    def stage():
        group, owner = founded(world)
        old = joined(world, group)
        old_id = member_id(world, group, old)
        world.clock.advance(days=100)
        new, other = world.issue(), world.issue()
        rivals = {
            "removal": partial(remove, world, group, owner, [old_id]),
            "another device": partial(take_seat, world, group, other, old),
            "late bingo": partial(world.complete, old),
            "next race": partial(start_race, world, group, owner),
        }
        return (partial(take_seat, world, group, new, old), rivals[rival]), group, old_id

    for back, other, group, old_id in every_order(world, stage):
        seated = [row["memberId"] for row in ok(standings(world, group))["members"] if not row["expired"]]
        assert seated == ([] if rival == "removal" else [old_id])
        if rival == "another device":
            assert sorted([back.status_code, other.status_code]) == [200, 403]
