"""Whether probabilities mean what they say, and whether rewrites and speakers are right."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from anaphora.core.document import Span
from anaphora.core.entities import Link
from anaphora.core.pronouns import PRONOUNS
from anaphora.evaluation.confusion import ratio
from anaphora.evaluation.matching import Comparison
from anaphora.evaluation.pronouns import Outcome
from anaphora.evaluation.statistics import Counts
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import completed

BINS = 10


class Judged(NamedTuple):
    link: Link
    is_right: bool


class Judge:
    """Knows which key entity each of a response's mentions is."""

    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        matching = comparison.matching(singletons=True)
        pairs = matching.partners.items()
        self.entity_of = {matching.responses[r].mention.span: matching.keys[k].entity for r, k in pairs}
        self.keys = {item.mention.span: item.entity for item in matching.keys}

    def links(self) -> Iterator[Judged]:
        """A link is right if both its ends are in one key entity, or if it has the key's split antecedent."""
        splits = {
            self.keys.get(link.anaphor.span): {self.keys.get(part.span) for part in link.antecedents}
            for link in self.comparison.key.links
        }
        for link in self.comparison.response.links:
            own = self.entity_of.get(link.anaphor.span)
            theirs = {self.entity_of.get(part.span) for part in link.antecedents}
            if link.probability is not None:
                yield Judged(link, own is not None and theirs in ({own}, splits.get(own)))

    def calibration(self) -> Counts:
        """For each tenth of the range: the links, the sum of their probabilities, and the right ones."""
        counts = np.zeros((BINS, 3))
        for link, is_right in self.links():
            probability = link.probability or 0
            counts[min(int(probability * BINS), BINS - 1)] += 1, probability, is_right
        return counts

    def rewrites(self, found: list[Outcome], **options: float) -> Counts:
        """Right rewrites and all rewrites; then rewritten and all pronouns, by the kind of name they have."""
        key, counts = self.comparison.key, np.zeros(6)
        splits = {self.keys.get(link.anaphor.span): link for link in key.links}
        starts = set()
        for edit in self.comparison.original.edits(**options):
            if edit.sources:
                starts.add(edit.start)
                token = key.document.tokens[key.document.covering((edit.start, edit.end)).start]
                own = self.keys.get((token.start, token.end))
                parts = (
                    {self.keys.get(part.span) for part in splits[own].antecedents} if own in splits else {}
                )
                named = {self.entity_of.get(span) for span in edit.sources}
                counts[:2] += own is not None and named in ({own}, parts), 1
        tree = Dependencies(key.document if key.document.parsed else self.comparison.original.document)
        for outcome in found:
            if outcome.is_third_person and not PRONOUNS[outcome.form].reflexive:
                start = key.document.tokens[outcome.token].start
                earlier = (own for own in outcome.entity if own.start < start and tree.words_of(own))
                forms = {completed(tree, own, None).form for own in earlier}
                counts[2:4] += np.array([start in starts, 1]) * bool(forms - {"pronoun", "clause"})
                counts[4:] += np.array([start in starts, 1]) * ("proper" in forms)
        return counts

    def speakers(self) -> Iterator[bool]:
        """For each of the key's quotations: are most mentions of the speaker found those of the key's?"""
        response = self.comparison.response
        entities = {entity.id: entity for entity in response.entities}
        numbers: dict[int | None, int] = {
            entity.id: number for number, entity in enumerate(self.comparison.key.entities)
        }
        for quotation in self.comparison.key.quotations:
            own = max(response.quotations, key=lambda own: _overlap(own.span, quotation.span), default=None)
            if own is None or own.mention is None or _overlap(own.span, quotation.span) <= 0:
                yield False
                continue
            spans = [own.mention] if own.entity is None else [m.span for m in entities[own.entity].mentions]
            votes = Counter(self.entity_of.get(span, self.keys.get(span)) for span in spans)
            del votes[None]
            yield bool(votes) and max(votes, key=votes.__getitem__) == numbers.get(quotation.entity)


def calibration_scores(sums: Counts) -> dict[str, float]:
    links, expected, right = sums.T
    return {
        "Right": ratio(right.sum(), links.sum()),
        "Expected calibration error": ratio(np.abs(expected - right).sum(), links.sum()),
    }


def rewrite_scores(sums: Counts) -> dict[str, float]:
    names = "Right entity", "Coverage", "Coverage of proper names"
    return {name: ratio(*pair) for name, pair in zip(names, sums.reshape(3, 2).tolist(), strict=True)}


def _overlap(one: Span, other: Span) -> int:
    return min(one[1], other[1]) - max(one[0], other[0])
