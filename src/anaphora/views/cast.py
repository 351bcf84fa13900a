"""The cast of a text: its entities, from the most mentioned down."""

from collections.abc import Iterator, Sequence
from typing import Any

from anaphora.views.tables import Block, Table

ALIASES = 4  # shown in a table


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
