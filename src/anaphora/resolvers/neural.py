"""The default resolver: the network finds mentions and scores antecedents, and the grammar has a veto."""

from anaphora.document import Document, Mention
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.heads import phrase_head
from anaphora.grammar.mentions import completed, is_predicate, mention_at
from anaphora.network.analysis import tokenised
from anaphora.network.reader import Found, Reader
from anaphora.resolution import Resolution
from anaphora.resolvers.assembly import assemble
from anaphora.resolvers.base import Progress, Resolver
from anaphora.resolvers.linking import link


class NeuralResolver(Resolver):
    """Without a `scheme`, entities are identity coreference: GUM's scheme, less its predicates."""

    name = "neural"

    def _resolve(self, document: Document, workers: int, progress: Progress | None) -> Resolution:
        document = tokenised(document)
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
        if found.given is not None and tree.document.mentions:
            return completed(tree, tree.document.mentions[found.given], found.type)
        head, words = found.phrase.anchor, range(found.phrase.start, found.phrase.end)
        if tree.deprels[head] == "cc" or tree.tokens[head].upos == "CCONJ":
            head = phrase_head(words, tree.heads, tree.deprels)
        return mention_at(tree, words, head, found.type, keep_possessive=self.scheme is not None)
