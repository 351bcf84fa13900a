"""What the tests of the step from a source to its prose share."""

from anaphora import Document
from anaphora.analysis import tokenised
from anaphora.text.words import Words


def read(text, notation=None):
    return tokenised(Document(text, notation=notation))


def shown(text, notation=None):
    """The words of a source, with ¶ between its paragraphs."""
    words = Words.of(read(text, notation))
    pairs = zip(words.texts, words.opens_paragraph, strict=True)
    return " ".join(f"¶ {word}" if opens else word for word, opens in pairs)


def speakers_of_i(text, notation=None):
    """The speaker of each *I*: a name, an empty one if it is not known, or None outside any turn."""
    words = Words.of(read(text, notation))
    names = [None, *words.speaker_names]
    return [names[number] for word, number in zip(words.texts, words.speakers, strict=True) if word == "I"]
