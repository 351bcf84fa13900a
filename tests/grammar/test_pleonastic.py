import pytest
from trees import ud, word

from anaphora.grammar.pleonastic import pleonastic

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
        ("it/PRP/2/nsubj seems/VBZ/0/root", "aside"),
        ("as/IN/3/mark we/PRP/3/nsubj see/VBP/0/root it/PRP/3/obj", "aside"),
        ("we/PRP/2/nsubj see/VBP/0/root it/PRP/2/obj", None),
        ("it/PRP/2/expl helps/VBZ/0/root", "expletive"),
        ("it/PRP/3/nsubj is/VBZ/3/cop important/JJ/0/root", None),
        ("it/PRP/2/nsubj seems/VBZ/0/root to/TO/4/mark work/VB/2/xcomp", None),
        ("it/PRP/4/nsubj is/VBZ/4/cop at/IN/4/case noon/NN/0/root", None),
    ],
)
def test_pleonastic_it(sentence, pattern):
    assert pleonastic(*word(ud(sentence), "it")) == pattern


@pytest.mark.parametrize(
    ("words", "is_cleft"),
    [
        ("in/IN 1848/CD that/IN", True),
        ("in/IN Paris/NNP that/WDT", True),
        ("not/RB until/IN May/NNP that/IN", True),
        ("then/RB that/IN", True),
        ("only/RB after/IN we/PRP left/VBD that/IN", True),
        ("Sue/NNP who/WP", True),
        ("she/PRP who/WP", True),
        ("in/IN the/DT box/NN that/WDT", False),
        ("in/IN Paris/NNP that/DT", False),
        ("on/IN show/NN and/CC we/PRP knew/VBD that/IN", False),
        ("so/RB big/JJ that/IN", False),
    ],
)
def test_a_cleft_is_found_however_it_is_parsed(words, is_cleft):
    first, *rest = f"{words} change/NN came/VBD".split()
    attached = [f"{tagged}/3/{'mark' if tagged == 'that/IN' else 'dep'}" for tagged in rest]
    document = ud(" ".join(["it/PRP/3/nsubj was/VBD/3/cop", f"{first}/0/root", *attached]))
    assert (pleonastic(*word(document, "it")) == "cleft") == is_cleft
