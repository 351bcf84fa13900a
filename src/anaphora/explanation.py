"""The steps that an algorithm took, as it recorded them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from anaphora.document import Mention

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


@dataclass(frozen=True, repr=False)
class Explanation:
    """Print it to read it. `sentences` are the texts that the steps count."""

    algorithm: str
    sentences: tuple[str, ...]
    steps: tuple[Step, ...]

    def __repr__(self) -> str:
        from anaphora.output.explanations import explanation_text

        return explanation_text(self)

    def to_dict(self) -> dict[str, Any]:
        """Plain data. A mention is its `start`, `end` and `text`."""
        steps = [
            {
                "kind": step.kind,
                "sentence": step.sentence,
                "mention": plain(step.mention),
                "antecedents": plain(step.antecedents),
                "reason": step.reason,
                "probability": step.probability,
                "rows": [{name: plain(value) for name, value in row.items()} for row in step.rows],
            }
            for step in self.steps
        ]
        return {"algorithm": self.algorithm, "sentences": list(self.sentences), "steps": steps}


def plain(value: Value) -> Any:
    if isinstance(value, Mention):
        return {"start": value.start, "end": value.end, "text": value.text}
    return [plain(part) for part in value] if isinstance(value, tuple) else value
