"""Where a command's results go."""

import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

from anaphora.cli.batch.bookmark import Bookmark, bookmark_file, read_bookmark
from anaphora.cli.messages import complain
from anaphora.core.errors import AnaphoraError
from anaphora.text.files import STDIN, name_of

BOOKMARK_EVERY = 0.5  # seconds


class Destination:
    """Standard output, or a file that is replaced only by a complete one.

    After a failure, the results so far take the file's name if it is free, and otherwise stay beside it.
    A `resumable` run that is interrupted leaves a bookmark, from which the same command goes on.
    """

    def __init__(self, path: Path | None, inputs: Iterable[Path] = ()) -> None:
        self.path = None if path == STDIN else path
        self.failed = self.resumable = False
        self.documents = 0
        self._inputs = list(inputs)
        self._bookmark: Path | None = None
        self._saved = time.monotonic()
        self._draft: Path | None = None
        self._file: BinaryIO = sys.stdout.buffer
        if self.path and self.path.suffix.lower() == ".gz":
            raise AnaphoraError(
                f"{name_of(self.path)}: output is not packed, so drop the .gz or pipe it through gzip"
            )
        if self.path and os.path.isfile(self.path):
            own = self.path.stat()
            for source in self._inputs:
                with suppress(OSError):
                    if os.path.samestat(own, os.fstat(0) if source == STDIN else source.stat()):
                        raise AnaphoraError(
                            f"{name_of(self.path)} is one of the inputs: choose another --output"
                        )

    @property
    def is_terminal(self) -> bool:
        return self.path is None and sys.stdout.isatty()

    def __enter__(self) -> "Destination":
        if self.path:
            with self._writing():
                if self.path.exists() and not self.path.is_file():  # a device or a pipe
                    self._file = self.path.open("wb")
                else:
                    self.path = self.path.resolve()
                    self._begin_draft(self.path)
        return self

    def _begin_draft(self, path: Path) -> None:
        self._draft = path.with_name(f"{path.name[:50]}.{token_hex(3)}.partial")
        self._file = self._draft.open("xb")
        if path.exists():
            shutil.copymode(path, self._draft)
        self._bookmark = bookmark_file(path, self._inputs) if self.resumable else None
        if self._bookmark and (earlier := read_bookmark(self._bookmark)):
            with path.with_name(earlier.draft).open("rb") as done:  # copied, in case that run is still alive
                shutil.copyfileobj(done, self._file)
            self._file.truncate(earlier.size)
            self._file.seek(earlier.size)
            self.documents, self.failed = earlier.documents, earlier.failed
            self._save_bookmark()
            path.with_name(earlier.draft).unlink()
            complain(f"going on after {self.documents:,} documents" + ", some of which failed" * self.failed)

    def count_document(self) -> None:
        """Note that one more input has its result or its error."""
        self.documents += 1
        if time.monotonic() - self._saved > BOOKMARK_EVERY:
            with self._writing():
                self._save_bookmark()

    def _save_bookmark(self) -> None:
        if self._bookmark and self._draft:
            Bookmark(self._draft.name, self.documents, self._file.tell(), self.failed).save(self._bookmark)
        self._saved = time.monotonic()

    def write(self, text: str) -> None:
        with self._writing():
            self._file.write(text.encode())
            self._file.flush()

    def __exit__(self, interruption: type[BaseException] | None, *_: object) -> None:
        if self.path is None:
            return
        with suppress(OSError):  # every write was flushed, and reported if it failed
            self._file.close()
        if self._draft is None:
            return
        with self._writing():
            is_empty = not self._draft.stat().st_size
            if self._bookmark and (is_empty or not interruption):
                self._bookmark.unlink(missing_ok=True)
            if (interruption or self.failed) and is_empty:
                self._draft.unlink()
            elif interruption or (self.failed and self.path.exists()):
                way_on = "; the same command goes on from there" * bool(
                    self._bookmark and self._bookmark.exists()
                )
                complain(
                    f"{name_of(self.path)} is unchanged, and the results so far are in"
                    f" {name_of(self._draft)}{way_on}"
                )
            else:
                self._draft.replace(self.path)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            name = name_of(self.path) if self.path else "standard output"
            raise AnaphoraError(f"{name}: cannot be written: {error.strerror}") from None
