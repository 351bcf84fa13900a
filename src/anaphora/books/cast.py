"""The cast of a text: its entities, from the most mentioned down."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from anaphora.books.chapters import chapter_at, chapters_of
from anaphora.books.deeds import deeds_of
from anaphora.books.known import TYPES
from anaphora.core.entities import Entity
from anaphora.core.errors import AnaphoraError
from anaphora.core.findings import Findings
from anaphora.core.records import known_field
from anaphora.grammar.dependencies import Dependencies


def check_choice(type: str | None, top: int | None, own_types: Iterable[str | None]) -> None:
    """A trained model or an annotated file may have types of its own."""
    types = dict.fromkeys([*TYPES, "group", *filter(None, own_types)])
    if type not in (None, "all", *types):
        raise AnaphoraError(f"unknown type {type!r}: choose from {', '.join(types)}, all")
    if top is not None and not (isinstance(top, int) and top >= 0):
        raise AnaphoraError(f"top cannot be {top!r}: give a number of entities, or 0 for all")


def characters_of(result: Findings, type: str | None) -> list[Entity]:
    """The entities of a type, from the most mentioned down. Several people are a `group`, and no `person`."""
    if type in ("person", "group"):
        people = (entity for entity in result.entities if entity.type == "person")
        entities = [entity for entity in people if _is_group(entity) == (type == "group")]
    else:
        entities = [entity for entity in result.entities if type in (None, "all", entity.type)]
    return sorted(entities, key=lambda entity: -entity.count)


def _is_group(entity: Entity) -> bool:
    """*Herbert and I*, *the Bennets* or *the others*, but not Sam, who goes by *they*."""
    if entity.known is not None:
        return False
    counts = entity.pronouns
    plural = counts.pop("they", 0) + counts.pop("we", 0)
    counts.pop("you", None)
    singular = sum(counts.values())
    words = entity.name.casefold().split()
    if "and" in words or "&" in words:
        return plural >= singular
    is_personal_name = bool(entity.aliases) and words[:1] != ["the"]
    return plural > singular and not is_personal_name


def cast_of(result: Findings, type: str | None, top: int | None = None) -> list[dict[str, Any]]:
    """A row for each entity. Without trees, nobody does or has anything."""
    entities = characters_of(result, type)[: top or None]
    if not entities:
        return []
    speeches = Counter(quotation.entity for quotation in result.quotations)
    chapters = chapters_of(result.document)
    tree = Dependencies(result.document)
    rows = []
    for entity in entities:
        numbers = {chapter_at(chapters, mention.start) for mention in entity.mentions}
        seen_in = [number for number in numbers if number is not None]
        row = {
            "id": entity.id,
            "name": entity.name,
            "type": entity.type,
            "aliases": list(entity.aliases),
            "pronouns": entity.pronouns,
            "count": entity.count,
            "quotations": speeches[entity.id],
            "first_chapter": min(seen_in, default=None),
            "last_chapter": max(seen_in, default=None),
        }
        rows.append(row | deeds_of(tree, entity) | known_field(entity))
    return rows
