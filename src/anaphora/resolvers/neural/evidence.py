"""Describe each entity that a mention might join, and a new one, by named features.

No feature has a weight here: `anaphora.training.fit.calibration` fits them to each network.
"""

from collections.abc import Mapping, Sequence
from math import log

from anaphora.books.characters import Characters
from anaphora.grammar.binding import Binding
from anaphora.grammar.contrast import Modifiers, contrasts, modifiers_of
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import Markable
from anaphora.resolvers.decisions import Decision
from anaphora.resolvers.neural.history import History
from anaphora.resolvers.neural.ranking import NETWORK, Features, Option

FLOOR = 1e-5  # added to a probability before its logarithm
DOUBT = 5e-3  # the same for one of two networks, either of which may be wrongly sure
SURE = 0.9  # the network's probability, from which number and a name's usual gender have no say
NEIGHBOURS = 24  # earlier mentions that are checked for binding
FAR = 600  # words, past which distance tells no more

# The features that an explanation names, where they count against an entity
OBJECTIONS = (
    "number", "gender", "the name's usual gender", "another pronoun",
    "another name", "an incompatible name", "a contrasting modifier", "binding",
)  # fmt: skip

_FIRM_BANS = ("argument domain", "NP domain")
_RELATIONS = {
    "variant": "a variant name",
    "unrelated": "another name",
    "incompatible": "an incompatible name",
}


class Evidence:
    """Keeps each entity's history. `decisions` is the decoder's list, which grows."""

    def __init__(
        self,
        tree: Dependencies,
        markables: Sequence[Markable],
        decisions: Sequence[Decision],
        characters: Characters,
    ) -> None:
        self.tree, self.markables, self.decisions, self.characters = tree, markables, decisions, characters
        self.histories: dict[int, History] = {}
        self._heads = [tree.lower(markable.head) for markable in markables]
        self._binding = Binding(tree)
        self._modifiers: dict[int, Modifiers] = {}

    def add(self, markable: Markable, entity: int) -> None:
        if entity not in self.histories:
            self.histories[entity] = History()
        self.histories[entity].add(markable, self._heads[markable.index])

    def of_a_new_entity(self, markable: Markable, network: float) -> Features:
        features = {NETWORK: log(network + FLOOR), "new": 1}
        if markable.pleonastic:
            features["new: pleonastic"] = 1
        if markable.mention.form != "pronoun":
            features["new: words"] = log(len(markable.words))
        return features

    def describe(self, markable: Markable, options: Mapping[int, Option]) -> None:
        for entity, option in options.items():
            history, antecedent = self.histories[entity], self.markables[option.antecedent]
            distance = min(abs(markable.head - antecedent.head), FAR)
            option.features = {NETWORK: log(option.network + FLOOR), "distance": log(1 + distance / 6)}
            if antecedent.mention.form in ("indefinite", "clause"):
                option.features[f"{antecedent.mention.form} antecedent"] = 1
            if markable.pronoun:
                self._for_a_pronoun(markable, markable.pronoun.family, history, option)
            elif markable.mention.form != "pronoun":
                self._for_a_noun(markable, history, option)
        if markable.pronoun:
            for entity in self._unbound(markable, options):
                options[entity].features["binding"] = 1

    def _for_a_pronoun(self, pronoun: Markable, family: str, history: History, option: Option) -> None:
        features, profile = option.features, pronoun.profile
        usual = self.characters.usual_pronouns.get(option.entity)
        if (
            profile.person != 3 or usual == family
        ):  # the text's pronoun outweighs what a noun or name suggests
            return
        if usual:
            features["another pronoun"] = 1
        if profile.sex and history.sex not in (None, profile.sex):
            features["gender"] = 1
        if family == "they" and history.is_one_person and history.is_named and not usual:
            features["a named person without a pronoun"] = 1
        if option.network >= SURE:
            return
        if history.number not in (None, profile.number):
            features["number"] = 1
        if profile.sex and not (usual or history.sex) and history.usual_sex not in (None, profile.sex):
            features["the name's usual gender"] = 1

    def _for_a_noun(self, noun: Markable, history: History, option: Option) -> None:
        features, entity = option.features, option.entity
        if (
            option.network < SURE
            and noun.profile.number
            and history.number not in (None, noun.profile.number)
        ):
            features["number"] = 1
        antecedent = self.markables[option.antecedent].head
        if self.tree.heads[noun.head] == antecedent and self.tree.deprels[noun.head] == "appos":
            features["apposition"] = 1
        elif self.tree.heads[antecedent] == noun.head and self.tree.deprels[antecedent] == "nsubj":
            features["predication"] = 1
        if alike := history.nouns.get(self._heads[noun.index]):
            features["the same head"] = 1
            later, earlier = self._modifiers_of(noun), self._modifiers_of(alike)
            if later and later == earlier:
                features["the same modifiers"] = 1
            elif contrasts(later, earlier):
                features["a contrasting modifier"] = 1
        if name := self.characters.of.get(noun.index):
            if name in self.characters.names.get(entity, ()):
                features["the same name"] = 1
            elif relation := self.characters.relation(name, entity):
                features[_RELATIONS.get(relation, "an incompatible name")] = 1

    def _modifiers_of(self, noun: Markable) -> Modifiers:
        if noun.index not in self._modifiers:
            self._modifiers[noun.index] = modifiers_of(self.tree, noun.head)
        return self._modifiers[noun.index]

    def _unbound(self, pronoun: Markable, options: Mapping[int, Option]) -> set[int]:
        """The entities that binding speaks against: a pronoun's co-arguments, or all but a reflexive's."""
        found = set()
        for other in reversed(self.markables[max(0, pronoun.index - NEIGHBOURS) : pronoun.index]):
            if other.sentence != pronoun.sentence:
                break
            entity = self.decisions[other.index].entity
            if entity not in options:
                continue
            if pronoun.is_reflexive:
                if self._binding.binds(other.head, pronoun.head):
                    found.add(entity)
            elif self._binding.ban(pronoun.head, other.head, bool(other.pronoun)) in _FIRM_BANS:
                found.add(entity)
        return options.keys() - found if pronoun.is_reflexive and found else found


def add_disagreement(
    new: Option, options: Mapping[int, Option], of_large: Mapping[int, Option], novelty_of_large: float
) -> None:
    """For a guided model: how far each network departs from their mean, so that weights say whom to trust."""
    pairs = [(new, novelty_of_large)]
    pairs += [
        (option, of_large[entity].network if entity in of_large else 0) for entity, option in options.items()
    ]
    for option, large in pairs:
        small = max(0, 2 * option.network - large)
        option.features["the large network"] = log((large + DOUBT) / (option.network + DOUBT))
        option.features["the small network"] = log((small + DOUBT) / (option.network + DOUBT))
