"""The word tables that ship in the package."""

import gzip
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path


def read_table(name: str) -> dict[str, str]:
    """Each word's class."""
    return {word: label for label, words in read_classes(name) for word in words}


def read_classes(name: str) -> Iterator[tuple[str, list[str]]]:
    """A line of the file names a class and then lists its words."""
    for line in gzip.decompress(Path(__file__).with_name(name).read_bytes()).decode().splitlines():
        label, *words = line.split()
        yield label, words


def packed_table(words_by_class: Mapping[str, Sequence[str]]) -> bytes:
    """The file that `read_table` reads. The same words always give the same bytes."""
    text = "".join(" ".join([label, *words]) + "\n" for label, words in words_by_class.items())
    return gzip.compress(text.encode(), mtime=0)
