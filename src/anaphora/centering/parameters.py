"""The choices that centering theory leaves open (Poesio et al. 2004)."""

from dataclasses import dataclass
from typing import Literal


@dataclass(kw_only=True, eq=False)
class Segmentation:
    """What an utterance is, and which one comes before it."""

    utterance: Literal["sentence", "finite-clause", "clause"] = "sentence"
    split_vps: bool = False
    previous: Literal["adjacent", "skip-embedded"] = "adjacent"
    segment: Literal["document", "paragraph"] = "document"


@dataclass(kw_only=True, eq=False)
class Parameters(Segmentation):
    """Also what realises an entity, how entities rank, and which transitions are preferred."""

    bridging: bool = False
    traces: bool = False
    all_persons: bool = False
    ranking: Literal["role", "surface", "givenness", "thematic"] = "role"
    rule1: Literal["third-person", "singular", "demonstratives", "traces"] = "third-person"
    span: Literal["pairs", "triples"] = "pairs"
    preference: Literal["rule2", "cheap"] = "rule2"
