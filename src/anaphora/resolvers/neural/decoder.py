"""Decode the network's antecedent scores by entity, from left to right.

A mention's probabilities are summed over each entity, since three likely mentions of Sue should beat one
slightly likelier mention of Mary. Fitted weights then rank the entities by that and by their histories.
The rules that are left keep a book's names in order, which short documents cannot teach.
"""

from heapq import nlargest
from itertools import pairwise
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from anaphora.books.characters import Characters
from anaphora.books.narrator import Narrator
from anaphora.books.parties import Parties
from anaphora.grammar.markable import Markable
from anaphora.network.candidates import Candidates
from anaphora.network.scorer import Scorer
from anaphora.resolvers.decisions import Decision
from anaphora.resolvers.neural.cast.story import is_story
from anaphora.resolvers.neural.deixis import Deixis
from anaphora.resolvers.neural.evidence import Evidence, add_disagreement
from anaphora.resolvers.neural.groups import EVEN, split_antecedent
from anaphora.resolvers.neural.ranking import SETTLED, Contest, Option, Weights, kind_of, rank
from anaphora.resolvers.seeds import Seeds

NEGLIGIBLE, NEGLIGIBLE_FOR_NOUNS = 1e-4, 0.02  # the evidence can overturn more for a pronoun
LIKELY = 0.005  # from which a link is kept for deciding the cast
HIGHEST = 0.9999  # no link is certain
# A missed link costs more than a wrong one, so "new" must be this many times likelier than any entity.
BOLDNESS, BOLDNESS_OF_PRONOUNS = 1.8, 4
RANKED = 5  # entities for each mention
OVERLAPPING = 24  # earlier mentions that may cross a mention

# For one mention: some earlier ones with their probabilities, and the probability of starting an entity
Opinion = tuple[list[tuple[int, float]], float]


class Decoder:
    """Puts each mention in turn into an earlier entity or a new one. With `record` it keeps its `choices`.

    The `spoken` pronouns of `deixis` will follow their speakers afterwards, so nothing else may lean on them.
    Its `names` stand for people who are known to differ, and each starts an entity.
    What the `seeds` say of a mention overrules the network.
    """

    def __init__(self, deixis: Deixis, seeds: Seeds, weights: Weights, *, record: bool = False) -> None:
        tree, markables = deixis.tree, deixis.markables
        self.tree, self.markables, self.deixis = tree, markables, deixis
        self.weights, self.record = weights, record
        self.decisions: list[Decision] = []
        self.choices: list[Contest] = []
        self.is_story = is_story(deixis)
        self.links: dict[int, list[tuple[int, float]]] = {}  # in a story, the likely ones of each person
        self.characters = Characters(tree, markables)
        self.parties = Parties(tree, markables, self.characters)
        self.narrator = Narrator(markables, deixis.words, deixis.quotes, self.characters)
        self.evidence = Evidence(tree, markables, self.decisions, self.characters)
        self.seeds = seeds
        for mention in seeds.shared:
            self.characters.of.pop(mention, None)
        seeds.add_speakers(deixis.names)
        seeds.add_author(self.narrator.name)

    def run(self, scorer: Scorer) -> list[Decision]:
        markables = self.markables
        candidates = Candidates(scorer.facts, [markable.mention.form == "proper" for markable in markables])
        is_spoken = np.array([markable.index in self.deixis.spoken for markable in markables], bool)
        floors = np.array(
            [NEGLIGIBLE if markable.pronoun else NEGLIGIBLE_FOR_NOUNS for markable in markables]
        )
        for block, shortlists, chances, of_first in scorer.scores(candidates):
            rows = slice(block.start, block.stop)
            is_allowed = is_spoken[rows, None] | ~is_spoken[shortlists]
            kept = is_allowed & (chances[:, :-1] > floors[rows, None])
            bounds = list(pairwise([0, *kept.sum(1).cumsum().tolist()]))
            opinions = _opinions(shortlists, chances, kept, bounds)
            firsts = (
                [None] * len(block) if of_first is None else _opinions(shortlists, of_first, kept, bounds)
            )
            for markable, opinion, first in zip(markables[rows], opinions, firsts, strict=True):
                decision = self._decide(markable, opinion, first)
                if self.is_story and _is_a_person(markable):
                    self.links[markable.index] = [link for link in opinion[0] if link[1] > LIKELY]
                if self.seeds:
                    decision = self._seeded(markable, decision)
                self.decisions.append(decision)
                self.evidence.add(markable, decision.entity)
                for register in (self.characters, self.parties, self.narrator, candidates):
                    register.add(markable.index, decision.entity)
        return self.decisions

    def _decide(self, markable: Markable, opinion: Opinion, first: Opinion | None) -> Decision:
        """Decide the next mention. Where `opinion` is the mean of two networks', `first` is one of them."""
        links, novelty = opinion
        bearers = self.seeds.bearers(markable.index)
        if bearers:  # The same name again tells nothing of whose it is, and who was named last tells much.
            links = [link for link in links if link[0] not in self.seeds.shared]
            links.append((max(bearers.values()), 1))
        options = {} if markable.index in self.deixis.names else self._by_entity(links)
        settled = self._settled(markable, options)
        if settled:
            kind, allowed = SETTLED, {settled.entity: settled}
        else:
            self._veto(markable, options)
            kind, allowed = (
                kind_of(markable),
                {key: option for key, option in options.items() if not option.veto},
            )

        new = Option(markable.index, markable.index, novelty, probability=1)
        decision = Decision(new.entity)
        if allowed:
            new.features = self.evidence.of_a_new_entity(markable, novelty)
            self.evidence.describe(markable, allowed)
            if first:
                add_disagreement(new, allowed, self._by_entity(first[0], most=None), first[1])
            rank([new, *allowed.values()], self.weights[kind])
            best = max(allowed.values(), key=attrgetter("probability"))
            boldness = BOLDNESS_OF_PRONOUNS if markable.pronoun else BOLDNESS
            if settled or bearers or best.probability * boldness > new.probability:
                probability = max(best.probability, EVEN) if settled else best.probability
                decision = Decision(best.entity, best.antecedent, min(round(probability, 4), HIGHEST))
        if self.record:
            self.choices.append(Contest(kind, list(options.values()), new))
        return split_antecedent(self.tree, self.markables, self.decisions, decision) or decision

    def _seeded(self, markable: Markable, decision: Decision) -> Decision:
        """A pronoun that the user gave outweighs what a name suggests, as one in the text does."""
        decision = self.seeds.settle(markable, decision)
        identity = self.seeds.identities.get(decision.entity)
        if identity and identity.pronouns:
            self.characters.usual_pronouns.setdefault(decision.entity, identity.pronouns[0])
        return decision

    def _by_entity(self, links: list[tuple[int, float]], most: int | None = RANKED) -> dict[int, Option]:
        options: dict[int, Option] = {}
        for antecedent, probability in links:
            entity = self.decisions[antecedent].entity
            if (option := options.get(entity)) is None:
                option = options[entity] = Option(entity, antecedent)
            option.network += probability
            if probability > option.best:
                option.antecedent, option.best = antecedent, probability
        if most is None or len(options) <= most:
            return options
        return {option.entity: option for option in nlargest(most, options.values(), attrgetter("network"))}

    def _settled(self, markable: Markable, options: dict[int, Option]) -> Option | None:
        """The entity that a name belongs to however far back, if any. A weak claim joins the options."""
        if bearers := self.seeds.bearers(markable.index):  # of a name that several known entities share
            for entity, antecedent in bearers.items():
                options.setdefault(entity, Option(entity, antecedent))
            return None
        if latest := self.narrator.latest_for(markable.index):
            antecedent, entity = latest
            return options.setdefault(entity, Option(entity, antecedent))
        if claim := self.characters.claim_to(markable.index):
            entity, is_firm = claim
            option = options.setdefault(entity, Option(entity, self.characters.latest[entity]))
            if (
                is_firm
                and self.narrator.admits(markable.index, entity)
                and self.seeds.admits(markable, entity)
            ):
                return option
        return None

    def _veto(self, markable: Markable, options: dict[int, Option]) -> None:
        name, party = self.characters.of.get(markable.index), self.parties.of.get(markable.index)
        for entity, option in options.items():
            if name and self.characters.relation(name, entity) == "apart":
                option.veto = "another name"
            elif party and self.parties.is_another(party, entity):
                option.veto = "other people"
            elif not self.narrator.admits(markable.index, entity):
                option.veto = "not the narrator's name"
            elif not self.seeds.admits(markable, entity):
                option.veto = "known to be another"
        if options and len(markable.words) > 1:
            for other in self.markables[max(0, markable.index - OVERLAPPING) : markable.index]:
                overlaps = other.words.stop > markable.words.start
                if overlaps and _cross(other.words, markable.words):
                    entity = self.decisions[other.index].entity
                    if entity in options:
                        options[entity].veto = "crosses it"  # no format can hold two that cross in one entity


def _opinions(
    shortlists: NDArray[np.int32],
    chances: NDArray[np.float32],
    kept: NDArray[np.bool_],
    bounds: list[tuple[int, int]],
) -> list[Opinion]:
    """One for each row of a block. `bounds` part the kept links by row."""
    links = list(zip(shortlists[kept].tolist(), chances[:, :-1][kept].tolist(), strict=True))
    return [
        (links[start:stop], new) for (start, stop), new in zip(bounds, chances[:, -1].tolist(), strict=True)
    ]


def _is_a_person(markable: Markable) -> bool:
    """One person, spoken of."""
    if markable.pronoun:
        return markable.profile.sex is not None
    return markable.mention.type == "person" or markable.mention.form == "proper"


def _cross(one: range, other: range) -> bool:
    return one.start < other.start < one.stop < other.stop or other.start < one.start < other.stop < one.stop
