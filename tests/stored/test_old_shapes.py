"""Each shape that only an earlier format stored plays on as if it had been stored today."""

import json

import pytest
from msgspec.structs import replace

from bingo.mail.model import Pointer, mailbox_of, mailbox_records
from bingo.store.migrations.full_pass import migrate
from bingo.store.table import Put
from tests.support.formats import BOTH_FORMATS, fill, held_by_users, world_as_it_was
from tests.support.games import Organiser, phrases, squares
from tests.support.groups import (
    annul,
    board_of,
    close,
    create,
    joined,
    new_card,
    own_view,
    start_race,
    with_cards,
)
from tests.support.guests import Guest
from tests.support.world import World, ok, refusal

HELD = held_by_users(BOTH_FORMATS)
GROUPS, GAMES = HELD["groups"], HELD["games"]
SECRETS = {asked["reply"].get("id"): asked["secret"] for asked in HELD["replies"]}


@pytest.fixture
def old_world(table):
    return world_as_it_was(BOTH_FORMATS, fill(table, BOTH_FORMATS))


@pytest.fixture(params=["before the full pass", "after it"])
def world(request, old_world):
    if request.param == "after it":
        run_pass(old_world)
    return old_world


def run_pass(world):
    migrate(world.table, world.ctx.keys)


@pytest.mark.real_hashes
def test_a_group_whose_winner_took_a_new_card_starts_its_second_race(world):
    group = HELD["group"]
    before = board_of(world, group)
    owner = {"id": before["ownerCardId"], "secret": SECRETS[before["ownerCardId"]]}
    after = with_cards(world, ok(start_race(world, group, owner), 201))
    assert (before["race"], after["race"]) == (1, 2)
    assert after["members"] == [
        each | {"place": None, "isWinner": False, "bingoAt": None} for each in before["members"]
    ]
    newcomer = joined(world, group, password=group["password"])
    card = new_card(world, group, owner)
    assert [ok(world.complete(each))["groupWinner"] for each in (card, newcomer)] == [True, False]
    assert board_of(world, group)["ownerCardId"] == card["id"]


@pytest.mark.parametrize("days_unseen", [0, 35])
def test_the_pass_keeps_groups_that_nobody_opens_for_a_year_and_then_they_lapse(old_world, days_unseen):
    world, groups = old_world, (HELD["group"], GROUPS["plain"], GROUPS["tied"])
    owner = GROUPS["plain"]["owner"]

    def members(group):
        rows = board_of(world, group)["members"]
        return {
            row["cardId"]: (row["memberId"], row["alias"], row["isOwner"], row["racesWon"]) for row in rows
        }

    before, links = (
        [members(group) for group in groups],
        [i.key for i in world.items() if i.kind == "card-pointer"],
    )
    world.clock.advance(days=days_unseen)
    run_pass(world)
    world.clock.advance(days=390 - days_unseen)
    world.run_ttl()
    assert [members(group) for group in groups] == before
    assert [item.key for item in world.items() if item.kind == "card-pointer"] == links
    assert refusal(create(world, world.issue(), GROUPS["plain"]["name"])) == (409, "name_taken")
    assert (
        board_of(world, GROUPS["plain"], back := new_card(world, GROUPS["plain"], owner))["ownerCardId"]
        == back["id"]
    )

    world.clock.advance(days=50)
    world.run_ttl()
    assert not [item for item in world.items() if item.kind != "card" and HELD["group"]["id"] in str(item)]
    assert board_of(world, GROUPS["tied"])["winnerCardId"]


def test_a_card_that_was_seated_in_a_later_race_can_still_win_it(world):
    [group] = [each["reply"] for each in HELD["replies"] if each["reply"].get("name") == "Carga\u2060 lenta"]
    first = board_of(world, group)["members"][0]
    card = own_view(world, held := {"id": first["cardId"], "secret": SECRETS[first["cardId"]]}) | held
    assert (first["race"], ok(world.complete(card))["groupWinner"]) == (2, True)


def test_bingos_that_share_a_moment_are_annulled_one_at_a_time(world):
    group = GROUPS["tied"]
    board = board_of(world, group)
    first, second, third = board["members"][:3]
    assert first["completedAt"] == second["completedAt"] == third["completedAt"]
    winners = [ok(annul(world, group, group["owner"], board["wonAt"]))["winnerAlias"] for _ in range(2)]
    assert winners == [second["alias"]] * 2


def test_a_name_that_was_reserved_with_invisible_characters_stays_reserved(old_world):
    world = old_world
    run_pass(world)
    group = GROUPS["invisible"]
    for name in (group["name"].upper(), "Los del 3", GROUPS["shadowed"]["name"]):
        assert refusal(create(world, world.issue(), name)) == (409, "name_taken")
    for each in (group, GROUPS["shadowed"]):
        ok(close(world, each, each["owner"]), 204)
        assert each["id"] not in str(world.items())
    assert refusal(create(world, world.issue(), GROUPS["plain"]["name"])) == (409, "name_taken")


def test_a_win_that_was_withdrawn_with_no_log_stays_withdrawn_until_it_is_checked(world):
    host, card = Organiser(world, GAMES["withdrawn"]), GAMES["withdrawn"]["card"]
    calls = host.game()["calls"]
    assert (host.game()["round"], calls[:6], host.wins()) == (3, squares(card), [("line", 1, 2, 1)])
    for changed in (calls[:-1], calls) * 5:  # More undos than the log keeps.
        ok(host.call(changed))
        assert host.wins() == [("line", 1, 2, 1)]
    ok(host.call(calls[1:]))
    assert host.wins() == [("line", 1, 3, 1)]
    ok(host.call(calls))
    assert ok(host.check(card))["newWins"] == ["bingo"]
    assert host.next_round()["round"] == 4


def test_a_withdrawn_win_can_be_checked_again_before_its_round_is_rewritten(world):
    host, card = Organiser(world, GAMES["withdrawn"]), GAMES["withdrawn"]["card"]
    assert ok(host.check(card))["newWins"] == ["bingo"]
    run_pass(world)
    assert host.wins() == [("line", 1, 2, 1), ("bingo", 1, 6, 1)]


def test_ranges_that_were_only_for_counting_refuse_no_card_until_they_are_saved_again(world):
    [game_id] = {each["reply"]["id"] for each in HELD["replies"] if each["reply"].get("handedOut")}
    host = Organiser(world, {"id": game_id, "secret": SECRETS[game_id]})
    game = host.next_round()
    assert (game["handedOut"], game["handedOutOnlyCounts"], game["paperInPlay"]) == ([[1, 5]], True, 5)
    ok(host.send("POST", "/check", {"serial": 6}))
    game = ok(host.send("PATCH", "", {"handedOut": [[1, 5]], "replaces": [[1, 5]]}))
    assert not game["handedOutOnlyCounts"]
    assert refusal(host.send("POST", "/check", {"serial": 6})) == (409, "not_handed_out")


def test_a_pointer_with_no_date_gets_that_of_its_bingo(world):
    [(address, newest_first)] = HELD["diplomasNewestFirst"].items()
    pointers = mailbox_records(world.ctx, mailbox_of(world.ctx, address)).all(Pointer)
    assert [each.card_id for each in sorted(pointers, key=lambda each: each.completed_at)] == newest_first[
        ::-1
    ]


def test_an_old_ticket_takes_the_name_that_the_organiser_last_decided_on(table):
    """Its name was blanked in the first round only, and came back with a win in the second."""
    world = World(table)
    host = Organiser(world, phones=3, situations=phrases(20))
    guest, gone = Guest(host, "Grosería"), Guest(host)
    ok(gone.send("DELETE"), 204)
    for number in (1, 2):
        ok(host.call(list(range(1, 21))))
        ok(guest.shout("bingo", number))
        host.next_round()
    for item in world.items():
        body = json.loads(item.body)
        if item.kind == "game-claimant" and body["round"] == 1:
            del body["player"], body["isUnvetted"]
        if item.kind in ("game", "game-ticket", "game-claimant"):
            old = {name: value for name, value in body.items() if name not in ("rounds", "takenAt", "voided")}
            table.commit([Put(replace(item, format=2, body=json.dumps(old)), item.version)])

    assert (ok(guest.send("GET"))["name"], host.game()["guests"]) == (None, 1)
    run_pass(world)
    ok(host.check(guest.card, upTo=0, vetted=True))
    assert "Grosería" not in str(world.items())
