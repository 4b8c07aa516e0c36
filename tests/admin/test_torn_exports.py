"""An export of DynamoDB holds each record as it was at some moment of its own. `import` mends that."""

import random

import pytest

from bingo.common.keys import Keys
from bingo.store import export
from bingo.store.data_folder import DataFolder
from tests.support.games import Organiser
from tests.support.groups import board_of, founded, joined, leave, sing, take_seat
from tests.support.guests import Guest, open_to_phones
from tests.support.mail import link_email, linked_card
from tests.support.wholeness import assert_whole
from tests.support.world import SECRET, World, ok


def as_export(items):
    return b"".join(export.export_lines(items, Keys(SECRET).fingerprint))


def imported(admin, tmp_path, items):
    result = admin("--data", "copy", "import", stdin=as_export(items))
    assert result.status == 0, result.err
    findings = [line for line in result.err.splitlines() if line.startswith("Mended")]
    return World(DataFolder(tmp_path / "copy").open_table()), findings


def test_a_whole_export_needs_no_mending(world, admin, tmp_path):
    host = Organiser(world, phones=5)
    guest = Guest(host)
    host.cards(3)
    host.win_bingo(guest.card)
    ok(host.diploma(guest.card))
    assert imported(admin, tmp_path, world.items())[1] == []


def test_a_seat_a_diploma_and_an_email_link_without_their_cards_are_reported(world, admin, tmp_path):
    host = Organiser(world)
    [paper] = host.cards(1)
    host.win_bingo(paper)
    lost = {f"card#{card['id']}" for card in (world.card, ok(host.diploma(paper)))}
    copy, findings = imported(admin, tmp_path, [item for item in world.items() if item.key.pk not in lost])
    for words in (
        f"group {world.group['id']}",
        f"game {host.id} listed a diploma",
        "an email address listed",
    ):
        assert any(words in finding for finding in findings), findings
    assert ok(copy.get(f"/api/groups/{world.group['id']}"))["memberCount"] == 1
    assert Organiser(copy, host.created).game()["diplomas"] == []


@pytest.mark.parametrize("seed", range(12))
def test_any_mix_of_two_moments_comes_out_whole(local_world, admin, tmp_path, seed):
    world = local_world
    host, deleted = Organiser(world, phones=1), Organiser(world)
    [paper], moved, sung, discarded = host.cards(1), *(linked_card(world) for _ in range(3))
    before = {item.key: item for item in world.items()}

    host.cards(2)
    ok(open_to_phones(host, 3))
    guests = [Guest(host) for _ in range(3)]
    host.win_bingo(guests[-1].card)
    ok(host.diploma(guests[-1].card))
    host.next_round()
    ok(deleted.send("DELETE"), 204)
    created = Organiser(world)
    ok(link_email(world, moved, "otra@example.com"), 204)
    ok(world.complete(sung))
    ok(world.discard(discarded), 204)
    after = {item.key: item for item in world.items()}

    choose = random.Random(seed).choice
    mix = [choose((before, after)).get(key) for key in sorted(before | after)]
    copy, findings = imported(admin, tmp_path, filter(None, mix))
    assert findings
    assert_whole(copy)
    for game in (deleted, created):
        assert copy.get(f"{game.path}/live").status_code == copy.get(game.path).status_code < 500
    host = Organiser(copy, host.created)
    ok(host.send("GET", "/tickets"))
    host.next_round()
    host.win_bingo(paper)
    assert ("bingo", paper["serial"]) in [win[:2] for win in host.wins()]
    assert all(copy.get(f"/v/{each['cardId']}").status_code == 200 for each in host.game()["diplomas"])


@pytest.mark.parametrize("seed", range(30))
def test_any_mix_of_two_moments_of_a_group_comes_out_whole(local_world, admin, tmp_path, seed):
    world = local_world
    group, owner = founded(world)
    winner, second, leaver = (joined(world, group) for _ in range(3))
    link_email(world, leaver)
    heir = world.issue()
    before = {item.key: item for item in world.items()}

    sing(world, winner)
    sing(world, second)
    ok(take_seat(world, group, heir, owner))
    ok(leave(world, group, leaver), 204)
    joined(world, group)
    founded(world, name="Otro")
    after = {item.key: item for item in world.items()}

    choose = random.Random(seed).choice
    mix = [choose((before, after)).get(key) for key in sorted(before | after)]
    copy, _ = imported(admin, tmp_path, filter(None, mix))
    assert_whole(copy)
    assert {winner["id"], second["id"]} <= {row["cardId"] for row in board_of(copy, group)["members"]}
