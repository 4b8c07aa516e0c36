"""One person's random history on two devices and a bad network."""

from random import Random

from bingo.cards.model import Card, card_secret, find_live_card
from bingo.store.records import Partition
from tests.proofs.two_devices_referee import Referee, hand
from tests.support.devices import serve

# What the solo page does with the state, without drawing it.
PAGE = """
import { keepDealing, takeNewCard } from "./cards/state/actions";
import { hasFeminineTitle, isFeminine, nickOf } from "./cards/diploma/heading";
import { isFrozen } from "./cards/state/card";
import { allCards, currentCard } from "./cards/state/store";
import { startSync, sync } from "./cards/state/sync";
import { migrateCards } from "./migrate/cards";

export { play, setMark, sing } from "./cards/state/actions";
export { erase, setFeminine, setNick } from "./cards/state/personal-data";
export { queueLink } from "./cards/state/links";
export { replaceKey } from "./cards/state/new-key";
export function start(pool) {
  migrateCards();
  keepDealing(pool);
  startSync({ follow: true });
}
export const view = () => ({
  current: currentCard().id,
  cards: allCards().map((card) => ({
    ...card,
    frozen: isFrozen(card),
    shown: nickOf(card),
    hasChoice: hasFeminineTitle(card),
    isFeminine: isFeminine(card),
  })),
});
export const replace = (pool) => takeNewCard(pool, currentCard());
export const pull = (id) => void sync({ pull: id });
"""
NAMES = ("A", "B")
STEPS = 90


def clean_cells(card):
    return [index for index, cell in enumerate(card["cells"]) if cell and not card["marks"][index]]


def ids_of(card):
    return card["id"], *card["formerIds"]


class Seam:
    """All that passes between a device and the world goes through here, so a subclass can plant a fault."""

    def request(self, request):
        return request

    def reply(self, history, request, reply):
        return reply

    def hide(self, history, name):
        history.devices.send("emit", name=name, event="visibilitychange", hidden=True)


class History:
    def __init__(self, world, devices, seed, seam):
        self.world, self.devices, self.chance, self.seam = world, devices, Random(seed), seam
        self.pool = [{"id": each.id, "text": each.text} for each in world.ctx.pool]
        self.offline, self.hidden = set(), set()
        self.late = []  # Requests that their device gave up on, and that are still on their way.
        self.referee = Referee()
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

    def playable(self, name):
        card, _ = self.view(name)
        is_fixed = card["frozen"] or card["sungMarks"] or card["trouble"] == "locked"
        return None if is_fixed or name in self.hidden else card

    def stored(self):
        return {card.id: card for card in Partition(self.world.items()).all(Card)}

    def play(self):
        if self.chance.random() < 0.5:
            self.mark_all_but_one()
        self.deliver_all()
        self.open_link("B")
        self.deliver_all()
        steps = {
            self.mark: 26, self.network: 34, self.wait: 6, self.name: 9, self.erase: 2, self.new_card: 2,
            self.open_link: 4, self.reload: 3, self.switch_network: 4, self.lock: 3, self.wait_weeks: 0.4,
            self.wrong_date: 0.4, self.deliver_all: 5, self.finish_offline: 0.5, self.replace_key: 1.2,
            self.choose_gender: 7,
        }  # fmt: skip
        for step in self.chance.choices(list(steps), steps.values(), k=STEPS):
            step(self.chance.choice(NAMES))
        self.settle()
        if self.chance.random() < 0.3:
            self.discard_unaware()
            self.settle()

    def mark_all_but_one(self):
        """Random steps alone seldom leave both devices one mark from a bingo."""
        card, _ = self.view("A")
        for index in clean_cells(card)[:5]:
            self.set_marks("A", card, index, [1])

    def discard_unaware(self):
        """Nor do they often have one device discard a card that the other has just marked."""
        for step, name in ((self.new_card, "A"), (self.open_link, "B"), (self.open_link, "B")):
            step(name)
            self.deliver_all()
        if card := self.playable("A"):
            self.set_marks("A", card, clean_cells(card)[0], [1])
            self.deliver_all()
            self.new_card("B")

    # What the person does.

    def mark(self, name):
        if not (card := self.playable(name)):
            return
        cells = [index for index, cell in enumerate(card["cells"]) if cell]
        clean = clean_cells(card)
        index = self.chance.choice(clean if clean and self.chance.random() < 0.7 else cells)
        if old := card["marks"][index]:
            marks = self.chance.choice(([0], [0, 3 - old]))  # Cleared, or changed to the other mark.
        else:
            marks = [self.chance.choice((1, 1, 2))]
            marks += [0] * (self.chance.random() < 0.2)  # A slip, undone at once.
        self.set_marks(name, card, index, marks)
        if self.chance.random() < 0.3:
            self.lock(name)  # Before the double tap's wait is over.
        else:
            self.do(name, "sing", card["id"])

    def set_marks(self, name, card, index, marks):
        for mark in marks:
            self.do(name, "setMark", card["id"], index, mark)
        self.referee.undone[name, hand(card["cells"]), index] = set(self.referee.told[name])

    def finish_offline(self, name):
        """The person changes a mark on the other device, and then completes the card here with no network."""
        other = NAMES[name == NAMES[0]]
        self.offline.add(name)
        if (card := self.playable(other)) and (
            marked := [at for at, mark in enumerate(card["marks"]) if mark]
        ):
            index = self.chance.choice(marked)
            self.set_marks(other, card, index, [0, 3 - card["marks"][index]])
        self.deliver_all()
        if card := self.playable(name):
            for index in clean_cells(card):
                self.set_marks(name, card, index, [1])
            self.do(name, "sing", card["id"])
        self.deliver_all()
        self.switch_network(name)

    def name(self, name):
        if diplomas := [
            card for card in self.view(name)[1] if card["sungMarks"] and card["trouble"] != "locked"
        ]:
            card = self.chance.choice(diplomas)
            nick = f"{name}{self.referee.counts['names']}" if self.chance.random() < 0.8 else ""
            self.referee.counts["names"] += 1
            if card["unsentNick"] == "":  # The person takes back a removal that has yet to be delivered.
                own = [
                    at
                    for at, edit in enumerate(self.referee.names)
                    if edit[0] == name and edit[1] in ids_of(card)
                ]
                del self.referee.names[own[-1]]
            self.referee.names.append((name, card["id"], nick, card["shown"]))
            self.do(name, "setNick", card["id"], nick)

    def choose_gender(self, name):
        for card in self.view(name)[1]:
            if card["hasChoice"] and card["trouble"] != "locked":
                self.do(name, "setFeminine", card["id"], not card["isFeminine"])
                self.referee.undone[name, hand(card["cells"]), "feminine"] = set(self.referee.told[name])

    def erase(self, name):
        for card in self.view(name)[1]:
            self.referee.counts["erasures"] += bool(card["sungMarks"])
            self.referee.names.append((name, card["id"], "", card["shown"]))
            self.do(name, "erase", card["id"])

    def new_card(self, name):
        card, _ = self.view(name)
        self.referee.discards[name, hand(card["cells"])].append([0] * 12 if card["frozen"] else card["marks"])
        self.do(name, "replace", self.pool)

    def replace_key(self, name):
        card, _ = self.view(name)
        if card["secret"] and not card["trouble"]:
            self.do(name, "replaceKey", card["id"])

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
        self.seam.hide(self, name)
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
        self.referee.counts[fate] += 1
        if "reply" not in request and fate in ("delivered", "reply lost", "reply delayed"):
            request["reply"] = self.serve(request)
        if fate == "late" and "reply" not in request:
            self.late.append(request)
        if fate == "delivered":
            self.referee.told[request["device"]] |= request["shows"]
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
        before = find_live_card(self.world.ctx, card_id or "-")
        reply = self.seam.reply(self, request, serve(self.world, self.seam.request(request)))
        after = find_live_card(self.world.ctx, card_id or "-")
        if before and after:
            self.referee.watch_marks(name, before, after)
            self.referee.watch_gender(name, before, after, is_erasure=request["url"].endswith("/forget"))
        if before and not after:
            self.referee.check_discard(name, before)
        if before and request["url"].endswith("/complete") and reply["status"] != 403:
            self.referee.in_time.add(card_id)
        self.referee.watch_key(name, card_id, before, after, reply["status"])
        self.referee.counts["discards refused"] += (method, reply["status"]) == ("DELETE", 409)
        request["shows"] = {
            daub for (of, _), daub in self.referee.daubs.items() if of == card_id and reply["status"] == 200
        }
        return reply

    def settle(self):
        self.offline.clear()
        while self.late:
            self.serve(self.late.pop(0))
        for _ in range(3):
            self.deliver_all()
            self.devices.tick(self.world, seconds=61)
            for name in NAMES:
                self.deliver_all()
                self.reload(name)
                for card in self.view(name)[1]:  # As opening each diploma does.
                    self.do(name, "pull", card["id"])
        self.deliver_all()

    def check(self):
        stored, now = self.stored(), self.world.clock()
        ids = {}  # By device: the id that each of its cards has come to have.
        with_key = set()
        for name in NAMES:
            for card in self.do(name, "view")["cards"]:
                ids |= {(name, each): card["id"] for each in ids_of(card)}
                kept = stored.get(card["id"])
                has_key = kept and card["secret"] == card_secret(self.world.ctx, kept)
                with_key |= {card["id"]} if has_key else set()
                self.referee.check_agreement(card, kept, now, has_key=has_key)
                self.referee.check_not_cloned(card, stored)
        for card_id in self.referee.rekeyed & {
            each.id for each in stored.values() if not each.is_expired(now)
        }:
            assert card_id in with_key, "A new key was lost"
        for card_id in self.referee.in_time:
            self.referee.counts["bingos"] += 1
            assert "Verificado" in self.world.get(f"/v/{card_id}").text, "A bingo in time doesn't verify"
        for card in stored.values():
            edits = [
                (who, *edit) for who, of, *edit in self.referee.names if ids.get((who, of), of) == card.id
            ]
            self.referee.check_name(card, edits)
