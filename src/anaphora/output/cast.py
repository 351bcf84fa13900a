"""The cast of a text: its entities, from the most mentioned down."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from anaphora.output.tables import Block, Table
from anaphora.resolution import Resolution

ALIASES = 4  # shown in a table


def cast_of(result: Resolution, type: str | None) -> list[dict[str, Any]]:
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


def cast_blocks(cast: Sequence[dict[str, Any]], top: int) -> Iterator[Block]:
    rows = [["Name", "Type", "Also called", "Pronouns", "Mentions", "Quotations"]]
    for own in cast[: top or None]:
        others = [alias for alias in own["aliases"] if alias != own["name"]]
        aliases = ", ".join(others[:ALIASES]) + (
            f", and {len(others) - ALIASES} more" if others[ALIASES:] else ""
        )
        pronouns = ", ".join(f"{form} {count}" for form, count in list(own["pronouns"].items())[:3])
        rows.append(
            [own["name"], own["type"] or "", aliases, pronouns, str(own["count"]), str(own["quotations"])]
        )
    yield Table(rows, labels=4) if cast else "No such entities."
    if 0 < top < len(cast):
        yield f"And {len(cast) - top:,} more: --top 0 lists them all."
