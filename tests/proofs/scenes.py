"""A scene for each write. It sets the stage, yields the request, and is sent the reply to its retry."""

from collections import Counter

from tests.support.games import Organiser, phrases, squares
from tests.support.groups import (
    annul,
    board_of,
    close,
    create,
    forget,
    founded,
    group_of,
    join,
    joined,
    leave,
    member_id,
    own_view,
    remove,
    set_password,
    sing,
    standings,
    start_race,
    take_seat,
)
from tests.support.guests import NO_TICKETS, Guest, ask_for_ticket, live
from tests.support.mail import link_email, linked_card, subscribe
from tests.support.world import filled, ok, refusal

SCENES = []


def scene(story):
    SCENES.append(story)
    return story


@scene
def issuing(world):
    card = ok((yield lambda: world.post("/api/cards", {})), 201)
    ok(world.complete(card))


@scene
def marking(world):
    _, card = founded(world, name=world.issue()["id"])
    assert sum(ok((yield lambda: world.mark(card, {filled(card)[0]: 2})))["marks"]) == 2


@scene
def discarding(world):
    group, card = founded(world, name=world.issue()["id"])
    link_email(world, card)
    ok((yield lambda: world.discard(card)), 204)
    assert (card["id"] in str(world.items()), standings(world, group).status_code) == (False, 404)


@scene
def forgetting(world):
    _, card = founded(world, name=world.issue()["id"], alias="Ramona")
    link_email(world, card)
    world.complete(card, nick="Ramona")
    ok((yield lambda: forget(world, card)), 204)
    assert "Ramona" not in str(world.items())


@scene
def replacing_a_cards_key(world):
    group, card = founded(world, name=world.issue()["id"])
    link_email(world, card)
    secret = ok((yield lambda: world.replace_key(card)))["secret"]
    view = own_view(world, card | {"secret": secret})
    assert (view["group"]["id"], view["hasEmail"]) == (group["id"], False)


@scene
def subscribing(world):
    card = world.issue()
    ok((yield lambda: link_email(world, card, f"{card['id']}@example.com", newsletter=True)), 204)
    assert own_view(world, card)["hasEmail"] is True
    assert f"{card['id']}@example.com" in str(world.items())


@scene
def subscribing_another_address(world):
    card = linked_card(world)
    ok((yield lambda: subscribe(world, card, f"{card['id']}@example.com")), 204)
    assert f"{card['id']}@example.com" in str(world.items())


@scene
def inheriting_an_email(world):
    old, card = linked_card(world), world.issue()
    path, body = f"/api/cards/{card['id']}/email/inherit", {"cardId": old["id"], "secret": old["secret"]}
    ok((yield lambda: world.post(path, body, secret=card["secret"])), 204)
    assert own_view(world, card)["hasEmail"] is True


@scene
def completing(world):
    group, card = founded(world, name=world.issue()["id"])
    link_email(world, card)
    assert ok((yield lambda: world.complete(card, nick="Ana")))["groupWinner"] is True
    assert board_of(world, group)["winnerCardId"] == card["id"]


@scene
def founding(world):
    card = world.issue()
    group = ok((yield lambda: create(world, card, name=card["id"])), 201)
    assert group_of(world, card)["id"] == group["id"]


@scene
def joining(world):
    (group, _), card = founded(world, name=world.issue()["id"]), world.issue()
    assert ok((yield lambda: join(world, group, card)))["memberCount"] == 2
    assert group_of(world, card)["id"] == group["id"]


@scene
def taking_a_seat(world):
    (group, old), card = founded(world, name=world.issue()["id"]), world.issue()
    assert ok((yield lambda: take_seat(world, group, card, old)))["memberCount"] == 1
    assert board_of(world, group)["ownerCardId"] == card["id"]


@scene
def leaving_last(world):
    group, card = founded(world, name=world.issue()["id"])
    ok((yield lambda: leave(world, group, card)), 204)
    assert group["id"] not in str(world.items())


@scene
def opening_a_group(world):
    group, owner = founded(world, name=world.issue()["id"], password="enchufe")
    assert ok((yield lambda: set_password(world, group, owner, None)))["joinPolicy"] == "open"
    joined(world, group)


@scene
def closing(world):
    group, owner = founded(world, name=world.issue()["id"])
    joined(world, group)
    ok((yield lambda: close(world, group, owner)), 204)
    assert group["id"] not in str(world.items())


@scene
def starting_a_race(world):
    group, owner = founded(world, name=world.issue()["id"])
    assert ok((yield lambda: start_race(world, group, owner)), 201)["race"] == 2


@scene
def annulling(world):
    group, owner = founded(world, name=world.issue()["id"])
    cheat, second = joined(world, group), joined(world, group)
    won_at, _ = sing(world, cheat), sing(world, second)
    assert ok((yield lambda: annul(world, group, owner, won_at)))["winnerAlias"] == "Socia (2)"


@scene
def removing_a_winner(world):
    group, owner = founded(world, name=world.issue()["id"])
    sing(world, card := joined(world, group))
    ok((yield lambda: leave(world, group, card, by=owner)), 204)
    assert group_of(world, card) is None


@scene
def removing_many(world):
    group, owner = founded(world, name=world.issue()["id"])
    cards = [joined(world, group) for _ in range(2)]
    sing(world, cards[0])
    link_email(world, cards[1])
    members = [member_id(world, group, card) for card in cards]
    ok((yield lambda: remove(world, group, owner, members)), 204)
    assert [group_of(world, card) for card in cards] == [None, None]


@scene
def coming_back(world):
    group, old = founded(world, name=world.issue()["id"])
    link_email(world, old)
    world.clock.advance(days=60)
    card = world.issue()
    ok((yield lambda: take_seat(world, group, card, old)))
    assert board_of(world, group)["ownerCardId"] == card["id"]


@scene
def switching(world):
    (old, card), (group, _) = (founded(world, name=world.issue()["id"]) for _ in range(2))
    assert ok((yield lambda: join(world, group, card, leaves=old["id"])))["memberCount"] == 2
    assert refusal(standings(world, old)) == (404, "not_found")


@scene
def creating_a_game(world):
    created = ok((yield lambda: world.post("/api/games", {"title": "Quedada", "phones": 2})), 201)
    assert Guest(Organiser(world, created)).serial == 1


@scene
def changing_a_game(world):
    host = Organiser(world)
    ok((yield lambda: host.send("PATCH", "", {"situations": phrases(20), "sponsor": "El bar", "phones": 2})))
    assert (len(host.game()["situations"]), Guest(host).serial, Guest(host).serial) == (20, 1, 2)


@scene
def noting_the_cards_of_a_finished_round(world):
    host = Organiser(world, shape="3x9")
    host.cards(8)
    host.next_round()
    ok((yield lambda: host.send("PATCH", "", {"handedOut": [[2, 20]], "round": 1, "replaces": None})))
    assert (host.game()["pastPaperInPlay"], host.game()["handedOut"]) == ([7], None)


@scene
def deleting_a_game(world):
    host = Organiser(world, phones=1)
    host.win_bingo(Guest(host).card)
    ok((yield lambda: host.send("DELETE")), 204)
    assert host.id not in str(world.items())


@scene
def starting_a_round(world):
    host = Organiser(world)
    host.call([1, 2])
    assert ok((yield lambda: host.send("POST", "/rounds", {"revision": 1})), 201)["round"] == 2
    assert (live(host)["round"], live(host)["calls"]) == (2, [])


@scene
def pausing(world):
    host = Organiser(world)
    ok((yield lambda: host.send("POST", "/pauses")), 204)
    assert host.game()["pauses"] > 0


@scene
def calling_late(world):
    host = Organiser(world)
    host.call([1, 2])
    host.next_round()
    late = {"calls": [1, 2, 3], "revision": 1, "round": 1, "late": True}
    assert ok((yield lambda: host.send("PUT", "/calls", late)))["pastRounds"] == [[1, 2, 3]]


@scene
def printing(world):
    host = Organiser(world)
    host.cards(2)
    batch = ok((yield lambda: host.ask_for(3, requestId="once")), 201)
    assert ([card["serial"] for card in batch["cards"]], host.game()["printed"]) == ([3, 4, 5], 5)
    ok(host.check(batch["cards"][-1]))


@scene
def checking(world):
    host = Organiser(world)
    [card] = host.cards(1)
    host.call(squares(card))
    assert ok((yield lambda: host.check(card)))["won"] is True
    assert host.wins() == [("line", 1, 2, 1), ("bingo", 1, 6, 1)]


@scene
def awarding(world):
    host = Organiser(world)
    [card] = host.cards(1)
    host.win_bingo(card)
    before = Counter(item.kind for item in world.items())
    ok((yield lambda: host.diploma(card)))
    assert Counter(item.kind for item in world.items()) - before == {"card": 1}


@scene
def handing_over(world):
    host = Organiser(world)
    host.win_bingo(host.cards(1)[0])
    ok((yield lambda: host.award("bingo", [1], replaces=[])))
    assert host.awards() == {"bingo": [1]}


@scene
def removing_a_win(world):
    host = Organiser(world)
    host.win_bingo(host.cards(1)[0])
    host.award("bingo", [1])
    ok((yield lambda: host.remove_win("bingo", 1)), 204)
    assert (host.wins(), host.awards()) == ([("line", 1, 2, 1)], {})


@scene
def taking_back(world):
    host = Organiser(world)
    [card] = host.cards(1)
    host.win_bingo(card)
    host.call(squares(card)[:5])
    ok((yield lambda: host.send("PUT", "/calls", {"calls": squares(card)[1:5], "revision": 2})))
    assert host.wins() == [("line", 1, 3, 1)]


@scene
def taking_a_ticket(world):
    host = Organiser(world, phones=2)
    ticket = ok((yield lambda: ask_for_ticket(host, requestId="sixteen or longer")), 201)
    assert {ticket["serial"], Guest(host).serial} == {1, 2}
    assert (host.game()["tickets"], refusal(ask_for_ticket(host))) == (2, NO_TICKETS)


@scene
def shouting(world):
    host = Organiser(world, phones=1)
    guest = Guest(host, "Ana")
    host.call(squares(guest.card))
    assert ok((yield lambda: guest.shout("bingo")))["won"] is True
    assert [win["player"] for win in host.game()["wins"]] == ["Ana"]


@scene
def erasing_a_guests_name(world):
    host = Organiser(world, phones=1)
    host.win_bingo((guest := Guest(host, "Ramona")).card)
    ok((yield lambda: guest.send("PATCH", body={"name": None})))
    assert (len(host.wins()), "Ramona" in str(world.items())) == (2, False)


@scene
def voiding(world):
    host = Organiser(world, phones=1)
    host.win_bingo((guest := Guest(host, "Ramona")).card)
    host.award("bingo", [1])
    ok((yield lambda: guest.send("DELETE")), 204)
    assert (host.wins(), host.awards()) == ([("bingo", 1, 6, 1)], {"bingo": [1]})
    assert ("Ramona" in str(world.items()), host.game()["guests"]) == (False, 0)


@scene
def voiding_many(world):
    host = Organiser(world, phones=3)
    guests = [Guest(host, name) for name in ("Ramona", "Ramona", "Ana")]
    host.win_bingo(guests[0].card)
    host.award("bingo", [1])
    ok((yield lambda: host.send("POST", "/tickets/void", {"serials": [1, 2]})), 204)
    assert (host.wins(), host.awards(), "Ramona" in str(world.items())) == ([], {}, False)
    assert (host.game()["guests"], host.game()["placesLeft"]) == (1, 2)


@scene
def letting_a_name_through(world):
    host = Organiser(world, phones=1)
    guest = Guest(host, "Ana")
    host.call(squares(guest.card))
    ok((yield lambda: host.check(guest.card, prize="bingo", vetted=True)))
    assert [winner["player"] for winner in live(host)["winners"]] == ["Ana"]


@scene
def replacing_a_games_keys(world):
    host = Organiser(world)
    keys = ok((yield lambda: host.send("POST", "/key", {"requestId": "sixteen or longer"})))
    assert refusal(host.send("GET")) == (403, "forbidden")
    assert ok(world.get(host.path, secret=keys["secret"]))["helperSecret"] == keys["helperSecret"]
