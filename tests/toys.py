"""What the tests of training share."""

from anaphora.network.sessions import open_network
from anaphora.training.data.examples import annotated
from anaphora.training.fit.loop import Rates

RATES = Rates(1.6e-4, 1e-3)
SHAPE = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}


def marked(key):
    return annotated(key.document, {"gum": key}, open_network(), "chains")
