"""How far a run has got, kept beside its unfinished output so that the same command can go on from there."""

import sys
from collections.abc import Sequence
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import msgspec
from msgspec import Struct

from anaphora.text.files import is_regular


class Bookmark(Struct):
    """`documents` counts the inputs dealt with, failed ones too, and `size` the bytes that they gave."""

    draft: str
    documents: int = 0
    size: int = 0
    failed: bool = False

    def save(self, file: Path) -> None:
        spare = file.with_suffix(".saving")
        spare.write_bytes(msgspec.json.encode(self))
        spare.replace(file)


def bookmark_file(output: Path, inputs: Sequence[Path]) -> Path | None:
    """Its name stands for the command and the state of its inputs. A pipe has none."""
    if not inputs or not all(map(is_regular, inputs)):
        return None
    named = [
        Path(argument.rpartition("=")[2], "model.json") for argument in sys.argv[1:] if len(argument) < 200
    ]
    files = (*inputs, *(file for file in named if file.is_file()))
    states = [(file.absolute(), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    digest = sha256(ascii((version("anaphora"), sys.argv[1:], states)).encode()).hexdigest()[:12]
    return output.with_name(f".{output.name[:50]}.{digest}.bookmark")


def read_bookmark(file: Path) -> Bookmark | None:
    """None unless it is whole, and its draft holds all that it counts."""
    try:
        bookmark = msgspec.json.decode(file.read_bytes(), type=Bookmark)
        return bookmark if file.with_name(bookmark.draft).stat().st_size >= bookmark.size else None
    except (OSError, ValueError, msgspec.DecodeError):
        return None
