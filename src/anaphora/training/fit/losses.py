"""What the network is asked to get right in one passage."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from anaphora.grammar.heads import anchor_of
from anaphora.network.features import Fact, Phrase, describe
from anaphora.network.windows import Vocabulary
from anaphora.training.data.examples import Example, Gold
from anaphora.training.data.targets import Targets, chain_targets, choice_targets, partial_targets
from anaphora.training.model.linker import IMPOSSIBLE
from anaphora.training.model.network import Model

WEIGHTS = {
    "sentences": 1.0,
    "tags": 0.4,
    "arcs": 0.8,
    "deprels": 0.6,
    "anchors": 1.5,
    "spans": 0.6,
    "types": 0.3,
    "links": 2.0,
    "choices": 3.0,
    "taught anchors": 1.0,
    "taught links": 2.0,
    "taught vectors": 1.0,
    "twins": 3.0,
}
SCHEME_WEIGHTS = {"gum": 1.0, "litbank": 1.2, "ontonotes": 0.4}
MARKED_WEIGHT = 1.2
ROUGH_WEIGHT = 0.3
WINDOW_PIECES = 256, 400
MASKED = 0.03  # the share of pieces that the encoder must do without
CANDIDATE = -1.0  # the anchor score above which a wrong guess is shown to the linker
IGNORE = -100
BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # elsewhere it is emulated, and slow

Losses = defaultdict[str, Tensor]


def no_losses() -> Losses:
    return defaultdict(lambda: torch.zeros(()))


def read_passages(
    model: Model, vocabulary: Vocabulary, passages: Sequence[Example], random: Random, losses: Losses
) -> list["Reading"]:
    """The passages go through the encoder together. Their readings add to `losses`."""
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
        inputs = (own.to(device) for own in (ids, traits, torch.from_numpy(edges)))
        states = model.dropout(model.encoder(*inputs, lengths).cpu())
    by_passage = states.split([len(passage.words) for passage in passages])
    return [Reading(model, *own, losses) for own in zip(passages, cuts, by_passage, strict=True)]


class Reading:
    """The heads' pass over one passage. Where it has no tree or sentences, the network's own stand in."""

    def __init__(
        self, model: Model, passage: Example, cut: list[range], words: Tensor, losses: Losses
    ) -> None:
        self.model, self.passage, self.words, self.losses = model, passage, words, losses
        self.windows = list(zip(cut, words.split([len(window) for window in cut]), strict=True))
        self.sentences: list[int] = []
        self.heads: list[int] = []
        self.deprels: list[str] = []
        self.anchor_scores = torch.cat([self._syntax(*window) for window in self.windows])

    def learn(self) -> None:
        golds = {scheme: self._anchored(mentions) for scheme, mentions in self.passage.mentions.items()}
        for scheme, mentions in golds.items():
            # OntoNotes marks no singletons, so GUM's stand in for them where there are any.
            anchors = (
                mentions.keys() | golds.get("gum", {}).keys() if scheme == "ontonotes" else mentions.keys()
            )
            if self.passage.partial:
                self._marked(scheme, mentions)
            else:
                self._chains(scheme, mentions, set(anchors))
        if choice := self.passage.choice:
            spans = [Gold(words, 0) for words in (choice.pronoun, *choice.names)]
            anchors_asked = [anchor_of(gold.words, self.heads, self.deprels) for gold in spans]
            phrases, vectors = self.mentions("gum", dict(zip(anchors_asked, spans, strict=True)), set(), 0)
            facts = describe(phrases, self.passage.words, self.sentences, self.heads)
            targets = choice_targets(facts, self.passage.words, anchors_asked, choice.answers)
            self.add("choices", self._links(vectors, torch.from_numpy(facts), targets))

    def add(self, task: str, loss: Tensor, weight: float = 1) -> None:
        self.losses[task] = self.losses[task] + WEIGHTS[task] * weight * loss

    def _classify(
        self, task: str, scores: Tensor, classes: Sequence[int] | Tensor, weight: float = 1
    ) -> None:
        self.add(task, functional.cross_entropy(scores, torch.as_tensor(classes), reduction="sum"), weight)

    def detect(self, task: str, scores: Tensor, truth: Tensor, weight: float = 1) -> None:
        self.add(
            task, functional.binary_cross_entropy_with_logits(scores, truth.float(), reduction="sum"), weight
        )

    def _syntax(self, window: range, words: Tensor) -> Tensor:
        model, syntax, part = self.model, self.passage.syntax, slice(window.start, window.stop)
        tags, opens, arcs, anchors = model.tagger(words)
        if self.passage.opens_sentence is None:
            opening = opens > 0
        else:
            opening = torch.tensor(self.passage.opens_sentence[part])
            self.detect("sentences", opens[1:], opening[1:])
        opening[0] = True
        sentences = opening.cumsum(0)
        arcs = arcs.masked_fill(sentences[:, None] != sentences, IMPOSSIBLE)
        if syntax:
            heads = torch.from_numpy(syntax.heads[part] - window.start)
            outside = (heads < 0) | (heads >= len(window))
            deprels = torch.tensor([model.deprel_ids.get(deprel, IGNORE) for deprel in syntax.deprels[part]])
            self._classify("tags", tags, [model.tag_ids.get(tag, IGNORE) for tag in syntax.tags[part]])
            self._classify("arcs", arcs, heads.masked_fill(outside, IGNORE))
            scores = model.labeller(words, heads.masked_fill(outside, 0))
            self._classify("deprels", scores, deprels.masked_fill(outside, IGNORE))
        self.heads += (arcs.argmax(1) + window.start).tolist()
        self.sentences += (sentences + (self.sentences[-1] if self.sentences else 0)).tolist()
        if not syntax:
            with torch.no_grad():
                guesses = model.labeller(words, arcs.argmax(1)).argmax(1).tolist()
            self.deprels += [model.labels.deprels[guess] for guess in guesses]
        result: Tensor = anchors
        return result

    def _anchored(self, mentions: list[Gold]) -> dict[int, Gold]:
        """Mentions by anchor. Of several with one anchor, the longest stays."""
        syntax = self.passage.syntax
        tree = (syntax.heads.tolist(), syntax.deprels) if syntax else (self.heads, self.deprels)
        return {
            anchor_of(gold.words, *tree): gold for gold in sorted(mentions, key=lambda gold: len(gold.words))
        }

    def _chains(self, scheme: str, golds: dict[int, Gold], anchors: set[int]) -> None:
        weight = SCHEME_WEIGHTS[scheme]
        truth = torch.zeros(len(self.heads), dtype=torch.bool)
        truth[sorted(anchors)] = True
        self.detect("anchors", self.anchor_scores[:, self.model.labels.schemes.index(scheme)], truth, weight)
        phrases, vectors = self.mentions(scheme, golds, anchors, weight)
        if len(phrases) > 1:
            facts = describe(phrases, self.passage.words, self.sentences, self.heads)
            targets = chain_targets(
                [golds.get(phrase.anchor) for phrase in phrases], facts[:, Fact.PRONOUN] > 0
            )
            self.add("links", self._links(vectors, torch.from_numpy(facts), targets), weight)

    def _marked(self, scheme: str, golds: dict[int, Gold]) -> None:
        scores = self.anchor_scores[sorted(golds), self.model.labels.schemes.index(scheme)]
        self.detect("anchors", scores, torch.ones(len(golds)))
        phrases, vectors = self.mentions(scheme, golds, set(), 0)
        if len(phrases) > 1:
            facts = describe(phrases, self.passage.words, self.sentences, self.heads)
            deprels = self.passage.syntax.deprels if self.passage.syntax else self.deprels
            predicates = {head for head, deprel in zip(self.heads, deprels, strict=True) if deprel == "cop"}
            asides = np.array(
                [own.anchor in predicates or deprels[own.anchor] in ("appos", "xcomp") for own in phrases]
            )
            targets = partial_targets(
                [golds.get(own.anchor) for own in phrases], facts[:, Fact.PRONOUN] > 0, asides
            )
            self.add("links", self._links(vectors, torch.from_numpy(facts), targets), MARKED_WEIGHT)

    def guesses(self, scheme: str, least: float = CANDIDATE) -> list[int]:
        """The words that the network would take for anchors."""
        return torch.nonzero(self.anchor_scores[:, self.model.labels.schemes.index(scheme)] > least)[
            :, 0
        ].tolist()

    def mentions(
        self, scheme: str, golds: dict[int, Gold], anchors: set[int], weight: float
    ) -> tuple[list[Phrase], Tensor]:
        """The annotated mentions and the network's other guesses, in order, with their vectors.

        Their bounds and types are learned with `weight`.
        """
        model, index = self.model, self.model.labels.schemes.index(scheme)
        candidates = sorted({*golds, *anchors, *self.guesses(scheme)})
        phrases, vectors = [], []
        for window, words in self.windows:
            own = [anchor for anchor in candidates if anchor in window]
            places = torch.tensor(own, dtype=torch.long) - window.start
            starts, ends, types, vector = model.mentions(words, places, torch.tensor([index]))
            vectors.append(vector)
            if not own:
                continue
            sentences = torch.tensor(self.sentences[window.start : window.stop])
            elsewhere, offsets = (
                sentences[places, None] != sentences,
                torch.arange(len(window)) - places[:, None],
            )
            starts = starts.masked_fill(elsewhere | (offsets > 0), IMPOSSIBLE)
            ends = ends.masked_fill(elsewhere | (offsets < 0), IMPOSSIBLE)
            classes = []
            for anchor, first, last in zip(
                own, starts.argmax(1).tolist(), ends.argmax(1).tolist(), strict=True
            ):
                gold = golds.get(anchor)
                span = gold.words if gold else window[first : last + 1]
                phrases.append(Phrase(anchor, span.start, span.stop))
                if gold and self.sentences[span[0]] == self.sentences[span[-1]]:
                    type = model.type_ids.get(gold.type or "", IGNORE)
                    classes.append((span[0] - window.start, span[-1] - window.start, type))
                else:
                    classes.append((IGNORE, IGNORE, IGNORE))
            if weight:
                tasks = ("spans", starts), ("spans", ends), ("types", types)
                for (task, scores), column in zip(tasks, torch.tensor(classes).T, strict=True):
                    self._classify(task, scores, column, weight)
        return phrases, torch.cat(vectors)

    def _links(self, vectors: Tensor, facts: Tensor, targets: Targets) -> Tensor:
        rows = torch.from_numpy(targets.rows)
        right, wrong = torch.from_numpy(targets.right), torch.from_numpy(targets.wrong)
        shortlist, scores, rough = self.model.linker(vectors[rows], facts[rows], vectors, facts)
        columns = functional.pad(shortlist + 1, (1, 0))
        fine = _marginal_loss(scores, right.gather(1, columns), wrong.gather(1, columns))
        return fine + ROUGH_WEIGHT * _marginal_loss(rough, right, wrong)


def _marginal_loss(scores: Tensor, right: Tensor, wrong: Tensor) -> Tensor:
    """How unlikely the right answers are among the known ones. Column 0 of both masks is "no antecedent"."""
    scores = functional.pad(scores, (1, 0))
    known = scores.masked_fill(~(right | wrong), IMPOSSIBLE).logsumexp(1)
    return (known - scores.masked_fill(~right, IMPOSSIBLE).logsumexp(1))[right.any(1)].sum()
