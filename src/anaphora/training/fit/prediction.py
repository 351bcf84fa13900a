"""Run the network over passages as in use, but with gradients and with the annotated mentions."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from anaphora.core.schemes import Scheme
from anaphora.network.features import describe
from anaphora.network.spans import Extent, best_extents, candidate_anchors
from anaphora.network.windows import Vocabulary
from anaphora.training.data.examples import Example
from anaphora.training.model.frozen import BFLOAT16
from anaphora.training.model.heads import IMPOSSIBLE
from anaphora.training.model.network import Model

WINDOW_PIECES = 256, 400  # the least and the most
MASKED = 0.03  # the share of pieces that the encoder must do without


class Tagged(NamedTuple):
    """One window, with the tagger's scores for it. `sentences` numbers each word's sentence from 1."""

    words: range
    states: Tensor
    tags: Tensor
    opens: Tensor
    arcs: Tensor
    anchors: Tensor
    sentences: Tensor


class Bounds(NamedTuple):
    """The scores [anchors, words] for the first and the last word of one window's mentions."""

    window: range
    anchors: list[int]
    starts: Tensor
    ends: Tensor


class Proposed(NamedTuple):
    """A passage's mentions in the order of their anchors, with a row for each in the tensors."""

    extents: list[Extent]
    bounds: list[Bounds]
    types: Tensor
    vectors: Tensor
    facts: Tensor


class Prediction:
    """The heads' pass over one passage. Where it has no sentences, the network's stand in."""

    def __init__(self, model: Model, passage: Example, windows: list[range], states: Tensor) -> None:
        self.model, self.passage, self.states = model, passage, states
        self.windows = list(map(self._tag, windows, states.split([len(window) for window in windows])))
        self.anchor_scores = torch.cat([window.anchors for window in self.windows])
        self.heads: list[int] = []
        self.sentences: list[int] = []
        for window in self.windows:
            self.heads += (window.arcs.argmax(1) + window.words.start).tolist()
            self.sentences += (window.sentences + (self.sentences[-1] if self.sentences else 0)).tolist()
        tags = torch.cat([window.tags.argmax(1) for window in self.windows])
        self._is_conjunction = model.is_conjunction[tags.numpy()]

    def scores_in(self, scheme: Scheme) -> Tensor:
        """Each word's score for being an anchor."""
        return self.anchor_scores[:, self.model.labels.schemes.index(scheme)]

    def candidates(self, scheme: Scheme) -> list[int]:
        """The words that the network would offer to the linker."""
        anchors: list[int] = candidate_anchors(
            self.scores_in(scheme).detach().numpy(), self._is_conjunction
        ).tolist()
        return anchors

    def mentions(self, scheme: Scheme, anchors: Collection[int], spans: Mapping[int, range]) -> Proposed:
        """The mentions at these anchors and at the network's candidates. `spans` overrule its bounds."""
        wanted = sorted({*anchors, *self.candidates(scheme)})
        scheme_id = torch.tensor([self.model.labels.schemes.index(scheme)])
        extents, bounds, types, vectors = [], [], [], []
        for window in self.windows:
            inside = [anchor for anchor in wanted if anchor in window.words]
            places = torch.tensor(inside, dtype=torch.long) - window.words.start
            starts, ends, window_types, window_vectors = self.model.mentions(window.states, places, scheme_id)
            extents += best_extents(
                places.numpy(),
                starts.detach().numpy(),
                ends.detach().numpy(),
                window.sentences.numpy(),
                window.words.start,
            )
            bounds.append(Bounds(window.words, inside, starts, ends))
            types.append(window_types)
            vectors.append(window_vectors)
        for row, anchor in enumerate(wanted):
            if span := spans.get(anchor):
                extents[row] = Extent(anchor, span.start, span.stop)
        facts = describe(extents, self.passage.words, self.sentences, self.heads)
        return Proposed(extents, bounds, torch.cat(types), torch.cat(vectors), torch.from_numpy(facts))

    def _tag(self, words: range, states: Tensor) -> Tagged:
        tags, opens, arcs, anchors = self.model.tagger(states)
        known = self.passage.opens_sentence
        opening = opens > 0 if known is None else torch.tensor(known[words.start : words.stop])
        opening[0] = True
        sentences = opening.cumsum(0)
        arcs = arcs.masked_fill(sentences[:, None] != sentences, IMPOSSIBLE)
        return Tagged(words, states, tags, opens, arcs, anchors, sentences)


def predict(
    model: Model, vocabulary: Vocabulary, passages: Sequence[Example], random: Random
) -> list[Prediction]:
    """The passages go through the encoder together."""
    cuts, windows = [], []
    for passage in passages:
        pieces = vocabulary.pieces(passage.words)
        cuts.append(list(pieces.cut(passage.breaks(), random.randint(*WINDOW_PIECES))))
        windows += [pieces.window(words) for words in cuts[-1]]
    lengths = [len(window.pieces) for window in windows]
    offsets = np.cumsum([0, *lengths[:-1]])
    ids = torch.from_numpy(np.concatenate([window.pieces for window in windows]))
    traits = torch.from_numpy(np.concatenate([window.traits for window in windows]))
    edges = np.concatenate(
        [window.edges + offset for window, offset in zip(windows, offsets, strict=True)], 1
    )
    if model.training:
        chances = torch.rand(len(ids), generator=torch.Generator().manual_seed(random.getrandbits(63)))
        ids = ids.masked_fill((chances < MASKED) & (traits[:, 0] > 0), vocabulary.mask)
    device = model.encoder.positions.device  # the heads are small, and stay on the CPU
    with torch.autocast("cpu", enabled=BFLOAT16):
        inputs = (tensor.to(device) for tensor in (ids, traits, torch.from_numpy(edges)))
        states = model.dropout(model.encoder(*inputs, lengths).cpu())
    by_passage = states.split([len(passage.words) for passage in passages])
    return [Prediction(model, *parts) for parts in zip(passages, cuts, by_passage, strict=True)]
