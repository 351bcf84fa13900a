"""The default resolver: the network finds mentions and scores antecedents, and the grammar has a veto."""

import os

from msgspec.structs import replace

from anaphora.document import Document, Mention
from anaphora.errors import AnaphoraError
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.heads import phrase_head
from anaphora.grammar.mentions import form_of, is_predicate, without_possessive
from anaphora.network.reader import Found, Reader
from anaphora.network.sessions import open_network
from anaphora.network.words import split_words
from anaphora.resolution import Resolution
from anaphora.resolvers.assembly import assemble
from anaphora.resolvers.base import Progress, Resolver
from anaphora.resolvers.linking import link


class NeuralResolver(Resolver):
    """Without a `scheme`, entities are identity coreference: GUM's scheme, less its predicates."""

    name = "neural"

    def __init__(
        self,
        *,
        scheme: str | None = None,
        singletons: bool = False,
        model: str | os.PathLike[str] | None = None,
        workers: int | None = None,
    ) -> None:
        super().__init__(workers=workers)
        self.network = open_network(model)
        schemes = self.network.labels.schemes
        if (scheme or "gum") not in schemes:
            raise AnaphoraError(f"unknown scheme {scheme!r}: choose from {', '.join(schemes)}")
        self.scheme, self.singletons = scheme, singletons

    def _resolve(self, document: Document, workers: int, progress: Progress | None) -> Resolution:
        if not document.tokens:
            document = replace(document, tokens=split_words(document.text))
        if not document.tokens:
            return Resolution(document, algorithm=self.name)
        reading = Reader(self.network, document, self.scheme or "gum").read(workers, progress)
        tree = Dependencies(reading.document)
        mentions = [self._mention(tree, found) for found in reading.mentions]
        decisions = link(self.network, reading, tree, mentions, self.scheme)

        identity = self.scheme is None and document.mentions is None
        hidden = {i for i, mention in enumerate(mentions) if identity and is_predicate(tree, mention)}
        singletons = {i for i, found in enumerate(reading.mentions) if self.singletons and found.score > 0}
        entities, links = assemble(tree, mentions, decisions, hidden=hidden, singletons=singletons)
        return Resolution(reading.document, entities, links, self.name)

    def _mention(self, tree: Dependencies, found: Found) -> Mention:
        head, words = found.phrase.anchor, range(found.phrase.start, found.phrase.end)
        if tree.deprels[head] == "cc" or tree.tokens[head].upos == "CCONJ":
            head = phrase_head(words, tree.heads, tree.deprels)
        if self.scheme is None and head < words[-1]:
            words = without_possessive(tree, words)
        mention = tree.document.mention(words, head, found.type)
        form = form_of(tree, words, head)
        if found.given is None or not tree.document.mentions:
            return replace(mention, form=form)
        given = tree.document.mentions[found.given]
        text = tree.document.text[given.start : given.end]
        return replace(
            given,
            text=text,
            head=given.head or mention.head,
            form=given.form or form,
            type=given.type or found.type,
        )
