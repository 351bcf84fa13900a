import pytest
from trees import CAR_UD, RACE_A, RACE_B, SHOP, answers, heads, penn, steps, ud

import anaphora


def lists(result, kind):
    return [heads(result, [row["entity"] for row in step.rows]) for step in steps(result, kind)]


@pytest.mark.parametrize("algorithm", ["lrc", "lrc-f"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (RACE_A, "Sue Sue Mary"),
        (RACE_B, "Sue Sue Mary Sue"),
        (CAR_UD, "John Integra John Integra"),
        (SHOP, "John John"),
    ],
)
def test_left_right_centering(algorithm, text, expected):
    assert answers(anaphora.resolve(ud(*text), algorithm)) == expected.split()


@pytest.mark.parametrize(
    ("algorithm", "cf", "answer"), [("lrc", "John van bike", "van"), ("lrc-f", "John bike van", "bike")]
)
def test_lrc_f_puts_preposed_phrases_last(algorithm, cf, answer):
    document = penn(
        "(S (PP (IN Near) (NP (DT the) (NN van))) (, ,) (NP (NNP John)) (VP (VBD parked) (NP (DT the) (NN bike))))",
        "(S (NP (PRP It)) (VP (VBD was) (ADJP (JJ muddy))))",
    )
    result = anaphora.resolve(document, algorithm)
    assert (lists(result, "Cf")[0], answers(result)) == (cf, [answer])
