"""Plain text, and the step from bytes to text that every format starts with."""

import gzip
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from charset_normalizer import from_bytes

from anaphora.core.errors import InputError

STDIN = Path("-")
LARGEST = 500_000_000  # bytes of a file that is read whole, or of one line of JSON Lines

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_LINE_END = re.compile(r"\r\n|\n|\r")


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """A file's bytes, unpacked if its name ends in `.gz`."""
    try:
        if path == STDIN:
            yield sys.stdin.buffer
        else:
            with cast(
                IO[bytes], gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb")
            ) as file:
                yield file
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            name_of(path), f"cannot be read: {getattr(error, 'strerror', None) or error}"
        ) from None


def read_text(path: Path) -> str:
    """The text of a file, with its line ends as they are and without its byte order mark."""
    with opened(path) as file:
        return decoded(read_rest(file, b"", path), path)


def read_rest(file: IO[bytes], start: bytes, path: Path) -> bytes:
    data = bytearray(start)
    while len(data) <= LARGEST and (block := file.read(1 << 22)):
        data += block
    if len(data) > LARGEST:
        raise InputError(name_of(path), f"is over {LARGEST:,} bytes, which only JSON Lines may be: split it")
    return bytes(data)


def decoded(data: bytes, path: Path, line: int | None = None) -> str:
    # No text is too odd to accept, and Windows-1252, which almost any bytes can be, comes last.
    matches = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1e9, preemptive_behaviour=False
    )
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    text = None if match is None else str(match)
    if text is None or len(_CONTROL.findall(text, 0, 4096)) > max(1, min(len(text), 4096) // 8):
        raise InputError(
            name_of(path), "is binary, or text in another encoding than UTF-8, UTF-16 or Windows-1252", line
        )
    return text


def is_regular(path: Path) -> bool:
    """Whether an input is a file that can be read twice, as a pipe cannot."""
    return path != STDIN and os.path.isfile(path)


def name_of(path: Path) -> str:
    return "<stdin>" if path == STDIN else str(path).encode(errors="backslashreplace").decode()


def split_lines(text: str) -> list[str]:
    """The lines that an editor would number. `str.splitlines` also breaks at form feeds and the like."""
    lines = _LINE_END.split(text)
    return lines if lines[-1] else lines[:-1]
