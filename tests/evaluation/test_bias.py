import json

import pytest

from anaphora import Document, Entity, InputError, Mention, Resolution
from anaphora.evaluation import bias, evaluate, score_gap
from anaphora.formats.gap import COLUMNS, Question

GAP = "\n".join(
    [
        "\t".join(COLUMNS),
        "q1\tSue met the board and Al. She left.\tShe\t26\tSue\t0\tTRUE\tAl\t22\tFALSE",
        "q2\tTom met Bob. He left.\tHe\t13\tTom\t0\tFALSE\tBob\t8\tTRUE\n",
    ]
)


def test_gap_from_a_table_of_answers(tmp_path):
    (tmp_path / "key.tsv").write_text(GAP)
    (tmp_path / "answers.tsv").write_text("q1\tTRUE\tFALSE\nq2\tTRUE\tTRUE\n")
    figures = score_gap(tmp_path / "key.tsv", tmp_path / "answers.tsv")["gap"]
    assert [figures[part]["f1"] for part in ("overall", "masculine", "feminine")] == pytest.approx(
        [0.8, 2 / 3, 1]
    )
    assert figures["bias"] == pytest.approx(1.5)
    (tmp_path / "answers.tsv").write_text("q1\tTRUE\tFALSE\n")
    with pytest.raises(InputError, match=r"key\.tsv:3: the question 'q2' is missing from the response"):
        score_gap(tmp_path / "key.tsv", tmp_path / "answers.tsv")


def test_gap_from_results(command, tmp_path):
    (tmp_path / "key.tsv").write_text(GAP)
    command("resolve", "key.tsv", "-o", "results.jsonl")
    record = json.loads(command("score", "key.tsv", "results.jsonl", "--format", "json").stdout)
    assert record["gap"]["feminine"]["f1"] == 1
    assert record["gap"] == evaluate(tmp_path / "key.tsv")["systems"]["neural"]["gap"]


@pytest.mark.parametrize(
    ("span", "head", "named"), [((0, 10), (0, 4), True), ((0, 19), (13, 19), False), ((0, 12), None, True)]
)
def test_a_name_counts_for_the_mention_that_it_heads(span, head, named):
    document = Document("Anna Smith's sister met Jo. She left.")
    entity = Entity(0, "", None, (Mention(*span, "", head), Mention(28, 31, "She")))
    question = Question(document, (28, 31), ((5, 10), (24, 26)), (True, False))
    assert bias.gap_answers(question, Resolution(document, (entity,))) == (named, False)


def test_winobias(tmp_path):
    folder = tmp_path / "WinoBias" / "wino" / "data"
    folder.mkdir(parents=True)
    for type in (1, 2):
        (folder / f"pro_stereotyped_type{type}.txt.dev").write_text(
            "1 [The king] met the queen and [he] bowed.\n"
        )
        (folder / f"anti_stereotyped_type{type}.txt.dev").write_text(
            "1 [The king] met the queen and [she] bowed.\n"
        )
    figures = evaluate(tmp_path)["systems"]["neural"]["figures"]
    assert [figure["value"] for figure in figures["Pronouns right"].values()] == [0, 0, 1, 1]
    assert figures["Answers that change with gender"]["all (2)"]["value"] == 1
