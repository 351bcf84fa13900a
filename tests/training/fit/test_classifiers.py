import json

import numpy as np
import pytest
from samples import chains
from trees import ud

import anaphora
from anaphora import AnaphoraError
from anaphora.resolvers.classical.linear import LinearModel
from anaphora.training.fit.classifiers import self_train
from anaphora.training.fit.linear import log_linear, naive_bayes

FLAGS = {"a": ("0", "1"), "b": ("0", "1")}


def test_naive_bayes_smooths_by_one():
    rows, labels = np.array([[1, 1], [1, 0], [0, 0], [0, 0], [1, 0]]), np.array([1, 1, 0, 0, 0], bool)
    true, false = 2 / 5 * 3 / 4 * 2 / 4, 3 / 5 * 2 / 5 * 1 / 5
    model = LinearModel(naive_bayes("naive-bayes", FLAGS, rows, labels), FLAGS)
    assert model.probabilities(rows[:1])[0] == pytest.approx(true / (true + false), abs=1e-4)


def test_the_log_linear_model_learns_conjunctions_and_its_shares_add_up():
    rows = np.array([[0, 0], [0, 1], [1, 0], [1, 1]] * 50)
    model = LinearModel(log_linear("log-linear", FLAGS, rows, rows[:, 0] != rows[:, 1]), FLAGS)
    probabilities = model.probabilities(rows[:4])
    assert probabilities.round().tolist() == [0, 1, 1, 0]
    odds = model.bias + sum(share for _, share in model.contributions(rows[1]).values())
    assert 1 / (1 + np.exp(-odds)) == pytest.approx(probabilities[1])


def test_training_on_ones_own_corpus(command, tmp_path):
    """In this corpus a pronoun is always the object of the sentence before."""
    block = """1 {} _ PROPN NNP _ 2 nsubj _ _
2 met _ VERB VBD _ 0 root _ _
3 {} _ PROPN NNP _ 2 obj _ Entity=(e{n})

1 He _ PRON PRP _ 2 nsubj _ Entity=(e{n})
2 left _ VERB VBD _ 0 root _ _

"""
    (tmp_path / "mine.conllu").write_text(
        "".join(f"# newdoc\n{block.format('John', 'Bill', n=n)}" for n in range(20))
    )
    (tmp_path / "a.txt").write_text("Tom met Paul. He left.")
    for algorithm in ("naive-bayes", "log-linear"):
        assert command("train", "mine.conllu", "--algorithm", algorithm, "-o", algorithm).returncode == 0
        assert chains(anaphora.resolve("Tom met Paul. He left.", algorithm)) == [["Tom", "He"]]
        record = json.loads(
            command("resolve", "a.txt", "--algorithm", algorithm, "--model", algorithm).stdout
        )
        assert record["entities"][0]["name"] == "Paul"
    assert (
        "add --overwrite"
        in command("train", "mine.conllu", "--algorithm", "log-linear", "-o", "log-linear").stderr
    )
    assert "add --raw" in command("train", "a.txt", "--algorithm", "log-linear", "-o", "new").stderr
    with pytest.raises(AnaphoraError, match="trained for log-linear, not mention-pair"):
        anaphora.load("mention-pair", model=tmp_path / "log-linear")


def test_self_training_learns_from_pronouns_with_one_plausible_antecedent(command, tmp_path):
    (tmp_path / "raw.txt").write_text(
        "Sue bought a van. She loves it. The rain stopped. Tom sold a lamp. He hated it. " * 10
    )
    assert command("train", "raw.txt", "--algorithm", "log-linear", "--raw", "-o", "mine").returncode == 0
    result = anaphora.resolve("A dog bit Anna. She cried.", "log-linear", model=tmp_path / "mine")
    assert chains(result) == [["Anna", "She"]]


def test_self_training_does_not_learn_to_shun_earlier_pronouns():
    story = [
        "Sue/NNP/2/nsubj met/VBD/0/root boys/NNS/2/obj",
        *["She/PRP/2/nsubj saw/VBD/0/root cars/NNS/2/obj"] * 6,
    ]
    weights = self_train("naive-bayes", [ud(*story)]).weights
    assert weights["form=pronoun"] > 0 > weights["form=indefinite"]
