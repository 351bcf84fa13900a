"""How much each rule of the grammar counts against an entity. A tree or a gender can be wrong."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from anaphora.decoding.decisions import Decision, Option
from anaphora.discourse import Markable
from anaphora.grammar.agreement import clash
from anaphora.grammar.binding import Binding
from anaphora.grammar.contrast import contrasts
from anaphora.grammar.dependencies import Dependencies

NEIGHBOURS = 24  # earlier mentions that are checked for binding

# Factors for a probability, tuned on the dev splits
SURE, LIKELY, DOUBTFUL = 0.001, 0.05, 0.3
BANS = {"argument domain": 0.01, "NP domain": 0.01, "adjunct domain": DOUBTFUL}
INSIDE = 0.1  # the bans that are left, which a wrong attachment sets off
STRONG = 0.01
NEW_PRONOUN = {"he": 0.1, "she": 0.1, "it": 0.2, "they": 0.3}
NEW_NAME, NEW_PLEONASTIC = 1.5, 10


class Constraints:
    def __init__(
        self, tree: Dependencies, markables: Sequence[Markable], decisions: Sequence[Decision]
    ) -> None:
        self.markables, self.decisions = markables, decisions
        self.binding = Binding(tree)
        self.sexes: defaultdict[int, Counter[str]] = defaultdict(Counter)

    def add(self, markable: Markable, entity: int) -> None:
        if sex := markable.profile.sex:
            self.sexes[entity][sex] += 1 if markable.profile.guessed else 2

    def novelty(self, markable: Markable) -> float:
        """What the network's belief in a new entity is worth. A third-person pronoun seldom starts one."""
        if markable.pleonastic:
            return NEW_PLEONASTIC
        if markable.pronoun and markable.is_anaphor:
            return NEW_PRONOUN[markable.pronoun.family]
        return NEW_NAME if markable.mention.form == "proper" else 1

    def agreement(self, markable: Markable, other: Markable) -> tuple[float, str | None]:
        """Person is left out: a speaker's *I* may be a *she*."""
        own, theirs = markable.profile, other.profile
        if not (markable.pronoun or other.pronoun):
            if contrasts(self.binding.tree, markable.head, other.head):
                return SURE, "a contrasting modifier"
            are_people = markable.mention.type == other.mention.type == "person"
            return (LIKELY, "number") if are_people and clash(own, theirs) == "number" else (1, None)
        match clash(own, theirs, person=False):
            case "number":
                plural = markable if own.number == "plural" else other
                return DOUBTFUL if plural.pronoun else LIKELY, "number"
            case "gender":
                return LIKELY if own.guessed or theirs.guessed else SURE, "gender"
        return 1, None

    def weigh(self, markable: Markable, options: dict[int, Option]) -> None:
        """Apply what depends on a whole entity: its sex so far, and its mentions in this sentence."""
        if sex := markable.profile.sex:
            for entity, option in options.items():
                if (sexes := self.sexes.get(entity)) and sexes.total() - 2 * sexes[sex] >= 2:
                    option.scale(LIKELY if markable.profile.guessed else STRONG, "gender")
        bans: dict[int, tuple[float, str]] = {}
        binders = set()
        for other in self.markables[max(0, markable.index - NEIGHBOURS) : markable.index] if options else ():
            entity = self.decisions[other.index].entity
            if other.sentence != markable.sentence or entity not in options:
                continue
            if not markable.is_reflexive:
                if ban := self._ban(markable, other):
                    bans[entity] = min(ban, bans.get(entity, ban))
            elif self.binding.binds(other.head, markable.head) and not self.agreement(markable, other)[1]:
                binders.add(entity)
        if binders:
            bans = dict.fromkeys(options.keys() - binders, (STRONG, "binding: not its binder"))
        for entity, ban in bans.items():
            options[entity].scale(*ban)

    def _ban(self, markable: Markable, other: Markable) -> tuple[float, str] | None:
        first, second = sorted((markable.mention.span, other.mention.span))
        if first[0] < second[0] < first[1] < second[1]:  # no format can hold two that cross in one entity
            return 0, "crosses it"
        ban = None
        if markable.pronoun:
            ban = self.binding.ban(markable.head, other.head, bool(other.pronoun))
        elif other.pronoun and not other.is_reflexive and markable.mention.form == "proper":
            ban = self.binding.ban(other.head, markable.head, False)
        return None if ban is None else (BANS.get(ban, INSIDE), f"binding: {ban}")
