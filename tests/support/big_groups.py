"""Large groups, stored directly, since thousands of requests would take too long."""

import random

from msgspec.structs import replace

from bingo.cards.model import card_secret, find_card
from bingo.context import new_id
from bingo.definitions import LIMITS
from bingo.groups.model.records import Seat, find_group, new_member_id
from bingo.groups.rules import moves
from bingo.store.records import put
from tests.support.groups import founded


def big_group(world, members, **options):
    """The group, and its members' cards with the owner's first. The others are «Socia 1», «Socia 2»…"""
    ctx, (group, owner) = world.ctx, founded(world, **options)
    stored, pattern, cards, changes = find_group(ctx, group["id"]), find_card(ctx, owner["id"]), [owner], []
    for seniority, number in enumerate(random.sample(range(1, LIMITS.group_seats), members - 1), 1):
        card = replace(pattern, id=new_id(), version=None)
        alias, member_id = f"Socia {seniority}", new_member_id(number)
        seat = Seat(
            group_id=stored.id, member_id=member_id, card_id=card.id, alias=alias, seniority=seniority
        )
        changes += [put(moves.seated(seat, card, stored, ctx.now())), put(replace(card, seat=seat.ref))]
        cards.append(owner | {"id": card.id, "secret": card_secret(ctx, card)})
    ctx.store.commit_in_parts(changes)
    return group, cards


def poll_path(group, card):
    """What the group's page asks for."""
    return f"/api/groups/{group['id']}/standings?card={card['id']}&top={LIMITS.top_board_rows}"


def poll_seconds(members):
    """The page's fastest pace, as in theme/src/groups/standings.ts."""
    return max(3, members / LIMITS.group_polls_a_second)
