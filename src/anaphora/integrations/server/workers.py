"""A worker answers one request at a time, and stops when the task that awaits it is cancelled."""

import asyncio
import gc
import mmap
import multiprocessing
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Event
from typing import Protocol

from anaphora.integrations.server.answers import Answer, answer_to, refusal
from anaphora.integrations.server.limits import Allowance
from anaphora.integrations.server.requests import Play, Resolvers, Texts

WATCH_EVERY = 0.05  # seconds
KEPT_MEGABYTES = 200  # a process that holds more after a request is replaced


class Worker(Protocol):
    async def answer(self, request: Texts | Play, allowance: Allowance) -> Answer: ...


class ThreadWorker:
    """Runs anywhere. It can stop only at the network's next window, and has no memory of its own to limit."""

    def __init__(self, resolvers: Resolvers) -> None:
        self._resolvers = resolvers
        self._thread = ThreadPoolExecutor(1)

    async def answer(self, request: Texts | Play, allowance: Allowance) -> Answer:
        stopped = Event()

        def go_on(share: float) -> None:
            if stopped.is_set():
                raise asyncio.CancelledError

        try:
            return await asyncio.wrap_future(self._thread.submit(answer_to, request, self._resolvers, go_on))
        finally:
            stopped.set()


class ProcessWorker:
    """For Linux. It can be stopped at any point, and is then replaced for the next request."""

    def __init__(self, resolvers: Resolvers) -> None:
        self._resolvers = resolvers
        self._fork: _Fork | None = None

    async def answer(self, request: Texts | Play, allowance: Allowance) -> Answer:
        if self._fork is None or not self._fork.process.is_alive():
            self._fork = _Fork(self._resolvers)
        fork = self._fork
        is_fit = False
        try:
            fork.pipe.send((request, allowance))
            while not await _is_readable(fork.pipe):
                if fork.grown_by() > allowance.megabytes:
                    return refusal(
                        413, f"the request needs over {allowance.megabytes:,} MB of memory: split its text"
                    )
            answer: Answer = fork.pipe.recv()
            is_fit = fork.grown_by() <= min(KEPT_MEGABYTES, allowance.megabytes / 2)
            return answer
        except (EOFError, ConnectionError):
            return refusal(500, "the worker died, perhaps as the machine ran out of memory: split the text")
        finally:
            if not is_fit:
                fork.kill()
                self._fork = None


class _Fork:
    """A copy of the server, which shares its open model. The server must be running no other thread."""

    def __init__(self, resolvers: Resolvers) -> None:
        self._megabytes_at_start = _megabytes(os.getpid())
        context = multiprocessing.get_context("fork")
        self.pipe, far_end = context.Pipe()
        with far_end:
            self.process = context.Process(target=_serve, args=(far_end, resolvers), daemon=True)
            self.process.start()

    def grown_by(self) -> float:
        return _megabytes(self.process.pid) - self._megabytes_at_start

    def kill(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(pipe: Connection, resolvers: Resolvers) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.freeze()  # or collecting would copy the pages that are shared
    _close_sockets(but=pipe.fileno())
    with suppress(EOFError, ConnectionError):  # the server has ended
        while True:
            request, allowance = pipe.recv()
            signal.alarm(2 * allowance.seconds)  # in case the server is killed, and cannot stop this
            pipe.send(answer_to(request, resolvers))
            signal.alarm(0)


def _close_sockets(but: int) -> None:
    """A connection that the server closes stays open for as long as a copy of it does."""
    for link in list(Path("/proc/self/fd").iterdir()):
        descriptor = int(link.name)
        if descriptor > 2 and descriptor != but and link.is_socket():
            os.close(descriptor)


async def _is_readable(pipe: Connection) -> bool:
    """Wait a moment for something to read."""
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(pipe.fileno(), readable.set)
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(WATCH_EVERY):
                await readable.wait()
    finally:
        loop.remove_reader(pipe.fileno())
    return readable.is_set()


def _megabytes(process: int | None) -> float:
    """A process's resident memory, less what it maps from files."""
    _, resident, mapped, *_ = map(int, Path(f"/proc/{process}/statm").read_text().split())
    return (resident - mapped) * mmap.PAGESIZE / 1e6
