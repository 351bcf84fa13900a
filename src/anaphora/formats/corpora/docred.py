"""Re-DocRED: Wikipedia introductions whose names are grouped. It marks no pronoun or description."""

import json
from collections.abc import Iterator
from pathlib import Path

from anaphora.core.document import Document
from anaphora.formats.builder import Builder, group
from anaphora.result import Resolution
from anaphora.text.files import read_text


def docred(file: Path) -> Iterator[Resolution]:
    for record in json.loads(read_text(file)):
        builder = Builder()
        for words in record["sents"]:
            for word in words:
                builder.add(word, line=0)
            builder.end_sentence()
        document = builder.document(record["title"], file.name, "docred")
        labelled = set()
        for entity, names in enumerate(record["vertexSet"]):
            for name in names:
                if name["type"] not in ("TIME", "NUM"):
                    start, stop = name["pos"]
                    words = document.sentences[name["sent_id"]].tokens[start:stop]
                    labelled.add((entity, document.mention(words)))
        yield Resolution(
            Document(document.text, document.id), group(sorted(labelled, key=lambda pair: pair[0]))
        )
