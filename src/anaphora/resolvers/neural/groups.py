"""A *they* for people who were mentioned apart: *Oscar met Priya. They ...*"""

from collections.abc import Sequence

from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import Markable
from anaphora.resolvers.decisions import Decision

REACH = 40  # mentions
EVEN, TOGETHER = 0.5, 0.9  # probabilities; the second for people who share a sentence


def split_antecedent(
    tree: Dependencies, markables: Sequence[Markable], decisions: Sequence[Decision], decision: Decision
) -> Decision | None:
    """For a *they* with no convincing antecedent, the two or three people just mentioned."""
    they = markables[len(decisions)]
    if not they.pronoun or they.pronoun.family != "they" or they.is_reflexive:
        return None
    if (decision.probability or 0) >= EVEN:
        return None
    people: dict[int, Markable] = {}
    for other in reversed(markables[max(0, they.index - REACH) : they.index]):
        if they.sentence - other.sentence > (1 if len(people) > 1 else 2):
            break
        if other.is_referent and other.profile.number == "plural" and other.mention.type == "person":
            if they.sentence - other.sentence < 2 and they.head not in other.words:
                return None
        elif _is_individual(other) and not other.is_reflexive and tree.deprels[other.head] != "nmod:poss":
            people.setdefault(decisions[other.index].entity, other)
    if not 2 <= len(people) <= 3:
        return None
    parts = sorted(people.values(), key=lambda person: person.index)
    are_together = parts[0].sentence == parts[-1].sentence and parts[0].role == "subject"
    indices = tuple(person.index for person in parts)
    return Decision(they.index, None, TOGETHER if are_together else EVEN, indices, "split antecedent")


def _is_individual(markable: Markable) -> bool:
    is_known = markable.mention.form in ("proper", "definite") or bool(markable.profile.sex)
    return (
        markable.is_referent
        and markable.profile.number == "singular"
        and markable.mention.type == "person"
        and is_known
    )
