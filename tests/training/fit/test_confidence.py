import json

import numpy as np
import pytest

import anaphora
from anaphora.training.fit.confidence import JudgedName, cross_validated, examples_of, report, write


def test_the_weights_that_made_the_examples_are_found(tmp_path):
    random = np.random.default_rng(0)
    documents = []
    for _ in range(20):
        values = random.normal(size=100)
        are_right = random.random(100) < 1 / (1 + np.exp(-1 - 2 * values))
        rows = zip(values.tolist(), are_right.tolist(), strict=True)
        documents.append([JudgedName({"bias": 1, "link": value}, 0.5, is_right) for value, is_right in rows])
    write(documents, tmp_path / "weights.json")
    assert json.loads((tmp_path / "weights.json").read_text()) == pytest.approx(
        {"bias": 1, "link": 2}, abs=0.25
    )
    share_right = np.mean([example.is_right for examples in documents for example in examples])
    assert np.mean(cross_validated(documents)) == pytest.approx(share_right, abs=0.01)
    assert next(report(documents)).startswith("2000 names")


def test_a_name_is_right_if_the_key_has_it_in_the_pronoun_s_entity():
    result = anaphora.resolve("Sue bought a van. She loves it.")
    assert [example.is_right for example in examples_of(result, result)] == [True, True]
    key = anaphora.Resolution(result.document, result.entities[:1], result.links[:1])
    assert [example.is_right for example in examples_of(key, result)] == [True, False]
    assert len(list(examples_of(key, result, is_partial=True))) == 1
