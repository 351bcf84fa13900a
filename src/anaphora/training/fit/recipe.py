"""What each network learns from, for how long and how fast."""

import msgspec
from msgspec.structs import replace

from anaphora.training.data.passages import STEP_WORDS
from anaphora.training.fit.loop import Rates
from anaphora.training.model.network import PLAIN, Shape


class Stage(msgspec.Struct, frozen=True):
    passes: dict[str, float]  # over each corpus
    rates: Rates
    kept: float = 1  # the share of the encoder's heads and neurons, by their time, that pruning leaves first


class Recipe(msgspec.Struct, frozen=True):
    encoder: str
    stages: tuple[Stage, ...]
    shape: Shape = PLAIN
    step_words: int = STEP_WORDS
    seed: int = 0

    def changed(self, encoder: str | None, share: float, seed: int) -> "Recipe":
        """With another encoder and seed, and `share` times the passes."""
        stages = tuple(replace(stage, passes=times(share, stage.passes)) for stage in self.stages)
        return replace(self, encoder=encoder or self.encoder, stages=stages, seed=seed)


def times(share: float, passes: dict[str, float]) -> dict[str, float]:
    return {name: share * count for name, count in passes.items()}


GOLD = {
    "gum": 5,
    "litbank": 2.5,
    "gap": 2,
    "ewt": 1.2,
    "everyday": 1.5,
    "documents": 2.5,
    "winobias": 2,
    "winogrande": 2,
    "craft": 1,
    "tne": 0.5,
    "docred": 0.4,
    "contrack": 0.5,
}
RAW = {
    "biographies": 0.8,
    "novels": 0.7,
    "stories": 1.5,
    "news": 1.4,
    "web": 1.4,
    "introductions": 1,
    "encyclopaedia": 1.4,
    "contracts": 1.4,
    "opinions": 1.4,
    "earnings": 1.4,
    "manuals": 1.4,
    "meetings": 1,
    "clinical": 1.2,
    "plays": 1,
}

ACCURATE = Recipe(
    "FacebookAI/roberta-large",
    (Stage(times(4, GOLD), Rates(6e-4, 6e-4)),),
    Shape(frozen=6, rank=32, linker=256),
    step_words=2500,
)

# What two cores can do. That is too little for trees and mentions, so the default network guides this one.
SHORT_PASSES = {
    "gum": 1.4,
    "litbank": 0.5,
    "gap": 0.7,
    "everyday": 0.45,
    "documents": 1,
    "winobias": 0.8,
    "winogrande": 0.85,
    "craft": 0.1,
    "tne": 0.1,
    "docred": 0.1,
    "contrack": 0.1,
}
SHORT = Recipe(
    ACCURATE.encoder,
    (Stage(SHORT_PASSES, Rates(6e-4, 6e-4)),),
    Shape(frozen=10, rank=32, linker=256),
    step_words=500,
)

# The small network has no room for WinoGrande's common sense, and would only learn it by heart.
MIX = times(0.7, GOLD) | {"winogrande": 0.3} | RAW
DEFAULT = Recipe(
    "sentence-transformers/all-MiniLM-L12-v2",
    (
        Stage(times(2, MIX), Rates(3e-4, 1e-3, last=0.7)),
        Stage(times(0.5, MIX), Rates(2.2e-4, 6e-4, last=0.9), kept=0.78),
        Stage(times(0.5, MIX), Rates(2.2e-4, 6e-4, last=0.9), kept=0.8),
        Stage(times(3, MIX), Rates(2.4e-4, 6e-4), kept=0.84),
    ),
    step_words=5000,
)
