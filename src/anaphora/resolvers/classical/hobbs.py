"""Hobbs (1978): take the first noun phrase of a walk over the trees that agrees with the pronoun.

The walk has nine steps, whose numbers stand beside the code.

1. Begin at the NP of the pronoun.
2. Go up to the first NP or S. Call that node X, and the path to it p.
3. Search below X to the left of p, breadth first. Propose each NP with an NP or S between it and X.
4. If X is the top S, search the earlier sentences, latest first and breadth first. Propose each NP.
5. Otherwise go up to the next NP or S, which is the new X, by a new path p.
6. If X is an NP, and p did not pass through its Nominal, propose X.
7. Search below X to the left of p, breadth first. Propose each NP.
8. If X is an S, search to the right of p, but not below any NP or S. Propose each NP.
9. Go to step 4.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from anaphora.core.steps import Row
from anaphora.grammar.markable import Markable
from anaphora.grammar.phrases import Phrase
from anaphora.resolvers.classical.base import RuleBasedResolver, SentencesBack
from anaphora.resolvers.classical.state import State


@dataclass(kw_only=True, eq=False)
class Hobbs(RuleBasedResolver):
    name = "hobbs"

    window: SentencesBack = 10

    def run(self, state: State) -> None:
        state.form_classes()
        for markable in state.markables:
            if self.left_open(state, markable):
                self._take_first_agreeing(state, markable)

    def _take_first_agreeing(self, state: State, pronoun: Markable) -> None:
        rows: list[Row] = []
        for candidate, step in proposals(state, pronoun, self.window):
            obstacle = state.mismatch(pronoun, candidate)
            if state.recording:
                rows.append({"step": step, "candidate": candidate.mention, "outcome": obstacle or "chosen"})
            if not obstacle:
                state.decide(pronoun, candidate, rows)
                return
        state.decide(pronoun, None, rows)


def proposals(state: State, anaphor: Markable, window: int) -> Iterator[tuple[Markable, int]]:
    """The walk: each mention in turn, with the number of the step that proposes it."""
    parse = state.forest[anaphor.sentence]
    start = parse.phrase_of[anaphor]  # 1
    for phrase, step in _walk_within_sentence(start):
        if phrase in parse.mention_at:
            yield parse.mention_at[phrase], step
    earliest = max(0, anaphor.sentence - window)
    for sentence in reversed(range(earliest, anaphor.sentence)):  # 4
        for markable in state.forest[sentence].breadth_first:
            yield markable, 4


def _walk_within_sentence(start: Phrase) -> Iterator[tuple[Phrase, int]]:
    """Every phrase that the walk meets, whether or not it is a mention."""
    path = _path_up(start)  # 2
    if not path:
        return
    x = path[-1]
    for phrase in _search(path, "left"):  # 3
        if _path_up(phrase)[-1] is not x:
            yield phrase, 3
    while path := _path_up(x):  # 4, 5 and 9
        x = path[-1]
        if x.label == "NP" and _avoids_nominal(path):  # 6
            yield x, 6
        for phrase in _search(path, "left"):  # 7
            yield phrase, 7
        if x.label == "S":  # 8
            for phrase in _search(path, "right"):
                yield phrase, 8


def _path_up(start: Phrase) -> list[Phrase]:
    """The path p from a phrase up to the next NP or S. It is empty if there is none."""
    path = [start]
    for phrase in start.climb():
        path.append(phrase)
        if _is_np_or_s(phrase):
            return path
    return []


def _search(path: list[Phrase], side: Literal["left", "right"]) -> Iterator[Phrase]:
    """What lies below X to one side of p, breadth first. On the right, no NP or S is entered."""
    child_on_path = {parent: child for child, parent in pairwise(path)}
    queue = [path[-1]]
    for phrase in queue:
        if phrase in child_on_path:
            place = phrase.children.index(child_on_path[phrase])
            queue += phrase.children[: place + 1] if side == "left" else phrase.children[place:]
        elif phrase is not path[0]:
            yield phrase
            if side == "left" or not _is_np_or_s(phrase):
                queue += phrase.children


def _avoids_nominal(path: list[Phrase]) -> bool:
    """Penn trees have no Nominal. Relative clauses, participles and PPs without *of* lie outside it."""
    child_of_x = path[-2]
    if child_of_x.label == "SBAR":
        return child_of_x.children[0].label != "IN"
    if child_of_x.label == "PP":
        return child_of_x.children[0].label != "OF"
    return child_of_x.label in ("VP", "RRC")


def _is_np_or_s(phrase: Phrase) -> bool:
    return phrase.label in ("NP", "S")
