"""What must hold in a history on two devices, judged from a record of what each device did and was told."""

from collections import Counter, defaultdict


def hand(cells):
    """A card's situations tell it apart, whatever id it has at the time."""
    return tuple(cell and (cell["id"] if isinstance(cell, dict) else cell.id) for cell in cells)


class Referee:
    def __init__(self):
        self.counts = Counter()
        self.names = []  # Each edit, as (device, card id, name, the name that it showed before).
        self.daubs = {}  # By card id and cell: the mark on the server, as (its device, the id of its edit).
        self.told = defaultdict(set)  # The daubs that replies have shown to each device.
        self.undone = {}  # By device, hand and cell: what it had been told when it last edited that cell.
        self.discards = defaultdict(list)  # By device and hand: the marks that it showed at each discard.
        self.in_time = set()
        self.rekeyed = set()
        self.locked_out = set()  # Each device and card id whose secret was once refused.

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
                assert not old or (name, hand(before.cells), index) in self.undone, (
                    "A mark was overwritten by a device that hadn't touched it"
                )
                self.daubs[after.id, index] = (name, after.edits[str(index)])

    def watch_gender(self, name, before, after, *, is_erasure):
        """The title's gender is followed as one more cell."""
        if before.feminine != after.feminine and not is_erasure:
            self.counts["genders"] += 1
            is_first = (before.id, "feminine") not in self.daubs
            assert is_first or self.was_undone(name, before, "feminine"), (
                "A title's gender was changed by a device that hadn't seen it"
            )
        if before.edits.get("feminine") != after.edits.get("feminine"):
            self.daubs[after.id, "feminine"] = (name, after.edits["feminine"])

    def watch_key(self, name, card_id, before, after, status):
        if before and after and before.nonce != after.nonce:
            self.counts["new keys"] += 1
            self.rekeyed.add(card_id)
        if status == 403:
            self.locked_out.add((name, card_id))

    def check_not_cloned(self, card, stored):
        originals = [stored[each] for each in card["formerIds"] if each in stored]
        assert not originals, "A card was cloned while the server had it"

    def check_discard(self, name, card):
        self.counts["discards"] += 1
        marked = [index for index, mark in enumerate(card.marks) if mark]
        assert any(
            all(seen[index] == card.marks[index] or self.was_undone(name, card, index) for index in marked)
            for seen in [[0] * 12, *self.discards[name, hand(card.cells)]]
        ), "A card has gone with marks that its discarder hadn't seen"

    def check_agreement(self, card, kept, now, *, has_key):
        self.counts["rescues"] += card["rescued"]
        assert card["secret"], "A card was never registered"
        assert not card["discarded"], "A discard was never settled"
        assert not card["isReplacingKey"], "A new key was never settled"
        if kept and not (has_key or kept.is_expired(now)):
            self.counts["locked"] += 1
            assert card["trouble"] == "locked", "A device with an old key doesn't say so"
            return
        if kept is None or kept.is_expired(now):
            assert card["trouble"], "A device believes in a card that has gone"
            assert card["trouble"] != "unknown" or not card["sungMarks"], "A bingo was dropped"
            return
        assert (card["trouble"], card["hasUnsentMarks"], card["unsentNick"]) == (None, False, None), (
            "Something is unsent"
        )
        assert (card["marks"], card["sungMarks"], card["nick"]) == (kept.marks, kept.sung_marks, kept.nick), (
            "A device and the server disagree"
        )
        assert (card["unsentFeminine"], card["isFeminine"]) == (None, kept.feminine), (
            "A device and the server disagree on the title"
        )

    def check_name(self, card, edits):
        if not card.nick:
            return
        self.counts["public names"] += 1
        [(at, author)] = [(at, who) for at, (who, nick, _) in enumerate(edits) if nick == card.nick]
        for who, nick, replaced in edits[at + 1 :]:
            # A later name from a device that hadn't seen this one is a conflict, which its author is told of.
            is_conflict = nick and who != author and replaced != card.nick
            was_refused = (who, card.id) in self.locked_out
            assert is_conflict or was_refused, "A name is public that its owner changed"
