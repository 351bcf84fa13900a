import string

import pytest
import torch
from samples import CONLL, CONLLU, one
from toys import RATES, SHAPE
from transformers import BertConfig, BertModel, BertTokenizerFast

from anaphora import Document
from anaphora.formats.gap import Question
from anaphora.network.sessions import open_network
from anaphora.network.windows import Vocabulary
from anaphora.training.data.batches import Batcher
from anaphora.training.data.examples import annotated, asked
from anaphora.training.fit.loop import Rates
from anaphora.training.fit.recipe import Recipe, Stage
from anaphora.training.fit.stages import fit
from anaphora.training.model.export import export

QUESTION = Question(Document("Sue met Ann. She left."), (13, 16), ((0, 3), (8, 11)), (True, False))


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """A recipe over a tiny random encoder, and its examples."""
    folder = tmp_path_factory.mktemp("encoder")
    letters = [prefix + letter for prefix in ("", "##") for letter in string.ascii_lowercase]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", "'", *letters, "sue", "she", "van", "it"]
    BertTokenizerFast(vocab={piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=len(pieces), **SHAPE)).save_pretrained(folder)
    treed, plain = one(CONLLU), one(CONLL)
    examples = {
        "gum": [annotated(treed.document, {"gum": treed, "ontonotes": treed}, open_network())] * 5,
        "litbank": [annotated(plain.document, {"litbank": plain}, open_network())] * 5,
        "gap": [asked(QUESTION, open_network())],
    }
    stages = (
        Stage(dict.fromkeys(["gum", "litbank", "gap"], 36), RATES),
        Stage({"gum": 4, "litbank": 4}, Rates(6e-5, 4e-4), kept=0.7),
    )
    return Recipe(str(folder), stages, step_words=20), examples


@pytest.fixture(scope="session")
def trained(toy, tmp_path_factory):
    run = tmp_path_factory.mktemp("run")
    model = fit(*toy, run, report=print)
    export(model, run / "tokenizer.json", run / "float", int8=False)
    export(model, run / "tokenizer.json", run / "model")
    return model, run


@pytest.fixture(scope="session")
def batcher(trained):
    return Batcher(Vocabulary(trained[1] / "tokenizer.json"), trained[0].labels)
