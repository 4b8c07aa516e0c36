import hashlib

import pytest

from bingo.features.groups.records import read_board
from bingo.rules.aliases import told_apart
from tests.support.groups import (
    close,
    create,
    forget,
    founded,
    group_of,
    join,
    joined,
    leave,
    member_ids,
    new_card,
    row_of,
    sing,
    standings,
    take_seat,
    whereabouts,
)
from tests.support.world import filled, ok, refusal


def kinds(world):
    return {item.kind for item in world.items()}


def test_the_founder_joins_and_repeating_the_request_gets_the_same_group(world):
    group, owner = founded(world, name="  I+D & 100%   ¿luz? ")
    described = {"name": "I+D & 100% ¿luz?", "joinPolicy": "open", "publicBoard": True, "memberCount": 1}
    described |= {"race": 1, "raceWon": False}
    assert ok(world.get(f"/api/groups/{group['id']}")) == group == {"id": group["id"]} | described
    assert group_of(world, owner) == {
        "id": group["id"],
        "name": group["name"],
        "alias": "Presi",
        "race": 1,
        "cardRace": 1,
        "raceWon": False,
        "annulled": False,
    }
    assert ok(create(world, owner, name=group["name"]), 201) == group
    assert refusal(create(world, owner, name="Otro")) == (409, "already_in_group")


@pytest.mark.parametrize("terms", [{"password": None}, {"password": "otra"}, {"public": False}])
def test_founding_again_on_other_terms_is_no_repeat(local_world, terms):
    group, owner = founded(local_world, password="enchufe")
    assert ok(create(local_world, owner, password="enchufe"), 201) == group
    again = create(local_world, owner, **{"password": "enchufe"} | terms)
    assert refusal(again) == (409, "already_in_group")


@pytest.mark.parametrize("nothing", ["\u200b \u2060", "\u2800", "\u3164"])
@pytest.mark.parametrize("field", ["name", "alias"])
def test_a_name_that_shows_nothing_is_blank(local_world, field, nothing):
    assert refusal(create(local_world, local_world.issue(), **{field: nothing})) == (400, "invalid")


@pytest.mark.parametrize("first", range(3))
def test_names_that_differ_only_in_what_shows_nothing_are_one_name(local_world, first):
    names = ["Los del 3", "Los\u200b del 3\u2800", "Los \u3164 d\u2060el 3"]
    group, owner = founded(local_world, name=names[first])
    assert group["name"] == names[first]
    for name in names:
        assert refusal(create(local_world, local_world.issue(), name)) == (409, "name_taken")
    ok(close(local_world, group, owner), 204)
    assert kinds(local_world) == {"card"}


def test_names_are_unique_whatever_their_case_or_spacing(world):
    founded(world, name="Peña Straße")
    assert refusal(create(world, world.issue(), name="PEN\u0303A  STRASSE")) == (409, "name_taken")
    ok(create(world, world.issue(), name="Pena Straße"), 201)


@pytest.mark.parametrize(
    "fields",
    [
        {"name": " "},
        {"name": "x" * 41},
        {"alias": "\u202e"},
        {"alias": "x" * 33},
        {"joinPolicy": "password"},
        {"password": " abc "},
        {"password": "x" * 65},
        {"joinPolicy": "secret"},
        {"publicBoard": 1},
    ],
    ids=str,
)
def test_a_bad_field_is_refused_after_the_secret_is_checked(local_world, fields):
    card = local_world.issue()
    assert refusal(create(local_world, card, **fields)) == (400, "invalid")
    assert refusal(create(local_world, card | {"secret": "no"}, **fields)) == (403, "forbidden")
    assert kinds(local_world) == {"card"}


def test_unknown_completed_and_expired_cards_get_no_seat(world):
    stale = world.issue()
    world.clock.advance(days=32)
    group, _ = founded(world)
    done = world.issue()
    world.complete(done)
    for card, expected in (
        (done | {"id": "00000000"}, (403, "forbidden")),
        (done, (409, "card_completed")),
        (stale, (410, "expired")),
    ):
        assert refusal(join(world, group, card)) == refusal(create(world, card, name="Otro")) == expected


@pytest.mark.real_hashes
def test_a_password_is_asked_once_and_stored_as_scrypt(world):
    group, _ = founded(world, password=" contrasen\u0303a ")
    card = world.issue()
    for guess in (None, "Contraseña"):
        assert refusal(join(world, group, card, password=guess)) == (403, "wrong_password")
    ok(join(world, group, card, password="contraseña"))
    assert ok(join(world, group, card, alias="Otro alias"))["memberCount"] == 2
    assert group_of(world, card)["alias"] == "Otro alias"
    stored = read_board(world.ctx, group["id"]).group.password_hash
    text = f"{group['id']}:contraseña".encode()
    assert stored[16:] == hashlib.scrypt(text, salt=stored[:16], n=2**14, r=8, p=5, dklen=32)


def test_wrong_passwords_lock_out_a_card_after_30_and_its_address_after_300(local_world):
    group, _ = founded(local_world, password="buena")
    other, _ = founded(local_world, password="buena", name="Otro")
    for _ in range(35):
        joined(local_world, group, password="buena")
    for _ in range(10):
        joined(local_world, group, password="buena")
        card = local_world.issue()
        assert {join(local_world, group, card, password="mala").status_code for _ in range(30)} == {403}
        assert refusal(join(local_world, group, card, password="buena")) == (429, "rate_limited")
    assert refusal(join(local_world, group, local_world.issue(), password="buena")) == (429, "rate_limited")
    ok(join(local_world, other, card, password="buena"))


def test_one_address_creates_100_groups_an_hour_however_many_names_it_finds_taken(local_world, monkeypatch):
    founded(local_world)
    monkeypatch.delattr(hashlib, "scrypt")  # With no allowance to spend, they must cost no hash either.
    card = local_world.issue()
    assert {create(local_world, card, password="buena").status_code for _ in range(120)} == {409}
    statuses = [create(local_world, local_world.issue(), name=f"G{n}").status_code for n in range(100)]
    assert statuses == [201] * 99 + [429]


def test_the_board_ranks_by_progress_and_the_first_bingo_wins(world):
    group, idle = founded(world)
    scattered, lined, second, first = (joined(world, group) for _ in range(4))
    world.mark(scattered, dict.fromkeys(filled(scattered)[1:3], 2))
    world.mark(lined, dict.fromkeys(filled(lined)[:2], 1))
    assert [ok(world.complete(card))["groupWinner"] for card in (first, second, first)] == [True, False, True]
    world.mark(first, {filled(first)[0]: 0})
    board = ok(standings(world, group))
    assert [(each["cardId"], each["marked"], each["lines"]) for each in board["members"]] == [
        (first["id"], 6, 3),
        (second["id"], 6, 3),
        (lined["id"], 2, 1),
        (scattered["id"], 2, 0),
        (idle["id"], 0, 0),
    ]
    assert (board["winnerCardId"], board["ownerCardId"]) == (first["id"], idle["id"])
    joined(world, group)
    assert [each["place"] for each in ok(standings(world, group))["members"]] == [1, 2, 3, 4, 5, 5]


def test_a_win_stands_when_the_winner_leaves(world):
    group, winner = founded(world)
    other = joined(world, group)
    won_at = ok(world.complete(winner))["completedAt"]
    ok(leave(world, group, winner), 204)
    assert ok(world.complete(other))["groupWinner"] is False
    board = ok(standings(world, group))
    assert (board["winnerCardId"], board["winnerAlias"], board["wonAt"]) == (None, None, won_at)
    assert (board["ownerCardId"], board["members"][0]["place"]) == (other["id"], 2)


def test_a_new_card_takes_the_seat_and_the_seniority_without_a_password(world):
    group, old = founded(world, password="buena")
    member, new = joined(world, group, password="buena"), world.issue()
    assert refusal(take_seat(world, group, new, old | {"secret": "no"})) == (403, "forbidden")
    assert refusal(take_seat(world, group, new, world.issue())) == (403, "forbidden")
    assert ok(take_seat(world, group, new, old))["memberCount"] == 2
    assert group_of(world, old) is None
    world.discard(old)
    ok(take_seat(world, group, new, old))
    assert member_ids(world, group) == [new["id"], member["id"]]
    assert ok(standings(world, group))["ownerCardId"] == new["id"]


def test_only_the_owner_removes_members_or_closes_the_group(world):
    group, owner = founded(world)
    member, other, stranger = joined(world, group), joined(world, group), world.issue()
    for card in (member, stranger, owner | {"secret": "no"}):
        assert refusal(leave(world, group, other, by=card)) == (403, "forbidden")
        assert refusal(close(world, group, card)) == (403, "forbidden")
    assert refusal(leave(world, group, other | {"secret": owner["secret"]})) == (403, "forbidden")
    for _ in range(2):
        ok(leave(world, group, other, by=owner), 204)
    assert member_ids(world, group) == [owner["id"], member["id"]]
    assert ok(world.complete(other))["group"] is None

    world.complete(member)
    ok(close(world, group, owner), 204)
    ok(close(world, group, stranger), 204)
    assert refusal(standings(world, group)) == (404, "not_found")
    assert "Verificado" in world.get(f"/v/{member['id']}").text
    assert group["id"] not in str(world.items())


@pytest.mark.parametrize(
    "way_out", [lambda w, group, card: leave(w, group, card), lambda w, _, card: w.discard(card)]
)
def test_a_group_goes_with_its_last_member(world, way_out):
    group, owner = founded(world)
    ok(way_out(world, group, owner), 204)
    assert kinds(world) <= {"card"}


def test_a_members_only_board_shows_in_nothing_public(world):
    group, owner = founded(world, public=False, alias="Incógnita")
    stranger = world.issue()
    for card in (None, stranger, owner | {"secret": "no"}, owner | {"id": "00000000"}):
        assert refusal(standings(world, group, card)) == (403, "members_only")
    world.complete(owner)
    assert ok(standings(world, group, owner))["winnerCardId"] == owner["id"]
    for path in (f"/g/{group['id']}", f"/api/groups/{group['id']}"):
        assert not any(private in world.get(path).text for private in ("Incógnita", owner["id"]))
    for path in ("/api/cards/", "/c/", "/v/"):
        assert not any(
            private in world.get(path + owner["id"]).text for private in (group["id"], group["name"])
        )


def test_a_public_board_still_refuses_a_wrong_secret(world):
    group, owner = founded(world)
    assert refusal(standings(world, group, owner | {"secret": "no"})) == (403, "forbidden")


@pytest.mark.parametrize("ttl_has_run", [False, True])
def test_cards_that_expire_leave_no_ghost_ownerless_group_or_blocked_name(world, ttl_has_run):
    def wait(days):
        world.clock.advance(days=days)
        if ttl_has_run:
            world.run_ttl()

    group, _ = founded(world)
    for _ in range(6):  # A relay that lasts well past the group's first lease.
        wait(20)
        heir = joined(world, group)
    wait(20)
    assert member_ids(world, group) == [heir["id"]] == [ok(standings(world, group))["ownerCardId"]]
    assert refusal(create(world, world.issue())) == (409, "name_taken")
    wait(20)
    assert refusal(join(world, group, world.issue())) == (404, "not_found")
    assert founded(world)[0]["id"] != group["id"]
    wait(100)
    world.run_ttl()
    assert world.items() == []


def test_a_won_group_lasts_as_long_as_its_winner(world):
    group, winner = founded(world)
    world.complete(winner)
    world.clock.advance(days=900)
    world.run_ttl()
    assert member_ids(world, group) == [winner["id"]]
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
    world.clock.advance(days=71)
    world.run_ttl()
    assert kinds(world) == {"card"}


def test_a_member_changes_alias_or_card_and_nobody_else_gets_a_seat_that_way(local_world):
    world = local_world
    group, owner = founded(world)
    ok(join(world, group, owner, alias="Jefa", member=True))
    assert refusal(join(world, group, world.issue(), member=True)) == (403, "forbidden")
    card = new_card(world, group, owner, member=True, alias=None)
    assert row_of(world, group, card)["alias"] == "Jefa"
    assert refusal(join(world, group, owner, member=True)) == (403, "forbidden")
    assert refusal(join(world, group, world.issue(), alias=None)) == (400, "invalid")
    assert refusal(join(world, group, card, alias=" ", member=True)) == (400, "invalid")
    assert member_ids(world, group) == [card["id"]]


def test_members_with_one_alias_are_told_apart_and_the_winner_is_named_so(local_world):
    world = local_world
    group, _ = founded(world, alias="Ana")
    second = joined(world, group, alias="ana")
    sing(world, second)
    board = ok(standings(world, group))
    assert [(each["alias"], each["shownAs"]) for each in board["members"]] == [
        ("ana", "ana (2)"),
        ("Ana", "Ana"),
    ]
    assert board["winnerAlias"] == "ana (2)"


@pytest.mark.parametrize(
    ("aliases", "shown"),
    [
        (["Ana", "ANA", "Luis", "ana"], ["Ana", "ANA (2)", "Luis", "ana (3)"]),
        (["Ana", "Ana", "ana (2)", "Ana (2)"], ["Ana", "Ana (3)", "ana (2)", "Ana (2) (2)"]),
        (["Ana", "A\u200bna"], ["Ana", "A\u200bna (2)"]),
        (["Straße", "STRASSE"], ["Straße", "STRASSE (2)"]),
    ],
)
def test_repeated_aliases_are_numbered(aliases, shown):
    assert told_apart(aliases) == shown


def test_a_card_changes_group_in_one_step_or_not_at_all(world):
    old, card = founded(world, name="Antiguo")
    group, _ = founded(world, password="buena")
    before = world.items()
    assert refusal(join(world, group, card, password="mala", leaves=old["id"])) == (403, "wrong_password")
    assert refusal(join(world, group, card, password="buena", leaves="00000000")) == (409, "already_in_group")
    assert world.items() == before
    for _ in range(2):
        assert ok(join(world, group, card, password="buena", leaves=old["id"]))["memberCount"] == 2
    assert group_of(world, card)["id"] == group["id"]
    assert old["id"] not in str(world.items())


def test_a_card_learns_what_became_of_its_seat(world):
    group, owner = founded(world, public=False)
    first, removed, gone = (joined(world, group) for _ in range(3))
    second = new_card(world, group, first)
    world.discard(first)
    leave(world, group, removed, by=owner)
    leave(world, group, gone)
    assert [
        tuple(ok(whereabouts(world, group, card)).values()) for card in (first, second, removed, gone)
    ] == [
        ("handedOn", second["id"]),
        ("seated", second["id"]),
        ("removed", None),
        ("out", None),
    ]
    for card in (first, second, removed):
        assert refusal(whereabouts(world, group, card | {"secret": owner["secret"]})) == (403, "forbidden")
    ok(join(world, group, removed))
    leave(world, group, removed)
    assert ok(whereabouts(world, group, removed))["state"] == "out"


def test_a_removal_finds_the_member_who_has_taken_a_new_card_but_an_old_card_cannot_leave_for_them(world):
    group, owner = founded(world)
    first = joined(world, group)
    third = new_card(world, group, new_card(world, group, first))
    ok(leave(world, group, first), 204)
    assert member_ids(world, group) == [owner["id"], third["id"]]
    ok(leave(world, group, first, by=owner), 204)
    heir = new_card(world, group, owner)
    ok(leave(world, group, owner, by=heir), 204)
    assert (member_ids(world, group), group_of(world, third)) == ([heir["id"]], None)


def test_a_board_that_has_not_changed_is_a_304_for_those_who_may_see_it(local_world):
    world = local_world
    group, owner = founded(world, public=False)
    path = f"/api/groups/{group['id']}/standings?card={owner['id']}"
    seen = {"If-None-Match": world.get(path, secret=owner["secret"]).headers["ETag"]}
    assert seen["If-None-Match"].startswith('W/"')
    world.clock.advance(days=1)
    again = world.get(path, secret=owner["secret"], headers=seen)
    assert (again.status_code, again.data) == (304, b"")
    assert refusal(world.get(path, headers=seen)) == (403, "members_only")
    world.mark(owner, {filled(owner)[0]: 1})
    assert ok(world.get(path, secret=owner["secret"], headers=seen))["members"][0]["marked"] == 1
