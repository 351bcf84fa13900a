"""The cast of a text: its entities, from the most mentioned down."""

from collections import Counter
from typing import Any

from anaphora.core.entities import Entity
from anaphora.core.findings import Findings
from anaphora.core.records import known_field


def characters_of(result: Findings, type: str | None) -> list[Entity]:
    """The entities of a type, from the most mentioned down."""
    entities = (entity for entity in result.entities if type in (None, entity.type))
    return sorted(entities, key=lambda entity: -entity.count)


def cast_of(result: Findings, type: str | None) -> list[dict[str, Any]]:
    speeches = Counter(quotation.entity for quotation in result.quotations)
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
        for entity in characters_of(result, type)
    ]
