"""A hall's phones, then a stream's, follow a game on `bingo serve`, from a process of their own."""

import asyncio
import json
import multiprocessing
import re
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bench.client import Client
from bench.figure import Figure
from bench.printing import peak_megabytes
from bingo.server.http_server import CONNECTIONS_A_PHONE, _raise_file_limit
from tests.support.process import serving

CALLS, BETWEEN_CALLS = 20, 1.0
MOST_SECONDS = 180


class Room(NamedTuple):
    phones: int = 1000
    connections: int = CONNECTIONS_A_PHONE  # For each phone.
    arriving_seconds: int = 10
    with_tickets: bool = True


HALL, WATCHERS, STREAM = Room(), Room(with_tickets=False), Room(5000, 1, 60)


async def exchange(connection, head, body=b""):
    reader, writer = connection
    length = f"Content-Length: {len(body)}\r\n" if body else ""
    writer.write(f"{head}Host: bingo\r\nAccept-Encoding: identity\r\n{length}\r\n".encode() + body)
    reply = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
    size = re.search(r"content-length: (\d+)", reply)
    return reply, await reader.readexactly(int(size[1])) if size else b""


async def phone(port, game_id, number, room, seated):
    """When it first saw each ball. With no ticket it opens /p, which then polls as a ticket's page does."""
    path = f"/api/games/{game_id}"
    await asyncio.sleep(number * room.arriving_seconds / room.phones)
    held = [await asyncio.open_connection("127.0.0.1", port) for _ in range(room.connections)]
    if room.with_tickets:
        ticket = json.dumps({"name": f"Móvil {number}", "requestId": f"{number:016}"}).encode()
        reply, _ = await exchange(held[0], f"POST {path}/tickets HTTP/1.1\r\n", ticket)
        assert reply.startswith("http/1.1 201"), reply
    else:
        reply, _ = await exchange(held[0], f"GET /p/{game_id} HTTP/1.1\r\n")
        assert reply.startswith("http/1.1 200"), reply
    seated.release()
    seen, tag = [], '""'
    while len(seen) < CALLS:
        reply, body = await exchange(held[0], f"GET {path}/live HTTP/1.1\r\nIf-None-Match: {tag}\r\n")
        tag = "W/" + re.search(r'etag: w/(".*")', reply)[1]
        if body:
            live = json.loads(body)
            seen += [time.monotonic()] * (len(live["calls"]) - len(seen))
        await asyncio.sleep(live["pollSeconds"])
    assert not any(reader.at_eof() for reader, _ in held), "The server dropped a connection"
    return seen


def fill_room(port, game_id, room, seated, results):
    async def all_phones():
        phones = (
            asyncio.wait_for(phone(port, game_id, n, room, seated), MOST_SECONDS) for n in range(room.phones)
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


def evening(server, room):
    """For each phone that lasted, when it saw each ball; when each was sent; and the organiser's times."""
    processes = multiprocessing.get_context("spawn")
    seated, results = processes.Semaphore(0), processes.Queue()
    _, game = server.call("POST", "/api/games", {"title": "T", "phones": room.phones})
    port = int(server.url.rpartition(":")[2])
    phones = processes.Process(target=fill_room, args=(port, game["id"], room, seated, results))
    phones.start()
    deadline = time.monotonic() + MOST_SECONDS / 2
    for _ in range(room.phones):
        seated.acquire(timeout=max(0, deadline - time.monotonic()))
    sent, *times = call_balls(server.url, game)
    followers = results.get(timeout=MOST_SECONDS + room.arriving_seconds)
    phones.join()
    return followers, sent, times


def reached(followers, sent, room, seconds):
    fewest = min(sum(seen[n] - at <= seconds for seen in followers) for n, at in enumerate(sent))
    return Figure(
        f"Reached within {seconds} s, by the slowest ball", 100 * fewest / room.phones, "%", at_least=95
    )


def figures():
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as server:
        _, *alone = call_balls(server.url, server.call("POST", "/api/games", {"title": "T"})[1])
        followers, sent, crowded = evening(server, HALL)
        yield Figure("Phones that got a ticket and followed to the end", len(followers), at_least=HALL.phones)
        yield reached(followers, sent, HALL, 3)
        for name, before, after in zip(("call", "poll"), alone, crowded, strict=True):
            yield Figure(f"The organiser's {name} in the full room, median", 1000 * after, "ms")
            yield Figure("Against an empty room", after / before, "×", at_most=5)

        followers, sent, (call, _) = evening(server, WATCHERS)
        yield Figure("Phones that followed /p to the end instead", len(followers), at_least=WATCHERS.phones)
        delays = [seen[n] - at for seen in followers for n, at in enumerate(sent)]
        yield Figure("Until a ball is on their page, median", median(delays), "s")
        yield Figure("The organiser's call in that room, median", 1000 * call, "ms")
        yield Figure("The server's peak memory", peak_megabytes(server), "MB", at_most=200)

    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as server:
        followers, sent, _ = evening(server, STREAM)
        yield Figure("Phones of a stream that followed to the end", len(followers), at_least=STREAM.phones)
        yield reached(followers, sent, STREAM, 8)
        yield Figure("The server's peak memory", peak_megabytes(server), "MB", at_most=300)
