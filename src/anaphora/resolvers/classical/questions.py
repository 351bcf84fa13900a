"""Which candidates a learned resolver weighs for each anaphor, in training and in use."""

from collections.abc import Iterator
from itertools import islice

from anaphora.grammar.markable import Markable
from anaphora.resolvers.classical.classes import Namesakes
from anaphora.resolvers.classical.features import FARTHEST, Candidate, Question
from anaphora.resolvers.classical.hobbs import proposals
from anaphora.resolvers.classical.state import State

PRONOUN_WINDOW, PAIR_WINDOW = 4, 10  # sentences
MOST = 400  # candidates for one anaphor, which only a window of endless sentences reaches


def pronoun_questions(state: State, window: int) -> Iterator[Question]:
    """Hobbs's proposals, in his order. Those that it could never take are counted, but left out."""
    for pronoun in state.markables:
        if pronoun.is_anaphor and not pronoun.is_reflexive:
            proposed = enumerate(islice(proposals(state, pronoun, window), MOST))
            yield pronoun, [
                Candidate(markable, distance)
                for distance, (markable, _) in proposed
                if markable.is_referent and not (markable.is_anaphor and markable.index > pronoun.index)
            ]  # fmt: skip


def pair_questions(state: State, window: int) -> Iterator[Question]:
    """The earlier mentions of the window, nearest first, and beyond it equal strings and aliases."""
    namesakes = Namesakes(state.tree)
    by_text: dict[str, Markable] = {}
    referents = [markable for markable in state.markables if markable.is_referent]
    first = 0
    for place, anaphor in enumerate(referents):
        older = namesakes.meet(anaphor)[:2]
        if anaphor.mention.form != "pronoun":
            text = anaphor.mention.text.lower()
            older += [by_text[text]] if text in by_text else []
            by_text[text] = anaphor
        elif not anaphor.is_anaphor or anaphor.is_reflexive:
            continue
        while anaphor.sentence - referents[first].sentence > window or place - first > MOST:
            first += 1
        beyond = sorted({m for m in older if m.index < referents[first].index}, key=lambda m: -m.index)
        proposed = islice(proposals(state, anaphor, window), FARTHEST)
        distances = {markable: distance for distance, (markable, _) in enumerate(proposed)}
        earlier = *reversed(referents[first:place]), *beyond
        yield anaphor, [Candidate(markable, distances.get(markable, FARTHEST)) for markable in earlier]
