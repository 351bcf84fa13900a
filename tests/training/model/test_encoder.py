from copy import deepcopy

import pytest
import torch
from toys import SHAPE
from transformers import BertConfig, BertModel, RobertaConfig, RobertaModel

from anaphora.training.model.adapters import Adapted
from anaphora.training.model.encoder import Encoder
from anaphora.training.model.frozen import BFLOAT16


@pytest.mark.parametrize("frozen", [0, 1])
@pytest.mark.parametrize(("kind", "config"), [(BertModel, BertConfig), (RobertaModel, RobertaConfig)])
def test_the_encoder_computes_what_its_original_does(kind, config, frozen):
    bert = kind(config(vocab_size=10, **SHAPE | {"num_hidden_layers": 2})).eval()
    pieces = torch.tensor([2, 7, 8, 3, 2, 9, 3])
    found = Encoder(bert, frozen).eval()(
        pieces, torch.zeros(7, 4, dtype=torch.long), torch.arange(7).expand(2, 7), [4, 3]
    )
    expected = [bert(window[None]).last_hidden_state[0] for window in pieces.split([4, 3])]
    torch.testing.assert_close(found, torch.cat(expected))


def test_the_encoder_makes_nothing_on_another_device_than_its_own():
    encoder = Encoder(BertModel(BertConfig(vocab_size=10, **SHAPE))).to("meta").train()
    inputs = (torch.zeros(shape, dtype=torch.long, device="meta") for shape in [(7,), (7, 4), (2, 5)])
    assert encoder(*inputs, [4, 3]).device.type == "meta"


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
        [4],
    )
    before = encoder(*inputs)
    torch.nn.init.normal_(encoder.layers[1].contract.up)
    merged = deepcopy(encoder)
    merged.merge_adapters()
    assert not torch.allclose(encoder(*inputs), before, atol=0.01)
    torch.testing.assert_close(merged(*inputs), encoder(*inputs), rtol=0, atol=2e-3)


def test_a_frozen_matrix_gives_nearly_the_float_products_and_gradients_despite_a_huge_channel():
    torch.manual_seed(0)
    linear, inputs, wanted = torch.nn.Linear(64, 96), torch.randn(1, 32, 64), torch.randn(1, 32, 96)
    inputs[..., 5] = 60
    inputs.requires_grad_()
    with torch.autocast("cpu", enabled=BFLOAT16):
        found = Adapted(linear, 4)(inputs).float()
    expected = linear(inputs)
    torch.testing.assert_close(found, expected, rtol=0.02, atol=0.1)
    gradients = [torch.autograd.grad(outputs, inputs, wanted)[0] for outputs in (found, expected)]
    torch.testing.assert_close(*gradients, rtol=0.02, atol=0.1)
