import anaphora


def test_a_pronoun_is_tagged_with_the_gender_of_its_form():
    text = "Sue left. She ran, and hurt herself. Tom saw it. He told them. Rowan came, and xe blamed xemself."
    tokens = anaphora.resolve(text).document.tokens
    genders = {token.text: token.feature("Gender") for token in tokens if token.upos == "PRON"}
    assert [genders[word] for word in ("She", "herself", "it", "He")] == ["Fem", "Fem", "Neut", "Masc"]
    assert [genders[word] for word in ("them", "xe", "xemself")] == [None, None, None]
