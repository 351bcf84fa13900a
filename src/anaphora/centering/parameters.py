"""The choices that centering theory leaves open (Poesio et al. 2004)."""

from dataclasses import dataclass
from typing import Literal

Unit = Literal["sentence", "finite-clause", "clause"]
Previous = Literal["adjacent", "skip-embedded"]
Segment = Literal["document", "paragraph"]
Ranking = Literal["role", "surface", "givenness", "thematic"]
Rule1 = Literal["third-person", "singular", "demonstratives", "traces"]
Run = Literal["pairs", "triples"]
Preference = Literal["rule2", "cheap"]


@dataclass(kw_only=True, eq=False)
class Segmentation:
    """What an utterance is, and which one comes before it."""

    utterance: Unit = "sentence"
    split_vps: bool = False
    previous: Previous = "adjacent"
    segment: Segment = "document"


@dataclass(kw_only=True, eq=False)
class Parameters(Segmentation):
    """Also what realises an entity, how entities rank, and which transitions are preferred."""

    bridging: bool = False
    traces: bool = False
    all_persons: bool = False
    ranking: Ranking = "role"
    rule1: Rule1 = "third-person"
    span: Run = "pairs"
    preference: Preference = "rule2"
