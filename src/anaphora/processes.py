"""Worker processes. Threads share one interpreter, which many short texts keep busy.

`ProcessPoolExecutor` does not do here, because its workers answer through one pipe that the pool also holds
open. If a worker is killed while it hands over a large result, as when memory runs out on a book, the pool
waits for the rest for ever. With results of 5 MB, each after 50 ms of work, that was 8 of 40 kills at random
moments (Python 3.11). Its workers also outlive a killed parent, and cannot report their progress.
"""

import multiprocessing
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, Literal, TypeVar

from anaphora.core.errors import AnaphoraError
from anaphora.core.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Callable[[Item, Progress], list[Result]]

REPORT_EVERY = 0.1  # seconds


@contextmanager
def in_processes(
    work: Work[Item, Result], count: int, method: Literal["fork"] | None
) -> Iterator[Work[Item, Result]]:
    """`work` again, to be called from up to `count` threads, each call running in an idle process.

    Without a `method`, they start as `multiprocessing` starts any, and `work` must be fit to pickle. Enter it
    before any thread starts. Forks share the open model, which is safe because its sessions have no thread
    pools. Each process has a pipe of its own, so whichever end dies, the other is told at once.
    """
    context: Any = multiprocessing.get_context(method)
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
            raise AnaphoraError("a worker died: if memory ran out, try fewer of them") from None
        finally:
            idle.put(pipe)

    inherited = our_ends if context.get_start_method() == "fork" else []
    with ExitStack() as stack:
        try:
            with _interrupts_held():
                for _ in range(count):
                    our_end, their_end = context.Pipe()
                    our_ends.append(our_end)
                    idle.put(our_end)
                    with their_end:
                        process = context.Process(
                            target=_serve, args=(work, their_end, inherited), daemon=True
                        )
                        process.start()
                    stack.callback(process.join)
                    stack.callback(process.kill)
        except OSError as error:
            raise AnaphoraError(f"cannot start a worker ({error.strerror}): try fewer of them") from None
        yield call


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Processes that start meanwhile leave Ctrl-C to their parent, where the system has signal masks."""
    if sys.platform == "win32":
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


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
    with suppress(EOFError, ConnectionError):  # the parent has ended
        while True:
            report(0, work(pipe.recv(), report))
