"""Which candidates a learned resolver weighs for each anaphor, in training and in use."""

from collections.abc import Iterator
from itertools import islice

from anaphora.grammar.markable import Markable
from anaphora.resolvers.classical.classes import Namesakes
from anaphora.resolvers.classical.features import FARTHEST, Shortlist, Shortlisted
from anaphora.resolvers.classical.hobbs import proposals
from anaphora.resolvers.classical.state import State

PRONOUN_WINDOW, PAIR_WINDOW = 4, 10  # sentences
MOST = 400  # candidates for one anaphor, which only a window of endless sentences reaches


def pronoun_shortlists(state: State, window: int) -> Iterator[Shortlist]:
    """Hobbs's proposals, in his order. Those that it could never take are counted, but left out."""
    for pronoun in state.markables:
        if not pronoun.is_anaphor or pronoun.is_reflexive:
            continue
        candidates = []
        for distance, (markable, _) in enumerate(islice(proposals(state, pronoun, window), MOST)):
            is_later_pronoun = markable.is_anaphor and markable.index > pronoun.index
            if markable.is_referent and not is_later_pronoun:
                candidates.append(Shortlisted(markable, distance))
        yield Shortlist(pronoun, candidates)


def pair_shortlists(state: State, window: int) -> Iterator[Shortlist]:
    """The earlier mentions of the window, nearest first, and beyond it equal strings and aliases."""
    namesakes = Namesakes(state.tree)
    by_text: dict[str, Markable] = {}
    referents = [markable for markable in state.markables if markable.is_referent]
    first = 0  # the first referent within the window
    for place, anaphor in enumerate(referents):
        older = namesakes.meet(anaphor)[:2]
        if anaphor.mention.form != "pronoun":
            text = anaphor.mention.text.lower()
            if text in by_text:
                older.append(by_text[text])
            by_text[text] = anaphor
        elif not anaphor.is_anaphor or anaphor.is_reflexive:
            continue
        while anaphor.sentence - referents[first].sentence > window or place - first > MOST:
            first += 1
        beyond = [markable for markable in set(older) if markable.index < referents[first].index]
        beyond.sort(key=lambda markable: markable.index, reverse=True)
        proposed = islice(proposals(state, anaphor, window), FARTHEST)
        distances = {markable: distance for distance, (markable, _) in enumerate(proposed)}
        earlier = *reversed(referents[first:place]), *beyond
        candidates = [Shortlisted(markable, distances.get(markable, FARTHEST)) for markable in earlier]
        yield Shortlist(anaphor, candidates)
