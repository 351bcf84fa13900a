import pytest
from msgspec.structs import replace
from trees import CAMELOT, CAMELOT_UD, CAR, CAR_UD, answers, penn, ud, word

import anaphora
from anaphora import ROOT
from anaphora.grammar.agreement import clash
from anaphora.grammar.nouns import noun_class
from anaphora.grammar.pleonastic import pleonastic
from anaphora.grammar.to_phrases import phrase_tree
from anaphora.resolvers.classical.state import State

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
        ("himself/PRP/2/nsubj saw/VBD/0/root John/NNP/2/obj", NONE),
    ],
)
def test_what_binds_a_reflexive(sentence, binder):
    assert answers(anaphora.resolve(ud(sentence), "bfp")) == [binder]


CLAUSE = "that/IN/{0}/mark we/PRP/{0}/nsubj go/VBP/{1}/ccomp"


@pytest.mark.parametrize(
    ("sentence", "pattern"),
    [
        ("it/PRP/3/nsubj is/VBZ/3/cop unlikely/JJ/0/root " + CLAUSE.format(6, 3), "modal adjective"),
        (
            "is/VBZ/4/cop it/PRP/4/nsubj not/RB/4/advmod easier/JJR/0/root to/TO/6/mark go/VB/4/csubj",
            "modal adjective",
        ),
        ("it/PRP/3/nsubj:pass is/VBZ/3/aux:pass thought/VBN/0/root " + CLAUSE.format(6, 3), "cognitive verb"),
        ("it/PRP/2/nsubj seems/VBZ/0/root " + CLAUSE.format(5, 2), "verb of seeming"),
        (
            "we/PRP/2/nsubj found/VBD/0/root it/PRP/2/obj easy/JJ/2/xcomp to/TO/6/mark go/VB/4/advcl",
            "object of make or find",
        ),
        ("it/PRP/3/nsubj is/VBZ/3/cop time/NN/0/root to/TO/5/mark go/VB/3/acl", "time or thanks"),
        (
            "it/PRP/3/nsubj is/VBZ/3/cop thanks/NNS/0/root to/IN/5/case Sue/NNP/3/nmod "
            + CLAUSE.format(8, 3),
            "time or thanks",
        ),
        ("it/PRP/2/nsubj snowed/VBD/0/root", "weather or time"),
        ("it/PRP/3/nsubj is/VBZ/3/cop five/CD/0/root o'clock/RB/3/advmod", "weather or time"),
        ("it/PRP/2/expl helps/VBZ/0/root", "expletive"),
        ("it/PRP/3/nsubj is/VBZ/3/cop important/JJ/0/root", None),
        ("it/PRP/2/nsubj seems/VBZ/0/root to/TO/4/mark work/VB/2/xcomp", None),
        ("it/PRP/4/nsubj is/VBZ/4/cop at/IN/4/case noon/NN/0/root", None),
    ],
)
def test_pleonastic_it(sentence, pattern):
    assert pleonastic(*word(ud(sentence), "it")) == pattern


@pytest.mark.parametrize(
    ("phrase", "type", "pronouns"),
    [
        ("Mrs./NNP/2/nmod:desc John/NNP/0/root", "person", "she"),
        ("John/NNP/0/root", "person", "he"),
        ("Dr./NNP/2/nmod:desc Zyx/NNP/0/root", "person", "he she"),
        ("Victoria/NNP/0/root", "place", "it"),
        ("the/DT/2/det king/NN/0/root", None, "he"),
        ("the/DT/2/det matriarch/NN/0/root", None, "she"),
        ("the/DT/2/det pilot/NN/0/root", None, "he she"),
        ("the/DT/2/det horse/NN/0/root", None, "he she it"),
        ("the/DT/2/det spoon/NN/0/root", None, "it"),
        ("the/DT/2/det committee/NN/0/root", None, "it they"),
        ("two/CD/4/nsubj of/IN/3/case us/PRP/1/nmod left/VBD/0/root", "person", "they"),
        ("spoons/NNS/0/root", None, "they"),
        ("Sue/NNP/0/root and/CC/3/cc Bob/NNP/1/conj", "person", "they"),
    ],
)
def test_agreement(phrase, type, pronouns):
    document = ud(phrase, *(f"{form}/PRP/0/root" for form in ("he", "she", "it", "they")))
    mentions = replace(document.mentions[0], type=type), *document.mentions[-4:]
    noun, *others = State(replace(document, mentions=mentions)).markables
    assert [own.mention.text for own in others if not clash(noun.profile, own.profile)] == pronouns.split()


def test_noun_classes_come_from_the_first_sense():
    tokens = ud("castles/NNS/0/root sandwich/NN/1/dep London/NNP/1/dep children/NNS/1/dep 7/CD/1/dep").tokens
    assert list(map(noun_class, tokens)) == ["building", "food", "place", "person", "number"]


def test_classes_join_names_aliases_appositives_and_heads():
    document = ud(
        "Colin/NNP/3/nsubj Powell/NNP/1/flat met/VBD/0/root Mary/NNP/3/obj the/DT/6/det student/NN/4/appos",
        "Mr./NNP/2/nmod:desc Powell/NNP/3/nsubj sold/VBD/0/root a/DT/6/det red/JJ/6/amod car/NN/3/obj",
        "Mrs./NNP/2/nmod:desc Powell/NNP/3/nsubj sold/VBD/0/root the/DT/6/det blue/JJ/6/amod car/NN/3/obj",
        "International/NNP/4/compound Business/NNP/4/compound Machines/NNP/4/compound Corp./NNP/0/root",
        "IBM/NNP/2/nsubj bought/VBD/0/root the/DT/5/det red/JJ/5/amod car/NN/2/obj",
    )
    assert [[m.text for m in own.mentions] for own in anaphora.resolve(document, "hobbs").entities] == [
        ["Colin Powell", "Mr. Powell"],
        ["Mary", "the student"],
        ["a red car", "the red car"],
        ["International Business Machines Corp.", "IBM"],
    ]


def arcs(document):
    return [(token.head, token.deprel) for token in document.tokens]


def test_phrase_trees_become_ud():
    assert arcs(penn(*CAR)) == arcs(ud(*CAR_UD))
    assert arcs(penn(CAMELOT)) == arcs(ud(CAMELOT_UD))
    tree = (
        """(S (NP (EX There)) (VP (VBZ is) (NP (NP (NNP Sue) (POS 's)) (NN cat) (CC and) (NN dog))) (. .))"""
    )
    assert arcs(penn(tree)) == [
        (1, "expl"), (ROOT, "root"), (4, "nmod:poss"), (2, "case"), (1, "nsubj"), (6, "cc"), (4, "conj"), (1, "punct"),
    ]  # fmt: skip


def bracketed(document, tree):
    parts = (
        document.tokens[own].text if isinstance(own, int) else bracketed(document, own)
        for own in tree.children
    )
    return f"({tree.label} {' '.join(parts)})"


def test_ud_becomes_phrase_trees():
    for sentences, trees in (CAR_UD[:1], CAR[:1]), ([CAMELOT_UD], [CAMELOT.replace("(TO to)", "(IN to)")]):
        document = ud(*sentences)
        [tree] = phrase_tree(word(document, "the")[0], document.sentences[0].tokens).children
        assert bracketed(document, tree) == " ".join(trees[0].split())
