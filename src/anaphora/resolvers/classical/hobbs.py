"""Hobbs (1978): take the first noun phrase of a walk over the trees that agrees with the pronoun.

The walk has nine steps, and each `Leg` of it bears its step's number.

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

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from anaphora.core.steps import Move, Row
from anaphora.grammar.markable import Markable
from anaphora.grammar.phrases import Phrase
from anaphora.resolvers.classical import excerpts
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
        outcomes: dict[Markable, str] = {}
        rows: list[Row] = []
        chosen = None
        for candidate, step in proposals(state, pronoun, self.window):
            obstacle = state.mismatch(pronoun, candidate)
            if state.recording:
                outcomes[candidate] = obstacle or "chosen"
                rows.append({"step": step, "candidate": candidate.mention, "outcome": outcomes[candidate]})
            if not obstacle:
                chosen = candidate
                break
        moves = _moves(state, walk(state, pronoun, self.window), outcomes) if state.recording else ()
        state.decide(pronoun, chosen, rows, walk=moves)


class Leg(NamedTuple):
    """One step of the walk, in a sentence. `path` is p, and ends at X. Any phrase may be no mention."""

    step: int
    sentence: int
    path: Sequence[Phrase] = ()
    proposed: Iterable[Phrase] = ()
    skipped: Iterable[Phrase] = ()


def walk(state: State, anaphor: Markable, window: int) -> Iterator[Leg]:
    sentence = anaphor.sentence
    x = state.forest[sentence].phrase_of[anaphor]
    yield Leg(1, sentence, [x])
    if path := _path_up(x):
        x = path[-1]
        yield Leg(2, sentence, path)
        proposed: list[Phrase] = []
        skipped: list[Phrase] = []  # with no NP or S between them and X
        for phrase in _search(path, "left"):
            (skipped if _path_up(phrase)[-1] is x else proposed).append(phrase)
        yield Leg(3, sentence, path, proposed, skipped)
    while path := _path_up(x):  # 4 and 9
        x = path[-1]
        yield Leg(5, sentence, path)
        if x.label == "NP":
            yield Leg(6, sentence, path, [x]) if _avoids_nominal(path) else Leg(6, sentence, path, (), [x])
        yield Leg(7, sentence, path, _search(path, "left"))
        if x.label == "S":
            yield Leg(8, sentence, path, _search(path, "right"))
    for earlier in reversed(range(max(0, sentence - window), sentence)):
        yield Leg(4, earlier, (), state.forest[earlier].breadth_first)


def proposals(state: State, anaphor: Markable, window: int) -> Iterator[tuple[Markable, int]]:
    """Each mention that the walk proposes, with the number of its step."""
    for leg in walk(state, anaphor, window):
        mention_at = state.forest[leg.sentence].mention_at
        for phrase in leg.proposed:
            if phrase in mention_at:
                yield mention_at[phrase], leg.step


def _moves(state: State, legs: Iterable[Leg], outcomes: Mapping[Markable, str]) -> tuple[Move, ...]:
    """The walk as far as it went, for `explain`. One that enters an endless sentence is left out."""
    moves = []
    for step, sentence, path, proposed, skipped in legs:
        if state.length_of(sentence) > excerpts.LONGEST_IN_FULL:
            return ()
        parse = state.forest[sentence]
        places, mention_at = parse.places, parse.mention_at
        tried: dict[int, str] = {}
        for phrase in proposed:
            if phrase in mention_at and "chosen" not in tried.values():
                tried[places[phrase]] = outcomes[mention_at[phrase]]
        on_path = tuple(places[phrase] for phrase in path)
        passed = tuple(places[phrase] for phrase in skipped if phrase in mention_at)
        moves.append(Move(step, sentence, parse.constituents, on_path, tuple(tried.items()), passed))
        if "chosen" in tried.values():
            break
    return tuple(moves)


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
