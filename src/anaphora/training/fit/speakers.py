"""Fit the scores of speakers and addressees: `python -m anaphora.training.fit.speakers CORPORA DATA`.

It prints figures for held-out passages, and writes `books/speakers.npz`. This needs no torch.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from anaphora.books.conversation import MOVES, Floats, decode, expected_moves
from anaphora.books.cues import Cues
from anaphora.books.gaps import tag_kind
from anaphora.books.speakers import IMPOSSIBLE, WEIGHTS, Array, Weights, attribute, chain_of, hidden_layers
from anaphora.resolvers.neural.resolver import NeuralResolver
from anaphora.training.fit.conversations import (
    UNNAMED,
    Lesson,
    Passage,
    lesson_of,
    litbank_passages,
    news_passages,
    novel_passages,
    with_hidden_tags,
    without_paragraphs,
)

WIDTH = 32  # of the hidden layers
STEPS, CHAINS = 32, 16  # of a batch
BATCHES = 550
RATE, DECAY, DROPOUT = 0.01, 0.3, 0.2
BLANKING = 0.2  # the share of cues that are left out of each batch
MEMBERS = 4  # fits whose scores are averaged
HIDDEN_TAGS = 0.3
HELD_OUT = 3  # one novel in this many, for the report


def lessons_of(passages: Sequence[Passage], seed: int = 0) -> Lesson:
    """All in one chain: each passage twice as it is, once with tags hidden, and once without paragraphs."""
    chance = np.random.default_rng(seed)
    lessons = []
    for passage in passages:
        lessons += [lesson_of(passage)] * 2
        lessons.append(lesson_of(passage, with_hidden_tags(passage.finder, HIDDEN_TAGS, chance)))
        if passage.finder.paragraphs[-1]:
            lessons.append(lesson_of(passage, without_paragraphs(passage.finder)))
    cues, speakers, addressees = zip(*lessons, strict=True)
    joined = Cues(*map(np.concatenate, zip(*cues, strict=True)))
    return Lesson(joined, np.concatenate(speakers), np.concatenate(addressees))


def fitted(passages: Sequence[Passage]) -> Weights:
    lesson = lessons_of(passages)
    return averaged([fit(lesson, seed=seed) for seed in range(MEMBERS)])


def fit(lesson: Lesson, batches: int = BATCHES, seed: int = 0) -> Weights:
    """Raise the probability of all readings that the labels allow, by AdamW on stretches of the chain."""
    chance = np.random.default_rng(seed)
    weights = _initial(lesson.cues, chance)
    means = {name: np.zeros_like(array) for name, array in weights.items()}
    squares = {name: np.zeros_like(array) for name, array in weights.items()}
    size = len(lesson.speakers)
    for number in range(1, batches + 1):
        rows = (np.arange(STEPS)[:, None] + chance.integers(size, size=CHAINS)) % size
        batch = Lesson(lesson.cues.at(rows), lesson.speakers[rows], lesson.addressees[rows])
        rate = RATE * min(1, number / 10) * (1 - number / batches)
        for name, slope in gradients(batch, weights, chance).items():
            means[name] += 0.1 * (slope - means[name])
            squares[name] += 0.01 * (slope**2 - squares[name])
            scale = np.sqrt(squares[name] / (1 - 0.99**number)) + 1e-6
            weights[name] -= rate * (means[name] / scale + DECAY * weights[name])
    return weights


def averaged(members: Sequence[Weights]) -> Weights:
    """One wider network whose scores are the mean of the members'."""
    weights = {"move bias": np.mean([member["move bias"] for member in members], 0)}
    for name in members[0].keys() - weights.keys():
        arrays = [member[name] for member in members]
        is_output = name in ("parts", "moves")
        weights[name] = np.concatenate(arrays) / len(members) if is_output else np.concatenate(arrays, -1)
    return dict(sorted(weights.items()))


def _initial(cues: Cues, chance: np.random.Generator) -> dict[str, Array]:
    of_candidates, of_turns = cues.of_candidates.shape[-1], cues.of_turns.shape[-1]
    shapes = {
        "candidate": (of_candidates, WIDTH),
        "context": (of_turns, WIDTH),
        "candidate bias": (WIDTH,),
        "parts": (WIDTH, 2),
        "turn": (of_turns, WIDTH),
        "turn bias": (WIDTH,),
        "moves": (WIDTH, len(MOVES)),
        "move bias": (len(MOVES),),
    }
    return {name: chance.normal(0, 0.05, shape).astype(np.float32) for name, shape in shapes.items()}


def gradients(batch: Lesson, weights: Weights, chance: np.random.Generator | None = None) -> dict[str, Array]:
    """Of the negative log-likelihood for each quotation. With `chance`, some cues and units are dropped."""
    cues = batch.cues
    if chance:
        cues = cues._replace(
            of_candidates=cues.of_candidates * _kept(cues.of_candidates[:, :, :1].shape, BLANKING, chance),
            of_turns=cues.of_turns * _kept(cues.of_turns.shape, BLANKING / 2, chance),
        )
    of_candidates, of_turns = hidden_layers(cues, weights)
    kept = np.ones((2, *of_turns.shape), np.float32)
    if chance:
        kept = _kept(kept.shape, DROPOUT, chance)
    of_candidates *= kept[0][..., None, :]
    of_turns *= kept[1]
    free = chain_of(cues, weights, [(of_candidates, of_turns)])
    labelled = free._replace(
        speakers=free.speakers + IMPOSSIBLE * ~batch.speakers,
        addressees=free.addressees + IMPOSSIBLE * ~batch.addressees,
    )
    expected, wanted = decode(free), decode(labelled)
    pairs = expected.pairs - wanted.pairs
    parts = _mean(np.stack([pairs.sum(-1), pairs.sum(-2)], -1))
    moves = _mean(expected_moves(free, expected) - expected_moves(labelled, wanted))
    candidate = np.tensordot(parts, weights["parts"].T, 1) * (of_candidates > 0) * kept[0][..., None, :]
    turn = moves @ weights["moves"].T * (of_turns > 0) * kept[1]
    return {
        "candidate": np.tensordot(cues.of_candidates, candidate, ((0, 1, 2), (0, 1, 2))),
        "context": np.tensordot(cues.of_turns, candidate.sum(2), ((0, 1), (0, 1))),
        "candidate bias": candidate.sum((0, 1, 2)),
        "parts": np.tensordot(of_candidates, parts, ((0, 1, 2), (0, 1, 2))),
        "turn": np.tensordot(cues.of_turns, turn, ((0, 1), (0, 1))),
        "turn bias": turn.sum((0, 1)),
        "moves": np.tensordot(of_turns, moves, ((0, 1), (0, 1))),
        "move bias": moves.sum((0, 1)),
    }


def _kept(shape: tuple[int, ...], dropped: float, chance: np.random.Generator) -> Array:
    return np.asarray((chance.random(shape) >= dropped) / (1 - dropped), np.float32)


def _mean(slopes: Floats) -> Array:
    return np.asarray(slopes / (slopes.shape[0] * slopes.shape[1]), np.float32)


def judged(passage: Passage, weights: Weights) -> Iterator[tuple[str, bool]]:
    """For each quotation with a named speaker in the key: its kind of tag, and whether it gets that one."""
    finder = passage.finder
    attribute(finder, weights)
    for quote, speaker in zip(finder.quotes, passage.speakers, strict=True):
        if speaker not in (None, UNNAMED):
            found = quote.speaker and passage.identities.get(finder.entities[quote.speaker.index])
            yield tag_kind(quote.tag), found == speaker


def report(name: str, passages: Sequence[Passage], weights: Weights) -> str:
    hits = [hit for passage in passages for hit in judged(passage, weights)]
    hits += [("all", is_right) for _, is_right in hits]
    totals, right = Counter(kind for kind, _ in hits), Counter(kind for kind, is_right in hits if is_right)
    shares = (f"{kind} {right[kind] / total:.1%} of {total}" for kind, total in totals.most_common())
    return f"{name}, by tag: {', '.join(shares)}"


def main(corpora: Path, data: Path, resolver: NeuralResolver) -> None:
    novels = sorted(novel_passages(resolver, corpora, data), key=lambda passage: passage.name)
    samples = [*litbank_passages(resolver, corpora, "train"), *news_passages(resolver, corpora, data)]
    others = [passage for number, passage in enumerate(novels) if number % HELD_OUT]
    print(report("Held-out novels", novels[::HELD_OUT], fitted(others + samples)), flush=True)
    weights = fitted(novels + samples)
    print(report("LitBank dev", list(litbank_passages(resolver, corpora, "dev")), weights))
    np.savez_compressed(
        WEIGHTS, allow_pickle=False, **{name: array.astype(np.float16) for name, array in weights.items()}
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), NeuralResolver())
