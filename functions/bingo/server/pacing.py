"""Makes addresses take turns on the event loop too.

The loop goes round all the connections that are ready, and a request takes several rounds. If one address had
a hundred requests in each round, every round would be slow, for everyone.
"""

import asyncio
from weakref import WeakValueDictionary
from wsgiref.types import WSGIEnvironment

from bingo.http import guards
from bingo.http.request import Request
from bingo.server.bridge import ADDRESS, Answer, Reply

AT_A_TIME = 4  # The requests of one address that start in the same round.
# How long the last of those waits. A loop that never rests keeps the interpreter from the lanes' threads.
_REST_SECONDS = 0.001


class Pacing:
    def __init__(self, answer: Answer, origin_secret: str | None) -> None:
        self._answer, self._origin_secret = answer, origin_secret
        self._gates: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()  # By address.

    async def answer(self, environ: WSGIEnvironment) -> Reply:
        request = Request(environ, populate_request=False)
        request.behind_proxy = guards.is_from_proxy(request, self._origin_secret)
        environ[ADDRESS] = request.address
        gate = self._gates.setdefault(request.address, asyncio.Semaphore(AT_A_TIME))
        async with gate:
            await asyncio.sleep(_REST_SECONDS if gate.locked() else 0)
        return await self._answer(environ)
