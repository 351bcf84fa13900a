"""Bring a document to the point where linking starts. Whatever it already holds is used as given."""

from collections.abc import Callable

from msgspec.structs import replace

from anaphora.core.document import Document, Mention
from anaphora.core.errors import AnaphoraError
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.gender import first_names
from anaphora.grammar.heads import anchor_of
from anaphora.grammar.mending import mended
from anaphora.grammar.mentions import completed, mention_at
from anaphora.grammar.noun_phrases import noun_phrases
from anaphora.grammar.to_dependencies import with_dependencies
from anaphora.network.reader import Reader
from anaphora.network.sessions import Network
from anaphora.text.prose import with_prose
from anaphora.text.words import split_words


def tokenised(document: Document) -> Document:
    """With the words of its prose and its speakers' turns, and with UD trees if it has phrase trees."""
    if not document.tokens:
        document = with_prose(document, first_names())
        if _wordless(document):  # the caller takes markup for words
            document = replace(document, tokens=split_words(document.text), prose=None)
    if mention := _wordless(document):
        raise AnaphoraError(f"the mention at [{mention.start}, {mention.end}], or its head, holds no word")
    return with_dependencies(document)


def _wordless(document: Document) -> Mention | None:
    """The first of the caller's mentions that holds no word, or whose head holds none."""
    for mention in document.mentions or ():
        if not document.covering(mention.span) or (mention.head and not document.covering(mention.head)):
            return mention
    return None


def parsed(document: Document, network: Network) -> Document:
    """With UD trees, from the network if need be, and without mentions."""
    document = tokenised(replace(document, mentions=None))
    if document.parsed or not document.tokens:
        return document
    reading, _ = Reader(network, replace(document, mentions=()), "gum").read()  # so none are sought
    return replace(reading.document, mentions=None)


def analysed(
    document: Document,
    *,
    network: Network | None,
    keep_possessive: bool = False,
    workers: int = 1,
    progress: Callable[[float], None] | None = None,
) -> Document:
    """With UD trees and typed mentions, which are its noun phrases unless it brings its own.

    The network gives the entity types, and the trees where there are none.
    """
    document = tokenised(document)
    given, found = document.mentions, []
    is_complete = document.parsed and given is not None and all(mention.type for mention in given)
    if network and document.tokens and not is_complete:
        reading, _ = Reader(network, document, "gum").read(workers, progress)
        document, found = reading.document, reading.mentions
    tree = Dependencies(document)
    if given is not None:
        guesses = {guess.given: guess.type for guess in found}
        mentions = [completed(tree, mention, guesses.get(i)) for i, mention in enumerate(given)]
    else:
        document = mended(tree)
        if document is not tree.document:
            tree = Dependencies(document)
        types = {guess.extent.anchor: guess.type for guess in found}
        mentions = [
            mention_at(
                tree, words, head, types.get(anchor_of(words, tree.heads, tree.deprels)), keep_possessive
            )
            for words, head in noun_phrases(tree)
        ]
    return replace(document, mentions=tuple(mentions))
