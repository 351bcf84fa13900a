"""The classes that a trained network tells apart, as its folder records them."""

from msgspec import Struct

MODEL_VERSION = 1


class Labels(Struct, frozen=True):
    """The contents of `model.json`."""

    version: int
    schemes: tuple[str, ...]
    tags: tuple[tuple[str, str, str], ...]  # UPOS, XPOS and features
    deprels: tuple[str, ...]
    types: tuple[str, ...]
    calibration: dict[str, float] = {}  # weights for `decoding.calibration`
    optimised: bool = False  # whether the graphs were saved with their operators fused
