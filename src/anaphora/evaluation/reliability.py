"""Whether probabilities mean what they say, and whether rewrites and speakers are right."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from anaphora.core.document import Span
from anaphora.core.entities import Link, Quotation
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
        self.entity_of = matching.entities_of_responses()
        self.keys = matching.entities_of_keys()
        self.parts = {  # of each key entity that has a split antecedent
            self.keys.get(link.anaphor.span): {self.keys.get(part.span) for part in link.antecedents}
            for link in comparison.key.links
        }

    def links(self) -> Iterator[Judged]:
        """A link is right if both its ends are in one key entity, or if it has the key's split antecedent."""
        for link in self.comparison.response.links:
            if link.probability is not None:
                entity = self.entity_of.get(link.anaphor.span)
                yield Judged(link, self.stand_for(entity, (part.span for part in link.antecedents)))

    def calibration(self) -> Counts:
        """For each tenth of the range: the links, the sum of their probabilities, and the right ones."""
        counts = np.zeros((BINS, 3))
        for link, is_right in self.links():
            probability = link.probability or 0
            counts[min(int(probability * BINS), BINS - 1)] += 1, probability, is_right
        return counts

    def rewrites(self, found: list[Outcome], threshold: float) -> Counts:
        """Right rewrites and all rewrites; then rewritten and all pronouns, by the kind of name they have."""
        document = self.comparison.key.document
        edits = [edit for edit in self.comparison.original.edits(threshold=threshold) if edit.sources]
        right = 0
        for edit in edits:
            token = document.tokens[document.covering((edit.start, edit.end)).start]
            right += self.stand_for(self.keys.get((token.start, token.end)), edit.sources)

        starts = {edit.start for edit in edits}
        tree = Dependencies(document if document.parsed else self.comparison.original.document)
        described, named = [], []  # whether each such pronoun was rewritten
        for outcome in found:
            if not outcome.is_third_person or PRONOUNS[outcome.form].reflexive:
                continue
            start = document.tokens[outcome.token].start
            earlier = [mention for mention in outcome.entity if mention.start < start]
            forms = {completed(tree, mention, None).form for mention in earlier if tree.words_of(mention)}
            if forms - {"pronoun", "clause"}:
                described.append(start in starts)
            if "proper" in forms:
                named.append(start in starts)
        return np.array([right, len(edits), sum(described), len(described), sum(named), len(named)], float)

    def speakers(self) -> Iterator[bool]:
        """For each of the key's quotations: are most mentions of the speaker found those of the key's?"""
        response = self.comparison.response
        entities = {entity.id: entity for entity in response.entities}
        numbers: dict[int | None, int] = {
            entity.id: number for number, entity in enumerate(self.comparison.key.entities)
        }
        for expected in self.comparison.key.quotations:
            found = _most_overlapping(response.quotations, expected.span)
            if found is None or found.mention is None:
                yield False
                continue
            spans = [found.mention]
            if found.entity is not None:
                spans = [mention.span for mention in entities[found.entity].mentions]
            votes = Counter(self.entity_of.get(span, self.keys.get(span)) for span in spans)
            del votes[None]
            yield bool(votes) and max(votes, key=votes.__getitem__) == numbers.get(expected.entity)

    def stand_for(self, entity: int | None, spans: Iterable[Span]) -> bool:
        """Whether some of the response's mentions are a key entity, or are its split antecedent."""
        entities = {self.entity_of.get(span) for span in spans}
        return entity is not None and entities in ({entity}, self.parts.get(entity))


def calibration_scores(sums: Counts) -> dict[str, float]:
    links, expected, right = sums.T
    return {
        "Right": ratio(right.sum(), links.sum()),
        "Expected calibration error": ratio(np.abs(expected - right).sum(), links.sum()),
    }


def rewrite_scores(sums: Counts) -> dict[str, float]:
    names = "Right entity", "Coverage", "Coverage of proper names"
    return {name: ratio(*pair) for name, pair in zip(names, sums.reshape(3, 2).tolist(), strict=True)}


def _most_overlapping(quotations: Iterable[Quotation], span: Span) -> Quotation | None:
    def overlap(quotation: Quotation) -> int:
        return min(quotation.end, span[1]) - max(quotation.start, span[0])

    best = max(quotations, key=overlap, default=None)
    return best if best and overlap(best) > 0 else None
