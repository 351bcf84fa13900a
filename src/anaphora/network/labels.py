"""The classes that a trained network tells apart, as its folder records them."""

from msgspec import Struct

from anaphora.core.schemes import Scheme

MODEL_VERSION = 1


class Labels(Struct, frozen=True):
    """The contents of `model.json`."""

    version: int
    schemes: tuple[Scheme, ...]
    tags: tuple[tuple[str, str, str], ...]  # UPOS, XPOS and features
    deprels: tuple[str, ...]
    types: tuple[str, ...]
    ranking: dict[str, dict[str, float]] = {}  # the decoder's weights, by kind of anaphor and by feature
    optimised: bool = False  # whether the graphs were saved with their operators fused
    frozen: int = 0  # the encoder's lowest layers, which did not learn; the pieces' traits enter above them
    rank: int = 0  # of the adapters that the other layers learned through, or 0 if they learned whole
    guided: bool = False  # whether it links the default model's mentions, with that model's scores beside its
