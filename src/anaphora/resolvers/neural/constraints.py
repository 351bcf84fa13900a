"""How much each rule of the grammar counts against an entity. A tree or a gender can be wrong."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from anaphora.grammar.agreement import clash
from anaphora.grammar.binding import Binding
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import Markable
from anaphora.resolvers.decisions import Decision, Option

NEIGHBOURS = 24  # earlier mentions that are checked for binding

# Factors for a probability, tuned on the dev splits
SURE, LIKELY, DOUBTFUL = 0.001, 0.05, 0.3
BANS = {"argument domain": 0.01, "NP domain": 0.01, "adjunct domain": DOUBTFUL}
INSIDE = 0.1  # the bans that are left, which a wrong attachment sets off
STRONG = 0.01
NEW_PRONOUN = {"he": 0.1, "she": 0.1, "it": 0.2, "they": 0.3}
NEW_NAME, NEW_PLEONASTIC = 1.5, 10

Verdict = tuple[float, str | None]  # a factor, and the reason for it


class Constraints:
    def __init__(
        self, tree: Dependencies, markables: Sequence[Markable], decisions: Sequence[Decision]
    ) -> None:
        self.markables, self.decisions = markables, decisions
        self.binding = Binding(tree)
        self.sexes: defaultdict[int, Counter[str]] = defaultdict(Counter)
        numbers: dict[Hashable, int] = {}
        self._kinds = [numbers.setdefault(_kind(own), len(numbers)) for own in markables]
        self._verdicts: list[dict[int, Verdict]] = [{} for _ in numbers]

    def add(self, markable: Markable, entity: int) -> None:
        if sex := markable.profile.sex:
            self.sexes[entity][sex] += 1 if markable.profile.guessed else 2

    def novelty(self, markable: Markable) -> float:
        """What the network's belief in a new entity is worth. A third-person pronoun seldom starts one."""
        if markable.pleonastic:
            return NEW_PLEONASTIC
        if markable.pronoun and markable.is_anaphor:
            return NEW_PRONOUN.get(markable.pronoun.family, NEW_PRONOUN["she"])
        return NEW_NAME if markable.mention.form == "proper" else 1

    def agreements(self, markable: Markable, others: Iterable[int]) -> Iterator[Verdict]:
        """A verdict on each other mention. Most depend only on the two kinds, and are remembered."""
        known = self._verdicts[self._kinds[markable.index]]
        for other in others:
            kind = self._kinds[other]
            yield known.get(kind) or known.setdefault(kind, _agreement(markable, self.markables[other]))

    def weigh(self, markable: Markable, options: dict[int, Option]) -> None:
        """Apply what depends on a whole entity: its sex so far, and its mentions in this sentence."""
        if sex := markable.profile.sex:
            for entity, option in options.items():
                if (sexes := self.sexes.get(entity)) and sexes.total() - 2 * sexes[sex] >= 2:
                    option.scale(LIKELY if markable.profile.guessed else STRONG, "gender")
        bans: dict[int, tuple[float, str]] = {}
        binders = set()
        earlier = self.markables[max(0, markable.index - NEIGHBOURS) : markable.index] if options else ()
        is_reflexive = markable.is_reflexive
        for other in reversed(earlier):
            if other.sentence != markable.sentence:
                break
            if (entity := self.decisions[other.index].entity) not in options:
                continue
            if not is_reflexive:
                if ban := self._ban(markable, other):
                    bans[entity] = min(ban, bans.get(entity, ban))
            elif self.binding.binds(other.head, markable.head) and not _agreement(markable, other)[1]:
                binders.add(entity)
        if binders:
            bans = dict.fromkeys(options.keys() - binders, (STRONG, "binding: not its binder"))
        for entity, ban in bans.items():
            options[entity].scale(*ban)

    def _ban(self, markable: Markable, other: Markable) -> tuple[float, str] | None:
        own, theirs = markable.mention, other.mention
        if theirs.start < own.start < theirs.end < own.end or own.start < theirs.start < own.end < theirs.end:
            return 0, "crosses it"  # no format can hold two that cross in one entity
        ban = None
        if markable.pronoun:
            ban = self.binding.ban(markable.head, other.head, bool(other.pronoun))
        elif other.pronoun and not other.is_reflexive and markable.mention.form == "proper":
            ban = self.binding.ban(other.head, markable.head, False)
        return None if ban is None else (BANS.get(ban, INSIDE), f"binding: {ban}")


def _kind(markable: Markable) -> Hashable:
    """All that `_agreement` asks of a mention."""
    return markable.profile, bool(markable.pronoun), markable.mention.type == "person"


def _agreement(markable: Markable, other: Markable) -> Verdict:
    """Person is left out: a speaker's *I* may be a *she*."""
    own, theirs = markable.profile, other.profile
    if not (markable.pronoun or other.pronoun):
        are_people = markable.mention.type == other.mention.type == "person"
        return (LIKELY, "number") if are_people and clash(own, theirs) == "number" else (1, None)
    match clash(own, theirs, person=False):
        case "number":
            plural = markable if own.number == "plural" else other
            return DOUBTFUL if plural.pronoun else LIKELY, "number"
        case "gender":
            return LIKELY if own.guessed or theirs.guessed else SURE, "gender"
    return 1, None
