"""Calibrate a model's link probabilities on dev data."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from anaphora.core.schemes import Scheme
from anaphora.evaluation.matching import Comparison
from anaphora.evaluation.reliability import Judge
from anaphora.grammar.dependencies import Dependencies
from anaphora.network.labels import Labels
from anaphora.resolvers import load
from anaphora.resolvers.neural.calibration import evidence
from anaphora.result import Resolution

L2 = 1.0


def calibrate(folder: Path, gum: Sequence[Resolution], everyday: Sequence[Resolution]) -> None:
    """Fit a logistic model of which links are right, and write it into the folder's `model.json`."""
    _write(folder, {})
    rows = [*_examples(folder, "gum", gum), *_examples(folder, None, everyday)]
    names = sorted({name for row, _ in rows for name in row})
    design = np.array([[row.get(name, 0) for name in names] for row, _ in rows])
    labels = np.array([is_right for _, is_right in rows], float)

    def loss(weights: NDArray[np.float64]) -> float:
        odds = design @ weights
        return float(np.logaddexp(0, odds).sum() - odds @ labels + L2 / 2 * weights @ weights)

    _write(folder, dict(zip(names, minimize(loss, np.zeros(len(names))).x.round(3).tolist(), strict=True)))


def _examples(
    folder: Path, scheme: Scheme | None, keys: Sequence[Resolution]
) -> Iterator[tuple[dict[str, float], bool]]:
    """A key without trees takes its heads from the model's."""
    for key, result in zip(
        keys, load(model=folder, scheme=scheme).pipe(key.text for key in keys), strict=True
    ):
        parsed = key if key.document.parsed else replace(key, document=result.document)
        tree = Dependencies(result.document)
        for link, is_right in Judge(Comparison(parsed, result, "head")).links():
            if len(link.antecedents) == 1:
                yield evidence(tree, link), is_right


def _write(folder: Path, weights: dict[str, float]) -> None:
    file = folder / "model.json"
    labels = msgspec.json.decode(file.read_bytes(), type=Labels)
    file.write_bytes(msgspec.json.encode(msgspec.structs.replace(labels, calibration=weights)))
