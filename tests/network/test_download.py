"""The whole path of a large model, on a toy RoBERTa: training, the kit, the download and use."""

import errno
import shutil
import string
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from samples import CONLL, CONLLU, chains, one
from toys import SHAPE
from transformers import RobertaConfig, RobertaForMaskedLM, RobertaTokenizerFast
from typer.testing import CliRunner

import anaphora
from anaphora import AnaphoraError
from anaphora.cli import app
from anaphora.formats import read
from anaphora.network import folders, kits
from anaphora.network.gpu import BatchedTagger
from anaphora.network.graphs import CPU
from anaphora.network.sessions import Network, open_network
from anaphora.text.words import Words
from anaphora.training.data.examples import annotated
from anaphora.training.fit.loop import Rates
from anaphora.training.fit.recipe import Recipe, Stage
from anaphora.training.fit.stages import fit
from anaphora.training.fit.tuning import fine_tune
from anaphora.training.model.export import export
from anaphora.training.model.kit import write_kit
from anaphora.training.model.network import Shape
from anaphora.training.model.restore import restore

KEY = one(CONLL)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """A folder with the public `encoder`, the trained `model` and its `kit`."""
    run = tmp_path_factory.mktemp("large")
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "Ġ", ".", "'", *string.ascii_letters]
    RobertaTokenizerFast(vocab={piece: i for i, piece in enumerate(pieces)}, merges=[]).save_pretrained(
        run / "encoder"
    )
    torch.manual_seed(0)
    shape = SHAPE | {"num_hidden_layers": 2, "initializer_range": 0.2}
    encoder = RobertaForMaskedLM(RobertaConfig(vocab_size=len(pieces), **shape))
    for weight in encoder.parameters():  # as in a trained one, no two biases are the same
        weight.data += 0.01 * torch.randn_like(weight)
    encoder.save_pretrained(run / "encoder")
    treed = one(CONLLU)
    examples = {
        "gum": [annotated(treed.document, {"gum": treed}, open_network())] * 5,
        "litbank": [annotated(KEY.document, {"litbank": KEY}, open_network())] * 5,
    }
    stage = Stage(dict.fromkeys(examples, 30), Rates(3e-3, 3e-3))
    model = fit(Recipe(str(run / "encoder"), (stage,), Shape(1, 4, 32), step_words=20), examples, run, print)
    export(model, run / "tokenizer.json", run / "model")
    write_kit(model, run / "model", run / "encoder" / "model.safetensors", "toys/roberta", run / "kit")
    return run


@pytest.fixture
def store(run, tmp_path, monkeypatch):
    """Where models are downloaded to, with the toy standing for `accurate`."""
    monkeypatch.setitem(folders.KITS, "accurate", run / "kit")
    monkeypatch.setenv("ANAPHORA_MODELS", str(tmp_path / "store"))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", None)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "store"


def folders_in(store):
    return [path.name for path in store.iterdir() if path.is_dir()]


def test_a_download_is_the_model_that_was_trained(run, store):
    shares = []
    folder = anaphora.download("accurate", source=run / "encoder", progress=shares.append)
    assert sum(shares) == pytest.approx(1) and folders_in(store) == [folder.name]
    assert not (run / "kit" / kits.MATRICES).exists()
    trained, downloaded = Network(run / "model"), open_network("accurate")
    window = trained.vocabulary.pieces(Words.of(KEY.document)).window(range(8))
    expected = trained.tagger(*window)[0]
    np.testing.assert_allclose(downloaded.tagger(*window)[0], expected, atol=0.01)
    assert chains(anaphora.resolve(KEY.text, model="accurate", scheme="litbank")) == chains(KEY)
    assert anaphora.load("log-linear", model="accurate").network is downloaded

    in_float = BatchedTagger(folder / "tagger.onnx", CPU, late_traits=True)(*window)[0]
    with torch.no_grad():
        restored = restore(folder, downloaded.labels).encoder(*map(torch.from_numpy, window))
    np.testing.assert_allclose(in_float, restored, atol=1e-3)
    np.testing.assert_allclose(in_float, expected, atol=0.15)


def test_the_encoder_is_fetched_at_its_revision_and_only_once(run, store, monkeypatch):
    def fetch(repository, name, revision):
        asked.append((repository, name, revision))
        return run / "encoder" / name

    asked = []
    monkeypatch.setattr("huggingface_hub.hf_hub_download", fetch)
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(anaphora.download, ["accurate"] * 3))) == 1
    assert asked == [("toys/roberta", "model.safetensors", "encoder")]


def test_without_the_download_the_error_is_its_command_and_a_folder_of_that_name_wins(run, store):
    with pytest.raises(AnaphoraError, match="run anaphora download accurate"):
        anaphora.load(model="accurate")
    assert not store.exists()
    shutil.copytree(run / "model", "accurate")
    assert anaphora.load(model="accurate").network.labels.rank == 4


def test_a_wrong_file_a_missing_one_and_a_failed_fetch_leave_no_model(run, store, monkeypatch):
    def fail(*_, **__):
        raise ConnectionError("no route")

    (store.parent / "model.safetensors").write_bytes(
        (run / "encoder" / "model.safetensors").read_bytes()[:-1]
    )
    monkeypatch.setattr("huggingface_hub.hf_hub_download", fail)
    for source, cause in [
        (".", "is not toys/roberta's"),
        ("nowhere", "nowhere: cannot be read"),
        (None, "no route"),
    ]:
        with pytest.raises(AnaphoraError, match=cause):
            anaphora.download("accurate", source=source)
    assert folders_in(store) == []
    with pytest.raises(AnaphoraError, match="unknown model 'big': choose from accurate"):
        anaphora.download("big")


@pytest.mark.parametrize(
    ("stop", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space"), AnaphoraError)],
)
def test_a_stopped_run_or_a_full_disk_leaves_no_half_model(run, store, stop, raised):
    def progress(_):
        raise stop

    with pytest.raises(raised):
        anaphora.download("accurate", source=run / "encoder", progress=progress)
    assert folders_in(store) == []


def test_the_command_clears_what_a_killed_run_left(run, store):
    draft = store / f"{folders.download_folder('accurate').name}.partial"
    draft.mkdir(parents=True)
    (draft / kits.MATRICES).write_bytes(b"half")
    done = CliRunner().invoke(app, ["download", "accurate", "--from", str(run / "encoder")])
    assert done.exit_code == 0 and "--model accurate" in done.stdout
    assert folders_in(store) == [folders.download_folder("accurate").name]


def test_a_downloaded_model_can_be_trained_further(run, store, monkeypatch):
    monkeypatch.setattr("anaphora.training.fit.tuning.STEP_WORDS", 20)
    anaphora.download("accurate", source=run / "encoder")
    (store.parent / "passages.marked").write_text("Sue met [Ann]1. [She]1 left.\n" * 10)
    before, after = fine_tune(
        list(read("passages.marked")), [], store.parent / "mine", start="accurate", passes=60
    )
    assert before < after == 1
