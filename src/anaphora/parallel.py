"""Spread work over threads. ONNX Runtime lets go of the interpreter while it runs."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from math import ceil
from mmap import PAGESIZE
from pathlib import Path
from typing import TypeVar

from anaphora.core.errors import AnaphoraError

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_BY_DEFAULT = 8  # past this, threads mostly wait for the interpreter
MOST_PROCESSES = 32
PROCESS_BYTES = 250_000_000  # allowed for each: about three times what one takes on articles
CGROUP = Path("/sys/fs/cgroup")
PROCESS = Path("/proc/self")


def worker_count(workers: int | None, most: int = MOST_BY_DEFAULT) -> int:
    """The number asked for, or else one for each core that this process may use."""
    if workers is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(cores or 1, _cpu_quota() or most, most)
    if not isinstance(workers, int) or workers < 1:
        raise AnaphoraError(f"workers must be a whole number from 1 up, not {workers!r}")
    return workers


def process_count(workers: int | None) -> int:
    """Like `worker_count`, but processes do not wait for each other, and need memory of their own.

    What this process holds already, which is mostly the model, is shared with its forks and counts once.
    """
    most = MOST_PROCESSES
    for folder in _cgroups("memory"):
        for name in ("memory.max", "memory.high", "memory.limit_in_bytes"):
            with suppress(OSError, ValueError):
                room = int((folder / name).read_text()) - _resident_bytes()
                most = min(most, max(1, room // PROCESS_BYTES))
    return worker_count(workers, most)


@cache
def _cpu_quota() -> int | None:
    """The cores' worth of time that Linux lets this process use."""
    quotas = []
    for folder in _cgroups("cpu"):
        for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            with suppress(OSError, ValueError):
                quota, period = map(int, " ".join((folder / name).read_text() for name in names).split())
                if quota > 0:
                    quotas.append(ceil(quota / period))
    return min(quotas, default=None)


def _cgroups(controller: str) -> list[Path]:
    """The folders of this process's cgroup and of all above it, in either version. Any may hold a limit.

    In a container, the roots are its own cgroup, and the folders that are named below them may not exist.
    """
    folders = [CGROUP, CGROUP / controller]
    with suppress(OSError, ValueError):
        for line in (PROCESS / "cgroup").read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                root = CGROUP / controller if controllers else CGROUP
                group = Path(name.lstrip("/"))
                folders += [root / ancestor for ancestor in (group, *group.parents)]
    return folders


def _resident_bytes() -> int:
    pages = (PROCESS / "statm").read_text().split()[1]
    return int(pages) * PAGESIZE


def ordered_map(function: Callable[[Item], Result], items: Iterable[Item], workers: int) -> Iterator[Result]:
    """Like `map`, reading a few items ahead. If `items` fails, the results so far come before its error."""
    if workers == 1:
        yield from map(function, items)
        return
    pending: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(workers)
    remaining = iter(items)
    try:
        while True:
            try:
                item = next(remaining)
            except Exception as end:
                while pending:
                    yield pending.popleft().result()
                if isinstance(end, StopIteration):
                    return
                raise
            pending.append(pool.submit(function, item))
            while pending and (pending[0].done() or len(pending) > 3 * workers):
                yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def bundled(items: Iterable[Item], size: Callable[[Item], float], least: float) -> Iterator[list[Item]]:
    """Runs of items, each but the last just reaching the `least` size. If `items` fails, that ends a run."""
    bundle, total = [], 0.0
    try:
        for item in items:
            bundle.append(item)
            total += size(item)
            if total >= least:
                yield bundle
                bundle, total = [], 0
    except Exception:
        if bundle:
            yield bundle
        raise
    if bundle:
        yield bundle
