"""The plain model of players and groups that test_model.py compares the server with."""

from dataclasses import dataclass, field
from datetime import datetime

moment = datetime.fromisoformat


@dataclass(eq=False)
class Player:
    card: dict
    marked: set = field(default_factory=set)
    completed: str | None = None
    deleted: bool = False
    unseated_at: datetime | None = None


@dataclass(eq=False)
class Member:
    player: Player
    alias: str
    race: int
    wins: dict = field(default_factory=dict)  # The card that won each race.
    annulled: bool = False
    former: Player | None = None
    bingos: list = field(default_factory=list)  # The cards that sang in this race, and still count.


@dataclass(eq=False)
class Club:
    group: dict
    members: list
    started: datetime
    chosen: Member | None = None  # By a handover.
    race: int = 1
    won_at: str | None = None
    password: str | None = None
    bingos: list = field(default_factory=list)

    def member(self, player):
        return next((each for each in self.members if each.player is player), None)

    def is_owner(self, player):
        return self.member(player) is self.owner()

    def owner(self):
        return self.chosen if self.chosen in self.members else self.members[0]

    def race_for(self, player):
        return self.race - (self.race > 1 and moment(player.card["createdAt"]) < self.started)

    def champion(self):
        return next((each for each in self.members if self.race in each.wins), None)

    def award(self):
        """An open race goes to the first of its bingos that is still on the board."""
        counted = ((sung, each) for sung in self.bingos for each in self.members if sung in each.bingos)
        if not self.won_at and (first := next(counted, None)):
            first[1].wins[self.race], self.won_at = first[0], first[0].completed


def tier_of(row, race):
    """Bingos, then this race's cards, the annulled ones, those of earlier races, and resting members."""
    if row["bingoAt"]:
        return 0
    if row["expired"]:
        return 4
    return 3 if row["race"] < race else 1 + row["annulled"]


def assert_board(board, club, trouble):
    rows = {row["cardId"]: row for row in board["members"]}
    fields = ("alias", "marked", "race", "annulled", "racesWon", "expired", "bingoAt")
    assert {card_id: [row[name] for name in fields] for card_id, row in rows.items()} == {
        each.player.card["id"]: [
            each.alias,
            6 if each.player.completed else len(each.player.marked),
            each.race,
            each.annulled,
            sorted(each.wins),
            trouble(each.player) == 410,
            each.bingos[0].completed if each.bingos else None,
        ]
        for each in club.members
    }
    assert len({row["shownAs"].lower() for row in rows.values()}) == len(rows)
    tiers = [tier_of(row, club.race) for row in rows.values()]
    assert tiers == sorted(tiers)
    assert [row["place"] is not None for row in rows.values()] == [tier < 2 for tier in tiers]
    assert (board["race"], board["wonAt"]) == (club.race, club.won_at)
    assert board["ownerCardId"] == club.owner().player.card["id"]
    champion = club.champion()
    row = champion and rows[champion.player.card["id"]]
    assert board["winnerAlias"] == (row and row["shownAs"])
    assert board["winnerCardId"] == (
        row["cardId"] if row and champion.wins[club.race] is champion.player else None
    )
