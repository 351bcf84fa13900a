"""Precision, recall and accuracy. A zero denominator gives 0."""

from typing import NamedTuple


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, precision: float, recall: float) -> "Score":
        return cls(precision, recall, ratio(2 * precision * recall, precision + recall))


class Confusion(NamedTuple):
    true_positives: float
    false_positives: float
    false_negatives: float
    true_negatives: float

    @property
    def score(self) -> Score:
        hits = self.true_positives
        return Score.of(ratio(hits, hits + self.false_positives), ratio(hits, hits + self.false_negatives))

    @property
    def accuracy(self) -> float:
        return ratio(self.true_positives + self.true_negatives, sum(self))

    def to_dict(self) -> dict[str, float]:
        return {**self._asdict(), **self.score._asdict(), "accuracy": self.accuracy}
