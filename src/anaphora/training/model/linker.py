"""The head that scores antecedents: a bilinear pass keeps a shortlist, and a small network ranks it."""

from functools import reduce

import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphora.network.features import FACTS, Fact
from anaphora.training.model.encoder import Dropout
from anaphora.training.model.heads import IMPOSSIBLE

SHORTLIST = 32
CUES = 5


class Linker(nn.Module):
    def __init__(self, width: int, size: int, dropout: Dropout) -> None:
        super().__init__()
        hidden = 3 * size // 2
        self.sizes = [size, size, hidden]  # for the rough score, the product of two mentions, and their sum
        self.anaphor = nn.Linear(width, sum(self.sizes) + CUES + 1)
        self.antecedent = nn.Linear(width, sum(self.sizes))
        with torch.no_grad():  # so that like mentions attract from the first step
            self.antecedent.weight[: 2 * size] = self.anaphor.weight[: 2 * size]
        self.cues = nn.Parameter(torch.tensor([-0.8, 2.5, 1.0, 1.0, 0.0]))
        facts = torch.zeros(1, 1, FACTS, dtype=torch.int32)
        self.product = nn.Linear(size, hidden)
        self.features = nn.Linear(pair_features(facts, facts).shape[-1], hidden, bias=False)
        nn.init.normal_(self.features.weight, std=0.15)
        self.score = nn.Sequential(nn.Linear(hidden, size // 2), nn.ReLU(), nn.Linear(size // 2, 1))
        self.dropout = dropout

    def forward(
        self,
        anaphors: Tensor,
        anaphor_facts: Tensor,
        candidates: Tensor,
        candidate_facts: Tensor,
        in_same_passage: Tensor | None = None,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Score each anaphor against the candidates that precede it. "No antecedent" scores 0.

        Returns the shortlist [anaphors, kept], its scores, and the rough scores [anaphors, candidates].
        """
        query, left, as_anaphor, cues, bias = self.anaphor(self.dropout(anaphors)).split(
            [*self.sizes, CUES, 1], 1
        )
        key, right, as_antecedent = self.antecedent(self.dropout(candidates)).split(self.sizes, 1)
        rough = (
            query @ key.T * self.sizes[0] ** -0.25
            + bias
            + _cue_scores(cues + self.cues, anaphor_facts, candidate_facts)
        )
        precedes = candidate_facts[:, Fact.RANK] < anaphor_facts[:, Fact.RANK, None]
        if in_same_passage is not None:
            precedes &= in_same_passage
        rough = torch.where(precedes, rough, IMPOSSIBLE)

        kept, shortlist = rough.topk(torch.sym_min(SHORTLIST, candidates.shape[0]), 1)
        features = pair_features(anaphor_facts[:, None], candidate_facts[shortlist])
        product = left[:, None] * functional.embedding(shortlist, right)
        hidden = as_anaphor[:, None] + functional.embedding(shortlist, as_antecedent)
        hidden = hidden + self.product(product) + self.features(features)
        return shortlist, kept + self.score(self.dropout(functional.relu(hidden)))[..., 0], rough


def _cue_scores(weights: Tensor, anaphors: Tensor, candidates: Tensor) -> Tensor:
    """Distance and shared words, which each anaphor weighs in its own way. [anaphors, candidates]."""

    def same(of_anaphor: Fact, of_candidate: Fact) -> Tensor:
        return anaphors[:, of_anaphor, None] == candidates[:, of_candidate]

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
        return a[fact] - c[fact] > torch.tensor(steps, dtype=torch.int32, device=anaphor.device)

    def known(fact: Fact) -> Tensor:
        return (a[fact] > 0) & (c[fact] > 0)

    anaphor_core, candidate_core = anaphor[..., Fact.CORE :], candidate[..., Fact.CORE :]
    anaphor_shares, candidate_shares = (
        _among(anaphor_core, candidate_core),
        _among(candidate_core, anaphor_core),
    )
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
        anaphor_shares,
        candidate_shares,
        (anaphor_core > 0) & ~anaphor_shares,
        (candidate_core > 0) & ~candidate_shares,
        _among(a[Fact.HEAD], candidate_core),
        _among(c[Fact.HEAD], anaphor_core),
        (a[Fact.INITIALS] == c[Fact.HEAD]) | (a[Fact.HEAD] == c[Fact.INITIALS]),
    ]
    return torch.cat(features, -1).float()


def _among(keys: Tensor, others: Tensor) -> Tensor:
    """Which of the keys, padding aside, are among the others, along the last axis."""
    found: list[Tensor] = [keys == column for column in others.split(1, -1)]
    return reduce(Tensor.__or__, found) & (keys > 0)
