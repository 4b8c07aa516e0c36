"""Any sequence of moves with cards and groups gives what a plain model of the rules gives."""

from dataclasses import dataclass, field
from datetime import datetime

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from bingo.rules.expiry import GRACE
from bingo.store.table import Delete
from tests.support import groups
from tests.support.mail import link_email
from tests.support.wholeness import assert_whole
from tests.support.world import World, filled, ok

PLAYERS = st.integers(0, 3)
NAMES = st.sampled_from(["Peña", "PEÑA", "Club"])


@dataclass(eq=False)
class Player:
    card: dict
    marked: set = field(default_factory=set)
    completed: bool = False
    deleted: bool = False


@dataclass(eq=False)
class Club:
    group: dict
    members: list
    winner: Player | None = None
    was_won: bool = False


class Model(RuleBasedStateMachine):
    def __init__(self, table):
        super().__init__()
        for item in list(table.scan()):
            table.commit([Delete(item.key, item.version)])
        self.world = World(table)
        self.world.restart(rate_limits=False)
        self.players = [Player(self.world.issue()) for _ in range(4)]
        self.clubs = []

    def trouble(self, player, if_unknown=404):
        """The status that a write with this card gets for being gone or expired."""
        overdue = self.world.clock() - datetime.fromisoformat(player.card["expiresAt"])
        if player.deleted or (not player.completed and overdue >= GRACE):
            return if_unknown
        return 410 if not player.completed and overdue.days >= 0 else None

    def club_of(self, player):
        return next((club for club in self.clubs if player in club.members), None)

    def unseat(self, player):
        if club := self.club_of(player):
            club.members.remove(player)

    def pick(self, index):
        return self.clubs[index % len(self.clubs)]

    @initialize()
    def start_with_a_group(self):
        self.create(0, "Peña")
        self.join(1, 0)

    @rule(who=PLAYERS, keep_seat=st.booleans())
    def take_a_new_card(self, who, keep_seat):
        old, new = self.players[who], Player(self.world.issue())
        self.players[who] = new
        if keep_seat and (club := self.club_of(old)):
            ok(groups.take_seat(self.world, club.group, new.card, old.card))
            club.members[club.members.index(old)] = new

    @rule(who=PLAYERS, cell=st.integers(0, 5), mark=st.integers(0, 2))
    def mark(self, who, cell, mark):
        player = self.players[who]
        status = self.world.mark(player.card, {filled(player.card)[cell]: mark}).status_code
        assert status == (self.trouble(player) or 200)
        player.marked = player.marked | {cell} if mark else player.marked - {cell}

    @rule(who=PLAYERS)
    def complete(self, who):
        player, club = self.players[who], self.club_of(self.players[who])
        reply = self.world.complete(player.card)
        assert reply.status_code == (self.trouble(player) or 200)
        if reply.status_code != 200:
            player.deleted = True
            return
        if club and not club.was_won:
            club.winner, club.was_won = player, True
        player.completed = True
        assert reply.json["groupWinner"] == bool(club and club.winner is player)

    @rule(who=PLAYERS)
    def discard(self, who):
        player = self.players[who]
        assert self.world.discard(player.card).status_code == (409 if player.completed else 204)
        if not player.completed:
            player.deleted = True
            self.unseat(player)

    @rule(who=PLAYERS, address=st.sampled_from(["a@example.com", "b@example.com"]))
    def link_an_email(self, who, address):
        player = self.players[who]
        assert link_email(self.world, player.card, address).status_code == (self.trouble(player) or 204)

    @rule(who=PLAYERS)
    def forget(self, who):
        player = self.players[who]
        reply = self.world.post(f"/api/cards/{player.card['id']}/forget", secret=player.card["secret"])
        assert reply.status_code == (404 if self.trouble(player) == 404 else 204)
        self.unseat(player)

    @rule(who=PLAYERS, name=NAMES)
    def create(self, who, name):
        player = self.players[who]
        reply = groups.create(self.world, player.card, name)
        holder = next((c for c in self.clubs if c.members and c.group["name"].lower() == name.lower()), None)
        if holder and holder.members[0] is player:
            assert ok(reply, 201)["id"] == holder.group["id"]
        elif refused := self.trouble(player, 403) or (
            (player.completed or self.club_of(player) or holder) and 409
        ):
            assert reply.status_code == refused
        else:
            self.clubs.append(Club(ok(reply, 201), [player]))

    @rule(who=PLAYERS, which=PLAYERS)
    def join(self, who, which):
        player, club = self.players[who], self.pick(which)
        busy = player not in club.members and (player.completed or self.club_of(player))
        expected = (self.trouble(player, 403) or (409 if busy else 200)) if club.members else 404
        assert groups.join(self.world, club.group, player.card).status_code == expected
        if expected == 200 and player not in club.members:
            club.members.append(player)

    @rule(who=PLAYERS, by=PLAYERS, which=PLAYERS)
    def remove(self, who, by, which):
        player, asker, club = self.players[who], self.players[by], self.pick(which)
        is_self = asker is player and self.trouble(player) != 404
        allowed = not club.members or is_self or club.members[0] is asker
        reply = groups.leave(self.world, club.group, player.card, asker.card)
        assert reply.status_code == (204 if allowed else 403)
        if allowed and player in club.members:
            club.members.remove(player)

    @rule(who=PLAYERS, which=PLAYERS)
    def close(self, who, which):
        player, club = self.players[who], self.pick(which)
        allowed = not club.members or club.members[0] is player
        assert groups.close(self.world, club.group, player.card).status_code == (204 if allowed else 403)
        if allowed:
            club.members.clear()

    @rule(days=st.sampled_from([3, 12, 17]), ttl_runs=st.booleans())
    def wait(self, days, ttl_runs):
        self.world.clock.advance(days=days)
        if ttl_runs:
            self.world.run_ttl()
        for club in self.clubs:
            club.members = [player for player in club.members if not self.trouble(player)]

    @invariant()
    def the_boards_are_the_models(self):
        assert_whole(self.world)
        for club in self.clubs:
            reply = groups.standings(self.world, club.group)
            if not club.members:
                assert reply.status_code == 404
                continue
            board = ok(reply)
            progress = {p.card["id"]: 6 if p.completed else len(p.marked) for p in club.members}
            assert {member["cardId"]: member["marked"] for member in board["members"]} == progress
            assert board["ownerCardId"] == club.members[0].card["id"]
            assert board["winnerCardId"] == (club.winner.card["id"] if club.winner in club.members else None)
            assert bool(board["wonAt"]) == club.was_won


def test_cards_and_groups_follow_the_model(table, request):
    examples = 12 if "dynamo" in request.node.name else 80  # moto is far slower.
    effort = settings(max_examples=examples, stateful_step_count=30, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(lambda: Model(table), settings=effort)
