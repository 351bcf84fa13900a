from trees import ud

from anaphora.grammar.nouns import noun_class


def test_noun_classes_come_from_the_first_sense():
    tokens = ud("castles/NNS/0/root sandwich/NN/1/dep London/NNP/1/dep children/NNS/1/dep 7/CD/1/dep").tokens
    assert list(map(noun_class, tokens)) == ["building", "food", "place", "person", "number"]
