"""A BERT encoder that reads windows packed end to end, so that no work goes on padding."""

from collections.abc import Sequence
from random import Random
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphora.network.windows import TRAITS

# Torch compiles a bfloat16 kernel for each new shape, so training rounds its lengths up to these.
WINDOW_STEP, BATCH_STEP = 32, 64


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

    def __init__(self, layer: Any, dropout: Dropout) -> None:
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

    def forward(self, states: Tensor, lengths: Sequence[int]) -> Tensor:
        attended = self.attend(self.project(states), lengths)
        states = self.first_norm(states + self.dropout(self.merge(attended)))
        expanded = functional.gelu(self.expand(states))
        result: Tensor = self.second_norm(states + self.dropout(self.contract(expanded)))
        return result

    def attend(self, projected: Tensor, lengths: Sequence[int]) -> Tensor:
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
        # Spelt out, because torch's fused attention is five times slower to train in bfloat16 on a CPU.
        windows = []
        for window in projected[0, : sum(lengths)].split(list(lengths)):
            padded = _padded(window, WINDOW_STEP)
            query, key, value = padded.view(len(padded), 3, self.heads, -1).permute(1, 2, 0, 3).contiguous()
            mask = query.new_zeros(len(padded))
            mask[len(window) :] = -torch.inf
            weights = ((query * query.shape[-1] ** -0.5) @ key.mT).add_(mask).softmax(-1)
            windows.append((weights @ value).transpose(0, 1)[: len(window)])
        return _padded(torch.cat(windows).flatten(1), BATCH_STEP)[None]


class Encoder(nn.Module):
    """A pretrained BERT or RoBERTa, plus an embedding for the traits that its subwords lose.

    The lowest `frozen` layers are not trained, and the traits then enter above them.
    """

    def __init__(self, bert: Any, frozen: int = 0) -> None:
        super().__init__()
        embeddings = bert.embeddings
        self.width: int = bert.config.hidden_size
        self.pieces: nn.Module = embeddings.word_embeddings.requires_grad_(False)
        first = getattr(embeddings, "padding_idx", -1) + 1  # RoBERTa counts positions from there
        positions = embeddings.position_embeddings.weight[first:] + embeddings.token_type_embeddings.weight[0]
        self.positions = nn.Parameter(positions.detach())
        self.traits = nn.Parameter(torch.zeros(TRAITS, self.width))
        self.norm: nn.LayerNorm = embeddings.LayerNorm
        self.dropout = Dropout(0.1)
        self.layers = nn.ModuleList(Layer(layer, self.dropout) for layer in bert.encoder.layer)
        self.frozen = frozen
        for part in (self.positions, self.norm, *self.layers[:frozen]) if frozen else ():
            part.requires_grad_(False)

    def forward(self, pieces: Tensor, traits: Tensor, edges: Tensor, lengths: Sequence[int]) -> Tensor:
        """[pieces], [pieces, 4], [2, words] and the windows' lengths give [words, width]."""
        positions = torch.cat([self.positions[:length] for length in lengths])
        states, extra = self.pieces(pieces) + positions, functional.embedding(traits, self.traits).sum(1)
        if not torch.onnx.is_in_onnx_export():
            states, extra = _padded(states, BATCH_STEP), _padded(extra, BATCH_STEP)
        states = states if self.frozen else states + extra
        states = self.dropout(self.norm(states[None]))  # [1, pieces, width], as ONNX Runtime fuses it
        for depth, layer in enumerate(self.layers):
            if depth == self.frozen > 0:
                states = states + extra
            states = layer(states, lengths)
        words: Tensor = (states[0].index_select(0, edges[0]) + states[0].index_select(0, edges[1])) / 2
        return words


def _padded(rows: Tensor, step: int) -> Tensor:
    return functional.pad(rows, (0, 0, 0, -len(rows) % step))
