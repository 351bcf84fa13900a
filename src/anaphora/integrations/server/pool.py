"""A few workers behind a short queue. Work ends when its time is up, or its client has left."""

import asyncio
from collections.abc import Sequence

from starlette.types import Receive

from anaphora.integrations.server.answers import Answer, refusal
from anaphora.integrations.server.limits import QUEUE, Limits
from anaphora.integrations.server.requests import Play, Texts
from anaphora.integrations.server.workers import Worker


class Pool:
    def __init__(self, workers: Sequence[Worker], limits: Limits) -> None:
        self._limits = limits
        self._places = len(workers) + QUEUE
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()  # so that few are started for few clients
        for worker in workers:
            self._idle.put_nowait(worker)

    async def answer(self, request: Texts | Play, receive: Receive) -> Answer:
        """`receive` is the connection's, once the whole body is read. All that it can bring is the end."""
        if not self._places:
            return refusal(503, "the server is busy: try again")
        self._places -= 1
        work = asyncio.ensure_future(self._work(request))
        departure = asyncio.ensure_future(receive())
        try:
            await asyncio.wait((work, departure), return_when=asyncio.FIRST_COMPLETED)
            return work.result() if work.done() else refusal(499, "the client has left")
        finally:
            work.cancel()
            departure.cancel()
            self._places += 1

    async def _work(self, request: Texts | Play) -> Answer:
        allowance = self._limits.allowance(request.all_texts())
        worker = await self._idle.get()
        try:
            async with asyncio.timeout(allowance.seconds):
                return await worker.answer(request, allowance)
        except TimeoutError:
            return refusal(504, f"the request was stopped after {allowance.seconds:,} s: split its text")
        finally:
            self._idle.put_nowait(worker)
