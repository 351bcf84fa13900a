"""A progress bar that shows on a terminal only, and only once the work has got long."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TypeVar

Item = TypeVar("Item")

PATIENCE = 1.0  # seconds


class ProgressBar:
    """Any thread may advance it."""

    def __init__(self, description: str, total: float | None) -> None:
        self._bar = None
        self._lock = Lock()
        self._quiet_since = time.monotonic()
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            self._bar.add_task(description, total=total)

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        with self.aside():
            self._bar = None

    def advance(self, amount: float) -> None:
        with self._lock:
            if self._bar:
                self._bar.advance(self._bar.task_ids[0], amount)
                if time.monotonic() - self._quiet_since > PATIENCE:
                    self._bar.start()

    @contextmanager
    def aside(self, needed: bool = True) -> Iterator[None]:
        """Clear the bar while something else writes to the terminal."""
        with self._lock:
            if needed and self._bar:
                if self._bar.live.is_started:
                    self._bar.stop()
                self._quiet_since = time.monotonic()
            yield


def tracked(description: str, items: Iterable[Item], total: int) -> Iterator[Item]:
    with ProgressBar(description, total) as bar:
        for item in items:
            bar.advance(1)
            yield item
