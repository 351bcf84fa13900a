from copy import deepcopy
from random import Random

import pytest
import torch
from toys import RATES, SHAPE
from transformers import BertConfig, BertModel

from anaphora import AnaphoraError
from anaphora.training.data.passages import plan
from anaphora.training.fit import loop
from anaphora.training.fit.prediction import Prediction
from anaphora.training.fit.pruning import prune
from anaphora.training.fit.stages import fit, whole_batches
from anaphora.training.model.network import Model


def test_an_interrupted_run_ends_with_the_same_weights(toy, trained, tmp_path, monkeypatch):
    def interrupt(line):
        steps.append(line.split()[1].split("/")[0])
        if steps[-1] == "5":
            raise KeyboardInterrupt

    steps = []
    monkeypatch.setattr(loop, "SAVE_SECONDS", 0)
    for _ in toy[0].stages:
        with pytest.raises(KeyboardInterrupt):
            fit(*toy, tmp_path, report=interrupt)
    resumed = fit(*toy, tmp_path, report=interrupt)
    assert steps[4:6] == ["5", "6"]
    torch.testing.assert_close(resumed.state_dict(), trained[0].state_dict(), rtol=0, atol=0)
    with pytest.raises(AnaphoraError, match="another recipe"):
        fit(toy[0].changed(None, 1, seed=1), toy[1], tmp_path, report=print)


def test_a_stage_that_prunes_leaves_fewer_heads(trained):
    assert trained[0].encoder.layers[0].heads == 1


def test_pruning_takes_what_is_idle_or_doubled_and_makes_up_for_it(toy, trained, batcher):
    torch.manual_seed(0)
    shape = SHAPE | {"num_attention_heads": 4, "intermediate_size": 128, "initializer_range": 0.2}
    model = Model(BertModel(BertConfig(vocab_size=100, **shape)), trained[0].labels).eval()
    layer = model.encoder.layers[0]
    with torch.no_grad():
        layer.project.weight.view(3, 4, 8, 32)[:, 3] = layer.project.weight.view(3, 4, 8, 32)[:, 1]
        layer.contract.weight[:, ::2] = 0
    batch = batcher([toy[1]["gum"][0], toy[1]["litbank"][0]], Random(0))
    before = Prediction(model, batch.rows).states
    prune(model, [batch], 0.72)
    assert (layer.heads, layer.expand.out_features) == (3, 64)
    torch.testing.assert_close(Prediction(model, batch.rows).states, before, rtol=0, atol=0.1)


def test_training_ends_with_the_weights_that_scored_best_on_dev(toy, trained, batcher, tmp_path, monkeypatch):
    def scores(model, _):
        seen.append(model.tagger.tag.bias.detach().clone())
        return {"gum": [0.2, 0.9, 0.5, 0.4][len(seen) - 1]}

    seen, lines = [], []
    monkeypatch.setattr(loop, "dev_scores", scores)
    model, steps = deepcopy(trained[0]), loop.Steps(plan(toy[1], {"gum": 3}, 0, step_words=1), batcher, 0)
    loop.train(model, steps, tmp_path / "saved.pt", rates=RATES, dev={"gum": []}, report=lines.append)
    assert torch.equal(model.tagger.tag.bias, seen[1]) and not torch.equal(seen[1], seen[2])
    assert "gum 90.0%" in lines[1]


def test_the_dev_score_tells_a_trained_network_from_a_new_one(toy, trained, batcher):
    dev = {"litbank": whole_batches(batcher, toy[1]["litbank"], 100)}
    torch.manual_seed(0)
    new = Model(BertModel.from_pretrained(toy[0].encoder), trained[0].labels)
    before, after = (loop.dev_scores(deepcopy(model), dev)["litbank"] for model in (new, trained[0]))
    assert before < after == 1
