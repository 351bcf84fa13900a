import pytest
from trees import answers, ud, word

import anaphora
from anaphora.resolvers.classical.state import State

NONE = "no-candidate"


@pytest.mark.parametrize(
    ("sentence", "pronoun", "other", "ban"),
    [
        ("She/PRP/2/nsubj likes/VBZ/0/root her/PRP/2/obj", "her", "She", "argument domain"),
        ("She/PRP/2/nsubj sat/VBD/0/root near/IN/4/case her/PRP/2/obl", "her", "She", "adjunct domain"),
        (
            "John/NNP/3/nmod:poss 's/POS/1/case portrait/NN/0/root of/IN/5/case him/PRP/3/nmod",
            "him",
            "John",
            "NP domain",
        ),
        (
            "He/PRP/2/nsubj believes/VBZ/0/root the/DT/4/det man/NN/6/nsubj is/VBZ/6/cop amusing/JJ/2/ccomp",
            "He",
            "man",
            "inside its clause",
        ),
        (
            "his/PRP$/2/nmod:poss portrait/NN/0/root of/IN/4/case John/NNP/2/nmod",
            "his",
            "John",
            "inside its phrase",
        ),
        (
            "John/NNP/3/nmod:poss 's/POS/1/case mother/NN/4/nsubj likes/VBZ/0/root him/PRP/4/obj",
            "him",
            "John",
            None,
        ),
        (
            "John/NNP/2/nsubj wants/VBZ/0/root to/TO/4/mark see/VB/2/xcomp him/PRP/4/obj",
            "him",
            "John",
            "argument domain",
        ),
        (
            "John/NNP/2/nsubj told/VBD/0/root Bob/NNP/2/obj to/TO/5/mark see/VB/2/xcomp him/PRP/5/obj",
            "him",
            "John",
            None,
        ),
        (
            "John/NNP/2/nsubj came/VBD/0/root and/CC/4/cc saw/VBD/2/conj him/PRP/4/obj",
            "him",
            "John",
            "argument domain",
        ),
        (
            "a/DT/2/det man/NN/0/root who/WP/4/nsubj saw/VBD/2/acl:relcl him/PRP/4/obj",
            "him",
            "man",
            "argument domain",
        ),
        ("He/PRP/2/nsubj came/VBD/0/root and/CC/5/cc John/NNP/5/nsubj left/VBD/2/conj", "He", "John", None),
    ],
)
def test_what_a_pronoun_cannot_be(sentence, pronoun, other, ban):
    document = ud(sentence)
    assert State(document).binding.ban(word(document, pronoun)[1], word(document, other)[1], False) == ban


@pytest.mark.parametrize(
    ("sentence", "binder"),
    [
        ("boys/NNS/2/nsubj wanted/VBD/0/root to/TO/4/mark see/VB/2/xcomp themselves/PRP/4/obj", "boys"),
        ("John/NNP/2/nsubj worked/VBD/0/root by/IN/4/case himself/PRP/2/obl", "John"),
        ("Bill/NNP/3/nmod:poss 's/POS/1/case portrait/NN/0/root of/IN/5/case himself/PRP/3/nmod", "Bill"),
        ("boys/NNS/2/nsubj told/VBD/0/root tales/NNS/2/obj about/IN/5/case themselves/PRP/3/nmod", "boys"),
        (
            "boys/NNS/2/nsubj like/VBP/0/root each/DT/4/det other/JJ/6/nmod:poss 's/POS/4/case portraits/NNS/2/obj",
            "boys",
        ),
        ("John/NNP/2/nsubj showed/VBD/0/root Bob/NNP/2/obj to/IN/5/case himself/PRP/2/obl", "John"),
        ("John/NNP/4/nsubj is/VBZ/4/cop a/DT/4/det parody/NN/0/root of/IN/6/case himself/PRP/4/nmod", "John"),
        ("boys/NNS/0/root calling/VBG/1/acl themselves/PRP/2/obj kings/NNS/2/xcomp", "boys"),
        (
            "a/DT/2/det man/NN/0/root who/WP/4/nsubj made/VBD/2/acl:relcl himself/PRP/4/obj king/NN/4/xcomp",
            "man",
        ),
        (  # misparsed
            "a/DT/2/det man/NN/0/root who/WP/4/nsubj made/VBD/2/acl himself/PRP/6/nmod:poss king/NN/4/obj",
            "man",
        ),
        ("washing/VBG/4/advcl himself/PRP/1/obj John/NNP/4/nsubj sang/VBD/0/root", "John"),
        ("John/NNP/2/nsubj said/VBD/0/root Sue/NNP/4/nsubj saw/VBD/2/ccomp himself/PRP/4/obj", NONE),
        ("himself/PRP/2/nsubj saw/VBD/0/root John/NNP/2/obj", NONE),
    ],
)
def test_what_binds_a_reflexive(sentence, binder):
    assert answers(anaphora.resolve(ud(sentence), "bfp")) == [binder]
