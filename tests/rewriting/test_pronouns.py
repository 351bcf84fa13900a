"""*Xe*, *ze*, *ey* and one person's *they* are rewritten as *she* is."""

import pytest
from trees import ud

from anaphora import Entity, Link, Resolution
from anaphora.core.pronouns import PRONOUNS

FORMS = {
    "she": ("she", "her", "her", "hers", "herself"),
    "xe": ("xe", "xem", "xyr", "xyrs", "xemself"),
    "ze/zir": ("ze", "zir", "zir", "zirs", "zirself"),
    "ze/hir": ("zie", "hir", "hir", "hirs", "hirself"),
    "ey": ("ey", "em", "eir", "eirs", "emself"),
    "they": ("they", "them", "their", "theirs", "themself"),
}


def rewritten(sentence, name="Sam/NNP"):
    """The rewrite of a sentence whose pronouns all point to the person in the one before."""
    document = ud(f"{name}/2/nsubj left/VBD/0/root", sentence)
    person = document.mention(range(1), 0, "person", "proper")
    words = [i for i, token in enumerate(document.tokens) if token.text.lower() in PRONOUNS]
    pronouns = [document.mention(range(i, i + 1), i, "person", "pronoun") for i in words]
    entity = Entity(0, person.text, "person", (person, *pronouns), (person.text,))
    links = tuple(Link(pronoun, (person,)) for pronoun in pronouns)
    return Resolution(document, (entity,), links).rewrite().split(" left ", 1)[1].strip()


@pytest.mark.parametrize("forms", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("{0}/PRP/2/nsubj lost/VBD/0/root {2}/PRP$/4/nmod:poss keys/NNS/2/obj", "Sam lost Sam's keys"),
        ("Jo/NNP/2/nsubj gave/VBD/0/root {1}/PRP/2/iobj keys/NNS/2/obj", "Jo gave Sam keys"),
        ("Jo/NNP/2/nsubj thanked/VBD/0/root {1}/PRP/2/obj", "Jo thanked Sam"),
        ("Keys/NNS/3/nsubj are/VBP/3/cop {3}/PRP/0/root", "Keys are Sam's"),
        ("{0}/PRP/2/nsubj hurt/VBD/0/root {4}/PRP/2/obj", "Sam hurt {4}"),
        ("{0}/PRP/3/nsubj 'll/MD/3/aux go/VB/0/root", "Sam will go"),
    ],
)
def test_every_form(forms, sentence, expected):
    assert rewritten(sentence.format(*forms)) == expected.format(*forms)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Xe/PRP/2/nsubj sings/VBZ/0/root", "Sam sings"),
        ("Xe/PRP/2/nsubj sings/VBP/0/root", "Sam sings"),
        ("Xe/PRP/2/nsubj quit/VBP/0/root", "Sam quit"),
        ("Ze/PRP/3/nsubj 's/VBZ/3/aux gone/VBN/0/root", "Sam has gone"),
        ("Ey/PRP/3/nsubj are/VBP/3/cop late/JJ/0/root", "Sam is late"),
        ("If/IN/4/mark xe/PRP/4/nsubj were/VBD/4/cop late/JJ/0/root", "If Sam were late"),
        ("They/PRP/3/nsubj were/VBD/3/cop late/JJ/0/root", "Sam was late"),
        ("They/PRP/3/nsubj 've/VBP/3/aux gone/VBN/0/root", "Sam has gone"),
        ("Do/VBP/3/aux they/PRP/3/nsubj sing/VB/0/root", "Does Sam sing"),
        ("They/PRP/2/nsubj try/VBP/0/root and/CC/4/cc miss/VBP/2/conj", "Sam tries and misses"),
        ("They/PRP/2/nsubj sings/VBP/0/root", "Sam sings"),
    ],
)
def test_the_verb_agrees_with_the_name(sentence, expected):
    assert rewritten(sentence) == expected


@pytest.mark.parametrize("tagged", ["Hir/JJ/2/amod", "Zir/NNP/2/compound", "Xyr/DT/2/det"])
def test_a_possessive_that_the_parser_does_not_know(tagged):
    assert rewritten(f"{tagged} dog/NN/3/nsubj barked/VBD/0/root") == "Sam's dog barked"


def test_a_name_that_looks_plural_is_one_person():
    sentence = "They/PRP/2/nsubj love/VBP/0/root their/PRP$/4/nmod:poss dog/NN/2/obj"
    assert rewritten(sentence, "James/NNPS") == "James loves James's dog"
