"""The operator's erasures."""

import json

import pytest

from bingo.common.mailer import Mail
from bingo.mail.model import mailbox_of
from bingo.mail.senders import Folder
from tests.support.games import Organiser, phrases
from tests.support.groups import card_ids, founded, member_id
from tests.support.guests import Guest
from tests.support.mail import link_email, linked_card
from tests.support.world import SITE


def test_erasing_a_card_leaves_nothing_of_it(world, admin):
    result = admin("erase-card", f"{SITE}/v/{world.card['id']}")
    assert "its diploma, its nick, its email link, its seat" in result.out
    assert "SQLite file .bingo" in result.err
    assert not any(trace in admin("export").out for trace in (world.card["id"], "Merc"))
    assert card_ids(world, world.group) == [world.owner["id"]]


def test_erasing_a_name_keeps_the_diploma_and_stops_a_device_that_resends_it(world, admin):
    assert "the name on diploma" in admin("erase-name", world.card["id"]).out
    resent = world.complete(world.card, nick="Mercedes", trails={"nick": ["old", "new"]}).json
    assert (resent["nick"], resent["group"]["id"]) == (None, world.group["id"])
    assert "Verificado" in world.get(f"/v/{world.card['id']}").text
    again = admin("erase-name", world.card["id"])
    assert (again.status, "no named diploma" in again.err) == (1, True)


def test_erasing_a_group_leaves_nothing_of_it(world, admin):
    assert "2 seats" in admin("erase-group", world.group["id"]).out
    assert not any(trace in admin("export").out for trace in (world.group["id"], "Peña", "Merche", "group"))
    assert "Verificado" in world.get(f"/v/{world.card['id']}").text


def test_erasing_a_member_leaves_their_card_and_the_group(world, admin):
    member = member_id(world, world.group, world.card)
    assert "'Merche'" in admin("erase-member", world.group["id"], member).out
    assert not any(trace in admin("export").out for trace in (member, "Merche"))
    assert card_ids(world, world.group) == [world.owner["id"]]
    assert "Verificado" in world.get(f"/v/{world.card['id']}").text
    assert [admin("erase-member", world.group["id"], each).status for each in (member, world.card["id"])] == [
        1,
        1,
    ]


def test_a_resting_member_is_counted_and_can_be_erased(world, admin):
    world.clock.advance(days=-100)
    group, card = founded(world, name="En reposo", alias="Ramona")
    link_email(world, card, "ramona@example.com")
    assert json.loads(admin("stats").out)["groups"] == 2
    assert card["id"] in admin("erase-email", "ramona@example.com").out
    assert "its seat" in admin("erase-card", card["id"]).out
    assert not any(trace in admin("export").out for trace in (card["id"], group["id"], "Ramona"))


def test_erasing_a_game_leaves_only_its_diplomas_and_names_them(world, admin):
    host = Organiser(world, situations=phrases(200))
    [card] = host.cards(1)
    host.win_bingo(card)
    diploma = host.diploma(card).json
    assert diploma["id"] in admin("erase-game", host.id).out
    assert not any(trace in admin("export").out for trace in (host.id, "game"))
    admin("erase-card", diploma["id"])
    assert not any(trace in admin("export").out for trace in ("Quedada", "Desgracia número", "Begoña"))


def test_erasing_an_email_leaves_nothing_of_it(world, admin):
    other = linked_card(world)
    removed = admin("erase-email", " Ana@example.com").out
    assert all(part in removed for part in (world.card["id"], other["id"], "subscription"))
    assert not any(
        trace in admin("export").out for trace in ("ana@", mailbox_of(world.ctx, "ana@example.com"))
    )


@pytest.mark.parametrize(
    "task",
    [
        "erase-card 00000000",
        "erase-group 00000000",
        "erase-game 00000000",
        "erase-ticket 00000000 1",
        "erase-email b@example.com",
        "erase-card x",
        "erase-email x",
    ],
)
def test_erasing_what_is_not_there_says_so_and_fails(world, admin, task):
    before = world.items()
    result = admin(*task.split())
    assert (result.status, result.out, task.split()[1] in result.err, world.items()) == (1, "", True, before)


def test_erasing_an_email_takes_its_unsent_mail_off_the_disk(world, admin, tmp_path):
    for address in ("ana@example.com", "juana@example.com"):
        Folder(tmp_path / ".bingo/mail").send(Mail(address, "Tu cartón", "Aquí está", "<p>Aquí está"))
    assert "1 mail in .bingo/mail" in admin("erase-email", "ana@example.com").out
    [kept] = (tmp_path / ".bingo/mail").iterdir()
    assert b"To: juana@" in kept.read_bytes()


def test_erasing_a_ticket_takes_its_name_and_says_which_diploma_stays(world, admin):
    host = Organiser(world, phones=2)
    rude, _ = Guest(host, "Grosería"), Guest(host, "Ramona")
    host.win_bingo(rude.card)
    assert host.diploma(rude.card).json["id"] in admin("erase-ticket", host.id, "1").out
    assert ["Groser" in (left := admin("export").out), "Ramona" in left, host.wins()] == [False, True, []]
