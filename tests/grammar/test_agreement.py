import pytest
from msgspec.structs import replace
from trees import ud

from anaphora.grammar.agreement import clash
from anaphora.resolvers.classical.state import State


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
    assert [
        pronoun.mention.text for pronoun in others if not clash(noun.profile, pronoun.profile)
    ] == pronouns.split()
