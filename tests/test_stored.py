"""What a release wrote still opens. The stored network is tiny and untrained."""

import json
from pathlib import Path

import numpy as np
import pytest
import torch

import anaphora
from anaphora.network.gpu import BatchedTagger
from anaphora.network.graphs import CPU
from anaphora.network.sessions import Network
from anaphora.training.model.restore import restore

RELEASES = sorted(Path(__file__).with_name("stored").iterdir())
WINDOW = np.array([2, 7, 8, 3]), np.zeros((4, 4), np.int64), np.array([[1, 2], [1, 2]])
WHOLE = [1.171, -0.831, -0.85, 1.044, -0.584, -1.274, 0.03, 1.814]
PRUNED = [1.252, -0.809, -0.801, 1.053, -0.616, -1.291, 0.0, 1.764]
FIRST_WORDS = {"0.1.0": WHOLE, "0.2.0": WHOLE, "0.3.0": PRUNED}  # as each release computed it


pytestmark = pytest.mark.parametrize("stored", RELEASES, ids=lambda folder: folder.name)


def test_results_open_whole(stored):
    records = [json.loads(line) for line in (stored / "results.jsonl").read_text().splitlines()]
    assert records and [anaphora.Resolution.from_dict(record).to_dict() for record in records] == records


def test_a_model_folder_runs_on_either_device_and_can_be_trained_further(stored):
    network = Network(stored / "model")
    with torch.no_grad():
        restored = restore(stored / "model", network.labels).encoder(*map(torch.from_numpy, WINDOW))
    batched = BatchedTagger(stored / "model" / "tagger.onnx", CPU)
    for words in (network.tagger(*WINDOW)[0], batched(*WINDOW)[0], restored):
        np.testing.assert_allclose(words[0], FIRST_WORDS[stored.name], atol=0.02)
    assert anaphora.resolve("Sue left. She ran.", model=stored / "model", singletons=True).entities
