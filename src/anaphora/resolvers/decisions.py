"""What became of a mention."""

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
