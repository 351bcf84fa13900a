"""Metrics and reports."""

from anaphora.evaluation.experiment import evaluate
from anaphora.evaluation.scoring import Scores, score, score_gap

__all__ = ["Scores", "evaluate", "score", "score_gap"]
