from trees import RACE_A, RACE_B, answers, heads, steps, ud

import anaphora


def lists(result, kind):
    return [heads(result, [row["entity"] for row in step.rows]) for step in steps(result, kind)]


def test_s_list_on_race():
    result = anaphora.resolve(ud(*RACE_A), "s-list")
    assert lists(result, "S-list at the end") == ["Sue Romeo", "Sue", "Mary Sue weekends", "Mary Seca"]
    assert lists(result, "S-list") == [
        "Sue", "Sue Romeo", "Sue Romeo", "Mary Sue", "Mary Sue", "Mary Sue weekends", "Mary Sue weekends",
        "Mary Seca Sue weekends",
    ]  # fmt: skip
    assert [row["status"] for row in steps(result, "S-list at the end")[0].rows] == ["OLD", "NEW"]
    assert answers(result) == ["Sue", "Sue", "Mary"]
    assert answers(anaphora.resolve(ud(*RACE_B), "s-list")) == ["Sue", "Sue", "Mary", "Sue"]


def test_a_possessed_first_mention_is_mediated():
    result = anaphora.resolve(
        ud("A/DT/2/det rock/NN/3/nsubj hit/VBD/0/root Sue/NNP/6/nmod:poss 's/POS/4/case van/NN/3/obj"),
        "s-list",
    )
    [step] = steps(result, "S-list at the end")
    assert [(heads(result, [row["entity"]]), row["status"]) for row in step.rows] == [
        ("Sue", "OLD"),
        ("van", "MEDIATED"),
        ("rock", "NEW"),
    ]
