"""The steps that an algorithm took, as it recorded them."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from anaphora.core.document import Mention

Value = str | float | bool | Mention | tuple[Mention, ...] | None
Row = Mapping[str, Value]


class Step(Struct, frozen=True):
    """A decision, whose `kind` is `anaphor`, or a table of the algorithm's state, such as `salience`.

    `sentence` counts from 0. A decision's `reason` says why it has no `antecedents`, or which rule gave them.
    """

    kind: str
    sentence: int
    mention: Mention | None = None
    antecedents: tuple[Mention, ...] = ()
    reason: str | None = None
    rows: tuple[Row, ...] = ()
    probability: float | None = None


def plain(value: Value) -> Any:
    if isinstance(value, Mention):
        return {"start": value.start, "end": value.end, "text": value.text}
    return [plain(part) for part in value] if isinstance(value, tuple) else value
