from collections import Counter

import pytest
from samples import CONLLU, one, over, parsed

from anaphora import Entity, Resolution
from anaphora.evaluation import byron, score
from anaphora.evaluation.confusion import Confusion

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


def counted_forms(key):
    return list(pronouns(key, key)["byron"]["forms"])


@pytest.mark.parametrize(
    ("text", "entities", "expected"),
    [
        ("an em dash", [], []),
        ("xenon Xe Xe", [[0, 1, 2]], []),
        ("cakes eat em", [[0, 2]], []),
        ("Sam ey em", [[0, 1, 2]], ["ey", "em"]),
    ],
)
def test_without_tags_a_neopronoun_needs_a_second_form(text, entities, expected):
    assert counted_forms(over(text, *entities)) == expected


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("Xe _ PROPN NNP _", []),
        ("ey _ INTJ UH _", []),
        ("em _ PRON PRP Number=Plur", []),
        ("em _ _ PRP _", []),
        ("em _ PRON PRP Number=Sing", ["em"]),
        ("Xe _ _ PRP _", ["xe"]),
    ],
)
def test_tags_say_what_is_a_neopronoun(word, expected):
    key = one(f"1 Sam _ PROPN NNP _ 0 root _ Entity=(e1)\n2 {word} 1 dep _ Entity=(e1)\n", format="conllu")
    assert counted_forms(key) == expected


def test_xenon_can_anchor_a_pronoun():
    key = over("Xe it", [0, 1])
    assert pronouns(key, key)["stuckardt"]["anchor"]["++"] == 1
