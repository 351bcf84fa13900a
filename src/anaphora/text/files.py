"""Open the files that a user names."""

import gzip
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path
from typing import cast

from anaphora.core.errors import InputError
from anaphora.text.encodings import decode

STDIN = Path("-")
LARGEST = 500_000_000  # bytes of a file that is read whole, or of one record of a streamed file
OPENING = 1 << 16  # bytes that show what a file is

_LINE_END = re.compile(r"\r\n|\n|\r")
_WHOLE_LINE = re.compile(rb"[!-~][ \t\x80-\xff]*+[\r\n]")


@contextmanager
def opened(path: Path) -> Iterator[BufferedIOBase]:
    """A file's bytes, unpacked if its name ends in `.gz`."""
    try:
        if path == STDIN:
            yield cast(BufferedIOBase, sys.stdin.buffer)
        else:
            with gzip.open(path) if is_packed(path) else path.open("rb") as file:
                yield file
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(name_of(path), f"cannot be read: {cause}") from None


def read_text(path: Path) -> str:
    """The text of a file, with its line ends as they are and without its byte order mark."""
    with opened(path) as file:
        return decoded(read_rest(file, b"", path), path)


def decoded(data: bytes, path: Path) -> str:
    return decode(data, name_of(path))[0]


def read_opening(file: BufferedIOBase) -> bytes:
    """The first bytes of a file. On a pipe it waits for no more than the first line that is not blank."""
    opening = b""
    while len(opening) < OPENING and not _WHOLE_LINE.search(opening):
        block = file.read1(OPENING)
        if not block:
            break
        opening += block
    return opening


def read_rest(file: BufferedIOBase, opening: bytes, path: Path) -> bytes:
    data = bytearray(opening)
    while len(data) <= LARGEST and (block := file.read(1 << 22)):
        data += block
    if len(data) > LARGEST:
        cause = f"is over {LARGEST:,} bytes, which only JSON Lines and tables in UTF-8 may be: split it"
        raise InputError(name_of(path), cause)
    return bytes(data)


def is_regular(path: Path) -> bool:
    """Whether an input is a file that can be read twice, as a pipe cannot."""
    return path != STDIN and os.path.isfile(path)


def known_size(path: Path) -> int:
    """The bytes that reading a file will give, or 0 where that is not known."""
    return path.stat().st_size if is_regular(path) and not is_packed(path) else 0


def is_packed(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def unpacked(path: Path) -> Path:
    """A file's name without its `.gz`."""
    return path.with_suffix("") if is_packed(path) else path


def extension_of(path: Path) -> str:
    return unpacked(path).suffix.lower()


def name_of(path: Path) -> str:
    return "<stdin>" if path == STDIN else str(path).encode(errors="backslashreplace").decode()


def split_lines(text: str) -> list[str]:
    """The lines that an editor would number. `str.splitlines` also breaks at form feeds and the like."""
    lines = _LINE_END.split(text)
    return lines if lines[-1] else lines[:-1]
