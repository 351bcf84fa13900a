"""Tetreault's (2001) Left-Right Centering: search this utterance, then the Cf lists before it."""

from collections.abc import Iterator
from dataclasses import dataclass

from anaphora.centering.parameters import Segmentation
from anaphora.centering.utterances import Utterance, utterances_of
from anaphora.grammar.markable import Markable
from anaphora.grammar.roles import is_preposed
from anaphora.resolvers.classical.base import RuleBasedResolver, Window
from anaphora.resolvers.classical.state import State


@dataclass(kw_only=True, eq=False)
class LRC(Segmentation, RuleBasedResolver):
    name = "lrc"

    window: Window = 10

    def run(self, state: State) -> None:
        state.form_classes()
        for utterance in utterances_of(state, self):
            for markable in utterance.markables:
                if self.left_open(state, markable):
                    state.choose_first(markable, self._candidates(state, utterance, markable))
            if state.recording:
                cf = dict.fromkeys(state.referent(own).mention for own in self.ranked(state, utterance))
                state.note("Cf", utterance.sentence, ({"entity": mention} for mention in cf))

    def ranked(self, state: State, utterance: Utterance) -> list[Markable]:
        """An utterance's mentions, breadth first and from left to right."""
        phrase_of = state.forest[utterance.sentence].phrase_of
        referents = (markable for markable in utterance.markables if markable.is_referent)
        return sorted(referents, key=lambda markable: phrase_of[markable].depth)

    def _candidates(self, state: State, utterance: Utterance, pronoun: Markable) -> Iterator[Markable]:
        yield from (own for own in self.ranked(state, utterance) if own.words.stop <= pronoun.words.start)
        earlier = utterance.previous
        while earlier and pronoun.sentence - earlier.sentence <= self.window:
            yield from self.ranked(state, earlier)
            earlier = earlier.previous


@dataclass(kw_only=True, eq=False)
class LRCF(LRC):
    name = "lrc-f"

    def ranked(self, state: State, utterance: Utterance) -> list[Markable]:
        """As LRC, but what stands in a phrase before the subject comes last."""
        return sorted(super().ranked(state, utterance), key=lambda own: is_preposed(state.tree, own.head))
