"""Decode the network's antecedent scores by entity, from left to right.

A mention's probabilities are summed over each entity, since three likely mentions of Sue should beat one
slightly likelier mention of Mary. Clashes of agreement, binding and names then count against an entity.
"""

from collections.abc import Iterator
from itertools import pairwise, starmap

import numpy as np

from anaphora.books.characters import Characters
from anaphora.books.narrator import Narrator
from anaphora.books.parties import Parties
from anaphora.core.steps import Row
from anaphora.grammar.markable import Markable
from anaphora.network.candidates import Candidates
from anaphora.network.scorer import Scorer
from anaphora.resolvers.decisions import Decision, Option
from anaphora.resolvers.neural.constraints import Constraints
from anaphora.resolvers.neural.deixis import Deixis
from anaphora.resolvers.neural.groups import split_antecedent

NEGLIGIBLE, NEGLIGIBLE_FOR_NOUNS = 1e-4, 3e-3  # the grammar can overturn more for a pronoun
SHOWN = 0.001  # the probability from which an explanation lists a candidate

# What is added to an entity's probability for bearing a name, and then factors for bearing another
SAME_PERSON, SAME_GIVEN_NAME, SAME_THING, VARIANT, SHARED_NAME = 100.0, 3.0, 1.0, 1.0, 0.3
OTHER_NAME: dict[str | None, float] = {"unrelated": 0.7, "incompatible": 0.03, "main": 0}
OTHER_PARTY = 0.01
PULL = 1000.0  # added to the narrator's probability, to outweigh an earlier bearer of the name
NAMED_BEFORE = 0.01  # for a new entity, where the name has been met


class Decoder:
    """Puts each mention in turn into an earlier entity or a new one.

    The `spoken` pronouns will follow their speakers afterwards, so nothing else may lean on them.
    `speakers` stand for people who are known to differ, and each starts an entity.
    """

    def __init__(self, deixis: Deixis, *, record: bool = False) -> None:
        tree, markables = deixis.tree, deixis.markables
        self.tree, self.markables, self.spoken, self.speakers = tree, markables, deixis.spoken, deixis.names
        self.decisions: list[Decision] = []
        self.constraints = Constraints(tree, markables, self.decisions)
        self.characters = Characters(tree, markables)
        self.parties = Parties(tree, markables, self.characters)
        self.narrator = Narrator(markables, deixis.words, deixis.quotes, self.characters)
        self.rows: dict[int, list[Row]] | None = {} if record else None

    def run(self, scorer: Scorer) -> list[Decision]:
        candidates = Candidates(scorer.facts, [own.mention.form == "proper" for own in self.markables])
        is_spoken = np.array([own.index in self.spoken for own in self.markables], bool)
        floors = np.array([NEGLIGIBLE if own.pronoun else NEGLIGIBLE_FOR_NOUNS for own in self.markables])
        for block, shortlists, chances in scorer.scores(candidates):
            rows = slice(block.start, block.stop)
            kept = (chances[:, :-1] > floors[rows, None]) & (is_spoken[shortlists] <= is_spoken[rows, None])
            others, raws = shortlists[kept].tolist(), chances[:, :-1][kept].tolist()
            parts = starmap(slice, pairwise([0, *kept.sum(1).cumsum().tolist()]))
            for markable, part, new in zip(self.markables[rows], parts, chances[:, -1].tolist(), strict=True):
                candidates.add(markable.index, self._decide(markable, others[part], raws[part], new).entity)
        return self.decisions

    def _decide(self, markable: Markable, others: list[int], raws: list[float], raw_new: float) -> Decision:
        """Decide the next mention, given the probabilities of some earlier ones and of starting an entity."""
        options = {} if markable.index in self.speakers else self._by_entity(markable, others, raws)
        self.constraints.weigh(markable, options)
        self._doubt_other_names(markable, options)
        new = max(raw_new, NEGLIGIBLE)
        if not markable.pronoun:  # a noun needs no antecedent, so what is ruled out speaks for a new entity
            new += sum(option.raw - option.weight for option in options.values())
        new = self._favour_bearers(markable, options, new * self.constraints.novelty(markable))
        self._favour_narrator(markable, options)
        total = new + sum(option.weight for option in options.values())
        entity = max(options, key=lambda own: options[own].weight, default=None)
        if entity is not None and options[entity].weight > new:
            decision = Decision(entity, options[entity].antecedent, options[entity].weight / total)
        else:
            decision = Decision(markable.index)
        decision = split_antecedent(self.tree, self.markables, self.decisions, decision) or decision

        self.decisions.append(decision)
        self.constraints.add(markable, decision.entity)
        self.characters.add(markable.index, decision.entity)
        self.parties.add(markable.index, decision.entity)
        self.narrator.add(markable.index, decision.entity)
        if self.rows is not None and markable.mention.form == "pronoun":
            self.rows[markable.index] = list(self._rows(options, raw_new, new, total))
        return decision

    def _by_entity(self, markable: Markable, others: list[int], raws: list[float]) -> dict[int, Option]:
        options: dict[int, Option] = {}
        decisions, verdicts = self.decisions, self.constraints.agreements(markable, others)
        for other, raw, (factor, note) in zip(others, raws, verdicts, strict=True):
            entity, weight = decisions[other].entity, raw * factor
            if (option := options.get(entity)) is None:
                option = options[entity] = Option(other)
            option.raw += raw
            option.weight += weight
            if weight > option.best:
                option.antecedent, option.best, option.notes = other, weight, (note,) if note else ()
        return options

    def _doubt_other_names(self, markable: Markable, options: dict[int, Option]) -> None:
        if name := self.characters.of.get(markable.index):
            for entity, option in options.items():
                relation = self.characters.relation(name, entity)
                if relation in OTHER_NAME and not (relation == "unrelated" and name.thing):
                    option.scale(OTHER_NAME[relation], "another name")
        elif party := self.parties.of.get(markable.index):
            for entity, option in options.items():
                if self.parties.is_another(party, entity):
                    option.scale(OTHER_PARTY, "other people")

    def _favour_bearers(self, markable: Markable, options: dict[int, Option], new: float) -> float:
        """Favour the bearers of a name and its variants, however far back. Returns the weight of "new"."""
        characters, name = self.characters, self.characters.of.get(markable.index)
        if name is None:
            return new
        owner = characters.owner(name)
        if owner is not None and not characters.is_shared(name):
            priors = {owner: SAME_THING if name.thing else SAME_PERSON}
        elif owner is not None:
            priors = {owner: SHARED_NAME}
        else:
            heir, by_given = characters.heir(name)
            priors = {} if heir is None else {heir: SAME_GIVEN_NAME if by_given else VARIANT}
        for entity, prior in priors.items():
            options.setdefault(entity, Option(characters.latest[entity])).weight += prior
        return new * NAMED_BEFORE if owner is not None and not name.thing else new

    def _favour_narrator(self, markable: Markable, options: dict[int, Option]) -> None:
        for entity, option in options.items():
            if not self.narrator.admits(markable.index, entity):
                option.scale(0, "not the narrator's name")
        if latest := self.narrator.latest_for(markable.index):
            antecedent, entity = latest
            options.setdefault(entity, Option(antecedent)).weight += PULL

    def _rows(self, options: dict[int, Option], raw_new: float, new: float, total: float) -> Iterator[Row]:
        for entity, option in sorted(options.items(), key=lambda pair: -pair[1].weight):
            if max(option.raw, option.weight / total) >= SHOWN:
                yield {
                    "candidate": self.markables[option.antecedent].mention,
                    "entity": self.markables[entity].mention,
                    "network": round(option.raw, 4),
                    "with grammar": round(option.weight / total, 4),
                    "against it": ", ".join(option.notes) or None,
                }
        yield {
            "candidate": None,
            "entity": "(a new one)",
            "network": round(raw_new, 4),
            "with grammar": round(new / total, 4),
        }
