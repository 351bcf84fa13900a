"""Column formats hold a text only as its tokens, so nothing may lie between them but white space."""

from bisect import bisect_right
from itertools import pairwise

from msgspec.structs import replace

from anaphora.core.document import ROOT, Document, Sentence, Token
from anaphora.text.words import split_words


def with_every_word(document: Document) -> Document:
    """Add the markup and code that the network skipped, as punctuation, or all words if there are none.

    Each word is spelt as the text writes it, so `&amp;` stays.
    """
    text, words = document.text, document.tokens
    if document.source and document.source.token_lines:
        return document
    if not words:
        return replace(document, tokens=split_words(text))
    if document.prose:
        words = tuple(replace(word, text=text[word.start : word.end]) for word in words)
        document = replace(document, tokens=words, prose=None)
    gap_starts = [0, *(word.end for word in words)]
    gap_ends = [*(word.start for word in words), len(text)]
    skipped = [
        Token(start + word.start, start + word.end, word.text, "PUNCT", "NFP", deprel="punct")
        for start, end in zip(gap_starts, gap_ends, strict=True)
        if text[start:end].strip()
        for word in split_words(text[start:end])
    ]
    if not skipped or not document.parsed:
        return document
    ordered = sorted((*words, *skipped), key=lambda token: token.start)
    places = [i for i, token in enumerate(ordered) if token.head is not None]
    tokens = []
    for i, token in enumerate(ordered):
        if token.head is None:
            tokens.append(replace(token, head=places[max(0, bisect_right(places, i) - 1)]))
        else:
            tokens.append(token if token.head == ROOT else replace(token, head=places[token.head]))
    bounds = pairwise(
        [0, *(places[sentence.tokens.start] for sentence in document.sentences[1:]), len(tokens)]
    )
    sentences = (
        Sentence(range(*run), old.speaker, old.id)
        for run, old in zip(bounds, document.sentences, strict=True)
    )
    return replace(document, tokens=tuple(tokens), sentences=tuple(sentences))
