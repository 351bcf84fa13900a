"""Fit the linear models of the classical learned resolvers. This needs no torch."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from anaphora.resolvers.classical.features import Codes, FeatureValues
from anaphora.resolvers.classical.linear import VERSION, CellNumbers, Coefficients

L2 = 1.0


def naive_bayes(
    algorithm: str, features: FeatureValues, rows: Codes, labels: NDArray[np.bool_]
) -> Coefficients:
    """With add-one smoothing. As log-odds, the product of likelihoods is a sum of weights."""
    weights: dict[str, float] = {}
    for column, (name, values) in zip(rows.T, features.items(), strict=True):
        true = np.bincount(column[labels], minlength=len(values)) + 1
        false = np.bincount(column[~labels], minlength=len(values)) + 1
        odds = np.log(true / true.sum()) - np.log(false / false.sum())
        for value, weight in zip(values, odds.tolist(), strict=True):
            weights[f"{name}={value}"] = round(weight, 5)
    prior = float(np.log(labels.sum() / (~labels).sum()))
    return Coefficients(VERSION, algorithm, round(prior, 5), weights)


def log_linear(
    algorithm: str, features: FeatureValues, rows: Codes, labels: NDArray[np.bool_]
) -> Coefficients:
    """Logistic regression over the values and all pairs of them. The bias goes unpenalised."""
    layout = CellNumbers(features)
    distinct, places = np.unique(rows, axis=0, return_inverse=True)
    totals, hits = np.bincount(places.ravel()), np.bincount(places.ravel(), labels)
    cells = layout.cells(distinct)
    bounds = np.arange(len(cells) + 1) * cells.shape[1]
    design = csr_array((np.ones(cells.size), cells.ravel(), bounds), (len(cells), layout.size))

    def loss(point: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = point[1:]
        odds = point[0] + design @ weights
        errors = totals * np.exp(-np.logaddexp(0, -odds)) - hits
        value = totals @ np.logaddexp(0, odds) - hits @ odds + L2 / 2 * weights @ weights
        return value, np.concatenate([[errors.sum()], errors @ design + L2 * weights])

    best = minimize(loss, np.zeros(1 + layout.size), jac=True, method="L-BFGS-B", options={"maxiter": 2000}).x
    bias, *weights = best.round(4).tolist()
    return Coefficients(
        VERSION, algorithm, bias, {name: weights[cell] for cell, name in layout.names() if weights[cell]}
    )
