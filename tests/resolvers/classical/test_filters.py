import pytest
from trees import answers, ud

import anaphora

SEARCHERS = ["lappin-leass", "s-list", "lrc", "lrc-f"]
BOUGHT = "John/NNP/2/nsubj bought/VBD/0/root {}/PRP/2/iobj ice/NN/2/obj"
SAID = "John/NNP/2/nsubj said/VBD/0/root Bill/NNP/4/nsubj bought/VBD/2/ccomp {}/PRP/4/iobj ice/NN/4/obj"
NONE = "no-candidate"


@pytest.mark.parametrize("algorithm", ["hobbs", *SEARCHERS])
@pytest.mark.parametrize(
    ("sentences", "expected"),
    [
        (
            [
                "John/NNP/2/nsubj hit/VBD/0/root a/DT/4/det ball/NN/2/obj",
                "He/PRP/2/nsubj threw/VBD/0/root them/PRP/2/obj",
            ],
            ["John", NONE],
        ),
        (
            [
                "Microsoft/NNP/2/nsubj released/VBD/0/root a/DT/4/det version/NN/2/obj",
                "They/PRP/2/nsubj hope/VBP/0/root",
            ],
            ["Microsoft"],
        ),
        ([BOUGHT.format("himself")], ["John"]),
        ([BOUGHT.format("him")], [NONE]),
        ([SAID.format("himself")], ["Bill"]),
        ([SAID.format("him")], ["John"]),
        (
            ["He/PRP/2/nsubj said/VBD/0/root he/PRP/4/nsubj bought/VBD/2/ccomp Bill/NNP/4/iobj ice/NN/4/obj"],
            [NONE, "He"],
        ),
        (
            [
                "I/PRP/2/nsubj met/VBD/0/root Sue/NNP/2/obj and/CC/5/cc John/NNP/3/conj",
                "She/PRP/2/nsubj waved/VBD/0/root",
            ],
            ["out-of-scope", "Sue"],
        ),
        (
            ["It/PRP/3/nsubj is/VBZ/3/aux raining/VBG/0/root", "That/DT/2/nsubj helps/VBZ/0/root"],
            ["pleonastic", "out-of-scope"],
        ),
    ],
)
def test_the_shared_filters(algorithm, sentences, expected):
    assert answers(anaphora.resolve(ud(*sentences), algorithm)) == expected
