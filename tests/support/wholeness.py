"""What must hold between stored records after any request, even one that was cut short."""

from collections import Counter

from bingo.cards.model import Card
from bingo.games.model.cards import Batch
from bingo.games.model.game import Game
from bingo.groups.model.records import Group, Name, Seat
from bingo.groups.rules.moves import showing
from bingo.mail.model import Pointer
from bingo.store.records import Partition


def assert_group_whole(group, name, seats):
    wins = Counter(race for seat in seats for race in seat.races_won)
    assert set(wins.values()) <= {1}, "A race has two winners"
    assert all(race <= group.race for race in (*wins, *(seat.race for seat in seats)))
    if group.race in wins or any(seat.bingo_in(group.race) for seat in seats):
        assert group.won_at, "A race with a bingo is still open"
    assert group.lasting_seats == sum(seat.kept_until is None for seat in seats)
    assert all(seat.kept_until <= group.seats_expire_by for seat in seats if seat.kept_until)
    assert name.kept_until == group.kept_until


def assert_whole(world):
    stored, now = Partition(world.items()), world.clock()
    cards = {card.id: card for card in stored.all(Card) if not card.is_gone(now)}
    groups = {group.id: group for group in stored.all(Group)}
    seats = [seat for seat in stored.all(Seat) if seat.group_id in groups and not seat.is_gone(now)]

    for seat in seats:
        card = cards[seat.card_id]
        assert (card.seat, card.kept_until, showing(seat, card)) == (seat.ref, seat.kept_until, seat)
    names = {name.group_id: name for name in stored.all(Name)}
    for group_id in {seat.group_id for seat in seats}:
        assert_group_whole(groups[group_id], names[group_id], [s for s in seats if s.group_id == group_id])

    pointers = [each for each in stored.all(Pointer) if not each.is_gone(now)]
    linked = {
        (card.id, card.mailbox, card.expires_at, card.kept_until) for card in cards.values() if card.mailbox
    }
    assert {(each.card_id, each.mailbox, each.expires_at, each.kept_until) for each in pointers} == linked

    for game in stored.all(Game):
        batches = [batch for batch in stored.all(Batch) if batch.game_id == game.game_id]
        serials = [serial for batch in batches for serial, _ in batch.cards()]
        assert len(set(serials)) == len(serials) == game.printed
