"""Hobbs (1978): take the first noun phrase of a walk over the trees that agrees with the pronoun."""

from collections.abc import Iterator
from dataclasses import dataclass

from anaphora.core.steps import Row
from anaphora.grammar.markable import Markable
from anaphora.grammar.phrases import Phrase
from anaphora.resolvers.classical.base import RuleBasedResolver, Window
from anaphora.resolvers.classical.state import State


@dataclass(kw_only=True, eq=False)
class Hobbs(RuleBasedResolver):
    name = "hobbs"

    window: Window = 10

    def run(self, state: State) -> None:
        state.form_classes()
        for markable in state.markables:
            if self.left_open(state, markable):
                self._search(state, markable)

    def _search(self, state: State, pronoun: Markable) -> None:
        rows: list[Row] = []
        for candidate, step in proposals(state, pronoun, self.window):
            obstacle = state.mismatch(pronoun, candidate)
            if state.recording:
                rows.append({"step": step, "candidate": candidate.mention, "outcome": obstacle or "chosen"})
            if not obstacle:
                return state.decide(pronoun, candidate, rows)
        return state.decide(pronoun, None, rows)


def proposals(state: State, anaphor: Markable, window: int) -> Iterator[tuple[Markable, int]]:
    """Each mention in turn, with the step that proposes it."""
    parse = state.forest[anaphor.sentence]
    for phrase, step in _within_sentence(parse.phrase_of[anaphor]):  # 1
        if phrase in parse.mention_at:
            yield parse.mention_at[phrase], step
    for sentence in reversed(range(max(0, anaphor.sentence - window), anaphor.sentence)):  # 4
        for markable in state.forest[sentence].breadth_first:
            yield markable, 4


def _within_sentence(start: Phrase) -> Iterator[tuple[Phrase, int]]:
    if not (path := _climb(start)):  # 2
        return
    x = path[-1]
    for phrase in _scan(path, left=True):  # 3
        if next(above for above in phrase.climb() if _is_np_or_s(above)) is not x:
            yield phrase, 3
    while path := _climb(x):  # 4, 5 and 9
        x = path[-1]
        if x.label == "NP" and _avoids_nominal(path):  # 6
            yield x, 6
        for phrase in _scan(path, left=True):  # 7
            yield phrase, 7
        if x.label == "S":  # 8
            for phrase in _scan(path, left=False):
                yield phrase, 8


def _climb(start: Phrase) -> list[Phrase]:
    """The path p from a phrase up to the next NP or S, or nothing if there is none."""
    path = [start]
    for phrase in start.climb():
        path.append(phrase)
        if _is_np_or_s(phrase):
            return path
    return []


def _scan(path: list[Phrase], *, left: bool) -> Iterator[Phrase]:
    """What lies below X to one side of p, breadth first. On the right, no NP or S is entered."""
    below = dict(zip(path[1:], path, strict=False))
    queue = [path[-1]]
    for phrase in queue:
        if phrase in below:
            at = phrase.children.index(below[phrase])
            queue += phrase.children[: at + 1] if left else phrase.children[at:]
        elif phrase is not path[0]:
            yield phrase
            if left or not _is_np_or_s(phrase):
                queue += phrase.children


def _avoids_nominal(path: list[Phrase]) -> bool:
    """Penn trees have no Nominal. Relative clauses, participles and PPs without *of* lie outside it."""
    entry = path[-2]
    if entry.label == "SBAR":
        return entry.children[0].label != "IN"
    return entry.label in ("VP", "RRC") or (entry.label == "PP" and entry.children[0].label != "OF")


def _is_np_or_s(phrase: Phrase) -> bool:
    return phrase.label in ("NP", "S")
