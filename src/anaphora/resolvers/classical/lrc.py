"""Tetreault's (2001) Left-Right Centering: search this utterance, then the Cf lists before it.

Read each utterance from left to right. At a pronoun:

1. Search what this utterance has mentioned so far, in the order of its Cf.
2. Search the Cf of each earlier utterance, latest first.
3. Take the first candidate that passes agreement and binding.

A Cf is ranked by a breadth-first walk of the tree, which comes close to ranking by grammatical role.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from anaphora.centering.parameters import Segmentation
from anaphora.centering.utterances import Utterance, utterances_of
from anaphora.grammar.markable import Markable
from anaphora.grammar.roles import is_preposed
from anaphora.resolvers.classical.base import RuleBasedResolver, SentencesBack
from anaphora.resolvers.classical.state import State


@dataclass(kw_only=True, eq=False)
class LRC(Segmentation, RuleBasedResolver):
    name = "lrc"

    window: SentencesBack = 10

    def run(self, state: State) -> None:
        state.form_classes()
        for utterance in utterances_of(state, self):
            for markable in utterance.markables:
                if self.left_open(state, markable):
                    state.choose_first(markable, self._candidates(state, utterance, markable))  # 3
            if state.recording:
                ranked = self.ranked(state, utterance)
                cf = dict.fromkeys(state.referent(markable).mention for markable in ranked)
                state.note("Cf", utterance.sentence, ({"entity": mention} for mention in cf))

    def ranked(self, state: State, utterance: Utterance) -> list[Markable]:
        """An utterance's mentions, breadth first and from left to right."""
        phrase_of = state.forest[utterance.sentence].phrase_of
        referents = (markable for markable in utterance.markables if markable.is_referent)
        return sorted(referents, key=lambda markable: phrase_of[markable].depth)

    def _candidates(self, state: State, utterance: Utterance, pronoun: Markable) -> Iterator[Markable]:
        for markable in self.ranked(state, utterance):  # 1
            if markable.words.stop <= pronoun.words.start:
                yield markable
        earlier = utterance.previous  # 2
        while earlier and pronoun.sentence - earlier.sentence <= self.window:
            yield from self.ranked(state, earlier)
            earlier = earlier.previous


@dataclass(kw_only=True, eq=False)
class LRCF(LRC):
    name = "lrc-f"

    def ranked(self, state: State, utterance: Utterance) -> list[Markable]:
        """As LRC, but what stands in a phrase before the subject comes last."""
        ranked = super().ranked(state, utterance)
        return sorted(ranked, key=lambda markable: is_preposed(state.tree, markable.head))
