"""The steps that an algorithm took, as it recorded them. `views/accounts/` puts them into words."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from anaphora.core.document import Mention

Terms = dict[str, float]  # the named parts of a sum
Value = str | float | bool | Mention | tuple[Mention, ...] | Terms | None
Row = Mapping[str, Value]


class Constituent(Struct, frozen=True, gc=False):
    """A node of a phrase tree, which is a tuple of them, each before those below it.

    `parent` is a place in that tuple. Only a word's own node has `word`, and only a mention's has `mention`.
    """

    label: str
    parent: int | None
    depth: int
    word: str | None = None
    mention: Mention | None = None


class Move(Struct, frozen=True):
    """One of Hobbs's numbered steps, taken in the `tree` of a sentence. Nodes are places in that tree.

    `path` is his p, and ends at X. `proposals` pairs nodes with their outcomes. `skipped` are mentions
    that the step meets, and by its own rule does not propose.
    """

    step: int
    sentence: int
    tree: tuple[Constituent, ...]
    path: tuple[int, ...] = ()
    proposals: tuple[tuple[int, str], ...] = ()
    skipped: tuple[int, ...] = ()


class Step(Struct, frozen=True):
    """A decision, whose `kind` is `anaphor`, or a table of the algorithm's state, such as `salience`.

    `sentence` counts from 0. A decision's `reason` says why it has no `antecedents`, or which rule gave them.
    `pattern` names the construction of a pleonastic *it*.
    """

    kind: str
    sentence: int
    mention: Mention | None = None
    antecedents: tuple[Mention, ...] = ()
    reason: str | None = None
    rows: tuple[Row, ...] = ()
    probability: float | None = None
    pattern: str | None = None
    walk: tuple[Move, ...] = ()


def plain(value: Value) -> Any:
    if isinstance(value, Mention):
        return {"start": value.start, "end": value.end, "text": value.text}
    return [plain(part) for part in value] if isinstance(value, tuple) else value
