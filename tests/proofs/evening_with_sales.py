"""The night with guests again, but now only the paper that was sold plays, and tickets are voided."""

from bingo.games.model.game import find_game
from bingo.games.model.rounds import rounds_of
from tests.proofs.evening import holders_in, wins_in
from tests.proofs.evening_with_guests import EveningWithGuests, names_in

EVERY_CARD = set(range(1, 100))


def serials_in(ranges):
    return (
        EVERY_CARD if ranges is None else {each for first, last in ranges for each in range(first, last + 1)}
    )


def ranges_of(serials):
    return [[serial, serial] for serial in sorted(serials)]


class EveningWithSales(EveningWithGuests):
    EXPECTED_REFUSALS = (404, 409)  # A device may ask about a ticket that is void by then.

    def __init__(self, *arguments):
        self.noted_rounds = set()
        super().__init__(*arguments)

    def objection(self, game, card):
        serial = card["serial"]
        has_won = any(win[0] == game["round"] and win[2] == serial for win in wins_in(game))
        is_unsold = serial not in {*self.guests, *serials_in(game["handedOut"])} and not has_won
        return "not_handed_out" if is_unsold else super().objection(game, card)

    def in_play(self):
        """For each round. The API gives only the last one's, so this reads the store."""
        ctx = self.world.ctx
        rounds = rounds_of(ctx, find_game(ctx, self.organiser.id))
        return {each.number: each.handed_out and ranges_of(serials_in(each.handed_out)) for each in rounds}

    # What people do.

    def sell(self, device):
        """Adds a card to the list on screen, writes a fresh one, or lets them all play."""
        seen, paper = device.game["handedOut"], sorted(self.cards.keys() - self.guests.keys())
        sold = set(self.chance.sample(paper, self.chance.randint(1, 4)))
        added = {*serials_in(seen or []), self.chance.choice(paper)}
        [ranges] = self.chance.choices([ranges_of(added), ranges_of(sold), None], [3, 5, 1])
        self.act(device, "handOut", ranges=ranges, replaces=seen, count=len(serials_in(ranges) & {*paper}))

    def void_ticket(self, _):
        """By the organiser, who needs a connection for it, or by its own guest. Winners go first."""
        if len(self.playing()) < 2:
            return
        playing = {guest.serial for guest in self.playing()}
        holders, winners = ({win[2] for win in each(self.server)} & playing for each in (holders_in, wins_in))
        guest = self.guests[self.chance.choice(sorted(holders or winners or playing))]
        by_guest = self.chance.random() < (0.8 if holders else 0.3)
        before = self.server
        reply = guest.send("DELETE") if by_guest else self.organiser.send("DELETE", guest.tail)
        assert reply.status_code == 204
        self.void.add(guest.serial)
        self.erased.add(guest.card["name"])
        self.inspect_names()
        own = {win for win in wins_in(before) if win[2] == guest.serial}
        gone = own - holders_in(before) if by_guest else own
        assert wins_in(self.server) == wins_in(before) - gone
        assert holders_in(self.server) == holders_in(before) - gone
        self.tally.update({"voided wins": bool(gone), "prizes that outlive a ticket": bool(own - gone)})

    def deeds(self, device):
        weights = super().deeds(device) | {
            self.sell: 3,
            self.void_ticket: 0.7,
            self.check: 14,
            self.erase: 0.1,
        }
        if self.call not in weights:
            return weights
        return weights | {self.call: 2 * weights[self.call], self.start_round: 0.8}

    # What must hold.

    def deliver(self, device):
        if device.request["method"] == "GET":
            return super().deliver(device)
        step, before, sold_before = device.pending[0], self.server, self.in_play()
        super().deliver(device)
        reply = self.replies[device]
        self.inspect_wins(before, sold_before)
        self.tally["wins refused"] += "not_handed_out" in str(reply)
        if step["kind"] == "handOut" and reply["status"] == 200:
            return self.inspect_note(step, sold_before, self.in_play())
        assert sold_before.items() <= self.in_play().items()
        return None

    def inspect_wins(self, before, sold):
        """Only cards in play win, and a void ticket has no name."""
        had_won = {(number, serial) for number, _, serial in wins_in(before)}
        for number, _, serial in wins_in(self.server) - wins_in(before):
            assert serial not in self.void
            assert serial in self.guests or serial in serials_in(sold[number]) or (number, serial) in had_won
        assert not any(win["player"] for win in self.server["wins"] if win["serial"] in self.void)

    def inspect_note(self, note, before, after):
        """The seller's cards play, and nobody else's are dropped unseen. Rounds with no note follow."""
        number, mine, seen = note["round"], serials_in(note["ranges"]), serials_in(note["replaces"])
        assert mine - seen <= serials_in(after[number])
        if before[number] is not None:
            assert serials_in(before[number]) - serials_in(after[number]) <= seen - mine
        self.noted_rounds.add(number)
        for other in after.keys() - {number}:
            assert after[other] == (before[other] if other in self.noted_rounds else after.get(other - 1))
        self.tally["late notes"] += any(after[other] != before[other] for other in after if other > number)

    def settle(self):
        super().settle()
        void_names = {self.cards[serial]["name"] for serial in self.void}
        for device in self.devices:
            assert not names_in([device.game, device.projected]) & void_names
