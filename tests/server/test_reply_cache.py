import asyncio
from functools import wraps

from werkzeug.test import EnvironBuilder

from bingo.server import reply_cache
from bingo.server.bridge import call_wsgi
from bingo.server.reply_cache import ReplyCache
from tests.support.games import Organiser
from tests.support.world import at_once


class Front:
    """The cache before a world's application. `gate` holds replies back once they are made."""

    def __init__(self, world):
        self.world, self.fetches, self.gate = world, 0, asyncio.Event()
        self.gate.set()
        self.cache = ReplyCache(self.origin)

    async def origin(self, environ):
        reply = call_wsgi(self.world.app, environ)
        if environ["REQUEST_METHOD"] == "GET":
            self.fetches += 1
            await self.gate.wait()
        return reply

    def ask(self, path, **request):
        return asyncio.ensure_future(self.cache.answer(EnvironBuilder(path, **request).get_environ()))

    def call(self, host, calls, secret=None):
        headers = {"Authorization": f"Bearer {secret or host.secret}"}
        return self.ask(
            f"{host.path}/calls", method="PUT", json={"calls": calls, "revision": 0}, headers=headers
        )


def on_a_loop(test):
    """In a thread of its own, since the browser tests leave a loop running in this one."""
    return wraps(test)(lambda **fixtures: at_once([lambda: asyncio.run(test(**fixtures))]) and None)


@on_a_loop
async def test_a_room_shares_one_fetch_until_a_write(local_world, monkeypatch):
    monkeypatch.setattr(reply_cache, "_SECONDS", 3600)
    host, front = Organiser(local_world), Front(local_world)
    path = f"{host.path}/live"
    [body] = {reply.body for reply in await asyncio.gather(*(front.ask(path) for _ in range(50)))}
    known = {"If-None-Match": dict((await front.ask(path)).headers)["ETag"]}
    assert (await front.call(host, [7], secret="wrong")).status == 403
    same = await front.ask(path, headers=known)
    assert (same.status, same.body, "s-maxage=1" in dict(same.headers)["Cache-Control"]) == (304, b"", True)
    assert (b'"calls":[]' in body, front.fetches) == (True, 1)
    await front.call(host, [7])
    assert b'"calls":[7]' in (await front.ask(path, headers=known)).body


@on_a_loop
async def test_a_fetch_that_a_write_overtook_is_not_kept(local_world):
    host, front = Organiser(local_world), Front(local_world)
    front.gate.clear()
    early = front.ask(f"{host.path}/live")
    while not front.fetches:
        await asyncio.sleep(0)
    await front.call(host, [7])
    front.gate.set()
    assert b'"calls":[]' in (await early).body
    assert b'"calls":[7]' in (await front.ask(f"{host.path}/live")).body


@on_a_loop
async def test_a_reply_lapses(local_world, monkeypatch):
    monkeypatch.setattr(reply_cache, "_SECONDS", 0)
    host, front = Organiser(local_world), Front(local_world)
    await front.ask(f"{host.path}/live")
    host.call([7])  # As another process would, behind the cache's back.
    await asyncio.sleep(0.001)
    assert b'"calls":[7]' in (await front.ask(f"{host.path}/live")).body


@on_a_loop
async def test_a_room_shares_an_outage_too(local_world, monkeypatch):
    monkeypatch.setattr(reply_cache, "_SECONDS", 3600)
    host, front = Organiser(local_world), Front(local_world)
    local_world.table.down = True
    replies = [await front.ask(f"{host.path}/live") for _ in range(3)]
    assert ([reply.status for reply in replies], front.fetches) == ([503] * 3, 1)
    assert "s-maxage=1," in dict(replies[0].headers)["Cache-Control"]


@on_a_loop
async def test_a_write_to_another_game_leaves_the_reply_kept(local_world, monkeypatch):
    monkeypatch.setattr(reply_cache, "_SECONDS", 3600)
    host, other, front = Organiser(local_world), Organiser(local_world), Front(local_world)
    await front.ask(f"{host.path}/live")
    assert (await front.call(other, [7])).status == 200
    await front.ask(f"{host.path}/live")
    assert front.fetches == 1


@on_a_loop
async def test_a_kept_reply_still_needs_the_origin_secret(local_world):
    host, front = Organiser(local_world), Front(local_world)
    local_world.restart(origin_secret="through the front")
    offers = [{"X-Origin-Secret": "through the front"}, {}, {"X-Origin-Secret": "wrong"}]
    assert [(await front.ask(f"{host.path}/live", headers=each)).status for each in offers] == [200, 403, 403]
