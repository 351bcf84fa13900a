from copy import deepcopy

import pytest
import torch
from msgspec.structs import replace
from samples import CONLL, CONLLU, chains, one
from toys import RATES, SHAPE
from transformers import BertConfig, BertModel

import anaphora
from anaphora import AnaphoraError
from anaphora.network.windows import Vocabulary
from anaphora.text.words import Words
from anaphora.training.data.examples import Example, annotated
from anaphora.training.fit import loop, recipe
from anaphora.training.fit.pruning import prune
from anaphora.training.fit.recipe import Recipe, Stage
from anaphora.training.fit.teaching import by_entity, soft_loss
from anaphora.training.model.export import export
from anaphora.training.model.network import Model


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
    examples = {**toy[1], "raw": [Example(annotated(key.document, {}).words, taught=("litbank",))] * 5}
    teacher = recipe.fit_teacher(*toy, trained[1], print)
    student = Recipe(toy[0].encoder, (Stage({"raw": 80}, RATES),), step_words=20, seed=1)
    export(
        recipe.fit(student, examples, tmp_path, print, teacher),
        tmp_path / "tokenizer.json",
        tmp_path / "model",
    )
    parsed = replace(
        key.document, mentions=tuple(mention for entity in key.entities for mention in entity.mentions)
    )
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


def test_training_ends_with_the_weights_that_scored_best_on_dev(toy, trained, tmp_path, monkeypatch):
    def scores(model, *_):
        seen.append(model.tagger.tag.bias.detach().clone())
        return {"gum": [0.2, 0.9, 0.5][len(seen) - 1]}

    seen, lines = [], []
    monkeypatch.setattr(loop, "SCORE_EVERY", 10)
    monkeypatch.setattr(loop, "dev_scores", scores)
    model, vocabulary = deepcopy(trained[0]), Vocabulary(trained[1] / "tokenizer.json")
    steps = [toy[1]["gum"][:1]] * 30
    loop.train(
        model, vocabulary, steps, tmp_path / "saved.pt", seed=0, rates=RATES, dev=toy[1], report=lines.append
    )
    assert torch.equal(model.tagger.tag.bias, seen[1]) and not torch.equal(seen[1], seen[2])
    assert "gum 90.0%" in lines[1]


def test_the_dev_score_tells_a_trained_network_from_a_new_one(toy, trained):
    dev, vocabulary = {"litbank": toy[1]["litbank"]}, Vocabulary(trained[1] / "tokenizer.json")
    torch.manual_seed(0)
    new = Model(BertModel.from_pretrained(toy[0].encoder), trained[0].labels)
    before, after = (
        loop.dev_scores(deepcopy(model), vocabulary, dev)["litbank"] for model in (new, trained[0])
    )
    assert before < after == 1
