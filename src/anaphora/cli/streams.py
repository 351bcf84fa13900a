"""Where a command's results and messages go."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

from anaphora.errors import AnaphoraError
from anaphora.formats.text import STDIN, name_of
from anaphora.output.safety import one_line


def complain(message: object) -> None:
    print(f"anaphora: {one_line(str(message))}", file=sys.stderr)


class Destination:
    """Standard output, or a file that is replaced only by a complete one.

    After a failure, the results so far take the file's name if it is free, and otherwise stay beside it.
    """

    def __init__(self, path: Path | None, inputs: Iterable[Path] = ()) -> None:
        self.path = None if path == STDIN else path
        self.failed = False
        self._draft: Path | None = None
        self._file: BinaryIO = sys.stdout.buffer
        if self.path and os.path.isfile(self.path):
            own = self.path.stat()
            for source in inputs:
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
                    self._draft = self.path.with_name(f"{self.path.name[:50]}.{token_hex(3)}.partial")
                    self._file = self._draft.open("xb")
                    if self.path.exists():
                        shutil.copymode(self.path, self._draft)
        return self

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
            if (interruption or self.failed) and not self._draft.stat().st_size:
                self._draft.unlink()
            elif interruption or (self.failed and self.path.exists()):
                complain(
                    f"{name_of(self.path)} is unchanged, and the results so far are in {name_of(self._draft)}"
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
