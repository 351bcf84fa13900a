"""The whole network in torch."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from anaphora.network.labels import Labels
from anaphora.training.model.encoder import Dropout, Encoder, Layer
from anaphora.training.model.heads import Labeller, Mentions, Tagger
from anaphora.training.model.linker import Linker


class Model(nn.Module):
    def __init__(self, bert: Any, labels: Labels, frozen: int = 0) -> None:
        super().__init__()
        self.labels = labels
        self.tag_ids = {tag: i for i, tag in enumerate(labels.tags)}
        self.deprel_ids = {deprel: i for i, deprel in enumerate(labels.deprels)}
        self.type_ids = {type: i for i, type in enumerate(labels.types)}
        self.encoder = Encoder(bert, frozen)
        self.dropout = dropout = Dropout(0.15)
        width, schemes = self.encoder.width, len(labels.schemes)
        self.tagger = Tagger(width, len(labels.tags), schemes, dropout)
        self.labeller = Labeller(width, len(labels.deprels), dropout)
        self.mentions = Mentions(width, len(labels.types), schemes, dropout)
        self.linker = Linker(width, dropout)
        self.probe: nn.Linear | None = None  # guesses a teacher's word vectors, while there is a teacher

    def load(self, weights: Mapping[str, Tensor]) -> None:
        """Take saved weights, whose layers may have been pruned."""
        for depth, layer in enumerate(self.encoder.layers):
            assert isinstance(layer, Layer)
            sizes = [
                weights[f"encoder.layers.{depth}.{name}.weight"].shape[1] for name in ("merge", "contract")
            ]
            if sizes != [layer.merge.in_features, layer.contract.in_features]:
                layer.narrow(*map(torch.arange, sizes))
        self.load_state_dict(weights)
