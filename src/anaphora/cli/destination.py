"""Write one file of results, and lose nothing that was there before."""

import os
import re
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO, Self

from anaphora.cli.messages import complain
from anaphora.core.errors import AnaphoraError
from anaphora.text.files import STDIN, name_of

_OPEN_FILES = re.compile(r"/dev(/fd)?|/proc/.+/fd")  # where the names of a process's own files are

FileId = tuple[int, int]


class Destination:
    """Standard output, or a file that is replaced only by a complete one.

    Results go to a `draft`. After a failure, that takes the file's name if it is free, and otherwise stays.
    """

    def __init__(self, path: Path | None) -> None:
        stdout = _file_id(1)
        is_stdout = stdout and path and _file_id(path) == stdout
        self.path = None if is_stdout else path
        self.failed = False
        self.draft: Path | None = None
        self.file: BinaryIO = sys.stdout.buffer
        self.way_on = ""  # what to do after an interruption

    @property
    def is_terminal(self) -> bool:
        return self.path is None and sys.stdout.isatty()

    def __enter__(self) -> Self:
        if self.path is None:
            return self
        with self.writing():
            if _is_stream(self.path):
                self.file = self.path.open("ab")
                return self
            self.path = self.path.resolve()
            self.draft = self.path.with_name(f"{self.path.name[:50]}.{token_hex(3)}.partial")
            self.file = self.draft.open("xb")
            if self.path.exists():
                shutil.copymode(self.path, self.draft)
        return self

    def write(self, data: bytes) -> None:
        with self.writing():
            self.file.write(data)
            self.file.flush()

    def __exit__(self, interruption: type[BaseException] | None, *_: object) -> None:
        if self.path is None:
            return
        with suppress(OSError):  # every write was flushed, and reported if it failed
            self.file.close()
        if self.draft is None:
            return
        with self.writing():
            if (interruption or self.failed) and not self.draft.stat().st_size:
                self.draft.unlink()
            elif interruption or (self.failed and self.path.exists()):
                way_on = self.way_on if interruption else ""
                complain(
                    f"{name_of(self.path)} is unchanged, and the results so far are in"
                    f" {name_of(self.draft)}{way_on}"
                )
            else:
                self.draft.replace(self.path)

    @contextmanager
    def writing(self) -> Iterator[None]:
        with writing_to(self.path):
            yield


@contextmanager
def writing_to(path: Path | None) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        name = name_of(path) if path else "standard output"
        raise AnaphoraError(f"{name}: cannot be written: {error.strerror or error}") from None


def protect(inputs: Iterable[Path], outputs: Iterable[Path | None]) -> None:
    """Refuse to write to a file that is to be read. None is standard output."""
    existing: dict[FileId, Path | None] = {}
    for output in outputs:
        if file_id := _file_id(output or 1):
            existing[file_id] = output
    for source in inputs if existing else ():
        file_id = _file_id(0 if source == STDIN else source)
        if file_id in existing:
            name = name_of(existing[file_id] or source)
            raise AnaphoraError(f"{name} is one of the inputs: send the output elsewhere")


def _file_id(file: Path | int) -> FileId | None:
    """The same for each name and descriptor of a regular file, and None for anything else."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _is_stream(path: Path) -> bool:
    """A device, a pipe, or a name such as `/dev/stderr` for a file that someone else has opened."""
    return path.exists() and (
        not path.is_file() or bool(_OPEN_FILES.fullmatch(os.path.realpath(path.parent)))
    )
