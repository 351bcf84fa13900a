"""How the command shares its jobs among the cores."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from threading import Event
from typing import TypeVar

from anaphora.core.progress import Progress
from anaphora.parallel import ordered_map, process_count
from anaphora.processes import in_processes
from anaphora.resolvers.base import Resolver

Job = TypeVar("Job")
Answer = TypeVar("Answer")


@contextmanager
def shared_out(
    answer: Callable[[Job, Progress], Answer],
    bundles: Iterator[list[Job]],
    resolver: Resolver,
    progress: Progress,
    *,
    may_fork: bool,
) -> Iterator[Iterator[tuple[Job, Answer]]]:
    """Each job with its answer, in order: from threads or, where that is safe and of use, from processes."""
    stopped = Event()

    def whole(bundle: list[Job], progress: Progress) -> list[Answer]:
        return [answer(job, progress) for job in bundle]

    def advance(amount: float) -> None:
        if stopped.is_set():  # or Ctrl-C would wait for the end of a novel
            raise InterruptedError
        progress(amount)

    def answered(bundle: list[Job]) -> Iterable[tuple[Job, Answer]]:
        return zip(bundle, work(bundle, advance), strict=True)

    work: Callable[[list[Job], Progress], list[Answer]] = whole
    workers, processes = resolver.threads, process_count(resolver.workers)
    with ExitStack() as stack:
        if may_fork and processes > 1 and resolver.device == "cpu" and sys.platform == "linux":
            first = list(islice(bundles, 2))
            bundles = chain(first, bundles)
            if len(first) > 1:
                work, workers = stack.enter_context(in_processes(whole, processes, "fork")), processes
        stack.callback(stopped.set)
        yield chain.from_iterable(ordered_map(answered, bundles, workers))
