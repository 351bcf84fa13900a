"""Fit the confidence of rewrites on dev data: `python -m anaphora.training.fit.confidence CORPORA DATA`.

It prints cross-validated figures, and writes `rewriting/confidence.json`. This needs no torch.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from anaphora.evaluation.confusion import ratio
from anaphora.evaluation.matching import Comparison
from anaphora.evaluation.reliability import Judge
from anaphora.grammar.dependencies import Dependencies
from anaphora.resolvers import load
from anaphora.result import Resolution
from anaphora.rewriting.confidence import Evidence, is_learned, probability_of
from anaphora.rewriting.names import Names
from anaphora.training.fit.calibration import dev_sets

L2 = 3.0
FOLDS = 10
THRESHOLDS = (0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9)


class JudgedName(NamedTuple):
    """A pronoun and a name for it. `path` is the confidence that its links alone give."""

    evidence: Evidence
    path: float
    is_right: bool


def examples_of(key: Resolution, result: Resolution, is_partial: bool = False) -> Iterator[JudgedName]:
    """Those of the pronouns that any threshold would replace. A partial key has only some kinds of entity."""
    parsed = key if key.document.parsed else replace(key, document=result.document)
    judge = Judge(Comparison(parsed, result, "head"))
    names = Names(Dependencies(result.document), result, threshold=0, all_persons=False)
    replaced = {edit.start for edit in result.edits(threshold=0)}
    for entity in result.entities:
        for mention in filter(is_learned, entity.mentions):
            expected = judge.entity_of.get(mention.span)
            if mention.start not in replaced or (is_partial and expected is None):
                continue
            for tie in names.ties_of(mention):
                if tie.source.form != "pronoun":
                    is_right = judge.stand_for(expected, [tie.source.span])
                    yield JudgedName(names.confidence.evidence(mention, tie), tie.confidence, is_right)


def fit_confidence(examples: Sequence[JudgedName]) -> dict[str, float]:
    """Logistic regression."""
    names = sorted({name for example in examples for name in example.evidence})
    design = np.array([[example.evidence.get(name, 0) for name in names] for example in examples])
    labels = np.array([example.is_right for example in examples], float)

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = design @ weights
        errors = np.exp(-np.logaddexp(0, -odds)) - labels
        value = np.logaddexp(0, odds).sum() - odds @ labels + L2 / 2 * weights @ weights
        return value, errors @ design + L2 * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, best.round(3).tolist(), strict=True))


def cross_validated(documents: Sequence[Sequence[JudgedName]]) -> list[float]:
    """Each example's confidence, by weights that were fitted without its document."""
    weights = []
    for fold in range(FOLDS):
        others = [examples for number, examples in enumerate(documents) if number % FOLDS != fold]
        weights.append(fit_confidence([example for examples in others for example in examples]))
    return [
        probability_of(example.evidence, weights[number % FOLDS])
        for number, examples in enumerate(documents)
        for example in examples
    ]


def report(documents: Sequence[Sequence[JudgedName]]) -> Iterator[str]:
    """For each threshold: the names that pass, the right ones, and those of as many by their paths alone."""
    examples = [example for examples in documents for example in examples]
    are_right = np.array([example.is_right for example in examples])
    confidences = np.array(cross_validated(documents))
    by_path = are_right[np.argsort([-example.path for example in examples], kind="stable")]
    yield f"{len(examples)} names\nthreshold  passed  right  right by path"
    for threshold in THRESHOLDS:
        passed = are_right[confidences >= threshold]
        counts = len(passed), passed.sum(), by_path[: len(passed)].sum()
        shares = map(ratio, counts, (len(examples), len(passed), len(passed)))
        yield f"{threshold:9}" + "".join(f"{share:8.1%}" for share in shares)


def _documents(corpora: Path, data: Path) -> Iterator[list[JudgedName]]:
    resolver = load()
    for scheme, keys in dev_sets(corpora, data):
        for key in keys:
            if isinstance(key, Resolution):
                yield list(examples_of(key, resolver(key.text), is_partial=scheme == "litbank"))


def write(documents: Sequence[Sequence[JudgedName]], file: Path) -> None:
    weights = fit_confidence([example for examples in documents for example in examples])
    file.write_text(json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    labelled = list(_documents(Path(sys.argv[1]), Path(sys.argv[2])))
    print(*report(labelled), sep="\n")
    write(labelled, Path(__file__).parents[2] / "rewriting" / "confidence.json")
