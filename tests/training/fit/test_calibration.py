import json
import shutil
from math import exp, log
from random import Random

import pytest

import anaphora
from anaphora.formats.gap import Question
from anaphora.formats.marked import read_marked
from anaphora.network.folders import SHIPPED
from anaphora.training.fit import calibration
from anaphora.training.fit.calibration import JudgedChoice, calibrate, fit_weights


def test_the_fitted_probability_is_how_often_an_overconfident_network_is_right():
    random = Random(0)
    options = [{"network": log(0.99)}, {"network": log(0.01), "new": 1}]
    outcomes = [random.random() < 0.7 for _ in range(2000)]
    weights = fit_weights([JudgedChoice("it", options, [right, not right]) for right in outcomes])["it"]
    link, new = (exp(sum(weights[name] * value for name, value in option.items())) for option in options)
    assert link / (link + new) == pytest.approx(0.7, abs=0.02)


def test_a_folder_is_fitted_to_its_dev_data(tmp_path, monkeypatch):
    """These keys say that no *it* has an antecedent, and that *she* has one."""
    keys = list(read_marked("[Sue]1 bought a van. [She]1 loves it.\n" * 20, "keys"))
    question = Question(
        anaphora.Document("Ann met Tom. She left."), (13, 16), ((0, 3), (8, 11)), (True, False)
    )
    monkeypatch.setattr(calibration, "dev_sets", lambda corpora, data: [(None, [*keys, question])])
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    calibrate(folder, tmp_path, tmp_path)

    assert json.loads((folder / "model.json").read_text())["ranking"]["it"]["new"] > 0
    before, after = (anaphora.resolve(keys[0].text, model=model).links for model in (None, folder))
    assert after[0].anaphor.text == "She"
    assert all(link.probability < before[1].probability - 0.2 for link in after[1:])
