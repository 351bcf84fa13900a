"""The algorithms, each behind `Resolver`."""

from importlib import import_module
from inspect import signature
from typing import Any

from anaphora.errors import AnaphoraError
from anaphora.resolvers.base import Resolver

__all__ = ["ALGORITHMS", "Resolver", "load"]

# A module is imported only when its algorithm is asked for, so that `import anaphora` stays quick.
ALGORITHMS = {"neural": ("neural", "NeuralResolver")}


def load(algorithm: str = "neural", **options: Any) -> Resolver:
    """A resolver by name. `neural` takes `scheme`, `singletons`, `model` and `workers`."""
    if algorithm not in ALGORITHMS:
        raise AnaphoraError(f"unknown algorithm {algorithm!r}: choose from {', '.join(ALGORITHMS)}")
    module, name = ALGORITHMS[algorithm]
    resolver: type[Resolver] = getattr(import_module(f"{__name__}.{module}"), name)
    valid = signature(resolver).parameters
    if unknown := [option for option in options if option not in valid]:
        raise AnaphoraError(f"{algorithm} has no option {unknown[0]!r}: choose from {', '.join(valid)}")
    return resolver(**options)
