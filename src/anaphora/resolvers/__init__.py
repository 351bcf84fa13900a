"""The algorithms, each behind `Resolver`."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from anaphora.books.known import Knowledge
from anaphora.core.errors import AnaphoraError
from anaphora.core.schemes import Scheme
from anaphora.options import configured, parse_options
from anaphora.resolvers.base import Device, Model, Resolver

__all__ = ["ALGORITHMS", "Resolver", "load", "load_specified", "load_with"]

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


def load(
    algorithm: str = "neural",
    *,
    scheme: Scheme | None = Resolver.scheme,
    singletons: bool = Resolver.singletons,
    model: Model = Resolver.model,
    workers: int | None = Resolver.workers,
    processes: int | None = Resolver.processes,
    device: Device = Resolver.device,
    known: Knowledge = Resolver.known,
    **options: Any,
) -> Resolver:
    """A resolver. Call it with a text, or stream many through its `pipe`.

    Args:
        algorithm: `neural`, `hobbs`, `lappin-leass`, `bfp`, `s-list`, `lrc`, `lrc-f`, `naive-bayes`,
            `log-linear` or `mention-pair`.
        scheme: Follow a corpus's idea of a mention. Without it, entities are identity coreference.
        singletons: Keep entities that have only one mention.
        model: A model folder, or `"accurate"` for the large model, in place of the shipped one.
        workers: How many threads to use. Without it, one for each core, up to 8.
        processes: Have `pipe` use that many processes in place of threads, which scales to more cores.
        device: Where the network runs. `cuda` needs onnxruntime-gpu.
        known: Entities that you know: a CSV file's path, or dicts with `name` and any of `id`, `aliases`,
            `type` and `pronouns`. An entity that matches one carries its id as `known`.
        options: The algorithm's own, such as `window=2`. One that it lacks raises an `AnaphoraError`
            that lists those it has.
    """
    options.update(scheme=scheme, singletons=singletons, model=model, known=known)
    options.update(workers=workers, processes=processes, device=device)
    return load_with(algorithm, options)


def load_with(algorithm: str, options: Mapping[str, Any]) -> Resolver:
    """Like `load`, for options that come as data, and so may have any name at all."""
    if algorithm not in ALGORITHMS:
        raise AnaphoraError(f"unknown algorithm {algorithm!r}: choose from {', '.join(ALGORITHMS)}")
    module, name = ALGORITHMS[algorithm]
    resolver: type[Resolver] = getattr(import_module(f"{__name__}.{module}"), name)
    return configured(resolver, algorithm, options)


def load_specified(specification: str, **defaults: Any) -> Resolver:
    """A resolver from text such as `lappin-leass:window=2,accumulate=false`."""
    name, _, listed = specification.partition(":")
    return load_with(name, defaults | parse_options(listed))
