import json
import shutil

import numpy as np
import pytest
from samples import chains

import anaphora
from anaphora.network.folders import SHIPPED
from anaphora.network.scorer import BlockScores, _mean
from anaphora.resolvers.neural.evidence import add_disagreement
from anaphora.resolvers.neural.ranking import Option


@pytest.fixture(scope="module")
def guided(tmp_path_factory):
    """The default network, guided by itself."""
    folder = shutil.copytree(SHIPPED, tmp_path_factory.mktemp("guided") / "model")
    labels = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(json.dumps(labels | {"guided": True}))
    return anaphora.load(model=folder)


@pytest.mark.parametrize(
    "text",
    ["Sue bought a van. She loves it.", "Yes!", "Sue left. " + "Well, well. " * 300 + "Tom lost his keys."],
)
def test_two_networks_that_agree_answer_as_one(guided, text):
    shares = []
    result, alone = guided(text, progress=shares.append), anaphora.resolve(text)
    assert chains(result) == chains(alone) and sum(shares) == pytest.approx(1)
    assert [step.antecedents for step in result.explain().steps] == [
        step.antecedents for step in alone.explain().steps
    ]


def test_the_mean_keeps_each_networks_shortlist():
    first = BlockScores(range(1), np.array([[4, 2]]), np.array([[0.6, 0.3, 0.1]]))
    second = BlockScores(range(1), np.array([[3, 4]]), np.array([[0.4, 0.1, 0.5]]))
    mean = _mean(first, second)
    assert mean.shortlists.tolist() == [[4, 2, 3, 4]]
    np.testing.assert_allclose(mean.chances, [[0.3, 0.15, 0.2, 0.05, 0.3]])
    np.testing.assert_allclose(mean.first, [[0.6, 0.3, 0, 0, 0.1]])


def test_the_second_pass_is_told_which_network_wants_which_entity():
    new, sue, ann = Option(9, 9, 0.1), Option(0, 0, 0.45), Option(1, 1, 0.45)
    add_disagreement(new, {0: sue, 1: ann}, {0: Option(0, 0, 0.9)}, 0.1)
    assert sue.features["the large network"] > 0 > sue.features["the small network"]
    assert ann.features["the large network"] < 0 < ann.features["the small network"]
    assert list(new.features.values()) == pytest.approx([0, 0])
