"""How much each rule of the grammar counts against an entity. Trees and genders can be wrong, so none is absolute."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from anaphora.decoding.decisions import Decision, Option
from anaphora.discourse import Markable
from anaphora.grammar.agreement import clash
from anaphora.grammar.binding import Binding
from anaphora.grammar.dependencies import Dependencies

NEIGHBOURS = 24  # earlier mentions that are checked for binding

P = dict(  # noqa
    temp=1.0, new_he=0.1, new_it=0.5, new_they=0.3, new=1.0, new_name=1.0, ruled=0.001, guess=0.05, number=0.05,
    they=0.3, bind=0.01, adjunct=0.3, inside=0.1, refl=0.01, sex=0.01, pleo=10.0, names=1, nclash=0.001, unrelated=0.5,
    thing=1.0, owner=100.0, shared=0.3, variant=1.0, given=3.0, known=0.01, new_i=1.0, split=0.5, spoken=1, you=1, minp=0.0, people=0.05, singular=0.5,
)  # fmt: skip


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
            return P["pleo"]
        if markable.pronoun and markable.is_anaphor:
            return P["new_" + markable.pronoun.family.replace("she", "he")]
        return P["new_i" if markable.pronoun else "new_name" if markable.mention.form == "proper" else "new"]

    def agreement(self, markable: Markable, other: Markable) -> tuple[float, str | None]:
        """Person is left out: a speaker's *I* may be a *she*."""
        own, theirs = markable.profile, other.profile
        if not (markable.pronoun or other.pronoun):
            are_people = markable.mention.type == other.mention.type == "person"
            return (P["people"], "number") if are_people and clash(own, theirs) == "number" else (1, None)
        match clash(own, theirs, person=False):
            case "number":
                plural = markable if own.number == "plural" else other
                return P["they"] if plural.pronoun else P["number"], "number"
            case "gender":
                return P["guess"] if own.guessed or theirs.guessed else P["ruled"], "gender"
        return 1, None

    def weigh(self, markable: Markable, options: dict[int, Option]) -> None:
        """Apply what depends on a whole entity: its sex so far, and its mentions in this sentence."""
        if sex := markable.profile.sex:
            for entity, option in options.items():
                if (sexes := self.sexes.get(entity)) and sexes.total() - 2 * sexes[sex] >= 2:
                    option.scale(P["guess"] if markable.profile.guessed else P["sex"], "gender")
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
            bans = dict.fromkeys(options.keys() - binders, (P["refl"], "binding: not its binder"))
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
        if ban is None:
            return None
        return P[
            "adjunct" if ban == "adjunct domain" else "inside" if ban.startswith("inside") else "bind"
        ], f"binding: {ban}"
