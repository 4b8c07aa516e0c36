"""One person's random history on two devices and a bad network, and what must hold at its end."""

from collections import Counter, defaultdict
from random import Random

from bingo.features.card_record import Card, find_live
from bingo.store.records import Partition
from tests.support.devices import serve

# What the game page does with the state, without drawing it.
PAGE = """import { isFrozen, nickOf } from "./cards/card.js";
import * as links from "./cards/links.js";
import * as moves from "./cards/moves.js";
import * as cards from "./cards/store.js";
import { startSync, sync } from "./cards/sync.js";
export function start(pool) {
  const deal = () => cards.current() ?? moves.takeNewCard(pool);
  deal();
  cards.onChange(deal);
  startSync({ follow: true });
}
export const view = () => ({
  current: cards.current().id,
  cards: cards.all().map((card) => ({ ...card, frozen: isFrozen(card), shown: nickOf(card) })),
});
export const replace = (pool) => void moves.takeNewCard(pool, cards.current());
export const pull = (id) => void sync({ pull: id });
export const queueLink = links.queueLink;
""" + "".join(
    f"export const {move} = moves.{move};\n" for move in ("setMark", "sing", "setNick", "erase", "play")
)
NAMES = ("A", "B")
STEPS = 90


def hand(cells):
    """A card's situations tell it apart, whatever id it has at the time."""
    return tuple(cell and (cell["id"] if isinstance(cell, dict) else cell.id) for cell in cells)


class History:
    def __init__(self, world, devices, seed):
        self.world, self.devices, self.chance = world, devices, Random(seed)
        self.pool = [{"id": each.id, "text": each.text} for each in world.ctx.pool]
        self.offline, self.hidden = set(), set()
        self.late = []  # Requests that their device gave up on, and that are still on their way.
        self.counts = Counter()
        self.names = []  # Each edit, as (device, card id, name, the name that it showed before).
        self.daubs = {}  # By card id and cell: the mark on the server, as (its device, the id of its edit).
        self.told = {name: set() for name in NAMES}  # The daubs that replies have shown to each device.
        self.undone = {}  # By device, hand and cell: what it had been told when it last edited that cell.
        self.discards = defaultdict(list)  # By device and hand: the marks that it showed at each discard.
        self.in_time = set()
        devices.reset(world)
        for number, name in enumerate(NAMES):
            devices.send("open", name=name, seed=2 * seed + number + 1_000_003, storage={})
            self.do(name, "start", self.pool)

    def do(self, name, function, *values):
        return self.devices.send("call", name=name, exported=function, values=values)

    def view(self, name):
        seen = self.do(name, "view")
        held = [card for card in seen["cards"] if not card["discarded"]]
        return next(card for card in held if card["id"] == seen["current"]), held

    def stored(self):
        return {card.id: card for card in Partition(self.world.items()).all(Card)}

    def play(self):
        self.deliver_all()
        self.open_link("B")
        steps = {
            self.mark: 26, self.network: 34, self.wait: 6, self.name: 9, self.erase: 2, self.new_card: 2,
            self.open_link: 4, self.reload: 3, self.switch_network: 4, self.lock: 3, self.wait_weeks: 0.4,
            self.wrong_date: 0.4, self.deliver_all: 5,
        }  # fmt: skip
        for step in self.chance.choices(list(steps), steps.values(), k=STEPS):
            step(self.chance.choice(NAMES))
        self.settle()

    # What the person does.

    def mark(self, name):
        card, _ = self.view(name)
        if card["frozen"] or card["sungMarks"] or name in self.hidden:
            return
        cells = [index for index, cell in enumerate(card["cells"]) if cell]
        clean = [index for index in cells if not card["marks"][index]]
        index = self.chance.choice(clean if clean and self.chance.random() < 0.7 else cells)
        marks = [0] if card["marks"][index] else [self.chance.choice((1, 1, 2))]
        marks += [0] * (marks != [0] and self.chance.random() < 0.2)  # A slip, undone at once.
        for mark in marks:
            self.do(name, "setMark", card["id"], index, mark)
        self.undone[name, hand(card["cells"]), index] = set(self.told[name])
        if self.chance.random() < 0.3:
            self.lock(name)  # Before the double tap's wait is over.
        else:
            self.do(name, "sing", card["id"])

    def name(self, name):
        if diplomas := [card for card in self.view(name)[1] if card["sungMarks"]]:
            card = self.chance.choice(diplomas)
            nick = f"{name}{self.counts['names']}" if self.chance.random() < 0.8 else ""
            self.counts["names"] += 1
            self.names.append((name, card["id"], nick, card["shown"]))
            self.do(name, "setNick", card["id"], nick)

    def erase(self, name):
        for card in self.view(name)[1]:
            self.counts["erasures"] += bool(card["sungMarks"])
            self.names.append((name, card["id"], "", card["shown"]))
            self.do(name, "erase", card["id"])

    def new_card(self, name):
        card, _ = self.view(name)
        self.discards[name, hand(card["cells"])].append([0] * 12 if card["frozen"] else card["marks"])
        self.do(name, "replace", self.pool)

    def open_link(self, name):
        card, _ = self.view(NAMES[name == NAMES[0]])
        if card["secret"]:
            self.do(name, "queueLink", f"/#card={card['id']}&k={card['secret']}")
        for each in self.view(name)[1]:
            if each["offered"]:
                self.do(name, "play", each["id"])

    def reload(self, name):
        self.hidden.discard(name)
        self.devices.send("reload", name=name)
        self.do(name, "start", self.pool)

    def lock(self, name):
        self.devices.send("emit", name=name, event="visibilitychange", hidden=True)
        self.hidden.add(name)
        card, _ = self.view(name)
        assert card["frozen"] or card["sungMarks"] or sum(map(bool, card["marks"])) < 6, (
            "A bingo was not sung"
        )
        if self.chance.random() < 0.8:
            self.hidden.discard(name)
            self.devices.send("emit", name=name, event="visibilitychange", hidden=False)

    # What happens to them.

    def switch_network(self, name):
        self.offline ^= {name}
        if name not in self.offline:
            self.devices.send("emit", name=name, event="online", hidden=name in self.hidden)

    def wrong_date(self, name):
        self.devices.send("skew", name=name, by=self.chance.choice((0, 40 * 86_400_000)))

    def wait(self, _=None):
        self.devices.tick(self.world, seconds=self.chance.choice((1, 10, 25)))

    def wait_weeks(self, _):
        self.devices.tick(self.world, days=self.chance.choice((12, 33)))

    def network(self, _):
        if self.late and self.chance.random() < 0.2:
            self.serve(self.late.pop(0))
        elif self.devices.requests:
            request = self.chance.choice(self.devices.requests)
            fates = {"delivered": 10, "lost": 1, "reply lost": 3, "reply delayed": 2, "late": 1}
            [fate] = self.chance.choices(list(fates), fates.values())
            self.meet(request, "lost" if request["device"] in self.offline else fate)

    def meet(self, request, fate):
        self.counts[fate] += 1
        if "reply" not in request and fate in ("delivered", "reply lost", "reply delayed"):
            request["reply"] = self.serve(request)
        if fate == "late" and "reply" not in request:
            self.late.append(request)
        if fate == "delivered":
            self.told[request["device"]] |= request["shows"]
        if fate != "reply delayed":
            self.devices.answer(request, request["reply"] if fate == "delivered" else None)

    def deliver_all(self, _=None):
        for _ in range(200):
            if not self.devices.requests:
                return
            request = self.devices.requests[0]
            self.meet(request, "lost" if request["device"] in self.offline else "delivered")
        raise AssertionError("The devices never stop sending")

    def serve(self, request):
        name, method, card_id = (
            request["device"],
            request["method"],
            request["url"].partition("/cards/")[2][:8],
        )
        before = find_live(self.world.ctx, card_id or "-")
        reply = serve(self.world, request)
        after = find_live(self.world.ctx, card_id or "-")
        if before and after:
            self.watch_marks(name, before, after)
        if before and not after:
            self.check_discard(name, before)
        if before and request["url"].endswith("/complete"):
            self.in_time.add(card_id)
        self.counts["discards refused"] += (method, reply["status"]) == ("DELETE", 409)
        request["shows"] = {
            daub for (of, _), daub in self.daubs.items() if of == card_id and reply["status"] == 200
        }
        return reply

    def settle(self):
        self.offline.clear()
        for request in self.late:
            self.serve(request)
        for _ in range(3):
            self.deliver_all()
            self.devices.tick(self.world, seconds=61)
            for name in NAMES:
                self.deliver_all()
                self.reload(name)
                for card in self.view(name)[1]:  # As opening each diploma does.
                    self.do(name, "pull", card["id"])
        self.deliver_all()

    # What must hold.

    def was_undone(self, name, card, index):
        """Whether the device edited that cell knowing of the mark that the server has, or having made it."""
        daub, known = self.daubs[card.id, index], self.undone.get((name, hand(card.cells), index))
        return known is not None and (daub[0] == name or daub in known)

    def watch_marks(self, name, before, after):
        for index, (old, new) in enumerate(zip(before.marks, after.marks, strict=True)):
            if old and not new:
                self.counts["cells cleared"] += 1
                assert self.was_undone(name, before, index), (
                    "A mark was wiped by a device that hadn't seen it"
                )
            elif new != old:
                self.counts["marks"] += 1
                self.daubs[after.id, index] = (name, after.edits[str(index)])

    def check_discard(self, name, card):
        self.counts["discards"] += 1
        marked = [index for index, mark in enumerate(card.marks) if mark]
        assert any(
            all(seen[index] == card.marks[index] or self.was_undone(name, card, index) for index in marked)
            for seen in [[0] * 12, *self.discards[name, hand(card.cells)]]
        ), "A card has gone with marks that its discarder hadn't seen"

    def check(self):
        stored, now = self.stored(), self.world.clock()
        ids = {}  # By device: the id that each of its cards has come to have.
        for name in NAMES:
            for card in self.do(name, "view")["cards"]:
                ids |= {(name, each): card["id"] for each in (card["id"], *card["formerIds"])}
                self.check_agreement(card, stored.get(card["id"]), now)
        for card_id in self.in_time:
            self.counts["bingos"] += 1
            assert "Verificado" in self.world.get(f"/v/{card_id}").text, "A bingo in time doesn't verify"
        for card in stored.values():
            edits = [(who, *edit) for who, of, *edit in self.names if ids.get((who, of), of) == card.id]
            self.check_name(card, edits)

    def check_agreement(self, card, kept, now):
        self.counts["rescues"] += card["rescued"]
        assert card["secret"], "A card was never registered"
        assert not card["discarded"], "A discard was never settled"
        if kept is None or kept.is_expired(now):
            assert card["trouble"], "A device believes in a card that has gone"
            assert card["trouble"] == "expired" or not card["sungMarks"], "A bingo was dropped"
            return
        assert (card["trouble"], card["unsentMarks"], card["unsentNick"]) == (None, {}, None), (
            "Something is unsent"
        )
        assert (card["marks"], card["sungMarks"], card["nick"]) == (kept.marks, kept.sung_marks, kept.nick), (
            "A device and the server disagree"
        )

    def check_name(self, card, edits):
        if not card.nick:
            return
        self.counts["public names"] += 1
        [(at, author)] = [(at, who) for at, (who, nick, _) in enumerate(edits) if nick == card.nick]
        for who, nick, replaced in edits[at + 1 :]:
            # A later name from a device that hadn't seen this one is a conflict, which its author is told of.
            is_conflict = nick and who != author and replaced != card.nick
            assert is_conflict, "A name is public that its owner changed"
