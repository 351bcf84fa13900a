"""The algorithms, each behind `Resolver`."""

from importlib import import_module
from typing import Any

from anaphora.core.errors import AnaphoraError
from anaphora.options import configured, parse_options
from anaphora.resolvers.base import Resolver

__all__ = ["ALGORITHMS", "Resolver", "load", "load_specified"]

# A module is imported only when its algorithm is asked for, so that `import anaphora` stays quick.
ALGORITHMS = {
    "neural": ("neural.resolver", "NeuralResolver"),
    "hobbs": ("classical.hobbs", "Hobbs"),
    "lappin-leass": ("classical.lappin_leass", "LappinLeass"),
    "bfp": ("classical.bfp", "BFP"),
    "s-list": ("classical.s_list", "SList"),
    "lrc": ("classical.lrc", "LRC"),
    "lrc-f": ("classical.lrc", "LRCF"),
    "naive-bayes": ("classical.classifier", "NaiveBayes"),
    "log-linear": ("classical.classifier", "LogLinear"),
    "mention-pair": ("classical.mention_pair", "MentionPair"),
}


def load(algorithm: str = "neural", **options: Any) -> Resolver:
    """A resolver by name. All take `scheme`, `singletons`, `model`, `workers` and `device`."""
    if algorithm not in ALGORITHMS:
        raise AnaphoraError(f"unknown algorithm {algorithm!r}: choose from {', '.join(ALGORITHMS)}")
    module, name = ALGORITHMS[algorithm]
    resolver: type[Resolver] = getattr(import_module(f"{__name__}.{module}"), name)
    return configured(resolver, algorithm, options)


def load_specified(specification: str, **defaults: Any) -> Resolver:
    """A resolver from text such as `lappin-leass:window=2,accumulate=false`."""
    name, _, listed = specification.partition(":")
    return load(name, **defaults | parse_options(listed))
