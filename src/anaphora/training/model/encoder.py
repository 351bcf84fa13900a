"""A transformer encoder that reads windows packed end to end, so that no work goes on padding."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphora.network.windows import TRAITS
from anaphora.training.model.adapters import Adapted

# Torch compiles a bfloat16 kernel for each new shape, so training rounds its lengths up to these.
WINDOW_STEP, BATCH_STEP = 32, 64
BLOCK = 128  # pieces, up to which short windows share one attention, since each call has its cost
MATRICES = ("project", "merge", "expand", "contract")  # of a layer


class Block(NamedTuple):
    """Windows that attend together. `mask` keeps each piece to its own window."""

    length: int
    mask: Tensor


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

    def forward(self, states: Tensor, blocks: Sequence[Block]) -> Tensor:
        attended = self.attend(self.project(states), blocks)
        states = self.first_norm(states + self.dropout(self.merge(attended)))
        expanded = functional.gelu(self.expand(states))
        result: Tensor = self.second_norm(states + self.dropout(self.contract(expanded)))
        return result

    def attend(self, projected: Tensor, blocks: Sequence[Block]) -> Tensor:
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
        lengths = [block.length for block in blocks]
        attended = []
        for rows, block in zip(projected[0, : sum(lengths)].split(lengths), blocks, strict=True):
            padded = _padded(rows, WINDOW_STEP)
            query, key, value = padded.view(len(padded), 3, self.heads, -1).permute(1, 2, 0, 3).contiguous()
            # Spelt out, because torch's fused attention is five times slower to train in bfloat16 on a CPU.
            weights = ((query * self.head_size**-0.5) @ key.mT).add_(block.mask.to(query.dtype)).softmax(-1)
            attended.append((weights @ value).transpose(0, 1)[: block.length])
        return _padded(torch.cat(attended).flatten(1), BATCH_STEP)[None]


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

    def forward(self, pieces: Tensor, traits: Tensor, edges: Tensor, lengths: Sequence[int]) -> Tensor:
        """[pieces], [pieces, 4], [2, words] and the windows' lengths give [words, width]."""
        positions = torch.cat([self.positions[:length] for length in lengths])
        states, extra = self.pieces(pieces) + positions, functional.embedding(traits, self.traits).sum(1)
        blocks = []
        if not torch.onnx.is_in_onnx_export():
            states, extra = _padded(states, BATCH_STEP), _padded(extra, BATCH_STEP)
            blocks = _blocks(lengths, states.device)
        # [1, pieces, width], as ONNX Runtime fuses it
        states = self.norm(states[None]) if self.frozen else self.dropout(self.norm((states + extra)[None]))
        for depth, layer in enumerate(self.layers):
            if self.frozen and depth == self.frozen:
                states = states + extra
            states = layer(states, blocks)
        words: Tensor = (states[0].index_select(0, edges[0]) + states[0].index_select(0, edges[1])) / 2
        return words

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


def _blocks(lengths: Sequence[int], device: torch.device) -> list[Block]:
    groups: list[list[int]] = []
    for length in lengths:
        if groups and sum(groups[-1]) + length <= BLOCK:
            groups[-1].append(length)
        else:
            groups.append([length])
    blocks = []
    for group in groups:
        padding = -sum(group) % WINDOW_STEP
        windows = torch.arange(len(group) + 1).repeat_interleave(torch.tensor([*group, padding]))
        mask = torch.where(windows[:, None] == windows, 0, -torch.inf)
        blocks.append(Block(sum(group), mask.to(device)))
    return blocks


def _padded(rows: Tensor, step: int) -> Tensor:
    return functional.pad(rows, (0, 0, 0, -len(rows) % step))
