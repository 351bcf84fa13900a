import numpy as np
import pytest
import torch
from samples import CONLL, CONLLU, chains, one

import anaphora
from anaphora.network.features import describe
from anaphora.network.folders import SHIPPED
from anaphora.network.sessions import Network
from anaphora.network.spans import Extent
from anaphora.text.words import Words
from anaphora.training.model.restore import restore


@pytest.mark.parametrize("folder", ["float", "model"])
def test_the_exported_model_has_learned_its_examples(trained, folder):
    result = anaphora.resolve(one(CONLL).text, model=trained[1] / folder, scheme="litbank")
    assert chains(result) == chains(one(CONLL))


def test_the_graphs_compute_what_torch_does(trained):
    model, run = trained
    network, document = Network(run / "float"), one(CONLLU).document
    words = Words.of(document)
    window = network.vocabulary.pieces(words).window(range(3, len(words)))
    facts = describe([Extent(i, i, i + 1) for i in range(13)], words, [0] * 16, [1] * 16)
    with torch.no_grad():
        states = model.encoder(*map(torch.from_numpy, window))
        _, scores, _ = model.linker(states, torch.from_numpy(facts), states, torch.from_numpy(facts))
    found = network.tagger(*window)[0]
    np.testing.assert_allclose(found, states, atol=1e-4)
    np.testing.assert_allclose(
        network.linker(found, facts, found, facts)[1][-1, :12], scores[-1, :12], atol=1e-3
    )


def test_graphs_hold_no_paths(trained):
    for file in [*(trained[1] / "model").glob("*.onnx"), *SHIPPED.glob("*.onnx")]:
        assert b"/anaphora/" not in file.read_bytes() and b"site-packages" not in file.read_bytes()


@pytest.mark.parametrize(("folder", "tolerance"), [("float", 0), ("model", 0.03)])
def test_a_model_folder_gives_its_weights_back(trained, folder, tolerance):
    model, run = trained
    restored = restore(run / folder, model.labels)
    torch.testing.assert_close(restored.state_dict(), model.state_dict(), rtol=0, atol=tolerance)
