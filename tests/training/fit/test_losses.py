from contextlib import nullcontext
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest
import torch
from toys import marked

from anaphora.formats.marked import read_marked
from anaphora.training.data.targets import RIGHT, WRONG
from anaphora.training.data.variation import twinned
from anaphora.training.fit import prediction
from anaphora.training.fit.losses import answer_losses, batch_losses


@pytest.fixture(autouse=True)
def exact_sums(monkeypatch):
    monkeypatch.setattr(prediction, "BFLOAT16", False)
    monkeypatch.setattr("anaphora.training.data.tasks.DECOYS", 0)


@pytest.mark.parametrize("seed", range(3))
def test_a_batch_costs_what_its_passages_cost_alone(toy, trained, batcher, seed):
    passages = Random(seed).choices([corpus[0] for corpus in toy[1].values()], k=20)
    model = deepcopy(trained[0])
    for weight in model.parameters():  # so that no loss is near 0
        weight.data += 0.1 * torch.randn(weight.shape, generator=torch.Generator().manual_seed(seed))
    batch = batcher(passages, Random(0), masked=0)
    assert 1 < len(batch.rows.pieces) < len(passages)
    alone = [batch_losses(model, batcher([passage], Random(0), masked=0)) for passage in passages]
    for task, loss in batch_losses(model, batch).by_task.items():
        assert loss.item() == pytest.approx(sum(losses.by_task[task].item() for losses in alone), rel=1e-3)


def test_a_student_may_choose_any_mention_of_the_right_entity():
    codes = torch.tensor([[RIGHT, RIGHT, WRONG]] * 3, dtype=torch.int8)
    scores = torch.tensor([[9.0, -9, -9], [-9, 9, -9], [-9, -9, 9]])
    same, also_same, other = answer_losses(scores, codes, torch.tensor([[1.0, 0, 0, 0]] * 3)).tolist()
    assert same == pytest.approx(0, abs=1e-5) and also_same == pytest.approx(0, abs=1e-5) and other > 5


def test_twins_cost_something_only_where_their_answers_differ(trained, batcher):
    [key] = read_marked("[The nurse]1 met the cook because [she]1 was early.\n", "test")
    passage = marked(key)
    differing, same = (
        batch_losses(trained[0], batcher([twins], Random(0), masked=0)).by_task["twins"].item()
        for twins in (twinned(passage, Random(0)), replace(passage, twin=passage))
    )
    assert differing > 1e-6 > same


def test_a_passage_without_mentions_still_teaches_its_tree(toy, trained, batcher):
    passage = replace(toy[1]["gum"][0], mentions={}, proposed=[])
    losses = batch_losses(trained[0], batcher([passage], Random(0)))
    assert losses.by_task["arcs"] > 0 and "links" not in losses.by_task


def test_nothing_is_made_on_another_device_than_the_models(toy, trained, batcher, monkeypatch):
    monkeypatch.setattr(torch, "autocast", lambda *_, **__: nullcontext())  # which knows no such device
    batch = batcher([corpus[0] for corpus in toy[1].values()], Random(0))
    assert batch_losses(deepcopy(trained[0]).to("meta").train(), batch).total().device.type == "meta"
