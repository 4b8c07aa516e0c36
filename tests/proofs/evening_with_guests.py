"""The same night, with a helper's phone and with guests who come in, shout and erase their names."""

import re

from tests.proofs.evening import PRIZES, Device, Evening, wins_in
from tests.support.guests import Guest
from tests.support.world import ok

MOST_GUESTS = 6
GUESTS_NAME = re.compile(r"Invitada \d+")


def names_in(shown):
    return set(GUESTS_NAME.findall(str(shown)))


class EveningWithGuests(Evening):
    def __init__(self, world, node, *rest):
        self.guests, self.let_through, self.erased, self.void = {}, set(), set(), set()
        super().__init__(world, node, *rest)
        self.server = ok(self.organiser.send("PATCH", "", {"phones": MOST_GUESTS, "lateEntry": True}))
        helper, secret = Device(node, "helper", seed=3), self.server["helperSecret"]
        helper.order("keep", ok(world.call("GET", self.organiser.path, secret=secret)), secret, self.fault)
        self.devices.append(helper)
        self.helpers.append(helper)
        self.arrive(None)
        self.settle()

    def playing(self):
        return [guest for serial, guest in self.guests.items() if serial not in self.void]

    # What guests do. Their phones have a good connection.

    def arrive(self, _):
        if len(self.guests) - self.organiser.game()["freed"] < MOST_GUESTS:
            self.world.clock.advance(seconds=self.chance.choice([0, 30]))
            guest = Guest(self.organiser, f"Invitada {len(self.guests)}")
            self.guests[guest.serial], self.cards[guest.serial] = guest, guest.card

    def shout(self, _):
        guest = self.chance.choice(self.playing())
        guest.shout(self.chance.choice(PRIZES), self.server["round"])
        self.inspect_names()

    def erase(self, _):
        guest = self.chance.choice(self.playing())
        ok(guest.send("PATCH", "", {"name": None}))
        self.erased.add(guest.card["name"])
        self.inspect_names()

    # What the organiser's side does.

    def name(self, device):
        """Lets a guest's name through, or else gives a card a name."""
        win = self.pick({each for each in wins_in(device.game) if each[2] in self.guests})
        if not win or self.chance.random() < 0.15:
            return super().name(device)
        card = self.cards[win[2]]
        self.let_through.add(card["name"])
        return self.act(device, "name", win[0], label=card["label"])

    def act(self, device, kind, number=None, **action):
        if kind == "name":
            action["isTicket"] = int(action["label"].partition("-")[0]) in self.guests
        super().act(device, kind, number, **action)

    def deeds(self, device):
        weights = super().deeds(device) | {self.name: 3, self.arrive: 2, self.shout: 5, self.erase: 0.5}
        if device in self.helpers:
            organisers = (self.call, self.undo, self.start_round, self.remove, self.race)
            return {deed: weight for deed, weight in weights.items() if deed not in organisers}
        return weights

    # What must hold.

    def deliver(self, device):
        is_write = device.request["method"] != "GET"
        super().deliver(device)
        if is_write:
            self.tally["helper's writes"] += device in self.helpers
            self.inspect_names()

    def inspect_names(self):
        self.server = self.organiser.game()
        page, label = f"/p/{self.organiser.id}", self.chance.choice(self.playing()).card["label"]
        paths = (self.organiser.path, f"{self.organiser.path}/live", page, f"{page}/{label}")
        replies = [self.world.get(path) for path in paths]
        assert {reply.status_code for reply in replies} == {200}
        public, on_the_desk = names_in([reply.text for reply in replies]), names_in(self.server)
        assert public <= self.let_through
        assert names_in([device.projected for device in self.devices]) <= self.let_through
        assert not (public | on_the_desk) & self.erased
        for serial in self.guests:
            assert len({win["player"] for win in self.server["wins"] if win["serial"] == serial}) <= 1
        self.tally["names held back"] += bool(on_the_desk - public)
        self.tally["names shown"] += bool(public)
        self.tally["names erased"] += any(
            self.cards[serial].get("name") in self.erased for _, _, serial in wins_in(self.server)
        )

    def settle(self):
        super().settle()
        for device in self.devices:
            assert sorted(device.cards) == sorted(self.cards.keys() - self.void)
