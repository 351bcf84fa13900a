"""The whole network in torch."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import torch
from msgspec.structs import replace
from torch import Tensor, nn

from anaphora.network.labels import Labels
from anaphora.training.model.encoder import Dropout, Encoder, Layer
from anaphora.training.model.heads import Labeller, Mentions, Tagger
from anaphora.training.model.linker import Linker


class Shape(NamedTuple):
    """What a pretrained encoder leaves open."""

    frozen: int = 0  # the lowest layers, which do not learn
    rank: int = 0  # of the adapters through which the others learn, or 0 if they learn whole
    linker: int = 128  # the size of the vectors that it compares


PLAIN = Shape()


class Model(nn.Module):
    def __init__(self, pretrained: Any, labels: Labels, shape: Shape = PLAIN) -> None:
        super().__init__()
        self.labels = replace(labels, frozen=shape.frozen, rank=shape.rank)
        self.is_conjunction = np.array([upos == "CCONJ" for upos, _, _ in labels.tags])
        self.encoder = Encoder(pretrained, shape.frozen, shape.rank)
        self.dropout = dropout = Dropout(0.15)
        width, schemes = self.encoder.width, len(labels.schemes)
        self.tagger = Tagger(width, len(labels.tags), schemes, dropout)
        self.labeller = Labeller(width, len(labels.deprels), dropout)
        self.mentions = Mentions(width, len(labels.types), schemes, dropout)
        self.linker = Linker(width, shape.linker, dropout)

    def learned(self) -> dict[str, Tensor]:
        """The weights that training changes. The others are the pretrained encoder's."""
        return {name: weight.detach() for name, weight in self.named_parameters() if weight.requires_grad}

    def load(self, weights: Mapping[str, Tensor]) -> None:
        """Take some or all of the weights. Their layers may have been pruned."""
        for depth, layer in enumerate(self.encoder.layers):
            assert isinstance(layer, Layer)
            merge, contract = (
                weights.get(f"encoder.layers.{depth}.{name}.weight") for name in ("merge", "contract")
            )
            if merge is not None and contract is not None:
                channels, neurons = merge.shape[1], contract.shape[1]
                if (channels, neurons) != (layer.merge.in_features, layer.contract.in_features):
                    layer.narrow(torch.arange(channels), torch.arange(neurons))
        self.load_state_dict(self.state_dict() | dict(weights))
