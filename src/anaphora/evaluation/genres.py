"""The genre of a document, where its corpus tells it."""

import re

from anaphora.core.document import Document


def genre_of(document: Document) -> str | None:
    """From GUM's comment, or an id in the style of GUM or OntoNotes (`GUM_news_iodine`, `nw/wsj/...`)."""
    for line in document.source.lines[:40] if document.source else ():
        if line.startswith("# meta::genre"):
            return line.partition("=")[2].strip()
    named = re.match(r"(?:GUM|GENTLE)_([a-z]+)_|(bc|bn|mz|nw|pt|tc|wb)/", str(document.id))
    return (named[1] or named[2]) if named else None
