"""Decode a conversation as a whole: a chain whose state is a speaker and an addressee.

A move from one state to the next is known by which of the two stay, so a step costs the square of the
number of candidates, and not its fourth power. Arrays are [steps, chains, ...], with `K` candidates a step.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

MOVES = (
    "goes on", "is answered", "turns to another", "addressee turns to another", "another answers",
    "another joins in", "both are new",
)  # fmt: skip
# Each move as a sum of what is quick to count. From the last state, these are still the
# pair, pair reversed, speaker speaking, addressee speaking, speaker hearing, addressee hearing, anything
_TERMS = np.array(
    [
        [1, 0, 0, 0, 0, 0, 0],
        [0, 1, 0, 0, 0, 0, 0],
        [-1, 0, 1, 0, 0, 0, 0],
        [0, -1, 0, 1, 0, 0, 0],
        [0, -1, 0, 0, 1, 0, 0],
        [-1, 0, 0, 0, 0, 1, 0],
        [1, 1, -1, -1, -1, -1, 1],
    ],
    float,
)
_BACKWARDS = [0, 1, 2, 4, 3, 5, 6]
_TINY = 1e-30


class Chain(NamedTuple):
    """Scores are logarithms. Those of `moves`, and `same`, relate a step to the one before."""

    speakers: Floats  # [steps, chains, K]
    addressees: Floats  # [steps, chains, K]
    moves: Floats  # [steps, chains, MOVES]
    same: NDArray[np.bool_]  # [steps, chains, K before, K]: whether two candidates are one entity


class Beliefs(NamedTuple):
    """What the whole chain implies for each step."""

    pairs: Floats  # [steps, chains, K speakers, K addressees]
    before: Floats  # the same, from the steps so far alone
    arriving: Floats  # each pair's weight as the earlier steps hand it on


def decode(chain: Chain) -> Beliefs:
    """The forward-backward algorithm."""
    odds = _odds(chain.speakers)[..., :, None] * _odds(chain.addressees)[..., None, :]
    odds *= 1 - np.eye(odds.shape[-1])  # nobody is their own addressee
    weights = _odds(chain.moves)
    forwards, backwards = weights @ _TERMS, weights[..., _BACKWARDS] @ _TERMS
    before, arriving = np.empty_like(odds), np.ones_like(odds)
    for step in range(len(odds)):
        if step:
            arriving[step] = _carried(before[step - 1], chain.same[step], forwards[step])
        before[step] = _normalised(arriving[step] * odds[step])
    pairs, later = before.copy(), np.ones_like(odds[0])
    for step in range(len(odds) - 1, 0, -1):
        later = _carried(_normalised(later * odds[step]), chain.same[step].swapaxes(-1, -2), backwards[step])
        pairs[step - 1] = _normalised(before[step - 1] * later)
    return Beliefs(pairs, before, arriving)


def expected_moves(chain: Chain, beliefs: Beliefs) -> Floats:
    """The probability of each move into each step. The first step has none."""
    pair, speaker, addressee = _kept(beliefs.before[:-1], chain.same[1:])
    pull = beliefs.pairs[1:] / beliefs.arriving[1:]
    speaking, hearing = pull.sum(-1), pull.sum(-2)
    terms = [(pair * pull).sum((-1, -2)), (pair.swapaxes(-1, -2) * pull).sum((-1, -2))]
    terms += [(old * new).sum(-1) for new in (speaking, hearing) for old in (speaker, addressee)]
    moves = np.zeros_like(chain.moves)
    moves[1:] = np.stack([*terms, speaking.sum(-1)], -1) @ _TERMS.T * _odds(chain.moves[1:])
    return moves.clip(0, 1)


def _kept(pairs: Floats, same: NDArray[np.bool_]) -> tuple[Floats, Floats, Floats]:
    """The probabilities of a step's pairs, speakers and addressees, by the candidates of the next."""
    onwards = same.astype(float)
    by_addressee = pairs @ onwards
    speakers = (pairs.sum(-1)[..., None, :] @ onwards)[..., 0, :]
    return onwards.swapaxes(-1, -2) @ by_addressee, speakers, by_addressee.sum(-2)


def _carried(pairs: Floats, same: NDArray[np.bool_], terms: Floats) -> Floats:
    pair, speaker, addressee = _kept(pairs, same)
    weight = terms.T[..., None]
    speaking = weight[2] * speaker + weight[3] * addressee + weight[6]
    hearing = weight[4] * speaker + weight[5] * addressee
    carried = weight[0][..., None] * pair + weight[1][..., None] * pair.swapaxes(-1, -2)
    carried += speaking[..., :, None] + hearing[..., None, :]
    return np.asarray(np.maximum(carried, 1e-12))


def _odds(scores: Floats) -> Floats:
    return np.asarray(np.exp(scores - scores.max(-1, keepdims=True)) + _TINY)


def _normalised(pairs: Floats) -> Floats:
    return np.asarray(pairs / pairs.sum((-1, -2), keepdims=True))
