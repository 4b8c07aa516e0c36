"""A called game, driven through the API as its organiser would."""

from tests.support.world import ok


def phrases(count):
    return "\n".join(f"Desgracia número {number}" for number in range(1, count + 1))


def squares(card):
    """A card's numbers, row by row. On a 3x4 card the first two are a line."""
    return [number for number in card["cells"] if number]


def expected_verdict(cases, case):
    """A case of tests/cases/verdicts.json, as the API and the browser must both give it."""
    judged_by = {"round": 1, "callsKnown": len(case["calls"]), "awarded": [], "codeChecked": "typed" in case}
    return cases["cards"][case["shape"]][case["verdict"]["serial"] - 1] | case["verdict"] | judged_by


def with_wrong_code(label):
    return label[:-1] + ("1" if label.endswith("0") else "0")


class Organiser:
    def __init__(self, world, created=None, **body):
        """Creates a game, unless `created` gives the id and the secret of one."""
        self.world = world
        self.created = created or ok(world.post("/api/games", {"title": "Quedada del club"} | body), 201)
        self.id, self.secret = self.created["id"], self.created["secret"]
        self.path = f"/api/games/{self.id}"
        self.link = f"/organizar#game={self.id}&k={self.secret}"

    @property
    def helper_link(self):
        return f"/organizar#game={self.id}&k={self.game()['helperSecret']}"

    def send(self, method, tail="", body=None):
        return self.world.call(method, self.path + tail, body, secret=self.secret)

    def game(self):
        return ok(self.send("GET"))

    def ask_for(self, count, **body):
        return self.send("POST", "/batches", {"count": count} | body)

    def batch(self, count, **body):
        return ok(self.ask_for(count, **body), 201)

    def cards(self, count):
        return self.batch(count)["cards"]

    def call(self, calls, **body):
        return self.send("PUT", "/calls", {"calls": calls, "revision": self.game()["revision"]} | body)

    def check(self, card, **body):
        return self.send("POST", "/check", {"label": card["label"]} | body)

    def award(self, prize, serials, **body):
        return self.send("PUT", f"/awards/{prize}", {"serials": serials} | body)

    def remove_win(self, prize, serial, round=1):
        return self.send("DELETE", f"/wins/{round}/{prize}/{serial}")

    def awards(self):
        return {award["prize"]: award["serials"] for award in self.game()["awards"]}

    def next_round(self):
        return ok(self.send("POST", "/rounds", {"revision": self.game()["revision"]}), 201)

    def diploma(self, card, nick="Begoña", **body):
        return self.send("POST", "/diplomas", {"label": card["label"], "nick": nick} | body)

    def win_bingo(self, card):
        ok(self.call(squares(card)))
        return ok(self.check(card))

    def wins(self):
        return [
            tuple(win[key] for key in ("prize", "serial", "call", "place")) for win in self.game()["wins"]
        ]


def tie(cards):
    """Two cards, and calls whose last completes the bingo of both."""
    first, second = next(
        (one, other)
        for one in cards
        for other in cards
        if one != other and {*squares(one)} & {*squares(other)}
    )
    last = min({*squares(first)} & {*squares(second)})
    return first, second, [*sorted({*squares(first), *squares(second)} - {last}), last]
