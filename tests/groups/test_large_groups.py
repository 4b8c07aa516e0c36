"""A large group's board comes from a stored summary."""

import pytest

from bench.units import Meter
from bingo import limits
from bingo.groups.service import closing, overviews
from tests.support.big_groups import big_group
from tests.support.groups import (
    annul,
    close,
    find,
    forget,
    hand_over,
    join,
    joined,
    leave,
    member_id,
    row_of,
    sing,
    standings,
)
from tests.support.tables import outage
from tests.support.world import World, filled, ok, refusal


def top(world, group, card=None, **query):
    return ok(standings(world, group, card, **{"top": 10} | query))


def mark(world, card, count):
    ok(world.mark(card, dict.fromkeys(filled(card)[:count], 1)))


def test_each_members_own_row_is_the_one_that_the_exact_board_has(world):
    group, cards = big_group(world, 30)
    cards += [joined(world, group, alias="socia 3") for _ in range(2)]
    for index, card in enumerate(cards):
        sing(world, card) if 3 < index < 18 else mark(world, card, index % 5)
    exact = ok(standings(world, group))
    assert top(world, group) == exact | {"members": exact["members"][:10]}
    assert [top(world, group, card)["you"] for card in cards] == [
        row_of(world, group, card) for card in cards
    ]


def test_others_marks_are_seconds_old_but_ones_own_the_winner_and_the_owner_are_current(world):
    group, (owner, *_, second, last) = big_group(world, 30)
    top(world, group)
    mark(world, last, 3)
    assert top(world, group)["members"][0]["marked"] == 0
    assert [top(world, group, last)["you"][name] for name in ("marked", "place")] == [3, 1]
    assert ok(standings(world, group))["members"][0]["marked"] == 3
    world.clock.advance(seconds=3)
    assert top(world, group)["members"][0]["marked"] == 3

    won_at, _ = sing(world, last), sing(world, second)
    assert top(world, group)["winnerAlias"] == "Socia 29"
    ok(annul(world, group, owner, won_at))
    assert [row["alias"] for row in top(world, group)["members"] if row["isWinner"]] == ["Socia 28"]
    ok(hand_over(world, group, owner, member_id(world, group, last)))
    assert top(world, group, last)["you"]["isOwner"] is True


def test_a_groups_size_is_exact_unless_an_approximate_one_is_asked_for(world):
    group, _ = big_group(world, 30)
    top(world, group)
    joined(world, group)
    sizes = [
        ok(world.get(f"/api/groups/{group['id']}{query}"))["memberCount"]
        for query in ("", "?approximate=true")
    ]
    assert sizes == [31, 30]


def test_pages_list_every_member_once_and_none_has_over_500(local_world):
    group, _ = big_group(local_world, 1100)
    pages = [ok(standings(local_world, group, offset=offset))["members"] for offset in (0, 500, 1000, 1500)]
    assert [len(page) for page in pages] == [500, 500, 100, 0]
    rows = [row for page in pages for row in page]
    assert len({row["memberId"] for row in rows}) == 1100
    for offset, count in ((0, 0), (5, 5), (5, 30), (249, 9999), (740, 20), (10**15, 1)):
        assert (
            top(local_world, group, top=count, offset=offset)["members"] == rows[offset:][: min(count, 500)]
        )
    for bad in ({"top": -1}, {"top": "x"}, {"offset": "1.5"}, {"offset": "9" * 5000}, {"top": ""}):
        assert refusal(standings(local_world, group, **bad)) == (400, "invalid")


def test_a_poll_a_mark_and_a_join_cost_a_few_units_in_a_group_of_thousands(sqlite_table):
    world = World(meter := Meter(sqlite_table))
    group, cards = big_group(world, 3000, public=False)
    top(world, group, cards[0])
    newcomer = world.issue()
    for request, most in (
        (lambda: top(world, group, cards[7]), 3.5),
        (lambda: mark(world, cards[7], 1), 2),
        (lambda: ok(join(world, group, newcomer)), 10),
        (lambda: ok(leave(world, group, cards[-1]), 204), 10),
    ):
        meter.used.clear()
        request()
        assert meter.used["reads"] <= most


def test_the_last_of_10000_seats_is_found_and_then_the_group_is_full(local_world):
    group, _ = big_group(local_world, 9999)
    joined(local_world, group)
    assert refusal(join(local_world, group, local_world.issue())) == (409, "group_full")
    local_world.clock.advance(seconds=50)
    assert top(local_world, group)["memberCount"] == 10_000


def test_while_one_reader_refreshes_the_summary_another_reads_no_seats(world):
    group, _ = big_group(world, 30)
    before, calls = top(world, group), []
    world.clock.advance(seconds=4)

    def another_reader():
        world.table.calls.clear()
        assert top(world, group) == before
        calls.extend(world.table.calls)

    world.table.after("commit", another_reader)
    top(world, group)
    assert calls == ["list", "get"]


def test_a_reader_that_dies_while_refreshing_holds_nobody_up_for_long(world, monkeypatch):
    monkeypatch.setattr(overviews, "_WAIT_SECONDS", 0)
    group, cards = big_group(world, 30)
    world.table.after("commit", outage)
    assert refusal(standings(world, group, top=10)) == (503, "unavailable")
    assert top(world, group)["memberCount"] == 30
    world.clock.advance(seconds=6)
    top(world, group)
    mark(world, cards[5], 1)
    assert top(world, group)["members"][0]["marked"] == 0  # So there is a summary again.


@pytest.mark.parametrize("step", range(7))
def test_an_erased_alias_is_in_no_summary_even_one_that_was_being_made(world, step):
    group, _ = big_group(world, 30)
    mark(world, card := joined(world, group, alias="Ramona"), 4)
    top(world, group, top=50)
    world.table.before("any", lambda: ok(forget(world, card), 204), skip=step)
    top(world, group)
    world.get("/api/health")
    assert (world.table.all_hooks_ran, "Ramona" in str(world.items())) == (True, False)


def test_only_searches_of_a_large_group_are_limited(local_world):
    (large, [owner, *_]), (small, [other, *_]) = (
        big_group(local_world, 501),
        big_group(local_world, 500, name="Otro"),
    )
    local_world.use_up(limits.WHOLE_BOARDS, leaving=1)
    found = ok(find(local_world, large, owner))
    assert (found["count"], len(found["members"])) == (501, 200)
    assert refusal(find(local_world, large, owner)) == (429, "rate_limited")
    ok(find(local_world, small, other))


def test_a_closing_that_runs_out_of_time_has_closed_the_group_and_a_repeat_finishes_it(world, monkeypatch):
    group, [owner, *_] = big_group(world, 40)
    top(world, group)
    with monkeypatch.context() as patch:
        patch.setattr(closing, "REQUEST_SECONDS", -1)
        assert refusal(close(world, group, owner)) == (503, "unavailable")
    assert refusal(standings(world, group)) == (404, "not_found")
    ok(close(world, group, owner), 204)
    assert group["id"] not in str(world.items())
