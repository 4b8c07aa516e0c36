"""The group routes, as a player uses them."""

from bingo.groups.model.records import Seat
from bingo.store.records import Partition, Store
from tests.support.world import ok


def create(world, card, name="Los del 3 %", password=None, public=True, **fields):
    policy = {"joinPolicy": "password", "password": password} if password else {"joinPolicy": "open"}
    body = {"name": name, "publicBoard": public, "cardId": card["id"], "alias": "Presi"} | policy | fields
    return world.post("/api/groups", body, secret=card["secret"])


def founded(world, **options):
    """A new group, and its owner's card."""
    owner = world.issue()
    return ok(create(world, owner, **options), 201), owner


def join(world, group, card, alias="Socia", **fields):
    body = {"cardId": card["id"], "alias": alias} | fields
    return world.post(f"/api/groups/{group['id']}/members", body, secret=card["secret"])


def joined(world, group, **fields):
    card = world.issue()
    ok(join(world, group, card, **fields))
    return card


def take_seat(world, group, card, old, **fields):
    return join(world, group, card, replaces={"cardId": old["id"], "secret": old["secret"]}, **fields)


def new_card(world, group, old, **fields):
    """The card with which a member plays on."""
    card = world.issue()
    ok(take_seat(world, group, card, old, **fields))
    return card


def sing(world, card):
    """When the bingo counts as completed."""
    return ok(world.complete(card))["completedAt"]


def forget(world, card):
    return world.post(f"/api/cards/{card['id']}/forget", secret=card["secret"])


def set_password(world, group, by, password):
    path = f"/api/groups/{group['id']}?card={by['id']}"
    return world.call("PATCH", path, {"password": password}, secret=by["secret"])


def start_race(world, group, by, after=1):
    return world.post(
        f"/api/groups/{group['id']}/races?card={by['id']}", {"race": after}, secret=by["secret"]
    )


def annul(world, group, by, won_at):
    return world.post(
        f"/api/groups/{group['id']}/annul?card={by['id']}", {"wonAt": won_at}, secret=by["secret"]
    )


def seat_status(world, group, card):
    return world.get(f"/api/groups/{group['id']}/members/{card['id']}", secret=card["secret"])


def leave(world, group, card, by=None):
    path = f"/api/groups/{group['id']}/members/{card['id']}" + (f"?card={by['id']}" if by else "")
    return world.delete(path, secret=(by or card)["secret"])


def close(world, group, by):
    return world.delete(f"/api/groups/{group['id']}?card={by['id']}", secret=by["secret"])


def standings(world, group, card=None, **query):
    query |= {"card": card["id"]} if card else {}
    return world.get(
        f"/api/groups/{group['id']}/standings", query_string=query, secret=card and card["secret"]
    )


def hand_over(world, group, by, member_id):
    path = f"/api/groups/{group['id']}?card={by['id']}"
    return world.call("PATCH", path, {"owner": member_id}, secret=by["secret"])


def remove(world, group, by, members):
    path = f"/api/groups/{group['id']}/removals?card={by['id']}"
    return world.post(path, {"memberIds": members}, secret=by["secret"])


def find(world, group, by, alias=""):
    query = {"card": by["id"], "alias": alias}
    return world.get(f"/api/groups/{group['id']}/members", query_string=query, secret=by["secret"])


def with_cards(world, board):
    """A reply's board, with the ids of the cards that it hides filled in from the store."""
    seats = {seat.member_id: seat for seat in Partition(list(Store(world.table.real).scan())).all(Seat)}
    rows = [row | {"cardId": seats[row["memberId"]].card_id} for row in board["members"]]
    winners = (row["cardId"] for row in rows if row["isWinner"] and seats[row["memberId"]].won)
    return board | {
        "members": rows,
        "winnerCardId": next(winners, None),
        "ownerCardId": next((row["cardId"] for row in rows if row["isOwner"]), None),
    }


def board_of(world, group, card=None):
    return with_cards(world, ok(standings(world, group, card)))


def card_ids(world, group):
    """Those of the members, in the board's order."""
    return [member["cardId"] for member in board_of(world, group)["members"]]


def row_of(world, group, card):
    return ok(standings(world, group, card))["you"]


def member_id(world, group, card):
    return row_of(world, group, card)["memberId"]


def own_view(world, card):
    return ok(world.get(f"/api/cards/{card['id']}", secret=card["secret"]))


def group_of(world, card):
    return own_view(world, card)["group"]
