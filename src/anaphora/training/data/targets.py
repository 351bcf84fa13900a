"""Which antecedents an annotation makes right, which wrong, and which it leaves unknown."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anaphora.network.features import Fact
from anaphora.text.words import Words
from anaphora.training.data.examples import Advice, Gold

ANSWERS = 4  # the most that a mention is taught: no antecedent, and a teacher's three likeliest entities
UNKNOWN, WRONG, RIGHT = range(3)  # codes; those from RIGHT on stand for an answer each
MOST_LOST = 0.3  # of a pronoun's chances, to entities that its passage has cut off


class Targets(NamedTuple):
    """Masks [rows, 1 + mentions] for the mentions in `rows`. Column 0 is "no antecedent"."""

    rows: NDArray[np.int64]
    right: NDArray[np.bool_]
    wrong: NDArray[np.bool_]


class Answers(NamedTuple):
    """What each mention should choose, where several answers may each have a chance."""

    codes: NDArray[np.int8]  # [mentions, 1 + mentions], with "no antecedent" in column 0
    chances: NDArray[np.float32]  # [mentions, ANSWERS]


def certain_answers(targets: Targets) -> Answers:
    count = targets.right.shape[1] - 1
    codes, chances = np.zeros((count, 1 + count), np.int8), np.zeros((count, ANSWERS), np.float32)
    codes[targets.rows] = np.where(targets.right, RIGHT, targets.wrong * WRONG)
    chances[targets.rows, 0] = 1
    return Answers(codes, chances)


def advised_answers(advice: Advice, is_pronoun: NDArray[np.bool_]) -> Answers:
    """An entity that the passage has cut off counts as a new one. A pronoun that needs it teaches nothing."""
    count, chances = len(advice.entities), advice.chances.astype(np.float32)
    earlier = np.tri(count, k=-1, dtype=bool)
    codes = np.column_stack([np.full(count, RIGHT, np.int8), earlier * np.int8(WRONG)])
    lost = np.zeros(count, np.float32)
    for answer, option in enumerate(advice.options.T, 1):
        members = (option[:, None] == advice.entities) & earlier & (chances[:, answer, None] > 0)
        codes[:, 1:][members] = RIGHT + answer
        lost += chances[:, answer] * ~members.any(1)
    chances[:, 0] += lost
    chances[is_pronoun & (lost > MOST_LOST)] = 0
    return Answers(codes, chances)


def chain_targets(golds: Sequence[Gold | None], is_pronoun: NDArray[np.bool_]) -> Targets:
    """Targets from whole chains. A pronoun whose antecedent was cut off teaches nothing."""
    entities = np.array([gold.entity if gold else -1 - i for i, gold in enumerate(golds)])
    earlier = np.tri(len(golds), k=-1, dtype=bool)
    same = entities[:, None] == entities
    new = ~(same & earlier).any(1)
    cut_off = new & is_pronoun & np.array([bool(gold and gold.continues) for gold in golds], bool)
    right, wrong = np.column_stack([new, same & earlier]), np.column_stack([~new, ~same & earlier])
    return Targets(np.flatnonzero(~cut_off), right[~cut_off], wrong[~cut_off])


def partial_targets(
    golds: Sequence[Gold | None], is_pronoun: NDArray[np.bool_], is_aside: NDArray[np.bool_]
) -> Targets:
    """Targets from chains that leave out predicates and appositions, which are then neither right nor wrong.

    Of the unmarked mentions, only pronouns are known to have no antecedent.
    """
    rows, right, wrong = chain_targets(golds, is_pronoun)
    is_marked = np.array([gold is not None for gold in golds], bool)
    wrong[:, 1:] &= is_marked | ~is_aside
    known = (is_marked | is_pronoun)[rows]
    return Targets(rows[known], right[known], wrong[known])


def sparse_targets(golds: Sequence[Gold | None], is_pronoun: NDArray[np.bool_]) -> Targets:
    """Targets from a corpus that marks only some mentions. Any other may be in any entity."""
    rows, right, wrong = chain_targets(golds, is_pronoun)
    is_marked = np.array([gold is not None for gold in golds], bool)
    unknown = wrong[:, 1:] & ~is_marked
    wrong[:, 1:] &= is_marked
    right[:, 1:] |= unknown & right[:, :1]  # what is first among the marked ones need not be new
    known = is_marked[rows]
    return Targets(rows[known], right[known], wrong[known])


def choice_targets(
    facts: NDArray[np.int32], words: Words, anchors: Sequence[int], answers: tuple[bool, bool]
) -> Targets:
    """Targets from a GAP question, given the anchors of its pronoun and its two names.

    A mention that repeats part of a name counts as that name. Other names and other kinds of pronoun
    are wrong. Nothing is known of common nouns, or of pronouns like the one in question.
    """
    pronoun, *names = np.searchsorted(facts[:, Fact.ANCHOR], anchors)
    is_pronoun = facts[:, Fact.PRONOUN] > 0
    is_name = ~is_pronoun & np.array([words.texts[anchor][:1].isupper() for anchor in facts[:, Fact.ANCHOR]])
    cores = [set(core) - {0} for core in facts[:, Fact.CORE :].tolist()]
    alike = [
        is_name & np.array([bool(c) and (c <= cores[name] or cores[name] <= c) for c in cores])
        for name in names
    ]
    same, different = np.zeros((2, len(facts)), bool)
    for name, answer, like_this, like_other in zip(names, answers, alike, alike[::-1], strict=True):
        side = same if answer else different
        side |= like_this & ~like_other
        side[name] = True
    different |= is_pronoun & (facts[:, Fact.HEAD] != facts[pronoun, Fact.HEAD])
    if any(answers):
        related = np.array([bool(core & cores[names[answers.index(True)]]) for core in cores])
        different |= is_name & ~related
    same[pronoun] = True
    different &= ~same

    rows = sorted({pronoun, *(name for name in names if name > pronoun)})
    right, wrong = np.zeros((2, len(rows), 1 + len(facts)), bool)
    for i, row in enumerate(rows):
        allies, rivals = (same, different) if same[row] else (np.zeros_like(same), same)
        wrong[i, 1 : row + 1] = rivals[:row]
        if allies[:row].any():
            right[i, 1 : row + 1], wrong[i, 0] = allies[:row], True
        else:
            right[i, : row + 1] = ~wrong[i, : row + 1]
    return Targets(np.array(rows, np.int64), right, wrong)
