"""Calibrate a model's links on GUM dev: `python -m anaphora.training.calibration CORPORA MODEL`."""

import sys
from collections import defaultdict
from pathlib import Path

import msgspec
import numpy as np
from scipy.optimize import minimize

from anaphora.decoding.calibration import kind_of, log_odds
from anaphora.evaluation import corpora
from anaphora.evaluation.matching import Comparison
from anaphora.evaluation.reliability import Judge
from anaphora.network.labels import Labels
from anaphora.resolution import Resolution
from anaphora.resolvers import load

FEWEST = 60  # links of a kind, for it to get a curve


def calibrate(folder: Path, keys: list[Resolution]) -> None:
    """Fit a logistic curve for each kind of link, and write them into the folder's `model.json`."""
    _write(folder, {})
    examples = defaultdict(list)
    results = load(model=folder, scheme="gum").pipe(key.text for key in keys)
    for key, result in zip(keys, results, strict=True):
        for link, is_right in Judge(Comparison(key, result, "head")).links():
            examples[kind_of(link.anaphor, len(link.antecedents))].append(
                (log_odds(link.probability or 0), is_right)
            )
    _write(folder, {kind: _curve(own) for kind, own in sorted(examples.items()) if len(own) >= FEWEST})


def _curve(examples: list[tuple[float, bool]]) -> tuple[float, float]:
    odds, labels = np.array(examples, float).T

    def loss(curve: tuple[float, float]) -> float:
        fitted = curve[0] * odds + curve[1]
        return float(np.logaddexp(0, fitted).sum() - fitted @ labels)

    slope, intercept = minimize(loss, (1, 0), bounds=[(0.05, 5), (-5, 5)]).x.round(3).tolist()
    return slope, intercept


def _write(folder: Path, curves: dict[str, tuple[float, float]]) -> None:
    file = folder / "model.json"
    labels = msgspec.json.decode(file.read_bytes(), type=Labels)
    file.write_bytes(msgspec.json.encode(msgspec.structs.replace(labels, calibration=curves)))


if __name__ == "__main__":
    calibrate(Path(sys.argv[2]), corpora.gum(Path(sys.argv[1], "gum"), "dev"))
