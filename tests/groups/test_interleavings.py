"""Real races between threads, and the interleavings that matter forced one by one."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from threading import Event

import pytest

from bingo.features.groups import closing
from bingo.store import retry
from bingo.store.table import Delete, Put
from tests.support.groups import (
    annul,
    close,
    create,
    forget,
    founded,
    group_of,
    join,
    joined,
    leave,
    member_ids,
    row_of,
    set_password,
    sing,
    standings,
    start_race,
    take_seat,
)
from tests.support.wholeness import assert_whole
from tests.support.world import at_once, ok, refusal


@pytest.fixture(autouse=True)
def patience_for_moto(monkeypatch):
    """moto takes one call at a time and copies the whole table for each transaction."""
    monkeypatch.setattr(retry, "PATIENCE_SECONDS", 300)


def seats(world):
    return [item for item in world.items() if item.kind == "seat"]


def test_fifty_complete_at_once_for_one_winner_and_fifty_diplomas(world):
    group, owner = founded(world)
    cards = [owner, *(joined(world, group) for _ in range(49))]
    replies = [ok(reply) for reply in at_once(partial(world.complete, card) for card in cards)]
    [winner] = [reply["id"] for reply in replies if reply["groupWinner"]]
    board = ok(standings(world, group))
    assert board["winnerCardId"] == board["members"][0]["cardId"] == winner
    assert len({each["completedAt"] for each in (*replies, *board["members"])} - {None}) == 50


def test_twenty_create_one_name_at_once_for_one_group(world):
    replies = at_once(partial(create, world, world.issue()) for _ in range(20))
    assert Counter(reply.json.get("error") for reply in replies) == {None: 1, "name_taken": 19}
    assert Counter(item.kind for item in world.items()) == {
        "card": 20,
        "group": 1,
        "group-name": 1,
        "seat": 1,
    }


def test_120_join_at_once_from_one_address_and_all_get_in(world):
    group, owner = founded(world)
    cards = [world.issue() for _ in range(120)]
    assert {reply.status_code for reply in at_once(partial(join, world, group, card) for card in cards)} == {
        200
    }
    assert set(member_ids(world, group)) == {card["id"] for card in (owner, *cards)}
    assert ok(standings(world, group))["ownerCardId"] == owner["id"]


def test_a_crowd_fills_all_500_seats_at_once_and_their_board_costs_two_store_calls(local_world):
    world = local_world
    world.restart(rate_limits=False)
    group, owner = founded(world, public=False)
    replies = at_once([partial(join, world, group, world.issue()) for _ in range(501)])
    assert Counter(reply.json.get("error") for reply in replies) == {None: 499, "group_full": 2}
    world.table.calls.clear()
    assert len({each["shownAs"] for each in ok(standings(world, group, owner))["members"]}) == 500
    assert world.table.calls == ["list", "get"]

    assert ok(take_seat(world, group, world.issue(), owner))["memberCount"] == 500
    other, outsider = founded(world, name="Otro")
    for asked in ({}, {"leaves": other["id"]}):
        assert refusal(join(world, group, outsider, **asked)) == (409, "group_full")
    assert closing.close(world.ctx, group["id"]) == 500
    assert group["id"] not in str(world.items())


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
    assert member_ids(world, group) == [owner["id"]]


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
    assert member_ids(world, group) == [owner["id"]]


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
        assert member_ids(world, group) == [card["id"]]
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
    world.clock.advance(days=20)
    card, founder, created = world.issue(), world.issue(), []

    def reuse():
        world.clock.advance(days=15)  # The owner's card expires.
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
        assert member_ids(world, group) == [owner["id"], *kept]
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
    assert member_ids(world, group) == [owner["id"]]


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
        board = ok(standings(world, group))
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
        board = ok(standings(world, group))
        assert board["wonAt"] == ok(annulled)["wonAt"]
        outcomes.add((times.index(board["wonAt"]), board["winnerAlias"]))
    promoted_first = (1, None if (who, going) == ("second", "forget") else "second")
    assert outcomes == ({promoted_first} if who == "cheat" else {promoted_first, (2, "third")})


def test_a_bingo_during_a_new_race_wins_the_old_one_or_none(world):
    def stage():
        group, owner = founded(world)
        card = joined(world, group)
        return (partial(start_race, world, group, owner), partial(world.complete, card)), group, card

    outcomes = set()
    for started, completed, group, card in every_order(world, stage):
        assert (ok(started, 201)["race"], ok(standings(world, group))["wonAt"]) == (2, None)
        outcomes.add((ok(completed)["groupWinner"], *row_of(world, group, card)["racesWon"]))
    assert outcomes == {(True, 1), (False,)}


@pytest.mark.parametrize("entry", ["join", "new card"])
def test_a_card_that_sits_down_after_a_new_race_has_started_plays_in_it(world, entry):
    def stage():
        (group, owner), card = founded(world), world.issue()
        moves = {
            "join": partial(join, world, group, card),
            "new card": partial(take_seat, world, group, card, joined(world, group)),
        }
        return (partial(start_race, world, group, owner), moves[entry]), card

    for started, entered, card in every_order(world, stage):
        race = group_of(world, card)["cardRace"]
        assert race == ok(entered)["race"]
        assert ok(world.complete(card))["groupWinner"] is (race == ok(started, 201)["race"])
    group, owner = founded(world, name="Otro")
    card = world.issue()
    world.table.before("commit", partial(start_race, world, group, owner))
    ok(join(world, group, card) if entry == "join" else take_seat(world, group, card, owner))
    assert group_of(world, card)["cardRace"] == 2


@pytest.mark.parametrize("old", [None, "antigua"])
def test_a_join_on_its_way_meets_the_new_password(world, old):
    (group, owner), card = founded(world, password=old), world.issue()
    world.table.before("commit", lambda: ok(set_password(world, group, owner, "nueva")))
    assert refusal(join(world, group, card, password=old)) == (403, "wrong_password")
    assert (member_ids(world, group), group_of(world, card)) == ([owner["id"]], None)


@pytest.mark.parametrize("tool", ["password", "race", "annul", "remove", "close"])
def test_an_owner_who_has_just_left_commands_nothing(world, tool):
    group, owner = founded(world)
    heir, member = joined(world, group), joined(world, group)
    won_at, left = sing(world, member), []
    world.table.before("commit", lambda: left.append((ok(leave(world, group, owner), 204), world.items())))
    reply = {
        "password": lambda: set_password(world, group, owner, "nueva"),
        "race": lambda: start_race(world, group, owner),
        "annul": lambda: annul(world, group, owner, won_at),
        "remove": lambda: leave(world, group, member, by=owner),
        "close": lambda: close(world, group, owner),
    }[tool]()
    assert (refusal(reply), world.items()) == ((403, "forbidden"), left[0][1])
    assert ok(standings(world, group))["ownerCardId"] == heir["id"]


def test_two_who_join_at_once_stand_in_the_order_in_which_they_sat_down(local_world):
    world = local_world

    def sit_first(group, card):
        ok(join(world, group, card))
        world.clock.advance(milliseconds=1)

    for attempt in range(12):  # Their seats' numbers are random.
        (group, owner), late, early = founded(world, name=f"Grupo {attempt}"), world.issue(), world.issue()
        world.table.after("list", partial(sit_first, group, early))
        ok(join(world, group, late))
        assert ok(standings(world, group))["heirCardId"] == early["id"]
        leave(world, group, owner)
        assert ok(standings(world, group))["ownerCardId"] == early["id"]


def test_a_join_that_lands_late_takes_the_group_from_nobody(world):
    (group, owner), late, heir = founded(world), world.issue(), world.issue()

    def succession():
        world.clock.advance(seconds=1)
        ok(join(world, group, heir))
        ok(leave(world, group, owner), 204)

    world.table.before("commit", succession)
    ok(join(world, group, late))
    assert ok(standings(world, group))["ownerCardId"] == heir["id"]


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
