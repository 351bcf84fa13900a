"""The heads that read one window: tags and sentence starts, the tree, and mentions."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from anaphora.training.model.encoder import Dropout

IMPOSSIBLE = -1e4  # a score
REACH = 24  # words; farther ones share a distance


def _places(words: Tensor) -> Tensor:
    return torch.arange(words.shape[0], device=words.device)


class Projection(nn.Linear):
    """A hidden layer."""

    def __init__(self, inputs: int, outputs: int, dropout: Dropout) -> None:
        super().__init__(inputs, outputs)
        self.dropout = dropout

    def forward(self, input: Tensor) -> Tensor:
        hidden: Tensor = self.dropout(functional.gelu(super().forward(input)))
        return hidden


class Pointer(nn.Module):
    """Lets some words each choose a word of the window, by its content and by its distance."""

    def __init__(self, width: int, size: int, dropout: Dropout) -> None:
        super().__init__()
        self.size = size
        self.query = nn.Linear(width, size + 2 * REACH + 1)
        self.key = Projection(width, size, dropout)

    def forward(self, choosers: Tensor, places: Tensor, words: Tensor) -> Tensor:
        """[choosers, width] at the indices `places` of [words, width] give [choosers, words]."""
        query, by_distance = self.query(choosers).split([self.size, 2 * REACH + 1], 1)
        distances = (_places(words) - places[:, None]).clamp(-REACH, REACH) + REACH
        scores: Tensor = query @ self.key(words).T * self.size**-0.25 + by_distance.gather(1, distances)
        return scores


class Tagger(nn.Module):
    """For each word: its tag, whether it opens a sentence, its head, and in which schemes it is an anchor."""

    def __init__(self, width: int, tags: int, schemes: int, dropout: Dropout) -> None:
        super().__init__()
        self.tag = nn.Linear(width, tags)
        self.opens = nn.Sequential(Projection(2 * width, 64, dropout), nn.Linear(64, 1))
        is_anchor = nn.Linear(256, schemes)
        nn.init.constant_(is_anchor.bias, -1.5)  # or the first steps would offer every word to the linker
        self.anchor = nn.Sequential(Projection(width, 256, dropout), is_anchor)
        self.dependent = Projection(width, 256, dropout)
        self.arc = Pointer(width, 192, dropout)
        self.lift = nn.Linear(256, width)

    def forward(self, words: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Scores: [words, tags], [words], [words, words] with roots on the diagonal, [words, schemes]."""
        previous = torch.cat([words[:1], words[:-1]])
        opens = self.opens(torch.cat([previous, words], 1))[:, 0]
        dependents = words + self.lift(self.dependent(words))
        arcs = self.arc(dependents, _places(words), words)
        return self.tag(words), opens, arcs, self.anchor(words)


class Labeller(nn.Module):
    """Names the relation between each word and its head."""

    def __init__(self, width: int, deprels: int, dropout: Dropout) -> None:
        super().__init__()
        self.dependent = nn.Linear(width, 256)
        self.head = nn.Linear(width, 256)
        self.distance = nn.Embedding(9, 256)
        nn.init.normal_(self.distance.weight, std=0.3)
        self.dropout = dropout
        self.deprel = nn.Linear(256, deprels)

    def forward(self, words: Tensor, heads: Tensor) -> Tensor:
        """[words, width] and [words], where a root heads itself, give [words, deprels]."""
        distances = (heads - _places(words)).clamp(-4, 4) + 4
        hidden = self.dependent(words) + self.head(words).index_select(0, heads) + self.distance(distances)
        scores: Tensor = self.deprel(self.dropout(functional.gelu(hidden)))
        return scores


class Span(nn.Module):
    """What a mention's first and last word, its modifiers and its type add to its anchor's vector."""

    def __init__(self, width: int, types: int, dropout: Dropout) -> None:
        super().__init__()
        self.size = width // 4
        self.parts = nn.Linear(width, 3 * self.size + 1)
        self.combine = Projection(3 * self.size + types, 2 * self.size, dropout)
        self.output = nn.Linear(2 * self.size, width, bias=False)
        nn.init.zeros_(self.output.weight)  # so that a network that was trained without this stays as it is

    def forward(self, words: Tensor, starts: Tensor, ends: Tensor, types: Tensor) -> Tensor:
        """[words, width] and the scores of `Mentions` give [anchors, width]."""
        as_first, as_last, as_modifier, salience = self.parts(words).split([self.size] * 3 + [1], 1)
        is_first, is_last = starts.softmax(1), ends.softmax(1)  # [anchors, words]
        is_inside = is_first.cumsum(1) - is_last.cumsum(1) + is_last
        attention = (salience.T + is_inside.clamp(min=1e-6).log()).softmax(1)
        parts = is_first @ as_first, is_last @ as_last, attention @ as_modifier, types.softmax(1)
        added: Tensor = self.output(self.combine(torch.cat(parts, 1)))
        return added


class Mentions(nn.Module):
    """For each anchor, under one scheme: where its mention starts and ends, its type, and its vector."""

    def __init__(self, width: int, types: int, schemes: int, dropout: Dropout) -> None:
        super().__init__()
        self.scheme = nn.Embedding(schemes, width)
        nn.init.normal_(self.scheme.weight, std=0.2)
        self.adapt = nn.Sequential(Projection(width, width, dropout), nn.Linear(width, width))
        self.start = Pointer(width, 64, dropout)
        self.end = Pointer(width, 96, dropout)
        self.kind = nn.Linear(width, types)
        self.span = Span(width, types, dropout)

    def forward(
        self, words: Tensor, anchors: Tensor, scheme: Tensor, is_elsewhere: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Scores [anchors, words] for the first and last word, [anchors, types], and [anchors, width].

        Where `words` are those of several windows, `is_elsewhere` [anchors, words] keeps them apart.
        """
        vectors = words.index_select(0, anchors)
        vectors = vectors + self.adapt(vectors + self.scheme(scheme))
        offsets = _places(words) - anchors[:, None]
        starts = self.start(vectors, anchors, words).masked_fill(offsets > 0, IMPOSSIBLE)
        ends = self.end(vectors, anchors, words).masked_fill(offsets < 0, IMPOSSIBLE)
        if is_elsewhere is not None:
            starts, ends = (scores.masked_fill(is_elsewhere, IMPOSSIBLE) for scores in (starts, ends))
        types = self.kind(vectors)
        return starts, ends, types, vectors + self.span(words, starts.detach(), ends.detach(), types.detach())
