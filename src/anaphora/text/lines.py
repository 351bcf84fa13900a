"""A file of records, line by line. A record that cannot be decoded spoils no other."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TextIO

from anaphora.core.errors import InputError
from anaphora.text import files
from anaphora.text.encodings import BYTE_ORDER_MARK, Encoding, codec_named, decode

_UNDECODED = re.compile("[\udc80-\udcff]")  # what `surrogateescape` makes of a byte


@dataclass
class Lines:
    """Numbered lines with their line ends. Bytes that `codec` cannot read are held until `decoded` is called.

    `is_certain` says that the user or a byte order mark gave the codec, so that no other is tried.
    """

    file: TextIO
    source: str
    codec: str = "utf-8"
    is_certain: bool = True

    @classmethod
    def streamed(cls, opening: bytes, rest: io.BufferedIOBase, source: str, named: str | None) -> "Lines":
        if opening.startswith(codecs.BOM_UTF8):
            named = "utf-8"
        codec = codec_named(named or "utf-8")
        whole = io.BufferedReader(_Rejoined(opening, rest))
        return cls(io.TextIOWrapper(whole, codec, "surrogateescape", newline=""), source, codec, bool(named))

    @classmethod
    def of_text(cls, text: str, source: str, encoding: Encoding) -> "Lines":
        return cls(io.StringIO(encoding.mark + text, newline=""), source, encoding.codec)

    def __iter__(self) -> Iterator[tuple[int, str | InputError]]:
        number = 0
        while line := self.file.readline(files.LARGEST):
            number += 1
            if len(line) < files.LARGEST:
                yield number, line
                continue
            while line and not line.endswith(("\n", "\r")):
                line = self.file.readline(files.OPENING)
            yield number, InputError(self.source, f"this line is over {files.LARGEST:,} bytes", number)

    def decoded(self, lines: str, number: int) -> tuple[str, Encoding]:
        """The text of a record that starts at line `number`, and how it was saved."""
        if not lines.isascii() and _UNDECODED.search(lines):
            return decode(self.as_saved(lines), self.source, self.codec if self.is_certain else None, number)
        mark = BYTE_ORDER_MARK if lines.startswith(BYTE_ORDER_MARK) else ""
        return lines.removeprefix(mark), Encoding(self.codec, mark)

    def as_saved(self, lines: str) -> bytes:
        return lines.encode(self.codec, "surrogateescape")


class _Rejoined(io.RawIOBase):
    """A file from its start, though its opening has been read. A pipe cannot be wound back."""

    def __init__(self, opening: bytes, rest: io.BufferedIOBase) -> None:
        self._opening, self._rest = io.BytesIO(opening), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._opening.readinto(buffer)
        if count:
            return count
        block = self._rest.read1(len(buffer))
        buffer[: len(block)] = block
        return len(block)
