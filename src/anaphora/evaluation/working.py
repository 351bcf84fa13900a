"""MUC's working (Vilain et al. 1995): each entity, cut into parts by the entities of the other side."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from anaphora.evaluation.matching import Matching, Placed
from anaphora.views.accounts.wording import short
from anaphora.views.tables import Block, Table

LISTED = 6  # parts of an entity, and mentions of a part, in a table. The record has them all.

Parts = list[list[str]]  # the texts of an entity's mentions


def muc_working(document: str | int | None, matching: Matching) -> dict[str, Any]:
    """`recall` has the parts of each of the key's entities, and `precision` those of the response's."""
    keys, responses = matching.keys, matching.responses
    in_response = {k: responses[r].entity for r, k in matching.partners.items()}
    in_key = {r: keys[k].entity for r, k in matching.partners.items()}
    return {"document": document, "recall": _cut(keys, in_response), "precision": _cut(responses, in_key)}


def _cut(mentions: Sequence[Placed], other_entities: Mapping[int, int]) -> list[Parts]:
    """A mention that the other side lacks is a part of its own."""
    entities: defaultdict[int, defaultdict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for index, placed in enumerate(mentions):
        part = other_entities.get(index, -1 - index)
        entities[placed.entity][part].append(placed.mention.text)
    return [list(parts.values()) for parts in entities.values()]


def working_blocks(documents: Sequence[Mapping[str, Any]]) -> Iterator[Block]:
    yield (
        "MUC counts links. An entity of n mentions needs n − 1. If the other side cuts it into p parts,"
        " n − p of them are found."
    )
    for measure, side, other in (("recall", "key", "response"), ("precision", "response", "key")):
        rows = [["Document", f"Entity of the {side}, cut by the {other}", "n", "p", "Found", "Needed"]]
        found = needed = 0
        for document in documents:
            for parts in document[measure]:
                n, p = sum(map(len, parts)), len(parts)
                found, needed = found + n - p, needed + n - 1
                rows.append([str(document["document"]), _shown(parts), *map(str, (n, p, n - p, n - 1))])
        yield Table(rows, labels=2) if len(documents) > 1 else Table([row[1:] for row in rows])
        share = f"{found / needed:.2%}" if needed else "0, since no link is needed"
        yield f"MUC {measure} = found / needed = {found} / {needed} = {share}"


def _shown(parts: Parts) -> str:
    braced = ["{" + ", ".join(_first([short(text) for text in part])) + "}" for part in parts]
    return " ".join(_first(braced))


def _first(items: list[str]) -> list[str]:
    return items if len(items) <= LISTED else [*items[:LISTED], f"… {len(items) - LISTED} more"]
