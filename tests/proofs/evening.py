"""A random bingo night on a bad network, played with the browser's code and the application.

The devices' requests are delivered one at a time, in any order, and either half of one may be lost.
"""

from collections import Counter

from bingo.common.shapes import SHAPES
from tests.support.devices import serve
from tests.support.games import Organiser, phrases

PRIZES = ["line", "twoLines", "bingo"]
AGREED_ON = ("round", "calls", "pastRounds", "wins", "awards", "handedOut")


def wins_in(game):
    return {(win["round"], win["prize"], win["serial"]) for win in game["wins"]}


def holders_in(game):
    return {(each["round"], each["prize"], serial) for each in game["awards"] for serial in each["serials"]}


def texts_of(notices):
    return Counter(notice["text"] for notice in notices)


def rounds_in(game):
    return [*game["pastRounds"], game["calls"]]


def balls_in(game):
    return {(number, ball) for number, calls in enumerate(rounds_in(game), 1) for ball in calls}


def is_complete(cells, calls, prize):
    """Worked out apart from the product's rules."""
    side = {12: 4, 16: 4, 25: 5}[len(cells)]
    rows = [cells[start : start + side] for start in range(0, len(cells), side)]
    lines = list(rows)
    if len(rows) == side:
        lines += [
            *zip(*rows, strict=True),
            [rows[n][n] for n in range(side)],
            [rows[n][-1 - n] for n in range(side)],
        ]
    full = sum(all(cell is None or cell in calls for cell in line) for line in lines)
    return full >= {"line": 1, "twoLines": 2, "bingo": len(lines)}[prize]


class Device:
    """Its page's state, as of the last thing that happened to it."""

    def __init__(self, node, name, seed):
        self.node, self.name = node, name
        node.send("open", name=name, seed=seed, storage={})

    @property
    def request(self):
        return next((each for each in self.node.requests if each["device"] == self.name), None)

    def order(self, exported, *values):
        result = self.node.send("call", name=self.name, exported=exported, values=values)
        self.look()
        return result

    def look(self):
        vars(self).update(self.node.send("call", name=self.name, exported="news", values=[]))

    def answer(self, reply):
        self.node.answer(self.request, reply)
        self.look()


class Evening:
    EXPECTED_REFUSALS = (409,)

    def __init__(self, world, node, shape, chance, tally, fault):
        world.clock.advance(hours=1)  # An address may create only so many games in one.
        node.reset(world)
        devices = [Device(node, "laptop", seed=1), Device(node, "phone", seed=2)]
        self.fault = fault
        self.world, self.devices, self.chance, self.tally = world, devices, chance, tally
        self.squares = SHAPES[shape].shortest_list
        self.organiser = Organiser(world, situations=phrases(self.squares), shape=shape, prizes=PRIZES)
        self.cards = {card["serial"]: card for card in self.organiser.cards(5)}
        self.server = self.organiser.game()
        self.caller, self.offline, self.replies = devices[0], set(), {}
        self.helpers = []
        # What people have chosen to do away with, having seen it.
        self.undone, self.removed, self.reopened = set(), set(), set()
        for device in devices:
            device.order("keep", self.server, self.organiser.secret, fault)
        self.settle()

    def holds(self, game, win):
        number, prize, serial = win
        return number <= game["round"] and is_complete(
            self.cards[serial]["cells"], rounds_in(game)[number - 1], prize
        )

    def objection(self, game, card):
        """Why a device that shows this game must not judge the card, if it must not."""
        return "not_in_round" if card.get("fromRound", 1) > game["round"] else None

    # What people do.

    def call(self, device):
        left = [ball for ball in range(1, self.squares + 1) if ball not in device.game["calls"]]
        for ball in self.chance.sample(left, min(len(left), self.squares // 5)):
            self.set_calls(device, [*device.game["calls"], ball])

    def undo(self, device):
        if calls := device.game["calls"]:
            ball = self.chance.choice([calls[-1], self.chance.choice(calls)])
            self.undone.add((device.game["round"], ball))
            before = wins_in(device.game)
            self.set_calls(device, [each for each in calls if each != ball])
            assert wins_in(device.game) == {win for win in before if self.holds(device.game, win)}

    def set_calls(self, device, calls):
        self.act(device, "calls", **{"from": device.game["calls"], "to": calls, "caller": device.name})

    def start_round(self, device):
        self.act(device, "round", **{"from": device.game["calls"]})

    def check(self, device):
        card, prize, before = (
            self.chance.choice([card for serial, card in self.cards.items() if serial in device.cards]),
            self.chance.choice(PRIZES),
            wins_in(device.game),
        )
        win, objection = (device.game["round"], prize, card["serial"]), self.objection(device.game, card)
        assert device.order("check", card["label"], prize) == objection
        is_won = not objection and self.holds(device.game, win)
        assert wins_in(device.game) == before | ({win} if is_won else set())

    def name(self, device):
        if win := self.pick(wins_in(device.game)):
            self.act(
                device,
                "name",
                win[0],
                label=self.cards[win[2]]["label"],
                player=self.chance.choice(["Ana", "Paco", ""]),
            )

    def hand_over(self, device):
        """Or reopens it, if it has been handed over."""
        if win := self.pick(wins_in(device.game)):
            held = {each for each in holders_in(device.game) if each[:2] == win[:2]}
            self.reopened |= held
            self.act(
                device,
                "award",
                win[0],
                prize=win[1],
                serials=[] if held else [win[2]],
                replaces=[each[2] for each in held],
            )

    def remove(self, device):
        if win := self.pick(wins_in(device.game)):
            self.removed.add(win)
            self.act(device, "remove", win[0], prize=win[1], serial=win[2])

    def race(self, _):
        """Both do the same kind of thing at once, and their requests travel in step."""
        deed = self.chance.choice([self.call, self.hand_over, self.hand_over])
        for device in self.devices:
            if not device.conflict and device not in self.helpers:
                deed(device)
        for device in self.devices * 8:
            if device.request:
                self.carry(device, 0)

    def choose(self, device):
        before, conflict, choice = (
            device.game,
            device.conflict,
            self.chance.choice(["keepMine", "takeTheirs"]),
        )
        warned = wins_in({"wins": device.order("choose", choice)})
        lost = wins_in(before) - wins_in(device.game) - warned
        if choice == "keepMine":
            self.undone |= {(conflict["step"]["round"], ball) for ball in conflict["theirs"]}
        assert not lost
        self.tally.update([choice, *["wins at stake"] * bool(warned)])

    def reload(self, device):
        """A request that was on its way may still arrive."""
        before = device.game
        device.node.send("reload", name=device.name)
        if device.request and not self.replies.get(device) and self.chance.random() < 0.5:
            self.deliver(device)
        self.replies.pop(device, None)
        if device.request:
            device.node.answer(device.request, None)
        device.order("show", self.organiser.id, self.fault)
        assert device.game == before

    def act(self, device, kind, number=None, **action):
        device.order("act", number or device.game["round"], {"kind": kind, **action})

    def pick(self, wins):
        return self.chance.choice(sorted(wins)[-4:]) if wins else None

    # What the network does.

    def deliver(self, device):
        request, before = device.request, self.server
        reply = self.replies[device] = serve(self.world, request)
        assert reply["status"] < 400 or reply["status"] in self.EXPECTED_REFUSALS, reply
        if request["method"] == "GET":
            return
        after = self.server = self.organiser.game()
        assert all(self.holds(after, win) for win in wins_in(after))
        assert balls_in(before) - balls_in(after) <= self.undone
        assert {win for win in wins_in(before) - wins_in(after) if self.holds(after, win)} <= self.removed
        assert (holders_in(before) - holders_in(after)) & wins_in(after) <= self.reopened
        is_late = before["pastRounds"] != after["pastRounds"][: len(before["pastRounds"])]
        self.tally.update({"late calls": is_late, "lost races": reply["status"] == 409})

    def answer(self, device, reply):
        before, told, asked = device.game, device.notices, device.refusedWins
        device.answer(reply)
        lost = (wins_in(before) - wins_in(device.game)) | (holders_in(before) - holders_in(device.game))
        assert not lost or texts_of(device.notices) - texts_of(told) or len(device.refusedWins) > len(asked)
        self.tally["told of a loss"] += bool(lost)

    def carry(self, device, risk):
        """Moves the device's request half a trip."""
        is_lost = device in self.offline or self.chance.random() < risk
        if device in self.replies:
            reply = self.replies.pop(device)
            self.tally["lost replies"] += is_lost and device.request["method"] != "GET"
            self.answer(device, None if is_lost else reply)
        elif is_lost:
            self.answer(device, None)
        else:
            self.deliver(device)

    def deeds(self, device):
        """What may happen in a device's turn, each with its weight."""
        weights = {self.check: 8, self.hand_over: 5, self.name: 1, self.remove: 0.5, self.reload: 0.5}
        if device.conflict:
            return weights | {self.choose: 8}
        share = 1 if device is self.caller else 0.12
        return weights | {self.call: 6 * share, self.undo: 2 * share, self.start_round: 0.3, self.race: 1}

    def turn(self):
        device = self.chance.choice(self.devices)
        if self.chance.random() < 0.06:
            self.offline ^= {device}
        if self.chance.random() < 0.02 and device not in self.helpers:
            self.caller = device
        weights = self.deeds(device)
        self.chance.choices(list(weights), list(weights.values()))[0](device)
        self.chance.choice(self.devices).order("poll")
        for _ in range(self.chance.randrange(14)):
            if (moving := self.chance.choice(self.devices)).request:
                self.carry(moving, 0.06)

    def settle(self):
        """With a good network, until both have sent everything and heard everything."""
        self.offline.clear()
        for device in self.devices * 2:
            for _ in range(100):
                if device.conflict:
                    self.choose(device)
                device.order("poll")
                while device.request:
                    self.carry(device, 0)
                if not device.pending:
                    break
            assert not device.pending
        for device in self.devices:
            assert [device.game[name] for name in AGREED_ON] == [self.server[name] for name in AGREED_ON]
