"""A book's cast, quotations and network as tables to read."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from textwrap import shorten
from typing import Any

from anaphora.books.deeds import RELATIONS
from anaphora.books.network import CharacterNetwork
from anaphora.views.tables import Block, Table

ALIASES, PRONOUNS, DEEDS = 3, 2, 3  # shown in a table

_Rows = Sequence[Mapping[str, Any]]


def cast_blocks(cast: _Rows, total: int) -> Iterator[Block]:
    """`cast` holds the first of `total` entities."""
    if not cast:
        yield "No such entities."
        return
    rows = [["Name", "Type", "Also called", "Pronouns", "Mentions", "Quotations", "Chapters"]]
    deeds = [["Name", "Does", "Undergoes", "Has", "Is called"]]
    for entity in cast:
        others = [alias for alias in entity["aliases"] if alias != entity["name"]]
        aliases = ", ".join(others[:ALIASES])
        if len(others) > ALIASES:
            aliases += f", and {len(others) - ALIASES} more"
        pronouns = ", ".join(
            f"{form} {count}" for form, count in islice(entity["pronouns"].items(), PRONOUNS)
        )
        counts = str(entity["count"]), str(entity["quotations"])
        rows.append([entity["name"], entity["type"] or "", aliases, pronouns, *counts, _chapters(entity)])
        words = [", ".join(islice(entity[relation], DEEDS)) for relation in RELATIONS]
        if any(words):
            deeds.append([entity["name"], *words])
    has_chapters = any(row[-1] for row in rows[1:])
    yield Table(rows if has_chapters else [row[:-1] for row in rows], labels=4)
    if len(deeds) > 1:
        yield Table(deeds, labels=5)
    if len(cast) < total:
        yield f"And {total - len(cast):,} more: --top 0 lists them all."


def quotation_blocks(quotations: _Rows, width: int | None) -> Iterator[Block]:
    """Where there is a `width`, only so many characters of each are shown."""
    rows = [["Chapter", "Speaker", "To", "Words"]]
    for quotation in quotations:
        chapter = "" if quotation["chapter"] is None else str(quotation["chapter"])
        text = shorten(quotation["text"], width, placeholder=" …") if width else quotation["text"]
        rows.append([chapter, quotation["speaker"] or "", quotation["addressee"] or "", text])
    has_chapters = any(row[0] for row in rows[1:])
    table = Table(rows if has_chapters else [row[1:] for row in rows], labels=4)
    yield table if quotations else "No quotations."


def network_blocks(network: CharacterNetwork, total: int) -> Iterator[Block]:
    """`network` holds the first of `total` characters."""
    names = {node.id: node.name for node in network.nodes}
    rows = [["Character", "With", "Paragraphs", "Speaks to", "Is spoken to"]]
    for edge in network.edges:
        counts = edge.weight, edge.source_speaks, edge.target_speaks
        rows.append([names[edge.source], names[edge.target], *map(str, counts)])
    yield Table(rows, labels=2) if network.edges else "No two characters appear together."
    if len(names) < total:
        yield f"These are the first {len(names):,} of {total:,} characters: --top 0 takes them all."


def _chapters(entity: Mapping[str, Any]) -> str:
    first, last = entity["first_chapter"], entity["last_chapter"]
    if first is None:
        return ""
    return str(first) if first == last else f"{first}–{last}"
