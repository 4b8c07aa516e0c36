"""A thousand phones follow a game on `bingo serve`, over loopback, from a process of their own."""

import asyncio
import json
import multiprocessing
import re
import tempfile
import time
from pathlib import Path
from statistics import median

from bingo.commands.http_server import CONNECTIONS_A_PHONE, _raise_file_limit
from tests.bench.client import Client
from tests.bench.figure import Figure
from tests.bench.printing import peak_megabytes
from tests.support.process import serving

PHONES, PACE = 1000, 1.5
CALLS, BETWEEN_CALLS = 20, 1.0
ARRIVING_SECONDS, MOST_SECONDS = 10, 120


async def exchange(connection, head, body=b""):
    reader, writer = connection
    length = f"Content-Length: {len(body)}\r\n" if body else ""
    writer.write(f"{head}Host: bingo\r\nAccept-Encoding: identity\r\n{length}\r\n".encode() + body)
    reply = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
    size = re.search(r"content-length: (\d+)", reply)
    return reply, await reader.readexactly(int(size[1])) if size else b""


async def phone(port, game_id, number, with_ticket, seated):
    """When it first saw each ball. With no ticket it shows /p, which it fetches again at each change."""
    path = f"/api/games/{game_id}"
    await asyncio.sleep(number * ARRIVING_SECONDS / PHONES)
    held = [await asyncio.open_connection("127.0.0.1", port) for _ in range(CONNECTIONS_A_PHONE)]
    if with_ticket:
        ticket = json.dumps({"name": f"Móvil {number}", "requestId": f"{number:016}"}).encode()
        reply, _ = await exchange(held[0], f"POST {path}/tickets HTTP/1.1\r\n", ticket)
        assert reply.startswith("http/1.1 201"), reply
    seated.release()
    seen, tag = [], '""'
    while len(seen) < CALLS:
        reply, body = await exchange(held[0], f"GET {path}/live HTTP/1.1\r\nIf-None-Match: {tag}\r\n")
        tag = "W/" + re.search(r'etag: w/(".*")', reply)[1]
        if body and not with_ticket:
            reply, _ = await exchange(held[0], f"GET /p/{game_id} HTTP/1.1\r\nAccept: */*\r\n")
            assert reply.startswith("http/1.1 200"), reply
        if body:
            seen += [time.monotonic()] * (len(json.loads(body)["calls"]) - len(seen))
        await asyncio.sleep(PACE)
    assert not any(reader.at_eof() for reader, _ in held), "The server dropped a connection"
    return seen


def fill_room(port, game_id, with_tickets, seated, results):
    async def all_phones():
        phones = (
            asyncio.wait_for(phone(port, game_id, n, with_tickets, seated), MOST_SECONDS)
            for n in range(PHONES)
        )
        return await asyncio.gather(*phones, return_exceptions=True)

    _raise_file_limit()
    results.put([each for each in asyncio.run(all_phones()) if isinstance(each, list)])


def call_balls(url, game):
    """When each ball was sent, and the median time of the organiser's calls and polls."""
    organiser, path, sent = Client(url), f"/api/games/{game['id']}", []
    for count in range(1, CALLS + 1):
        sent.append(time.monotonic())
        body = {"calls": list(range(1, count + 1)), "revision": count - 1}
        organiser.call("PUT", f"{path}/calls", body, game["secret"])
        time.sleep(BETWEEN_CALLS / 2)
        organiser.call("GET", path, secret=game["secret"])
        time.sleep(BETWEEN_CALLS / 2)
    assert not organiser.errors
    return sent, median(organiser.times[::2]), median(organiser.times[1::2])


def evening(server, *, with_tickets):
    """For each phone that lasted, when it saw each ball; when each was sent; and the organiser's times."""
    processes = multiprocessing.get_context("spawn")
    seated, results = processes.Semaphore(0), processes.Queue()
    _, game = server.call("POST", "/api/games", {"title": "T", "phones": PHONES})
    port = int(server.url.rpartition(":")[2])
    room = processes.Process(target=fill_room, args=(port, game["id"], with_tickets, seated, results))
    room.start()
    deadline = time.monotonic() + MOST_SECONDS / 2
    for _ in range(PHONES):
        seated.acquire(timeout=max(0, deadline - time.monotonic()))
    sent, *times = call_balls(server.url, game)
    followers = results.get(timeout=MOST_SECONDS + ARRIVING_SECONDS)
    room.join()
    return followers, sent, times


def figures():
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as server:
        _, *alone = call_balls(server.url, server.call("POST", "/api/games", {"title": "T"})[1])
        followers, sent, crowded = evening(server, with_tickets=True)
        yield Figure("Phones that got a ticket and followed to the end", len(followers), at_least=PHONES)
        reached = min(sum(seen[n] - at <= 2 * PACE for seen in followers) for n, at in enumerate(sent))
        yield Figure(
            "Reached within two polls, by the slowest ball", 100 * reached / PHONES, "%", at_least=95
        )
        for name, before, after in zip(("call", "poll"), alone, crowded, strict=True):
            yield Figure(f"The organiser's {name} in the full room, median", 1000 * after, "ms")
            yield Figure("Against an empty room", after / before, "×", at_most=5)

        followers, sent, (call, _) = evening(server, with_tickets=False)
        yield Figure("Phones that followed /p to the end instead", len(followers), at_least=PHONES)
        delays = [seen[n] - at for seen in followers for n, at in enumerate(sent)]
        yield Figure("Until a ball is on their page, median", median(delays), "s")
        yield Figure("The organiser's call in that room, median", 1000 * call, "ms")
        yield Figure("The server's peak memory", peak_megabytes(server), "MB", at_most=200)
