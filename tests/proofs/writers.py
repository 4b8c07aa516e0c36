"""Stories to play against a real server until it is cut off.

Each yields, after a write is answered, a question that must get a yes from then on. The write that was under
way may have landed too, so a question holds of the next state as well.
"""

from functools import partial

from tests.support.games import Organiser, squares
from tests.support.groups import (
    annul,
    close,
    forget,
    founded,
    joined,
    leave,
    own_view,
    row_of,
    set_password,
    sing,
    standings,
    start_race,
)
from tests.support.guests import Guest
from tests.support.mail import link_email
from tests.support.world import filled, ok


def a_month(world):
    card, spare = world.issue(), world.issue()
    seen = partial(own_view, world, card)
    yield lambda: seen()["cells"] == card["cells"]
    ok(world.mark(card, {filled(card)[0]: 2}))
    yield lambda: seen()["marks"][filled(card)[0]] == 2
    ok(link_email(world, card), 204)
    yield lambda: seen()["hasEmail"]
    ok(world.complete(card, caused=1))
    yield lambda: seen()["honorific"] == "Granujilla"
    ok(world.discard(spare), 204)
    yield lambda: world.get(f"/api/cards/{spare['id']}").status_code == 404


def a_race(world):
    group, owner = founded(world, name=world.issue()["id"], password="enchufe")
    yield lambda: ok(standings(world, group, owner))["ownerCardId"] == owner["id"]
    ok(set_password(world, group, owner, None))
    yield lambda: ok(world.get(f"/api/groups/{group['id']}"))["joinPolicy"] == "open"
    cheat, second = joined(world, group), joined(world, group)
    yield lambda: row_of(world, group, second) is not None
    won_at, _ = sing(world, cheat), sing(world, second)
    ok(annul(world, group, owner, won_at))
    yield lambda: row_of(world, group, second)["racesWon"] == [1]
    ok(start_race(world, group, owner), 201)
    yield lambda: ok(standings(world, group))["race"] == 2
    ok(leave(world, group, cheat, by=owner), 204)
    yield lambda: row_of(world, group, cheat) is None


def an_evening(world):
    host = Organiser(world, phones=2)
    [paper], guest = host.cards(1), Guest(host, "Ramona")
    yield lambda: ok(guest.send("GET"))["cells"] == guest.card["cells"] and host.game()["printed"] == 1
    ok(host.call(calls := sorted({*squares(paper), *squares(guest.card)})))
    yield lambda: calls in [host.game()["calls"], *host.game()["pastRounds"]]
    ok(guest.shout("bingo"))
    yield lambda: "Ramona" in [win["player"] for win in host.game()["wins"]]
    ok(host.award("bingo", [guest.serial]))
    yield lambda: host.awards() == {"bingo": [guest.serial]}
    ok(host.check(paper))
    diploma = ok(host.diploma(paper))
    yield lambda: own_view(world, diploma)["nick"] == "Begoña"
    host.next_round()
    yield lambda: host.game()["round"] == 2


def erasures(world):
    group, card = founded(world, name=world.issue()["id"])
    ok(close(world, group, card), 204)
    yield lambda: standings(world, group).status_code == 404
    ok(world.complete(card, nick="Ana"))
    ok(forget(world, card), 204)
    yield lambda: own_view(world, card)["nick"] is None
    host = Organiser(world, phones=1)
    host.win_bingo((guest := Guest(host)).card)
    ok(host.remove_win("line", guest.serial), 204)
    yield lambda: "line" not in [prize for prize, *_ in host.wins()]
    ok(guest.send("DELETE"), 204)
    yield lambda: (guest.send("GET").status_code, host.wins()) == (404, [])


STORIES = (a_month, a_race, an_evening, erasures)
