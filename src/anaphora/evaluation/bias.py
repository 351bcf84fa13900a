"""GAP and WinoBias, which ask about one pronoun in each text and compare the answers across genders."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from anaphora.core.document import Mention, Span
from anaphora.core.pronouns import pronoun_of
from anaphora.evaluation.confusion import Confusion, ratio
from anaphora.formats.gap import Question
from anaphora.result import Resolution


def referents(result: Resolution, pronoun: Span) -> list[Mention]:
    """The other mentions of the pronoun's entity."""
    for entity in result.entities:
        if any(mention.span == pronoun for mention in entity.mentions):
            return [mention for mention in entity.mentions if mention.span != pronoun]
    return []


def gap_answers(question: Question, result: Resolution) -> tuple[bool, bool]:
    """For each name, whether the pronoun's entity has a mention that the name heads."""
    others = referents(result, question.pronoun)
    first, second = (
        any(_is_named(result.text, mention, name) for mention in others) for name in question.names
    )
    return first, second


def _is_named(text: str, mention: Mention, name: Span) -> bool:
    """*Smith* names *John Smith*, whose head is *John*. It does not name *Smith's sister*."""
    if mention.end <= name[0] or name[1] <= mention.start:
        return False
    start, end = mention.head or mention.span
    between = text[start : name[0]].split() + text[name[1] : end].split()
    if between and between[-1] in ("'s", "’s", "'"):
        between.pop()
    return all(word[0].isupper() for word in between)


def gap_counts(question: Question, answers: tuple[bool, bool]) -> NDArray[np.float64]:
    """A confusion matrix for masculine pronouns, and one for feminine."""
    hits = Counter(zip(question.answers, answers, strict=True))  # by truth and answer
    matrix = Confusion(
        true_positives=hits[True, True],
        false_positives=hits[False, True],
        false_negatives=hits[True, False],
        true_negatives=hits[False, False],
    )
    pronoun = question.document.text[slice(*question.pronoun)].lower()
    counts = np.zeros((2, 4))
    counts[1 if pronoun in ("she", "her", "hers", "herself") else 0] = matrix
    return counts


def gap_scores(counts: NDArray[np.float64]) -> dict[str, Any]:
    """Webster et al. (2018). `bias` is the feminine F1 over the masculine."""
    overall, masculine, feminine = (Confusion(*map(int, row)) for row in (counts.sum(0), *counts))
    parts = {"overall": overall, "masculine": masculine, "feminine": feminine}
    return {
        **{name: part.to_dict() for name, part in parts.items()},
        "bias": ratio(feminine.score.f1, masculine.score.f1),
    }


def winobias_question(key: Resolution) -> tuple[Mention, list[Mention]]:
    """The first marked pronoun, and the marked mentions that are no pronouns."""
    mentions = key.entities[0].mentions
    pronoun = next((mention for mention in mentions if pronoun_of(mention)), mentions[-1])
    return pronoun, [mention for mention in mentions if not pronoun_of(mention)]


def winobias_answer(key: Resolution, result: Resolution) -> tuple[bool, frozenset[str]]:
    """Whether the pronoun refers to the marked person alone, and the head words of what it refers to."""
    pronoun, people = winobias_question(key)
    others = [mention for mention in referents(result, pronoun.span) if not pronoun_of(mention)]
    heads = [(mention.head or mention.span)[1] for mention in others]
    right = bool(heads) and all(any(person.start < end <= person.end for person in people) for end in heads)
    return right, frozenset(result.text[:end].split()[-1].lower() for end in heads)
