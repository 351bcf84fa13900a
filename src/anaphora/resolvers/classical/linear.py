"""A linear model over categorical features and pairs of them, and the folder that holds it."""

import os
from collections.abc import Iterator
from itertools import accumulate, combinations_with_replacement
from pathlib import Path

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from anaphora.core.errors import AnaphoraError
from anaphora.resolvers.classical.features import Codes, FeatureValues

VERSION = 1
SHIPPED = Path(__file__).with_name("models")


class Coefficients(Struct, frozen=True):
    """Log-odds for `role=subject`, or for a pair of values as in `strict gender=1 & role=subject`."""

    version: int
    algorithm: str
    bias: float
    weights: dict[str, float]


class CellNumbers:
    """Numbers each pair of feature values. A value paired with itself stands for that value alone."""

    def __init__(self, features: FeatureValues) -> None:
        self.features = features
        self.values = [f"{name}={value}" for name, values in features.items() for value in values]
        self.offsets = np.array([0, *accumulate(map(len, features.values()))][:-1])
        self.left, self.right = np.array(list(combinations_with_replacement(range(len(features)), 2))).T
        self.size = len(self.values) ** 2

    def cells(self, rows: Codes) -> Codes:
        """[pairs, features] gives [pairs, pairs of features]."""
        values = rows + self.offsets
        cells: Codes = values[:, self.left] * len(self.values) + values[:, self.right]
        return cells

    def names(self) -> Iterator[tuple[int, str]]:
        for (i, one), (j, other) in combinations_with_replacement(enumerate(self.values), 2):
            yield i * len(self.values) + j, one if i == j else f"{one} & {other}"


class LinearModel:
    def __init__(self, coefficients: Coefficients, features: FeatureValues) -> None:
        self.bias = coefficients.bias
        self.layout = CellNumbers(features)
        self.weights = np.zeros(self.layout.size)
        for cell, name in self.layout.names():
            self.weights[cell] = coefficients.weights.get(name, 0)

    def probabilities(self, rows: Codes) -> NDArray[np.float64]:
        odds = self.bias + self.weights[self.layout.cells(rows)].sum(1)
        result: NDArray[np.float64] = np.exp(-np.logaddexp(0, -odds))
        return result

    def contributions(self, row: Codes) -> dict[str, tuple[str, float]]:
        """Each feature's value and its share of the log-odds. The two features of a pair have half each."""
        layout, count = self.layout, len(row)
        halves = self.weights[layout.cells(row[None])[0]] / 2
        shares = np.bincount(layout.left, halves, count) + np.bincount(layout.right, halves, count)
        named = zip(layout.features.items(), row.tolist(), shares.tolist(), strict=True)
        return {name: (values[value], share) for (name, values), value, share in named}


def read_coefficients(algorithm: str, folder: str | os.PathLike[str] | None) -> Coefficients:
    folder = SHIPPED / algorithm if folder is None else Path(folder)
    try:
        record = msgspec.json.decode((folder / "model.json").read_bytes(), type=dict)
        if record.get("version") != VERSION:
            raise ValueError(f"it has version {record.get('version')!r}, and this release reads {VERSION}")
        trained_for = record.get("algorithm", "neural")
        if trained_for != algorithm:
            raise ValueError(f"it was trained for {trained_for}, not {algorithm}")
        return msgspec.convert(record, Coefficients)
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise AnaphoraError(f"cannot open the model folder {folder}: {error}") from None


def write_coefficients(coefficients: Coefficients, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        partial = folder / "model.partial"
        partial.write_bytes(msgspec.json.format(msgspec.json.encode(coefficients), indent=1) + b"\n")
        partial.replace(folder / "model.json")
    except OSError as error:
        raise AnaphoraError(f"{folder}: cannot be written: {error.strerror}") from None
