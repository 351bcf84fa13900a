"""The word tables that ship in the package."""

import gzip
from collections.abc import Mapping, Sequence
from pathlib import Path


def read_table(name: str) -> dict[str, str]:
    """Each word's class. A line of the file names a class and then lists its words."""
    table: dict[str, str] = {}
    for line in gzip.decompress(Path(__file__).with_name(name).read_bytes()).decode().splitlines():
        label, *words = line.split()
        table.update(dict.fromkeys(words, label))
    return table


def packed_table(words_by_class: Mapping[str, Sequence[str]]) -> bytes:
    """The file that `read_table` reads. The same words always give the same bytes."""
    text = "".join(" ".join([label, *words]) + "\n" for label, words in words_by_class.items())
    return gzip.compress(text.encode(), mtime=0)
