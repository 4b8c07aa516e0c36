"""What must hold between stored records after any request, even one that was cut short."""

from collections import Counter

from bingo.features.card_record import Card, Place
from bingo.features.games.records import Batch, Game
from bingo.features.groups.records import Group, Name, Seat
from bingo.features.groups.seats import showing
from bingo.features.mailboxes import Pointer
from bingo.store.records import Partition


def assert_whole(world):
    stored, now = Partition(world.items()), world.clock()
    cards = {card.id: card for card in stored.all(Card) if not card.is_expired(now)}
    groups = {group.id: group for group in stored.all(Group)}
    seats = [seat for seat in stored.all(Seat) if seat.group_id in groups and not seat.is_gone(now)]

    for seat in seats:
        card = cards[seat.card_id]
        assert (card.place, showing(seat, card)) == (Place(seat.group_id, seat.number), seat)
        assert seat.completed_at is None or groups[seat.group_id].won_at
    assert set(Counter(seat.group_id for seat in seats if seat.won).values()) <= {1}
    assert {seat.group_id for seat in seats} <= {name.group_id for name in stored.all(Name)}

    pointers = {(each.card_id, each.mailbox, each.expires_at) for each in stored.all(Pointer)}
    linked = {(card.id, card.mailbox, card.expires_at) for card in cards.values() if card.mailbox}
    assert {each for each in pointers if each[2] is None or each[2] > now} == linked

    for game in stored.all(Game):
        batches = [batch for batch in stored.all(Batch) if batch.game_id == game.game_id]
        serials = [serial for batch in batches for serial, _ in batch.cards()]
        assert len(set(serials)) == len(serials) == game.printed
