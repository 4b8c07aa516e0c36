"""The reply that a room of phones polls."""

from functools import partial

from tests.support.games import Organiser
from tests.support.guests import Guest


def test_live_may_be_shared_for_a_second_and_costs_a_304_until_it_changes(local_world):
    host = Organiser(local_world)
    first = local_world.get(f"{host.path}/live")
    again = partial(local_world.get, f"{host.path}/live", headers={"If-None-Match": first.headers["ETag"]})
    assert (first.headers["ETag"][:3], first.content_length) == ('W/"', len(first.data))
    same = again()
    host.call([1])
    changed = again()
    host.send("DELETE")
    replies = [first, same, changed, again()]
    local_world.table.down = True
    replies.append(again())
    assert [reply.status_code for reply in replies] == [200, 304, 200, 404, 503]
    assert {reply.headers["Cache-Control"] for reply in replies} == {"public, s-maxage=1, stale-if-error=0"}


def test_no_poll_reads_more_as_the_evening_goes_on(local_world, monkeypatch):
    host = Organiser(local_world, phones=5)
    guest, read = Guest(host), []
    listing = local_world.table.real.list
    monkeypatch.setattr(
        local_world.table.real,
        "list",
        lambda *key, **most: read.extend(found := listing(*key, **most)) or found,
    )

    def polls():
        host.win_bingo(guest.card)
        read.clear()
        local_world.table.calls.clear()
        for path in (f"{host.path}/live", f"/p/{host.id}", f"{host.path}?fromRound={number}"):
            assert local_world.get(path, secret=host.secret).status_code == 200
        return len(read), len(local_world.table.calls)

    costs = set()
    for _ in range(5):
        number = host.next_round()["round"]
        costs.add(polls())
    assert len(costs) == 1
