import pytest
from trees import ud

from anaphora import Entity
from anaphora.books.deeds import deeds_of
from anaphora.grammar.dependencies import Dependencies


@pytest.mark.parametrize(
    ("sentence", "deeds"),
    [
        ("Sue/NNP/2/nsubj sang/VBD/0/root and/CC/4/cc danced/VBD/2/conj", {"agent": ["sang", "danced"]}),
        ("Sue/NNP/2/nsubj sang/VBD/0/root and/CC/5/cc Bob/NNP/5/nsubj ran/VBD/2/conj", {"agent": ["sang"]}),
        ("Bob/NNP/4/nsubj and/CC/3/cc Sue/NNP/1/conj left/VBD/0/root", {"agent": ["left"]}),
        ("Bob/NNP/2/nsubj met/VBD/0/root poor/JJ/4/amod Sue/NNP/2/obj", {"patient": ["met"], "modifier": ["poor"]}),
        ("Sue/NNP/3/nsubj:pass was/VBD/3/aux:pass seen/VBN/0/root and/CC/5/cc fled/VBD/3/conj", {"agent": ["fled"], "patient": ["seen"]}),
        ("Bob/NNP/3/nsubj:pass was/VBD/3/aux:pass seen/VBN/0/root by/IN/5/case Sue/NNP/3/obl:agent", {"agent": ["seen"]}),
        ("Sue/NNP/3/nmod:poss 's/POS/1/case hat/NN/4/nsubj fell/VBD/0/root", {"possession": ["hat"]}),
        ("Sue/NNP/4/nsubj was/VBD/4/cop not/RB/4/advmod glad/JJ/0/root", {"modifier": ["not glad"]}),
        ("Sue/NNP/2/nsubj seemed/VBD/0/root ill/JJ/2/xcomp", {"agent": ["seemed"], "modifier": ["ill"]}),
        ("Sue/NNP/4/nsubj was/VBD/4/cop in/IN/4/case town/NN/0/root", {}),
    ],
)  # fmt: skip
def test_what_sue_does_undergoes_has_and_is_called(sentence, deeds):
    document = ud(sentence)
    word = [token.text for token in document.tokens].index("Sue")
    sue = Entity(0, "Sue", "person", (document.mention(range(word, word + 1), word),))
    found = deeds_of(Dependencies(document), sue)
    assert {relation: list(words) for relation, words in found.items() if words} == deeds
