"""The table of a book's quotations: who says what to whom, and where."""

from typing import Any

from anaphora.analysis import tokenised
from anaphora.books.chapters import chapter_at, chapters_of
from anaphora.core.findings import Findings


def dialogue_of(result: Findings) -> list[dict[str, Any]]:
    """A row for each quotation. Its `text` is on one line, and without markup."""
    if not result.quotations:
        return []
    document = tokenised(result.document)
    chapters = chapters_of(document)
    names = {entity.id: entity.name for entity in result.entities}
    rows = []
    for quotation in result.quotations:
        words = document.prose_of(quotation.span).split()
        rows.append(
            {
                "chapter": chapter_at(chapters, quotation.start),
                "speaker": quotation.speaker,
                "addressee": None if quotation.addressee is None else names.get(quotation.addressee),
                "text": " ".join(words),
                "words": sum(any(map(str.isalnum, word)) for word in words),
                "start": quotation.start,
                "end": quotation.end,
                "speaker_id": quotation.entity,
                "addressee_id": quotation.addressee,
            }
        )
    return rows
