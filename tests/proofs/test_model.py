"""Any sequence of moves with cards and groups gives what a plain model of the rules gives."""

from datetime import timedelta

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from bingo.common.expiry import GRACE, months_later
from bingo.store.table import Delete
from tests.proofs.clubs import Club, Member, Player, assert_board, moment
from tests.support import groups
from tests.support.mail import link_email
from tests.support.wholeness import assert_whole
from tests.support.world import World, filled, ok

PLAYERS = st.integers(0, 3)
ASKERS = st.none() | PLAYERS
NAMES = st.sampled_from(["Peña", "PEÑA", "Club"])
ALIASES = st.sampled_from(["Ana", "ana", "Ana (2)", "Luis"])
PASSWORDS = st.sampled_from([None, "buena"])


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
        now, expiry = self.world.clock(), moment(player.card["expiresAt"])
        kept_until = (
            months_later(expiry, 12)
            if self.club_of(player)
            else max(expiry, player.unseated_at or expiry) + GRACE
        )
        if player.deleted or (not player.completed and now >= kept_until):
            return if_unknown
        return 410 if not player.completed and now >= expiry else None

    def club_of(self, player):
        return next((club for club in self.clubs if club.member(player)), None)

    def unseat(self, player):
        if club := self.club_of(player):
            club.members.remove(club.member(player))
            player.unseated_at = self.world.clock()

    def pick(self, index):
        """Mostly a group that still exists."""
        clubs = [club for club in self.clubs if club.members or index == 3] or self.clubs
        return clubs[index % len(clubs)]

    def owners_status(self, club, player):
        return (200 if club.is_owner(player) else 403) if club.members else 404

    def someone(self, club, who):
        """The owner half of the time, or their tools would seldom be used."""
        owner = club.owner().player if club.members else self.players[0]
        return owner if who is None else self.players[who]

    @initialize()
    def start_with_a_group(self):
        self.create(0, "Peña")
        self.join(1, 0, "Ana", None)
        self.join(2, 0, "ana", None)

    @rule(who=PLAYERS, keep_seat=st.booleans())
    def take_a_new_card(self, who, keep_seat):
        old, new = self.players[who], Player(self.world.issue())
        self.players[who] = new
        if keep_seat and (club := self.club_of(old)):
            ok(groups.take_seat(self.world, club.group, new.card, old.card, member=True, alias=None))
            member = club.member(old)
            member.player, member.former, member.race, member.annulled = new, old, club.race, False
            member.bingos = member.bingos[:1]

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
            player.deleted = player.deleted or not club
            return
        is_new, player.completed = not player.completed, reply.json["completedAt"]
        if club and is_new:
            assert all(moment(sung.completed) < moment(player.completed) for sung in club.bingos)
            club.bingos.append(player)
            if (member := club.member(player)).race == club.race:
                member.bingos.append(player)
            club.award()
        assert reply.json["groupWinner"] == bool(club and player in club.member(player).wins.values())

    @rule(order=st.permutations(range(4)), play_on=st.lists(PLAYERS, max_size=2), annul=st.booleans())
    def finish_close_together(self, order, play_on, annul):
        """A sequence that chance alone would seldom reach."""
        for who in order[:3]:
            self.complete(who)
        for who in play_on:
            self.take_a_new_card(who, keep_seat=True)
        if annul:
            self.annul(None, 0, None)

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
        if holder and holder.is_owner(player) and not holder.password:
            assert ok(reply, 201)["id"] == holder.group["id"]
        elif refused := self.trouble(player, 403) or (
            (player.completed or self.club_of(player) or holder) and 409
        ):
            assert reply.status_code == refused
        else:
            self.clubs.append(Club(ok(reply, 201), [Member(player, "Presi", 1)], self.world.clock()))

    @rule(who=PLAYERS, which=PLAYERS, alias=ALIASES, password=PASSWORDS)
    def join(self, who, which, alias, password):
        player, club = self.players[who], self.pick(which)
        member, trouble = club.member(player), self.trouble(player, 403)
        if not club.members:
            expected = 404
        elif member:
            expected, member.alias = 200, alias
        elif club.password not in (None, password):
            expected = 403
        else:
            expected = trouble or (409 if player.completed or self.club_of(player) else 200)
        assert (
            groups.join(self.world, club.group, player.card, alias, password=password).status_code == expected
        )
        if expected == 200 and not member:
            club.members.append(Member(player, alias, club.race_for(player)))

    @rule(who=PLAYERS, which=PLAYERS)
    def switch(self, who, which):
        player, club, old = self.players[who], self.pick(which), self.club_of(self.players[who])
        if old in (None, club) or not club.members:
            return
        reply = groups.join(self.world, club.group, player.card, "Ana", leaves=old.group["id"])
        assert reply.status_code == (
            403 if club.password else self.trouble(player) or (409 if player.completed else 200)
        )
        if reply.status_code == 200:
            self.unseat(player)
            club.members.append(Member(player, "Ana", club.race_for(player)))

    @rule(who=PLAYERS, which=PLAYERS, alias=ALIASES)
    def rename(self, who, which, alias):
        player, club = self.players[who], self.pick(which)
        reply = groups.join(self.world, club.group, player.card, alias, member=True)
        assert reply.status_code == (200 if club.member(player) else 403 if club.members else 404)
        if member := club.member(player):
            member.alias = alias

    @rule(who=PLAYERS, by=ASKERS, which=PLAYERS, by_old_card=st.booleans())
    def remove(self, who, by, which, by_old_card):
        player, club = self.players[who], self.pick(which)
        asker = self.someone(club, by)
        former = club.member(player) and asker is not player and club.member(player).former
        is_self = asker is player and self.trouble(player) != 404
        allowed = not club.members or is_self or club.is_owner(asker)
        target = former if former and by_old_card else player
        assert groups.leave(self.world, club.group, target.card, asker.card).status_code == (
            204 if allowed else 403
        )
        if allowed and club.member(player):
            self.unseat(player)

    @rule(who=PLAYERS, which=PLAYERS)
    def close(self, who, which):
        player, club = self.players[who], self.pick(which)
        allowed = not club.members or club.is_owner(player)
        assert groups.close(self.world, club.group, player.card).status_code == (204 if allowed else 403)
        if allowed:
            for member in list(club.members):
                self.unseat(member.player)

    @rule(by=ASKERS, who=PLAYERS, which=PLAYERS)
    def hand_over(self, by, who, which):
        asker = self.someone(club := self.pick(which), by)
        if member := club.member(self.players[who]):
            member_id = groups.member_id(self.world, club.group, member.player.card)
            status = groups.hand_over(self.world, club.group, asker.card, member_id).status_code
            assert status == self.owners_status(club, asker)
            club.chosen = member if status == 200 else club.chosen

    @rule(by=ASKERS, whom=st.lists(PLAYERS, min_size=1, max_size=3), which=PLAYERS)
    def remove_many(self, by, whom, which):
        asker = self.someone(club := self.pick(which), by)
        if players := [self.players[who] for who in whom if club.member(self.players[who])]:
            members = [groups.member_id(self.world, club.group, player.card) for player in players]
            status = groups.remove(self.world, club.group, asker.card, members).status_code
            assert status == (204 if club.is_owner(asker) else 403)
            for player in players if status == 204 else ():
                if player is not asker:
                    self.unseat(player)

    @rule(who=ASKERS, which=PLAYERS, password=PASSWORDS)
    def set_password(self, who, which, password):
        player = self.someone(club := self.pick(which), who)
        status = groups.set_password(self.world, club.group, player.card, password).status_code
        assert status == self.owners_status(club, player)
        if status == 200:
            club.password = password

    @rule(who=ASKERS, which=PLAYERS, behind=st.sampled_from([0, 0, 0, 1, 2]))
    def start_a_race(self, who, which, behind):
        player = self.someone(club := self.pick(which), who)
        self.world.clock.advance(seconds=1)  # So that the cards are older than the race.
        now, racing = self.world.clock(), [each.player for each in club.members if each.race == club.race]
        has_run_out = now >= months_later(club.started, 1) and all(
            p.completed or self.trouble(p) for p in racing
        )
        is_open_to_all = has_run_out or (club.won_at and now - moment(club.won_at) >= timedelta(7))
        status = groups.start_race(self.world, club.group, player.card, club.race - behind).status_code
        if not club.member(player):
            assert status == (403 if club.members else 404)
        elif behind:
            assert status == (201 if behind == 1 and club.race > 1 else 409)
        elif club.is_owner(player) or is_open_to_all:
            assert status == 201
            club.race, club.won_at, club.started = club.race + 1, None, now
            for member in club.members:
                member.bingos = []
        else:
            assert status == 403

    @rule(who=ASKERS, which=PLAYERS, bingo=st.none() | PLAYERS)
    def annul(self, who, which, bingo):
        player = self.someone(club := self.pick(which), who)
        named = (club.won_at if bingo is None else self.players[bingo].completed) or "2020-01-01T00:00:00Z"
        status = groups.annul(self.world, club.group, player.card, named).status_code
        assert status == self.owners_status(club, player)
        if status == 200 and named == club.won_at:
            if champion := club.champion():
                champion.annulled = champion.wins.pop(club.race) is champion.player
                del champion.bingos[0]
            club.won_at = None
            club.award()

    @rule(days=st.sampled_from([3, 12, 17, 35, 190]), ttl_runs=st.booleans())
    def wait(self, days, ttl_runs):
        self.world.clock.advance(days=days)
        if ttl_runs:
            self.world.run_ttl()
        for club in self.clubs:
            for lapsed in [each for each in club.members if self.trouble(each.player) == 404]:
                club.members.remove(lapsed)

    @invariant()
    def the_boards_are_the_models(self):
        assert_whole(self.world)
        for club in self.clubs:
            reply = groups.standings(self.world, club.group)
            if not club.members:
                assert reply.status_code == 404
                continue
            assert_board(groups.with_cards(self.world, ok(reply)), club, self.trouble)
            page = self.world.get(f"/g/{club.group['id']}?todos").text
            for member in club.members:
                card = member.player.card
                seen_by_others = [
                    groups.standings(self.world, club.group, each.player.card).text
                    for each in club.members[:2]
                    if each is not member
                ]
                assert not any(card["id"] in text for text in (reply.text, page, *seen_by_others))


def test_cards_and_groups_follow_the_model(table, request):
    examples = settings().max_examples // (10 if "dynamo" in request.node.name else 1)  # moto is far slower.
    effort = settings(max_examples=examples, stateful_step_count=40, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(lambda: Model(table), settings=effort)
