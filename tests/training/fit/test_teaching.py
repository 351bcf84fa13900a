import pytest
import torch
from msgspec.structs import replace
from samples import CONLL, chains, one
from toys import RATES

import anaphora
from anaphora import AnaphoraError
from anaphora.training.data.lessons import RawText
from anaphora.training.fit.recipe import Recipe, Stage
from anaphora.training.fit.stages import fit
from anaphora.training.fit.teaching import Teacher, by_entity
from anaphora.training.model.export import export


def test_a_student_learns_chains_from_a_teacher_alone(toy, trained, batcher, tmp_path):
    key, texts = one(CONLL), [RawText(toy[1]["litbank"][0].words, "litbank")] * 5
    lessons = Teacher(trained[0], batcher.vocabulary).lessons(texts, tmp_path / "lessons", print)
    student = Recipe(toy[0].encoder, (Stage({"raw": 60}, RATES),), step_words=20, seed=1)
    model = fit(student, {**toy[1], "raw": lessons}, tmp_path, print)
    export(model, tmp_path / "tokenizer.json", tmp_path / "model")
    mentions = tuple(mention for entity in key.entities for mention in entity.mentions)
    result = anaphora.resolve(
        replace(key.document, mentions=mentions), model=tmp_path / "model", scheme="litbank"
    )
    assert chains(result) == chains(key)


def test_a_text_is_labelled_once_and_its_labels_serve_no_other(toy, trained, batcher, tmp_path):
    teacher, reports = Teacher(trained[0], batcher.vocabulary), []
    texts = [RawText(toy[1][name][0].words, "gum") for name in ("gum", "litbank", "gap")]
    first, again = (teacher.lessons(texts, tmp_path, reports.append) for _ in range(2))
    assert len(reports) == 1
    alone = teacher.lessons(texts[1:2], tmp_path / "alone", print)[0]
    for lesson in (again[1], alone):
        assert lesson.by_mention.extents.tolist() == first[1].by_mention.extents.tolist()
        assert lesson.by_word.heads.tolist() == first[1].by_word.heads.tolist()
    with pytest.raises(AnaphoraError, match="labels of other texts"):
        teacher.lessons(texts[1:], tmp_path, print)


def test_the_chances_of_an_entitys_mentions_are_summed():
    never = -1e4
    scores = torch.tensor([[never] * 3, [30, never, never], [-30, -30, never], [30, 30, 30]])
    entities, options, chances = by_entity(torch.arange(3).expand(4, 3), scores)
    assert entities.tolist()[:3] == [0, 0, 2] and options[3, :2].tolist() == [0, 2]
    assert chances[3].tolist() == pytest.approx([0, 2 / 3, 1 / 3, 0], abs=1e-5)


def test_a_text_without_mentions_has_no_entities():
    entities, options, chances = by_entity(torch.zeros(0, 0, dtype=torch.long), torch.zeros(0, 0))
    assert entities.shape == (0,) and options.shape == (0, 3) and chances.shape == (0, 4)
