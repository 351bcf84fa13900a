"""The cast of a text: its entities, from the most mentioned down."""

from collections import Counter
from typing import Any

from anaphora.core.findings import Findings
from anaphora.core.records import known_field


def cast_of(result: Findings, type: str | None) -> list[dict[str, Any]]:
    speeches = Counter(quotation.entity for quotation in result.quotations)
    entities = sorted(
        (entity for entity in result.entities if type in (None, entity.type)),
        key=lambda entity: -entity.count,
    )
    return [
        {
            "id": entity.id,
            "name": entity.name,
            "type": entity.type,
            "aliases": list(entity.aliases),
            "pronouns": entity.pronouns,
            "count": entity.count,
            "quotations": speeches[entity.id],
            **known_field(entity),
        }
        for entity in entities
    ]
