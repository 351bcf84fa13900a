"""Cb, Cp, the transition and Rule 1, for one utterance under one reading of its pronouns."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, get_args

from anaphora.centering.realisation import Realisation
from anaphora.grammar.markable import Markable

Transition = Literal["continue", "retain", "smooth-shift", "rough-shift", "no-cb"]
RULE_2: tuple[Transition, ...] = get_args(Transition)


class Centers(NamedTuple):
    """Entities are numbers. `transition` is None for the first utterance of a segment."""

    cf: list[int]
    cb: int | None = None
    transition: Transition | None = None
    is_cheap: bool = False
    breaks_rule1: bool = False


def centers_of(
    realisations: Sequence[Realisation], entity_of: Callable[[Markable], int], previous: Centers | None
) -> Centers:
    """The Cb is the highest entity of the previous Cf that is realised here. The Cp heads this Cf."""
    entities = [entity_of(realisation.markable) for realisation in realisations]
    cf = dict.fromkeys(entities)
    if previous is None:
        return Centers(list(cf))
    cb = next((entity for entity in previous.cf if entity in cf), None)
    if cb is None:
        return Centers(list(cf), transition="no-cb")
    transition = _transition(keeps_cb=previous.cb in (None, cb), cb_is_cp=cb == entities[0])
    is_cheap = cb == previous.cf[0]
    pronominal = {
        entity for entity, realisation in zip(entities, realisations, strict=True) if realisation.is_pronoun
    }
    # Rule 1: if any entity of the previous Cf is a pronoun here, then the Cb is one
    breaks_rule1 = cb not in pronominal and not pronominal.isdisjoint(previous.cf)
    return Centers(list(cf), cb, transition, is_cheap, breaks_rule1)


def _transition(*, keeps_cb: bool, cb_is_cp: bool) -> Transition:
    if keeps_cb:
        return "continue" if cb_is_cp else "retain"
    return "smooth-shift" if cb_is_cp else "rough-shift"


def cost(centers: Centers, preference: str) -> int:
    """Lower is better: the place in Rule 2's order, behind every cheap transition if those come first."""
    rank = RULE_2.index(centers.transition or "no-cb")
    if preference == "cheap" and not centers.is_cheap:
        return rank + len(RULE_2)
    return rank
