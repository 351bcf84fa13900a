from itertools import permutations, product

import numpy as np
import pytest

from anaphora.books.conversation import MOVES, Chain, decode, expected_moves
from anaphora.books.voices import likeness


def move_between(old, new):
    kept = [old.index(entity) if entity in old else None for entity in new]
    return [[0, 1], [1, 0], [0, None], [1, None], [None, 0], [None, 1], [None, None]].index(kept)


@pytest.mark.parametrize("seed", range(5))
def test_beliefs_are_those_of_all_readings_summed(seed):
    chance, steps, size = np.random.default_rng(seed), 3, 4
    entities = np.array([chance.permutation(6)[:size] for _ in range(steps)])
    speakers, addressees = chance.normal(0, 2, (2, steps, size))
    moves = chance.normal(0, 2, (steps, len(MOVES)))
    pairs, made = np.zeros((steps, size, size)), np.zeros_like(moves)
    for reading in product(permutations(range(size), 2), repeat=steps):
        people = [[entities[step, slot] for slot in pair] for step, pair in enumerate(reading)]
        path = [(step, move_between(people[step - 1], people[step])) for step in range(1, steps)]
        score = sum(
            speakers[step, one] + addressees[step, other] for step, (one, other) in enumerate(reading)
        )
        odds = np.exp(score + sum(moves[move] for move in path))
        for step, pair in enumerate(reading):
            pairs[step][pair] += odds
        for move in path:
            made[move] += odds
    same = np.roll(entities, 1, 0)[:, :, None] == entities[:, None, :]
    chain = Chain(*(array[:, None] for array in (speakers, addressees, moves, same)))
    beliefs, total = decode(chain), pairs[0].sum()
    np.testing.assert_allclose(beliefs.pairs[:, 0], pairs / total, atol=1e-8)
    np.testing.assert_allclose(expected_moves(chain, beliefs)[:, 0], made / total, atol=1e-8)


def test_a_word_points_to_who_says_it_in_other_turns():
    words, turns, owners = np.array([[0, 0, 1, 0], [0, 1, 2, 3], [5, 5, 6, -1]])
    odds = likeness(words, turns, owners, np.array([[5, 6]] * 4), smoothing=1)
    assert odds[3, 0] > 0 > odds[3, 1]
    assert odds[2, 1] == pytest.approx(0)  # its own turn is all that is known of that speaker
