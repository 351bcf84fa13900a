"""The head that scores antecedents: a bilinear pass keeps a shortlist, and a small network ranks it."""

from functools import reduce

import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphora.network.features import FACTS, Fact
from anaphora.training.model.encoder import Dropout

SHORTLIST = 32
IMPOSSIBLE = -1e4

_ROUGH, _PRODUCT, _HIDDEN, _CUES = 128, 128, 192, 5


class Linker(nn.Module):
    def __init__(self, width: int, dropout: Dropout) -> None:
        super().__init__()
        self.anaphor = nn.Linear(width, _ROUGH + _PRODUCT + _HIDDEN + _CUES + 1)
        self.antecedent = nn.Linear(width, _ROUGH + _PRODUCT + _HIDDEN)
        with torch.no_grad():  # so that like mentions attract from the first step
            self.antecedent.weight[: _ROUGH + _PRODUCT] = self.anaphor.weight[: _ROUGH + _PRODUCT]
        self.cues = nn.Parameter(torch.tensor([-0.8, 2.5, 1.0, 1.0, 0.0]))
        facts = torch.zeros(1, 1, FACTS, dtype=torch.int32)
        self.product = nn.Linear(_PRODUCT, _HIDDEN)
        self.features = nn.Linear(pair_features(facts, facts).shape[-1], _HIDDEN, bias=False)
        nn.init.normal_(self.features.weight, std=0.15)
        self.score = nn.Sequential(nn.Linear(_HIDDEN, 64), nn.ReLU(), nn.Linear(64, 1))
        self.dropout = dropout

    def forward(
        self, anaphors: Tensor, anaphor_facts: Tensor, candidates: Tensor, candidate_facts: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Score each anaphor against the candidates that precede it. "No antecedent" scores 0.

        Returns the shortlist [anaphors, kept], its scores, and the rough scores [anaphors, candidates].
        """
        query, left, own, cues, bias = self.anaphor(self.dropout(anaphors)).split(
            [_ROUGH, _PRODUCT, _HIDDEN, _CUES, 1], 1
        )
        key, right, other = self.antecedent(self.dropout(candidates)).split([_ROUGH, _PRODUCT, _HIDDEN], 1)
        rough = (
            query @ key.T * _ROUGH**-0.25
            + bias
            + _cue_scores(cues + self.cues, anaphor_facts, candidate_facts)
        )
        precedes = candidate_facts[:, Fact.RANK] < anaphor_facts[:, Fact.RANK, None]
        rough = torch.where(precedes, rough, IMPOSSIBLE)

        kept, shortlist = rough.topk(torch.sym_min(SHORTLIST, candidates.shape[0]), 1)
        features = pair_features(anaphor_facts[:, None], candidate_facts[shortlist])
        product = left[:, None] * functional.embedding(shortlist, right)
        hidden = own[:, None] + functional.embedding(shortlist, other)
        hidden = hidden + self.product(product) + self.features(features)
        return shortlist, kept + self.score(self.dropout(functional.relu(hidden)))[..., 0], rough


def _cue_scores(weights: Tensor, anaphors: Tensor, candidates: Tensor) -> Tensor:
    """Distance and shared words, which each anaphor weighs in its own way. [anaphors, candidates]."""

    def same(own: int, other: int) -> Tensor:
        return anaphors[:, own, None] == candidates[:, other]

    distance = (anaphors[:, Fact.RANK, None] - candidates[:, Fact.RANK]).float().clamp(1, 600).log()
    overlap = same(Fact.CORE, Fact.CORE) | same(Fact.HEAD, Fact.CORE) | same(Fact.CORE, Fact.HEAD)
    cues = (
        distance,
        same(Fact.HEAD, Fact.HEAD),
        overlap,
        same(Fact.TEXT, Fact.TEXT),
        same(Fact.GENDER, Fact.GENDER),
    )
    terms = [weights[:, i, None] * cue.float() for i, cue in enumerate(cues)]
    return sum(terms[1:], terms[0])


def pair_features(anaphor: Tensor, candidate: Tensor) -> Tensor:
    """[anaphors, 1, facts] and [anaphors, kept, facts] give [anaphors, kept, features], all 0 or 1."""
    a: dict[Fact, Tensor]
    c: dict[Fact, Tensor]
    a, c = (dict(zip(Fact, facts.split(1, -1), strict=False)) for facts in (anaphor, candidate))

    def beyond(fact: Fact, *steps: int) -> Tensor:
        return a[fact] - c[fact] > torch.tensor(steps, dtype=torch.int32)

    def known(fact: Fact) -> Tensor:
        return (a[fact] > 0) & (c[fact] > 0)

    own, other = anaphor[..., Fact.CORE :], candidate[..., Fact.CORE :]
    own_shared, other_shared = _among(own, other), _among(other, own)
    same = anaphor == candidate
    same_of = dict(zip(Fact, same.split(1, -1), strict=False))
    features = [
        beyond(Fact.RANK, 1, 2, 3, 5, 8, 12, 20, 40, 80, 160),
        beyond(Fact.ANCHOR, 1, 2, 4, 8, 16, 32, 64, 128, 400),
        beyond(Fact.SENTENCE, 0, 1, 2, 4, 9),
        same[..., Fact.PARENT : Fact.INITIALS],
        # Nesting, adjacency and the tree
        a[Fact.ANCHOR] < c[Fact.END],
        a[Fact.START] <= c[Fact.ANCHOR],
        a[Fact.START] - c[Fact.END] < 2,
        a[Fact.PARENT] == c[Fact.ANCHOR],
        a[Fact.ANCHOR] == c[Fact.PARENT],
        # Who speaks
        known(Fact.QUOTATION) & beyond(Fact.QUOTATION, -1, 0, 1, 2),
        (a[Fact.QUOTATION] > 0) & ~same_of[Fact.QUOTATION],
        (c[Fact.QUOTATION] > 0) & ~same_of[Fact.QUOTATION],
        known(Fact.SPEAKER),
        known(Fact.GENDER),
        known(Fact.GENDER) & ~same_of[Fact.GENDER],
        known(Fact.PRONOUN),
        # Shared words
        own_shared,
        other_shared,
        (own > 0) & ~own_shared,
        (other > 0) & ~other_shared,
        _among(a[Fact.HEAD], other),
        _among(c[Fact.HEAD], own),
        (a[Fact.INITIALS] == c[Fact.HEAD]) | (a[Fact.HEAD] == c[Fact.INITIALS]),
    ]
    return torch.cat(features, -1).float()


def _among(keys: Tensor, others: Tensor) -> Tensor:
    """Which of the keys, padding aside, are among the others, along the last axis."""
    found: list[Tensor] = [keys == column for column in others.split(1, -1)]
    return reduce(Tensor.__or__, found) & (keys > 0)
