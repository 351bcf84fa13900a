import numpy as np
import pytest

from anaphora.evaluation.statistics import intervals, paired_test


def mean(sums):
    return {"mean": sums[0] / sums[1]}


def test_the_interval_is_that_of_a_proportion():
    counts = np.array([[i % 2, 1] for i in range(400)], float)
    assert intervals(counts, mean)["mean"] == pytest.approx((0.451, 0.549), abs=0.008)


def test_the_paired_test_is_the_sign_test_where_that_applies():
    wins = np.ones((4, 2))
    assert paired_test(wins, wins, mean)["mean"] == 1
    assert paired_test(wins, wins * [0, 1], mean)["mean"] == pytest.approx(2 / 16, abs=0.03)
