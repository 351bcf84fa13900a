"""TNE: news whose base noun phrases are grouped. It marks no *it* and no possessive."""

import json
from collections.abc import Iterator
from pathlib import Path

from anaphora.core.document import Document, Mention
from anaphora.formats.builder import group
from anaphora.result import Resolution
from anaphora.text.files import read_text, split_lines


def tne(file: Path) -> Iterator[Resolution]:
    """A file of version 1.1."""
    for record in map(json.loads, split_lines(read_text(file))):
        mentions = {
            phrase["id"]: Mention(phrase["first_char"], phrase["last_char"], phrase["text"])
            for phrase in record["nps"]
        }
        labelled = [(chain["id"], mentions[id]) for chain in record["coref"] for id in chain["members"]]
        yield Resolution(Document(record["text"], record["id"]), group(labelled))
