from copy import deepcopy

import pytest
import torch
from toys import SHAPE
from transformers import BertConfig, BertModel, RobertaConfig, RobertaModel

from anaphora.training.model.adapters import Adapted
from anaphora.training.model.encoder import Encoder


@pytest.mark.parametrize("frozen", [0, 1])
@pytest.mark.parametrize(("kind", "config"), [(BertModel, BertConfig), (RobertaModel, RobertaConfig)])
def test_the_encoder_computes_what_its_original_does(kind, config, frozen):
    bert = kind(config(vocab_size=10, **SHAPE | {"num_hidden_layers": 2})).eval()
    pieces = torch.tensor([2, 7, 8, 3, 2, 9, 3])
    encoder, traits = Encoder(bert, frozen).eval(), torch.zeros(7, 4, dtype=torch.long)
    expected = torch.cat([bert(window[None]).last_hidden_state[0] for window in pieces.split([4, 3])])
    torch.testing.assert_close(encoder(pieces[:4], traits[:4], torch.arange(4).expand(2, 4)), expected[:4])
    positions, windows = torch.tensor([[[0, 1, 2, 3, 0, 1, 2]], [[1, 1, 1, 1, 2, 2, 2]]])
    row = encoder.read_rows(pieces[None], traits[None], positions, windows, torch.arange(7).expand(2, 1, 7))
    torch.testing.assert_close(row[0], expected)


def test_adapters_learn_alone_and_merge_into_the_same_function():
    torch.manual_seed(0)
    encoder = Encoder(
        RobertaModel(RobertaConfig(vocab_size=10, **SHAPE | {"num_hidden_layers": 2})), 1, 4
    ).eval()
    learning = [name for name, weight in encoder.named_parameters() if weight.requires_grad]
    assert all(name == "traits" or name.startswith("layers.1.") for name in learning)
    assert not any("linear" in name for name in learning)
    inputs = (
        torch.tensor([2, 7, 8, 3]),
        torch.zeros(4, 4, dtype=torch.long),
        torch.arange(4).expand(2, 4),
    )
    before = encoder(*inputs)
    torch.nn.init.normal_(encoder.layers[1].contract.up)
    merged = deepcopy(encoder)
    merged.merge_adapters()
    assert not torch.allclose(encoder(*inputs), before, atol=0.01)
    torch.testing.assert_close(merged(*inputs), encoder(*inputs), rtol=0, atol=2e-3)


def test_smoothing_shrinks_a_huge_channel_and_changes_no_product():
    torch.manual_seed(0)
    adapted, inputs = Adapted(torch.nn.Linear(64, 96), 4), torch.randn(1, 32, 64)
    inputs[..., 5] = 60
    expected = adapted(inputs)
    assert (inputs * adapted.smoothing).max() < 15
    torch.testing.assert_close(adapted.merged()(inputs), expected)
