import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from samples import CONLL, CONLLU, one, over, parsed

from anaphora import Document, Entity, InputError, Mention, Resolution
from anaphora.evaluation import bias, byron, evaluate, score, score_gap
from anaphora.evaluation.confusion import Confusion
from anaphora.evaluation.statistics import intervals, paired_test
from anaphora.formats import dumps
from anaphora.formats.gap import COLUMNS, Question

TEXT = "Leporello he him his"
RESPONSE = over(TEXT, [0, 1, 2, 3], links=[(1, 0), (2, 1), (3, 2)])


def pronouns(key, response):
    return score(key, response, pronouns=True).pronouns


def test_confusion_figures():
    matrix = Confusion(6, 2, 4, 8)
    assert (*matrix.score, matrix.accuracy) == pytest.approx((0.75, 0.6, 2 / 3, 0.7))
    assert (*Confusion(0, 0, 0, 0).score, Confusion(0, 0, 0, 0).accuracy) == (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("key", "anchor"), [([[0], [1, 2, 3]], (0, 3, 0)), ([[0, 1, 2], [3]], (2, 1, 2 / 3))]
)
def test_stuckardts_leporello(key, anchor):
    scores = score(over(TEXT, *key), RESPONSE, pronouns=True)
    assert scores.metrics["muc"][:2] == pytest.approx((2 / 3, 1))
    immediate, anchored = scores.pronouns["stuckardt"].values()
    assert (immediate["precision"], immediate["recall"]) == pytest.approx((2 / 3, 2 / 3))
    assert (anchored["++"], anchored["+-"], anchored["precision"]) == pytest.approx(anchor)
    assert anchored["recall"] == anchored["precision"]


def test_an_unresolved_pronoun_costs_recall_alone():
    for mode in pronouns(over(TEXT, [0, 1, 2], [3]), over(TEXT, [0, 1, 2]))["stuckardt"].values():
        assert (mode["+_"], mode["precision"], mode["recall"]) == pytest.approx((1, 1, 2 / 3))


def test_antecedents_outside_the_key_and_chains_without_an_anchor():
    assert pronouns(over(TEXT, [1, 2]), over(TEXT, [0, 1]))["stuckardt"]["immediate"]["+?"] == 1
    circle = over(TEXT, [1, 2], links=[(1, 2), (2, 1)])
    assert pronouns(over(TEXT, [0, 1, 2]), circle)["stuckardt"]["anchor"]["+_"] == 2


def test_each_pronoun_falls_in_one_cell():
    text = "Sue Tom she her him it"
    matrix = pronouns(over(text, [0, 2, 3], [1, 4]), over(text, [0, 2, 4]))["confusion"]
    assert list(matrix.values())[:4] == [1, 1, 1, 1]


def test_byrons_worked_figures():
    column = byron.column(Counter({"idiom": 20, "cataphora": 20, "right": 60, "wrong": 15, "none": 5}))
    names = (
        "raw count",
        "referential",
        "evaluation set",
        "attempted",
        "precision",
        "recall",
        "resolution rate",
    )
    assert [column[name] for name in names] == pytest.approx([120, 100, 80, 75, 0.8, 0.75, 0.6])


def test_byrons_exclusions_by_kind():
    document = parsed(
        "It/PRP/2/expl rained/VBD/0/root",  # 0
        "It/PRP/3/expl is/VBZ/3/cop easy/JJ/0/root to/TO/5/mark go/VB/3/csubj",  # 2
        "It/PRP/3/expl was/VBD/3/cop Sue/NNP/0/root who/WP/5/nsubj won/VBD/3/advcl:relcl",  # 7
        "He/PRP/2/reparandum I/PRP/3/nsubj made/VBD/0/root it/PRP/3/obj",  # 12
        "His/PRP$/2/nmod:poss dog/NN/3/nsubj bit/VBD/0/root Tom/NNP/3/obj",  # 16
        "It/PRP/2/nsubj hurt/VBD/0/root him/PRP/2/obj",  # 20
        "They/PRP/2/nsubj say/VBP/0/root “/``/5/punct she/PRP/5/nsubj won/VBD/2/ccomp ”/''/5/punct",  # 23
        *["Yes/UH/0/root"] * 10,
        "Her/PRP$/2/nmod:poss prize/NN/0/root",  # 39
    )
    entities = [[13], [16, 19, 22], [18, 20], [23], [9, 26, 39]]
    chains = (tuple(document.mention(range(i, i + 1)) for i in entity) for entity in entities)
    key = Resolution(document, tuple(Entity(i, "", None, chain) for i, chain in enumerate(chains)))
    report = pronouns(key, key)["byron"]
    kinds = {name.partition(": ")[2]: count for name, count in report["total"].items() if ": " in name}
    assert kinds == {**dict.fromkeys(kinds, 1), "unclassified": 0, "split antecedent": 0}
    assert (report["forms"]["it"]["raw count"], report["forms"]["him"]["correct"]) == (5, 1)
    assert report["total"]["resolution rate"] == pytest.approx(1 / 7)
    assert pronouns(one(CONLLU), one(CONLLU))["byron"]["total"]["excluded: split antecedent"] == 1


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


def mean(sums):
    return {"mean": sums[0] / sums[1]}


def test_the_interval_is_that_of_a_proportion():
    counts = np.array([[i % 2, 1] for i in range(400)], float)
    assert intervals(counts, mean)["mean"] == pytest.approx((0.451, 0.549), abs=0.008)


def test_the_paired_test_is_the_sign_test_where_that_applies():
    wins = np.ones((4, 2))
    assert paired_test(wins, wins, mean)["mean"] == 1
    assert paired_test(wins, wins * [0, 1], mean)["mean"] == pytest.approx(2 / 16, abs=0.03)


def test_evaluate_sets_systems_side_by_side(command, tmp_path):
    key = one(CONLL)
    (tmp_path / "key.conll").write_text(CONLL)
    (tmp_path / "half.conll").write_text(dumps(replace(key, entities=key.entities[:1]), "conll"))
    arguments = "evaluate", "key.conll", "--algorithm", "neural", "--response", "half.conll", "--errors"
    record = json.loads(command(*arguments, "--format", "json").stdout)
    right = {
        name: system["figures"]["Pronouns right"]["all (2)"]["value"]
        for name, system in record["systems"].items()
    }
    assert right == {"neural": 1, "half.conll": 0.5}
    assert record["pairs"][0]["agreement"] == 0.5
    [error] = record["systems"]["half.conll"]["errors"]
    assert (error["context"], error["expected"]) == (
        "Sue bought an old van . She loves [it] .",
        ["an old van"],
    )
    shown = command(*arguments, "--pronouns", "--format", "markdown").stdout
    assert (
        "| across sentences (2) | 50.0 \\[50.0, 50.0\\] | 100.0" in shown and "| resolution rate |" in shown
    )
    assert "half.conll chose nothing" in command(*arguments).stdout


def test_gold_levels_reach_the_algorithm(tmp_path):
    (tmp_path / "key.conllu").write_text(CONLLU)
    (tmp_path / "key.conll").write_text(CONLL.replace("buy 01 1 Ana * -", "buy 01 1 Ana * (7)"))
    figures = evaluate(tmp_path / "key.conllu", gold="trees")["systems"]["neural"]["figures"]
    assert figures["Syntax"]["LAS"]["value"] == 1
    for gold, recall in (("tokens", 0.8), ("mentions", 1)):
        report = evaluate(tmp_path / "key.conll", gold=gold, singletons=True)
        assert report["systems"]["neural"]["metrics"]["mentions"]["recall"] == recall
