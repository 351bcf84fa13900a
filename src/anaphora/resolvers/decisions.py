"""What became of a mention, and the entities that it was weighed against."""

from msgspec import Struct


class Decision(Struct, frozen=True, gc=False):
    """An entity is known by the index of one of its mentions. `parts` are a split antecedent.

    `rule` names what decided, where that was not the network alone.
    """

    entity: int
    antecedent: int | None = None
    probability: float | None = None
    parts: tuple[int, ...] = ()
    rule: str | None = None


class Option(Struct, gc=False):
    """An entity, by its likeliest mention. The grammar's `notes` say why `weight` differs from `raw`."""

    antecedent: int
    raw: float = 0
    weight: float = 0
    best: float = 0
    notes: tuple[str, ...] = ()

    def scale(self, factor: float, note: str) -> None:
        self.weight *= factor
        self.notes += () if note in self.notes else (note,)
