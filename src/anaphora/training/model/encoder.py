"""A transformer encoder that reads one window in use, and rows of them in training."""

from random import Random
from typing import Any, cast

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from anaphora.network.windows import TRAITS
from anaphora.training.model.adapters import Adapted

MATRICES = ("project", "merge", "expand", "contract")  # of a layer

# What keeps windows apart: a mask for rows of them, or the length of each where they lie end to end
Bounds = Tensor | list[int]


class Dropout(nn.Module):
    """Dropout that takes its mask from a random place in a pool: drawing masks is slow on a CPU."""

    pool: Tensor

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.register_buffer("pool", (torch.rand(1 << 22) >= rate) / (1 - rate), persistent=False)
        self.random = Random(0)

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        count = values.numel()
        pool = self.pool if 2 * count < len(self.pool) else self.pool.repeat(2 + count // len(self.pool))
        start = self.random.randrange(len(pool) - count)
        return values * pool[start : start + count].view(values.shape)


class Layer(nn.Module):
    """One transformer layer, made from a Hugging Face `BertLayer`."""

    def __init__(self, layer: Any, dropout: nn.Module) -> None:
        super().__init__()
        attention = layer.attention.self
        parts = attention.query, attention.key, attention.value
        self.head_size: int = attention.attention_head_size
        self.project = nn.Linear(parts[0].in_features, 3 * parts[0].out_features)
        self.project.load_state_dict(
            {name: torch.cat([getattr(part, name) for part in parts]) for name in ("weight", "bias")}
        )
        self.merge: nn.Linear = layer.attention.output.dense
        self.first_norm: nn.LayerNorm = layer.attention.output.LayerNorm
        self.expand: nn.Linear = layer.intermediate.dense
        self.contract: nn.Linear = layer.output.dense
        self.second_norm: nn.LayerNorm = layer.output.LayerNorm
        self.dropout = dropout

    @property
    def heads(self) -> int:
        return self.merge.in_features // self.head_size

    def narrow(self, channels: Tensor, neurons: Tensor) -> None:
        """Keep only these neurons, and these channels of attention, which must make up whole heads."""
        projected = torch.cat([channels + part * self.merge.in_features for part in range(3)])
        for linear, rows in ((self.project, projected), (self.expand, neurons)):
            linear.weight, linear.bias = nn.Parameter(linear.weight[rows]), nn.Parameter(linear.bias[rows])
            linear.out_features = len(rows)
        for linear, columns in ((self.merge, channels), (self.contract, neurons)):
            linear.weight, linear.in_features = nn.Parameter(linear.weight[:, columns]), len(columns)

    def forward(self, states: Tensor, bounds: Bounds) -> Tensor:
        attended = self.attend(self.project(states), bounds)
        states = self.first_norm(states + self.dropout(self.merge(attended)))
        expanded = functional.gelu(self.expand(states))
        result: Tensor = self.second_norm(states + self.dropout(self.contract(expanded)))
        return result

    def attend(self, projected: Tensor, bounds: Bounds) -> Tensor:
        if torch.onnx.is_in_onnx_export():  # name the fused operator, rather than hope that it is found
            parts = projected.chunk(3, -1)
            return torch.onnx.ops.symbolic(
                "com.microsoft::MultiHeadAttention",
                parts,
                {"num_heads": self.heads},
                dtype=projected.dtype,
                shape=parts[0].shape,
                version=1,
            )
        if isinstance(bounds, list):
            windows = projected.split(bounds, 1) if bounds else [projected]
            return torch.cat([self._attend_within(window) for window in windows], 1)
        query, key, value = self._by_head(projected)
        with sdpa_kernel([SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]):  # the others tune by shape
            attended = functional.scaled_dot_product_attention(query, key, value, bounds)
        return attended.transpose(1, 2).flatten(2)

    def _attend_within(self, window: Tensor) -> Tensor:
        query, key, value = self._by_head(window)
        attended: Tensor
        if window.requires_grad:  # torch's fused attention is five times slower to train in bfloat16 on a CPU
            attended = ((query * self.head_size**-0.5) @ key.mT).softmax(-1) @ value
        else:
            attended = functional.scaled_dot_product_attention(query, key, value)
        return attended.transpose(1, 2).flatten(2)

    def _by_head(self, projected: Tensor) -> Tensor:
        """Queries, keys and values: [3, rows, heads, pieces, head size]."""
        return torch.unflatten(projected, -1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)


class Encoder(nn.Module):
    """A pretrained BERT or RoBERTa, plus an embedding for the traits that its subwords lose.

    The lowest `frozen` layers are not trained, and the traits then enter above them. With a `rank`, the
    other layers' matrices are frozen too, and learn through adapters.
    """

    def __init__(self, pretrained: Any, frozen: int = 0, rank: int = 0) -> None:
        super().__init__()
        embeddings = pretrained.embeddings
        self.width: int = pretrained.config.hidden_size
        self.frozen = frozen
        self.pieces: nn.Module = embeddings.word_embeddings.requires_grad_(False)
        first = getattr(embeddings, "padding_idx", -1) + 1  # RoBERTa counts positions from there
        positions = embeddings.position_embeddings.weight[first:] + embeddings.token_type_embeddings.weight[0]
        self.positions = nn.Parameter(positions.detach(), requires_grad=not frozen)
        self.traits = nn.Parameter(torch.zeros(TRAITS, self.width))
        self.norm: nn.LayerNorm = embeddings.LayerNorm.requires_grad_(not frozen)
        self.dropout = Dropout(0.1)
        self.layers = nn.ModuleList()
        for depth, original in enumerate(pretrained.encoder.layer):
            learns = depth >= frozen
            layer = Layer(original, self.dropout if learns else nn.Identity()).requires_grad_(learns)
            if rank:
                for name in MATRICES:
                    setattr(layer, name, Adapted(getattr(layer, name), rank if learns else 0))
            self.layers.append(layer)

    def forward(self, pieces: Tensor, traits: Tensor, edges: Tensor) -> Tensor:
        """One window: [pieces], [pieces, 4] and [2, words] give [words, width]."""
        states = self.pieces(pieces) + self.positions[: pieces.shape[0]]
        extra = functional.embedding(traits, self.traits).sum(1)
        return _by_word(self._transform(states[None], extra[None], [])[0], edges)

    def read_rows(
        self, pieces: Tensor, traits: Tensor, positions: Tensor, windows: Tensor, edges: Tensor
    ) -> Tensor:
        """The arrays of `Rows` give [rows, columns, width]. Each piece attends only to its own window."""
        states = self.pieces(pieces) + functional.embedding(positions, self.positions)
        # As a product, since so few rows of an embedding make its gradient slow.
        extra = functional.one_hot(traits, TRAITS).sum(2).float() @ self.traits
        if not states.is_cpu:
            mask = torch.where(windows[:, None, :, None] == windows[:, None, None], 0.0, -torch.inf)
            states = self._transform(states, extra, mask).flatten(0, 1)
        else:  # a CPU would spend a third of its time on padding and on masked pairs
            is_piece = windows > 0
            lengths = windows[is_piece].unique_consecutive(return_counts=True)[1].tolist()
            states = self._transform(states[is_piece][None], extra[is_piece][None], lengths)[0]
            edges = (is_piece.flatten().cumsum(0) - 1)[edges]
        return _by_word(states, edges.flatten(1)).view(*edges.shape[1:], self.width)

    def _transform(self, states: Tensor, extra: Tensor, bounds: Bounds) -> Tensor:
        hidden: Tensor = self.norm(states) if self.frozen else self.dropout(self.norm(states + extra))
        for depth, layer in enumerate(self.layers):
            if self.frozen and depth == self.frozen:
                hidden = hidden + extra
            hidden = layer(hidden, bounds)
        return hidden

    @torch.no_grad()
    def standardise(self, words: Tensor, spread: float) -> None:
        """Shift and scale the output, so that vectors like `words` have mean 0 and this standard deviation.

        A few of RoBERTa's dimensions dwarf the others, and new heads learn slowly from that.
        """
        norm = cast(Layer, self.layers[-1]).second_norm
        factors = spread / words.std(0)
        norm.weight.mul_(factors)
        norm.bias.sub_(words.mean(0)).mul_(factors)

    def merge_adapters(self) -> None:
        for layer in self.layers:
            for name in MATRICES:
                if isinstance(adapted := getattr(layer, name), Adapted):
                    setattr(layer, name, adapted.merged())


def _by_word(states: Tensor, edges: Tensor) -> Tensor:
    """A word's vector is the mean of its first and last piece's."""
    return (states.index_select(0, edges[0]) + states.index_select(0, edges[1])) / 2
