"""Every kind of record that an import accepts."""

from bingo.barometer.model import KeptMonth, Latest
from bingo.cards.model import Card
from bingo.games.model.cards import Batch, Tally, Ticket, TicketRequest
from bingo.games.model.game import Game, Pool
from bingo.games.model.rounds import Claimant, Round, Stamp, Win
from bingo.groups.model.overview import Summary
from bingo.groups.model.records import Group, Name, Seat
from bingo.mail.model import Pointer, Subscription
from bingo.store.records import Record

KINDS: dict[str, type[Record]] = {
    kind.KIND: kind
    for kind in (
        *(Game, Pool, Batch, Round, Win, Claimant, Stamp, Ticket, TicketRequest, Tally),
        *(Card, Pointer, Subscription, Group, Name, Seat, Summary),
        *(Latest, KeptMonth),
    )
}
