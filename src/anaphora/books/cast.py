"""The cast of a text: its entities, from the most mentioned down."""

from collections import Counter
from typing import Any

from anaphora.core.findings import Findings


def cast_of(result: Findings, type: str | None) -> list[dict[str, Any]]:
    speeches = Counter(quotation.entity for quotation in result.quotations)
    entities = sorted(
        (own for own in result.entities if type in (None, own.type)), key=lambda own: -own.count
    )
    return [
        {
            "id": own.id,
            "name": own.name,
            "type": own.type,
            "aliases": list(own.aliases),
            "pronouns": own.pronouns,
            "count": own.count,
            "quotations": speeches[own.id],
        }
        for own in entities
    ]
