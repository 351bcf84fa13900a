import gzip
import string
from pathlib import Path
from random import Random

import numpy as np
import pytest
import torch
from msgspec.structs import replace
from rapidfuzz.process import cdist
from samples import CONLL, CONLLU, chains, one
from transformers import BertConfig, BertModel, BertTokenizerFast, RobertaConfig, RobertaModel

import anaphora
from anaphora import AnaphoraError, Document
from anaphora.formats import read
from anaphora.formats.corpora.gum import gum_names
from anaphora.formats.gap import Question
from anaphora.formats.marked import read_marked
from anaphora.grammar.gender import word_gender
from anaphora.network.features import Phrase, describe
from anaphora.network.sessions import SHIPPED, Network
from anaphora.network.windows import Vocabulary
from anaphora.text.words import Words, split_words
from anaphora.training.data import passages, raw
from anaphora.training.data.examples import Example, Gold, annotated, asked, marked
from anaphora.training.data.targets import chain_targets, choice_targets, partial_targets
from anaphora.training.data.variation import swapped, twinned
from anaphora.training.fit import loop, recipe
from anaphora.training.fit.pruning import prune
from anaphora.training.fit.recipe import Recipe, Stage
from anaphora.training.fit.teaching import by_entity, soft_loss
from anaphora.training.fit.tuning import fine_tune
from anaphora.training.model.encoder import Encoder
from anaphora.training.model.export import export
from anaphora.training.model.network import Model
from anaphora.training.model.restore import restore
from anaphora.training.names import name_table

RATES = 1.6e-4, 1e-3
SHAPE = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
QUESTION = Question(Document("Sue met Ann. She left."), (13, 16), ((0, 3), (8, 11)), (True, False))


@pytest.fixture(scope="module")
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
        "gum": [annotated(treed.document, gum=treed, ontonotes=treed)] * 5,
        "litbank": [annotated(plain.document, litbank=plain)] * 5,
        "gap": [asked(QUESTION)],
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passages, "STEP_WORDS", 20)
        patch.setattr(loop, "SAVE_EVERY", 10)
        stages = (
            Stage(dict.fromkeys(["gum", "litbank", "gap"], 36), RATES),
            Stage({"gum": 4, "litbank": 4}, (6e-5, 4e-4), copies=2, kept=0.7),
        )
        yield Recipe(str(folder), stages), examples


@pytest.fixture(scope="module")
def trained(toy, tmp_path_factory):
    run = tmp_path_factory.mktemp("run")
    model = recipe.fit(*toy, run, report=print)
    export(model, run / "tokenizer.json", run / "float", int8=False)
    export(model, run / "tokenizer.json", run / "model")
    return model, run


def test_an_interrupted_run_ends_with_the_same_weights(toy, trained, tmp_path):
    def interrupt(line):
        lines.append(line.split()[1].split("/")[0])
        if lines[-1] == "10":
            raise KeyboardInterrupt

    lines = []
    for _ in toy[0].stages:
        with pytest.raises(KeyboardInterrupt):
            recipe.fit(*toy, tmp_path, report=interrupt)
    resumed = recipe.fit(*toy, tmp_path, report=interrupt)
    assert lines[:2] == ["10", "20"]
    torch.testing.assert_close(resumed.state_dict(), trained[0].state_dict(), rtol=0, atol=0)
    with pytest.raises(AnaphoraError, match="another recipe"):
        recipe.fit(toy[0].changed(None, 1, seed=1), toy[1], tmp_path, report=print)


def test_a_student_learns_chains_from_a_teacher_alone(toy, trained, tmp_path):
    key = one(CONLL)
    examples = {**toy[1], "raw": [Example(annotated(key.document).words, taught=("litbank",))] * 5}
    teacher = recipe.fit_teacher(*toy, trained[1], print)
    student = Recipe(toy[0].encoder, (Stage({"raw": 80}, RATES),), seed=1)
    export(
        recipe.fit(student, examples, tmp_path, print, teacher),
        tmp_path / "tokenizer.json",
        tmp_path / "model",
    )
    parsed = replace(key.document, mentions=tuple(own for entity in key.entities for own in entity.mentions))
    assert chains(anaphora.resolve(parsed, model=tmp_path / "model", scheme="litbank")) == chains(key)


def test_a_stage_that_prunes_leaves_fewer_heads(trained):
    assert trained[0].encoder.layers[0].heads == 1


def test_pruning_takes_what_is_idle_or_doubled_and_makes_up_for_it(toy, trained):
    torch.manual_seed(0)
    shape = SHAPE | {"num_attention_heads": 4, "intermediate_size": 128, "initializer_range": 0.2}
    model = Model(BertModel(BertConfig(vocab_size=100, **shape)), trained[0].labels).eval()
    layer, vocabulary = model.encoder.layers[0], Vocabulary(trained[1] / "tokenizer.json")
    with torch.no_grad():
        layer.project.weight.view(3, 4, 8, 32)[:, 3] = layer.project.weight.view(3, 4, 8, 32)[:, 1]
        layer.contract.weight[:, ::2] = 0
    words = Words.of(one(CONLLU).document)
    window = [*map(torch.from_numpy, vocabulary.pieces(words).window(range(len(words))))]
    before = model.encoder(*window, [len(window[0])])
    prune(model, vocabulary, None, [toy[1]["gum"][:1], toy[1]["litbank"][:1]], 0.72)
    assert (layer.heads, layer.expand.out_features) == (3, 64)
    torch.testing.assert_close(model.encoder(*window, [len(window[0])]), before, rtol=0, atol=0.05)


def test_a_student_may_choose_any_mention_of_the_teachers_entity():
    entities = torch.tensor([[0, 0, 2]] * 3)
    chances = by_entity(torch.tensor([[9.0, -9, -9], [-9, 9, -9], [-9, -9, 9]]), entities)
    same, also_same, other = soft_loss(chances, chances[:1].expand(3, -1)).tolist()
    assert same == pytest.approx(0, abs=1e-5) and also_same == pytest.approx(0, abs=1e-5) and other > 5


@pytest.mark.parametrize("folder", ["float", "model"])
def test_the_exported_model_has_learned_its_examples(trained, folder):
    result = anaphora.resolve(one(CONLL).text, model=trained[1] / folder, scheme="litbank")
    assert chains(result) == chains(one(CONLL))


def test_the_graphs_compute_what_torch_does(trained):
    model, run = trained
    network, document = Network(run / "float"), one(CONLLU).document
    words = Words.of(document)
    window = network.vocabulary.pieces(words).window(range(3, len(words)), context=3)
    facts = describe([Phrase(i, i, i + 1) for i in range(13)], words, [0] * 16, [1] * 16)
    with torch.no_grad():
        states = model.encoder(*map(torch.from_numpy, window), [len(window.pieces)])
        _, scores, _ = model.linker(states, torch.from_numpy(facts), states, torch.from_numpy(facts))
    found = network.tagger(*window)[0]
    np.testing.assert_allclose(found, states, atol=1e-4)
    np.testing.assert_allclose(
        network.linker(found, facts, found, facts)[1][-1, :12], scores[-1, :12], atol=1e-3
    )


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


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        (
            "[The king]1 gave [his]1 ring to [Mrs. Oakes]2 and thanked [her]2.",
            "The queen gave her ring to Mr. Oakes and thanked him .",
        ),
        (
            "[My aunt]1 lost [her]1 way, and I gave [her]1 a map.",
            "My uncle lost his way , and I gave him a map .",
        ),
        ("[Zxqwen]1 left, and [he]1 took it.", None),
        ("[The abbot]1 left, and [he]1 took it.", None),
    ],
)
def test_genders_are_swapped_everywhere_or_not_at_all(passage, expected):
    texts = swapped(marked(next(read_marked(passage, "test"))), Random(0))
    assert (texts and " ".join(texts)) == expected


def test_a_swapped_name_has_the_other_gender():
    example = marked(next(read_marked("[Aunt Susan]1 left. [Susan]1 said that [she]1 would.", "test")))
    title, name, _, _, again, _, _, pronoun, *_ = swapped(example, Random(0))
    assert (title, word_gender(name), again, pronoun) == ("Uncle", "masculine", name, "he")


def test_only_a_passage_whose_pronouns_alone_show_gender_has_a_twin():
    passages = "[The clerk]1 said that [he]1 was ill.\n[The man]1 said that [he]1 was ill.\n[It]1 fell on [its]1 side."
    clerk, man, thing = (twinned(marked(key), Random(0)).twin for key in read_marked(passages, "test"))
    assert (clerk.words.texts[4], man, thing) == ("she", None, None)


def test_no_training_passage_resembles_a_dev_one():
    folder = Path(__file__).parents[2] / "data" / "everyday"
    train, dev = ([key.text for key in read(folder / split)] for split in ("train", "dev"))
    assert cdist(dev, train).max() < 68


def test_graphs_hold_no_paths(trained):
    for file in [*(trained[1] / "model").glob("*.onnx"), *SHIPPED.glob("*.onnx")]:
        assert b"/anaphora/" not in file.read_bytes() and b"site-packages" not in file.read_bytes()


def test_a_pronoun_whose_antecedent_was_cut_off_teaches_nothing():
    key = one(CONLL)
    golds = annotated(key.document, gum=key).passage(6, 10).mentions["gum"]
    targets = chain_targets(
        [*golds, Gold(range(4, 5), 0, continues=True), None], np.array([1, 1, 1, 0], bool)
    )
    assert targets.rows.tolist() == [2, 3]
    assert targets.right.astype(int).tolist() == [[0, 1, 0, 0, 0], [1, 0, 0, 0, 0]]


def test_gap_supervises_only_what_it_knows():
    text = "Sue Ann Jo doctor her Sue She"
    words = Words.of(Document(text, tokens=split_words(text)))
    facts = describe([Phrase(i, i, i + 1) for i in range(7)], words, [0] * 7, [0] * 7)
    targets = choice_targets(facts, words, [6, 0, 1], (True, False))
    assert targets.right.astype(int).tolist() == [[0, 1, 0, 0, 0, 0, 1, 0]]
    assert targets.wrong.astype(int).tolist() == [[1, 0, 1, 1, 0, 0, 0, 0]]


def test_non_commercial_genres_are_never_trained_on(tmp_path):
    genres = ["essay", "fiction", "letter", "podcast", "whow", "reddit", "news"]
    (tmp_path / "splits.md").write_text("## train\n" + "".join(f"  * GUM_{genre}_a\n" for genre in genres))
    assert gum_names(tmp_path, "train") == ["GUM_news_a"]


def test_the_shipped_names_are_the_ones_that_the_script_makes(data):
    shipped = (SHIPPED.parents[2] / "grammar" / "first-names.txt.gz").read_bytes()
    made = name_table(data / "corpora" / "ssa-baby-names" / "raw-data.tar.xz")
    assert gzip.decompress(made) == gzip.decompress(shipped)


@pytest.mark.parametrize(("folder", "tolerance"), [("float", 0), ("model", 0.03)])
def test_a_model_folder_gives_its_weights_back(trained, folder, tolerance):
    model, run = trained
    restored = restore(run / folder, model.labels)
    torch.testing.assert_close(restored.state_dict(), model.state_dict(), rtol=0, atol=tolerance)


def test_unmarked_predicates_are_neither_right_nor_wrong():
    sue, she = Gold(range(1), 0), Gold(range(5, 6), 0)
    targets = partial_targets(
        [sue, None, None, she], np.array([0, 0, 0, 1], bool), np.array([0, 1, 0, 0], bool)
    )
    assert targets.rows.tolist() == [0, 3]
    assert (targets.right[1].nonzero()[0].tolist(), targets.wrong[1].nonzero()[0].tolist()) == ([1], [0, 3])


def test_fine_tuning_learns_the_users_data_and_guards_the_folder(trained, command, tmp_path):
    (tmp_path / "own.marked").write_text("Sue met [Ann]1. [She]1 left.\n" * 10)
    keys = list(read(tmp_path / "own.marked"))
    before, after = fine_tune(keys, [], tmp_path / "mine", start=trained[1] / "model", passes=50)
    assert before < after == 1
    assert chains(anaphora.resolve("Sue met Ann. She left.", model=tmp_path / "mine")) == [["Ann", "She"]]
    assert not (tmp_path / "mine" / "run").exists()
    arguments = "train", "own.marked", "--model", "mine", "--passes", 1, "-o", "mine"
    assert "add --overwrite" in command(*arguments).stderr
    assert "went from 100.0" in command(*arguments, "--overwrite").stdout


def test_raw_text_is_read_from_its_archives(data, monkeypatch):
    monkeypatch.setattr(raw, "MOST_CHUNKS", 5)
    examples = raw.raw_examples(data / "corpora")
    assert examples.keys() == recipe.RAW.keys()
    assert all(
        own.taught and not own.mentions and len(own.words) for each in examples.values() for own in each
    )
    assert not any({"License", "#"} & set(own.words.texts) for own in examples["stories"])
