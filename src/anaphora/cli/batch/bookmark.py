"""How far a run has got, kept beside its unfinished output so that the same command can go on from there."""

import sys
import time
from collections.abc import Sequence
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import msgspec
from msgspec import Struct

from anaphora.text.files import is_regular

SAVE_EVERY = 0.5  # seconds


class Place(Struct):
    """`done` counts the parts of the input that are dealt with, failed ones too, or for a folder its files.

    In a run with one output, they gave the first `size` bytes of the file `draft`.
    """

    done: int = 0
    failed: bool = False
    draft: str = ""
    size: int = 0


class Bookmark:
    """Its file's name stands for the command and the state of its inputs."""

    def __init__(self, output: Path, inputs: Sequence[Path]) -> None:
        arguments = sys.argv[1:]
        models = [Path(word.rpartition("=")[2], "model.json") for word in arguments if len(word) < 200]
        named = [Path(word.rpartition("=")[2]) for word in arguments if len(word) < 200]
        others = [file for file in (*models, *named) if file.is_file() and file.resolve() != output]
        states = [
            (file.absolute(), file.stat().st_size, file.stat().st_mtime_ns) for file in (*inputs, *others)
        ]
        digest = sha256(ascii((version("anaphora"), arguments, states)).encode()).hexdigest()[:12]
        self._file = output.with_name(f".{output.name[:50]}.{digest}.bookmark")
        self._saved = time.monotonic()

    @classmethod
    def for_run(cls, output: Path, inputs: Sequence[Path]) -> "Bookmark | None":
        """None if an input is a pipe, which will not give the same again."""
        return cls(output, inputs) if inputs and all(map(is_regular, inputs)) else None

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._saved > SAVE_EVERY

    def save(self, place: Place) -> None:
        spare = self._file.with_suffix(".saving")
        spare.write_bytes(msgspec.json.encode(place))
        spare.replace(self._file)
        self._saved = time.monotonic()

    def read(self) -> Place | None:
        """None unless it is whole, and any draft holds all that it counts."""
        try:
            place = msgspec.json.decode(self._file.read_bytes(), type=Place)
            is_cut = place.draft and self._file.with_name(place.draft).stat().st_size < place.size
        except (OSError, ValueError, msgspec.DecodeError):
            return None
        return None if is_cut else place

    def remove(self) -> None:
        self._file.unlink(missing_ok=True)
