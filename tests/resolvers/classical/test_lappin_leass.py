import pytest
from trees import CAR, CAR_UD, RACE_A, RACE_B, answers, heads, penn, steps, ud

import anaphora


def resolve(document, **options):
    return anaphora.resolve(document, "lappin-leass", **options)


def weights(result):
    return [
        {heads(result, [row["entity"]]): row["weight"] for row in step.rows}
        for step in steps(result, "salience")
    ]


def compared(step):
    return {
        row["candidate"].text: row["total"] for row in step.rows if row["outcome"] in ("chosen", "outranked")
    }


def test_race():
    result = resolve(ud(*RACE_A))
    assert weights(result) == [
        {"Sue": 310, "Romeo": 280},
        {"Sue": 465, "Romeo": 140},
        {"Sue": 512.5, "Romeo": 70, "Mary": 310, "weekends": 230},
        {"Sue": 566.25, "Romeo": 35, "Mary": 155, "weekends": 115, "Seca": 270},
    ]
    assert list(map(compared, steps(result))) == [{"Sue": 190}, {"She": 232.5}, {"her": 256.25, "Mary": 190}]
    assert "binding: argument domain" in [row["outcome"] for row in steps(result)[1].rows]
    result = resolve(ud(*RACE_B))
    assert weights(result)[3] == {"Sue": 566.25, "Romeo": 35, "Mary": 435, "weekends": 115}
    assert compared(steps(result)[3]) == {"Mary": 155}


@pytest.mark.parametrize(("text", "last"), [(RACE_A, (140, 310)), (RACE_B, (280, 310))])
def test_race_when_a_mention_overwrites_the_weight(text, last):
    result = resolve(ud(*text), accumulate=False)
    expected = [(310, None), (310, None), (280, 310), last]
    assert [(table["Sue"], table.get("Mary")) for table in weights(result)] == expected
    assert compared(steps(result)[2]) == {"her": 140, "Mary": 190}


@pytest.mark.parametrize("document", [penn(*CAR), ud(*CAR_UD)])
def test_car(document):
    result = resolve(document)
    assert weights(result)[1] == {"John": 465, "Integra": 420, "Bob": 270, "dealership": 115}
    assert answers(result) == ["John", "Integra"] * 2


def test_existentials_adverbials_and_embedded_nouns():
    document = ud(
        """Near/IN/3/case the/DT/3/det van/NN/6/obl ,/,/3/punct there/EX/6/expl is/VBZ/0/root a/DT/8/det
           box/NN/6/nsubj of/IN/10/case tea/NN/8/nmod"""
    )
    assert weights(resolve(document)) == [{"van": 180, "box": 300, "tea": 150}]


def test_a_following_mention_pays_for_cataphora():
    result = resolve(ud("If/IN/3/mark he/PRP/3/nsubj comes/VBZ/5/advcl John/NNP/5/nsubj pays/VBZ/0/root"))
    assert compared(steps(result)[0]) == {"John": 310 + 35 - 175}
    assert answers(result) == ["John"]


def test_a_class_earns_each_factor_once_in_a_sentence():
    result = resolve(ud("John/NNP/2/nsubj said/VBD/0/root he/PRP/4/nsubj left/VBD/2/ccomp"))
    assert weights(result) == [{"John": 310}]


def test_each_setting_changes_the_outcome():
    race = ud(*RACE_A)
    assert answers(resolve(race))[2] == "Sue"
    assert answers(resolve(race, weights={"parallelism": 200}))[2] == "Mary"
    assert answers(resolve(race, threshold=155))[0] == "no-candidate"
    assert answers(resolve(race, window=0))[0] == "no-candidate"
    assert weights(resolve(race, prepositions=["to", "on"]))[2]["weekends"] == 270
