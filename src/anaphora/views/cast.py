"""The cast of a text: its entities, from the most mentioned down."""

from collections.abc import Iterator, Sequence
from typing import Any

from anaphora.views.tables import Block, Table

ALIASES, PRONOUNS = 4, 3  # shown in a table


def cast_blocks(cast: Sequence[dict[str, Any]], top: int) -> Iterator[Block]:
    rows = [["Name", "Type", "Also called", "Pronouns", "Mentions", "Quotations"]]
    for entity in cast[: top or None]:
        others = [alias for alias in entity["aliases"] if alias != entity["name"]]
        aliases = ", ".join(others[:ALIASES])
        if len(others) > ALIASES:
            aliases += f", and {len(others) - ALIASES} more"
        commonest = list(entity["pronouns"].items())[:PRONOUNS]
        pronouns = ", ".join(f"{form} {count}" for form, count in commonest)
        counts = str(entity["count"]), str(entity["quotations"])
        rows.append([entity["name"], entity["type"] or "", aliases, pronouns, *counts])
    yield Table(rows, labels=4) if cast else "No such entities."
    if 0 < top < len(cast):
        yield f"And {len(cast) - top:,} more: --top 0 lists them all."
