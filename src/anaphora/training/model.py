"""The whole network in torch."""

from typing import Any

from torch import nn

from anaphora.network.labels import Labels
from anaphora.training.encoder import Dropout, Encoder
from anaphora.training.heads import Labeller, Mentions, Tagger
from anaphora.training.linker import Linker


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
