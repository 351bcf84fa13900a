from trees import ud


def test_a_noun_spelt_like_a_neopronoun_keeps_its_modifiers():
    document = ud("pure/JJ/2/amod Xe/NN/3/nsubj glows/VBZ/0/root")
    assert [mention.text for mention in document.mentions] == ["pure Xe"]
