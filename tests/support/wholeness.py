"""What must hold between stored records after any request, even one that was cut short."""

from collections import Counter

from bingo.features.card_record import Card, Place
from bingo.features.games.records import Batch, Game
from bingo.features.groups.records import Group, Name, Seat
from bingo.features.groups.seats import showing
from bingo.features.mailboxes import Pointer
from bingo.store.records import Partition


def assert_group_whole(group, name, seats):
    wins = Counter(race for seat in seats for race in seat.races_won)
    assert set(wins.values()) <= {1}, "A race has two winners"
    assert all(race <= group.race for race in (*wins, *(seat.race for seat in seats)))
    sung = [seat for seat in seats if seat.completed_at]
    if group.race in wins or any(seat.race == group.race and not seat.annulled for seat in sung):
        assert group.won_at, "A race with a bingo is still open"
    assert name.lease == group.lease
    assert (group.lease is None) == bool(sung)
    assert group.lease is None or all(seat.expires_at < group.lease for seat in seats)


def assert_whole(world):
    stored, now = Partition(world.items()), world.clock()
    cards = {card.id: card for card in stored.all(Card) if not card.is_expired(now)}
    groups = {group.id: group for group in stored.all(Group)}
    seats = [seat for seat in stored.all(Seat) if seat.group_id in groups and not seat.is_gone(now)]

    for seat in seats:
        card = cards[seat.card_id]
        assert (card.place, showing(seat, card)) == (Place(seat.group_id, seat.number), seat)
    names = {name.group_id: name for name in stored.all(Name)}
    for group_id in {seat.group_id for seat in seats}:
        assert_group_whole(groups[group_id], names[group_id], [s for s in seats if s.group_id == group_id])

    pointers = {(each.card_id, each.mailbox, each.expires_at) for each in stored.all(Pointer)}
    linked = {(card.id, card.mailbox, card.expires_at) for card in cards.values() if card.mailbox}
    assert {each for each in pointers if each[2] is None or each[2] > now} == linked

    for game in stored.all(Game):
        batches = [batch for batch in stored.all(Batch) if batch.game_id == game.game_id]
        serials = [serial for batch in batches for serial, _ in batch.cards()]
        assert len(set(serials)) == len(serials) == game.printed
