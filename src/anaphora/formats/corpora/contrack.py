"""contrack: chats without punctuation, with the head words of their people and places marked."""

import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from anaphora.core.document import Document, Mention
from anaphora.formats.builder import group
from anaphora.result import Resolution
from anaphora.text.files import opened

NOISY = "conv:people_201907"  # the chats of this batch

_SINGLE = re.compile(r"\[(\w+:\S+) [a-z] (\d+)-(\d+)\]")  # a group lists its members instead of one letter


def contrack(folder: Path) -> Iterator[Resolution]:
    """From `train.tar.xz`. Groups are left out, since their mentions are not labelled alike."""
    with opened(folder / "train.tar.xz") as packed, tarfile.open(fileobj=packed) as archive:
        files = {member.name: file.read() for member in archive if (file := archive.extractfile(member))}
    for name in sorted(files):
        for chat in files[name].decode().strip().split("\n\n"):
            if not chat.startswith(NOISY):
                yield _chat([line.split("|") for line in chat.strip().splitlines()[1:]])


def _chat(turns: list[list[str]]) -> Resolution:
    document = Document.from_turns((speaker, text.strip()) for speaker, text, *_ in turns)
    labelled = []
    for turn, (*_, marks) in zip(document.turns or (), turns, strict=True):
        words = list(re.compile(r"\S+").finditer(document.text, turn.start, turn.end))
        for entity, first, last in _SINGLE.findall(marks):
            if int(last) < len(words):
                start, end = words[int(first)].start(), words[int(last)].end()
                labelled.append((entity, Mention(start, end, document.text[start:end])))
    return Resolution(document, group(labelled))
