"""Forked copies of the command. Threads share one interpreter, which many short texts keep busy.

`ProcessPoolExecutor` does not do here, because its workers answer through one pipe that the pool also holds
open. If a worker is killed while it hands over a large result, as when memory runs out on a book, the pool
waits for the rest for ever. With results of 5 MB, each after 50 ms of work, that was 8 of 40 kills at random
moments (Python 3.11). Its workers also outlive a killed command, and cannot report their progress.
"""

import multiprocessing
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import TypeVar

from anaphora.core.errors import AnaphoraError
from anaphora.core.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Callable[[Item, Progress], list[Result]]

REPORT_EVERY = 0.1  # seconds


@contextmanager
def forked(work: Work[Item, Result], count: int) -> Iterator[Work[Item, Result]]:
    """`work` again, to be called from up to `count` threads, each call running in an idle process.

    Enter it before any thread starts. The processes share the open model, which is safe because its sessions
    have no thread pools. Each has a pipe of its own, so whichever end dies, the other is told at once.
    """
    context = multiprocessing.get_context("fork")
    our_ends: list[Connection] = []
    idle: SimpleQueue[Connection] = SimpleQueue()

    def call(item: Item, progress: Progress) -> list[Result]:
        pipe = idle.get()
        results: list[Result] | None = None
        try:
            pipe.send(item)
            while results is None:
                amount, results = pipe.recv()
                progress(amount)
            return results
        except RecursionError:  # nested too deeply to be pickled
            return work(item, progress)
        except (EOFError, OSError):
            raise AnaphoraError("a worker died: if memory ran out, try fewer --workers") from None
        finally:
            idle.put(pipe)

    with ExitStack() as stack:
        # Workers inherit this mask, and so leave Ctrl-C to the command.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            for _ in range(count):
                our_end, their_end = context.Pipe()
                our_ends.append(our_end)
                idle.put(our_end)
                with their_end:
                    process = context.Process(target=_serve, args=(work, their_end, our_ends))
                    process.start()
                stack.callback(process.kill)
        except OSError as error:
            raise AnaphoraError(f"cannot start a worker ({error.strerror}): try fewer --workers") from None
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        yield call


def _serve(work: Work[Item, Result], pipe: Connection, inherited: list[Connection]) -> None:
    """Each message has the progress since the last one, and the results once there are any."""
    untold, due = 0.0, 0.0

    def report(amount: float, results: list[Result] | None = None) -> None:
        nonlocal untold, due
        untold += amount
        if results is not None or time.monotonic() > due:
            pipe.send((untold, results))
            untold, due = 0.0, time.monotonic() + REPORT_EVERY

    for other in inherited:
        other.close()
    with suppress(EOFError, ConnectionError):  # the command has ended
        while True:
            report(0, work(pipe.recv(), report))
