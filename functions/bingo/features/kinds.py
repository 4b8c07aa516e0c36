"""Every kind of record that the features store."""

from bingo.features.card_record import Card
from bingo.features.games.records import Batch, Claimant, Game, Pool, Round, Ticket, TicketRequest, Win
from bingo.features.groups.records import Group, Name, Seat
from bingo.features.mailboxes import Pointer
from bingo.features.newsletter import Subscription
from bingo.store.records import Record

KINDS: dict[str, type[Record]] = {
    kind.KIND: kind
    for kind in (
        *(Card, Pointer, Subscription, Group, Name, Seat),
        *(Game, Pool, Batch, Round, Win, Claimant, Ticket, TicketRequest),
    )
}
