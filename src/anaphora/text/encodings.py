"""The step from bytes to text that every format starts with."""

import codecs
import math
import re
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from anaphora.core.errors import AnaphoraError, InputError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

BYTE_ORDER_MARK = "\ufeff"
SAMPLE = 4096  # characters that show whether something is text

_BY_PREFERENCE = ["utf_16_le", "utf_16_be", "cp1252"]
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")

# Almost any bytes are valid Windows-1252, so what shows them to be damaged UTF-8 has to rule it out.
_TRACE_OF_UTF8 = re.compile(
    rb"""
    [\xc2\xc3\xe2](?![A-Za-z])  # how accents and punctuation start, even if they are cut short
    | [\xc4\xc5][\x80-\xbf]
    | [\xc6-\xf4](?![\x85\x92\x94\x96\x97\x99\xa0\xae\xbb])[\x80-\xbf]  # but an accent may end a word
    """,
    re.VERBOSE,
)

_BINARY = "is binary, or text whose encoding has to be named with --encoding"
_NOT_TEXT = {
    re.compile(rb"\s*%PDF-\d"): "is a PDF: get its text out first, as with `pdftotext FILE`",
    re.compile(rb"\s*\{\\rtf"): "is RTF: get its text out first, as with `pandoc FILE --to plain`",
    re.compile(rb"PK\x03\x04"): (
        "is a DOCX, XLSX or other ZIP archive: get its text out first,"
        " as with `pandoc FILE --to plain`, or save a sheet as CSV"
    ),
    re.compile(rb"\xd0\xcf\x11\xe0"): "is a DOC, XLS or other old Office file: save it as text or CSV",
    re.compile(rb"\x1f\x8b\x08"): "is packed with gzip: unpack it, or end its name in .gz",
    re.compile(rb"\xfd7zXZ\0|BZh\d1AY&SY|\(\xb5/\xfd"): "is packed with xz, bzip2 or zstd: unpack it",
}


class Encoding(NamedTuple):
    """How a text was saved: a codec that adds no byte order mark, and the mark if there was one."""

    codec: str = "utf-8"
    mark: str = ""

    def encode(self, text: str) -> bytes:
        try:
            return (self.mark + text).encode(self.codec)
        except UnicodeEncodeError as error:
            character = error.object[error.start]
            raise AnaphoraError(f"{self.codec} cannot hold {character!r}: save the input as UTF-8") from None


def codec_named(name: str) -> str:
    """Python's own name for an encoding."""
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise AnaphoraError(
            f"unknown encoding {name!r}: give one such as utf-8, cp1252 or mac-roman"
        ) from None
    return codecs.lookup(name).name.removesuffix("-sig")


def decode(
    data: bytes, source: str, named: str | None = None, line: int | None = None
) -> tuple[str, Encoding]:
    """The text without its byte order mark, and how it was saved. `line` is where a part of a file starts.

    The mark of UTF-8 or UTF-16 overrules a `named` encoding.
    """
    refuse_other_files(data, source)
    codec = codec_named(named) if named else None
    if data.startswith(codecs.BOM_UTF8):
        codec = "utf-8"
    elif data.startswith(_UTF16_MARKS) and not (codec or "").startswith("utf-32"):
        codec = "utf-16"
    codec = codec or _detected(data) or "utf-8"
    if codec in ("utf-16", "utf-32"):
        is_big_endian = data.startswith((codecs.BOM_UTF16_BE, b"\0"))
        codec += "-be" if is_big_endian else "-le"
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        raise _undecodable(error, codec, source, line) from None
    if _is_binary(text):
        raise InputError(source, _BINARY, line)
    mark = BYTE_ORDER_MARK if text.startswith(BYTE_ORDER_MARK) else ""
    return text.removeprefix(mark), Encoding(codec, mark)


def is_wide(opening: bytes, named: str | None) -> bool:
    """Whether a file may be UTF-16 or UTF-32, in which a line does not end at one byte."""
    is_named = named is not None and codec_named(named).startswith(("utf-16", "utf-32"))
    return is_named or b"\0" in opening[:SAMPLE]


def refuse_other_files(opening: bytes, source: str) -> None:
    for signature, cause in _NOT_TEXT.items():
        if signature.match(opening):
            raise InputError(source, cause)


def _detected(data: bytes) -> str | None:
    with suppress(UnicodeDecodeError):
        if not _is_binary(data.decode()):  # UTF-8 is seldom valid by chance
            return "utf-8"
    from charset_normalizer import from_bytes  # slow to import

    # With no threshold, odd but valid text is not turned away.
    matches = from_bytes(data, cp_isolation=_BY_PREFERENCE, threshold=math.inf, preemptive_behaviour=False)
    believable = [match.encoding for match in matches if _is_believable(match)]
    return codec_named(min(believable, key=_BY_PREFERENCE.index)) if believable else None


def _is_believable(match: "CharsetMatch") -> bool:
    """An encoding other than UTF-8 has to give what English is: mostly ASCII."""
    sample = str(match)[:SAMPLE]
    if _is_binary(sample):
        return False
    if match.encoding == "cp1252" and _TRACE_OF_UTF8.search(match.raw):
        return False
    return 2 * len(sample.encode("ascii", "ignore")) >= len(sample)


def _is_binary(text: str) -> bool:
    sample = text[:SAMPLE]
    return len(_CONTROL.findall(sample)) > max(1, len(sample) // 8)


def _undecodable(error: UnicodeDecodeError, codec: str, source: str, line: int | None) -> InputError:
    data = error.object
    if codec == "utf-8" and _is_binary(data[:SAMPLE].decode(codec, "replace")):
        return InputError(source, _BINARY, line)
    if error.reason.startswith(("unexpected end", "truncated")):
        fault = "it ends in the middle of a character"
    else:
        fault = f"the byte 0x{data[error.start]:02X} does not belong here"
    cause = f"is damaged {codec.upper()}, as {fault}: mend it, or name its true encoding with --encoding"
    lines_before = data[: error.start].decode(codec, "replace").count("\n")
    return InputError(source, cause, (line or 1) + lines_before)
