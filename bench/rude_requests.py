"""For each route, a request that costs the server as much as one visitor can make it cost."""

import re

from msgspec.structs import replace

from bingo.games.model.game import records_under
from bingo.games.model.rounds import Win
from bingo.http.router import all_routes
from bingo.mail.model import mailbox_of
from bingo.mail.service import newsletter
from bingo.store.records import put
from tests.support.games import Organiser, phrases
from tests.support.groups import founded, joined, set_password
from tests.support.guests import Guest
from tests.support.world import filled, full_marks, ok

ROUNDS, MEMBERS = 7, 400
EVERY_BALL = list(range(1, 201))
PASSWORD = "enchufe"


def game_full_of_wins(world):
    """1,000 cards win all three prizes. The later rounds' wins are copies, since checking takes long."""
    host = Organiser(world, situations=phrases(200), prizes=["line", "twoLines", "bingo"], phones=2000)
    batch, guests = host.batch(1000), [Guest(host) for _ in range(MEMBERS)]
    for _ in range(ROUNDS - 1):
        ok(host.call(EVERY_BALL))
        host.next_round()
    ok(host.call(EVERY_BALL))
    for card in batch["cards"]:
        ok(host.check(card))
    wins = records_under(world.ctx, host.id, "").all(Win)
    copies = [put(replace(win, round=number, version=None)) for win in wins for number in range(1, ROUNDS)]
    world.ctx.store.commit_in_parts(copies)
    return host, batch, guests[0]


def requests_for(world):
    """Yields each route's name, and its method, path, body and secret. Those that delete come last."""
    host, batch, guest = game_full_of_wins(world)
    group, owner = founded(world, name="Los del bucle")
    members = [joined(world, group) for _ in range(MEMBERS)]
    ok(set_password(world, group, owner, PASSWORD))
    card, label = world.issue(), batch["cards"][0]["label"]
    ok(world.complete(card, nick="Bucle"))
    spare, longest_list = world.issue(), "\n".join(f"{'Desgracia ' * 11}{n}" for n in range(200))
    seat = {"cardId": spare["id"], "alias": "Bucle", "password": "otra"}
    bodies = {
        "cards.mark": {"marks": {filled(card)[0]: 2}},
        "cards.complete": {"marks": full_marks(card), "nick": "Otro"},
        "groups.create": seat | {"name": "Otro", "joinPolicy": "password", "publicBoard": True},
        "groups.join": seat | {"cardId": members[1]["id"], "alias": "Otro", "member": True},
        "groups.set_password": {"password": PASSWORD},
        "groups.start_race": {"race": 1},
        "groups.annul": {"wonAt": card["createdAt"]},
        "recovery.link_email": {"email": "bucle@example.com", "newsletter": True},
        "recovery.inherit_email": {"cardId": spare["id"], "secret": spare["secret"]},
        "recovery.recover": {"email": "bucle@example.com"},
        "lists.try_list": {"situations": longest_list * 5, "preview": True},
        "games.create": {"title": "Bucle", "situations": longest_list, "phones": 2000},
        "games.amend": {"title": "Bucle"},
        "batches.add": {"count": 1000},
        "night.set_calls": {"calls": EVERY_BALL, "revision": host.game()["revision"]},
        "night.start_round": {"revision": host.game()["revision"]},
        "night.check": {"label": label},
        "night.hand_over": {"serials": [batch["cards"][0]["serial"]]},
        "night.award_diploma": {"label": label, "nick": "Bucle"},
        "tickets.void_many": {"serials": [guest.serial + step for step in range(1, MEMBERS)]},
        "cards.replace_key": {"requestId": "0" * 32},
        "games.replace_keys": {"requestId": "0" * 32},
        "tickets.take": {"name": "Bucle"},
        "tickets.erase_name": {"name": None},
        "tickets.shout": {"prize": "bingo", "round": ROUNDS},
    }
    secrets = {"groups.create": spare["secret"], "groups.join": members[1]["secret"]}
    secrets |= {"tickets.shout": guest.secret, "groups.whereabouts": members[0]["secret"]}
    parts = {"group_id": group["id"], "game_id": host.id, "batch_id": batch["id"], "serial": guest.serial}
    parts |= {"round": 1, "prize": "bingo", "kind": "story", "name": "STORY.PNG", "card_id": card["id"]}
    parts["token"] = newsletter.leaving_link(
        world.ctx, mailbox_of(world.ctx, "bucle@example.com")
    ).rpartition("/")[2]

    def order(route):
        ends_a_round = route.api is not None and route.api.operation_id == "night.start_round"
        return route.method == "DELETE", route.method != "GET", ends_a_round, -len(route.pattern)

    for route in sorted(all_routes(), key=order):
        operation, own, secret, query = route.api and route.api.operation_id, dict(parts), card["secret"], ""
        own["typed"] = label if "game_id" in route.pattern else card["id"]
        if route.pattern.endswith("/key"):  # Of a card and a game that no other loop needs.
            other = Organiser(world).created if "game_id" in route.pattern else world.issue()
            secret, own = other["secret"], dict.fromkeys(("card_id", "game_id"), other["id"])
        elif "game_id" in route.pattern:
            secret, query = host.secret, "?" + batch["pdfUrl"].partition("?")[2]
        elif "group_id" in route.pattern:
            secret, query, own["card_id"] = owner["secret"], f"?card={owner['id']}", members[0]["id"]
        path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda part, own=own: str(own.get(part[1], "0")), route.pattern)
        body = None if route.method in ("GET", "DELETE") else bodies.get(operation, {})
        yield (
            f"{route.method} {route.pattern}",
            (route.method, path + query, body, secrets.get(operation, secret)),
        )
