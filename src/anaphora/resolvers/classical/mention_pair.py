"""Soon et al. (2001): link each mention to the nearest earlier one that a classifier accepts.

1. Shortlist the earlier mentions, nearest first (`shortlists.py`).
2. Describe each pair as the pronoun classifiers do, and by its strings, names and classes (`features.py`).
3. Add up the weights of those values, which gives the log-odds that the two corefer (`linear.py`).
4. Take the first candidate above the threshold. Without one, the mention starts an entity.

The classifier sees only pairs, and learns only from mentions that have an antecedent. So it accepts *he* for
*Rice* though *he* is already *Powell*, and it accepts almost any person for a pronoun. Two options, which are
on by default, mend step 4 for that.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from anaphora.core.pronouns import Gender
from anaphora.grammar.markable import Markable
from anaphora.grammar.names import name_of
from anaphora.resolvers.classical.base import SentencesBack
from anaphora.resolvers.classical.features import PAIR_FEATURES, Shortlist
from anaphora.resolvers.classical.learned import Choice, LearnedResolver, Scored
from anaphora.resolvers.classical.shortlists import PAIR_WINDOW, pair_shortlists
from anaphora.resolvers.classical.state import State


@dataclass(kw_only=True, eq=False)
class MentionPair(LearnedResolver):
    """With `consistent`, no chain gets two names that differ, or both *he* and *she*.

    Where `nearest` is `sentence`, a pronoun takes the likeliest candidate of the nearest sentence with any.
    """

    name = "mention-pair"
    features = PAIR_FEATURES

    window: SentencesBack = PAIR_WINDOW
    threshold: float = 0.5
    consistent: bool = True
    nearest: Literal["sentence", "mention"] = "sentence"

    def shortlists(self, state: State) -> Iterator[Shortlist]:
        return pair_shortlists(state, self.window)

    def choices(self, state: State) -> Iterator[Choice]:
        chains = _Chains(state)
        for scored in self.scored(state):
            choice = self._nearest(scored, chains)
            yield choice
            chains.add(scored.anaphor)  # which has been decided meanwhile

    def _nearest(self, scored: Scored, chains: "_Chains") -> Choice:
        obstacles: dict[int, str] = {}
        candidates, probabilities = scored.candidates, scored.probabilities
        order = np.flatnonzero(probabilities > self.threshold).tolist()
        if scored.anaphor.pronoun and self.nearest == "sentence":
            order.sort(key=lambda place: (-candidates[place].markable.sentence, -probabilities[place]))
        for accepted in order:
            obstacle = self.consistent and chains.clash(scored.anaphor, candidates[accepted].markable)
            if not obstacle:
                return Choice(scored, accepted, obstacles)
            obstacles[accepted] = obstacle
        return Choice(scored, None, obstacles)


class _Chains:
    """The names and the sex of each entity so far."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.names: defaultdict[int, set[Hashable]] = defaultdict(set)
        self.sexes: dict[int, Gender] = {}

    def add(self, markable: Markable) -> None:
        entity = self.state.entity(markable)
        if name := name_of(self.state.tree, markable.mention):
            self.names[entity].update(name.keys)
        if markable.profile.sex and not markable.profile.guessed:
            self.sexes.setdefault(entity, markable.profile.sex)

    def clash(self, anaphor: Markable, candidate: Markable) -> str | None:
        tree, entity = self.state.tree, self.state.entity(candidate)
        sex = None if anaphor.profile.guessed else anaphor.profile.sex
        if sex and self.sexes.get(entity, sex) != sex:
            return "gender"
        name = name_of(tree, anaphor.mention)
        if name is None or not self.names[entity] or tree.deprels[anaphor.head] == "appos":
            return None
        return "another name" if self.names[entity].isdisjoint(name.seeks) else None
