"""The default resolver: the network finds mentions and scores antecedents, and a decoder joins them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from anaphora.analysis import tokenised
from anaphora.books.stage import role_mentions
from anaphora.core.document import Document, Mention
from anaphora.core.entities import Link
from anaphora.core.progress import Progress, share_of
from anaphora.core.steps import Step
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.heads import phrase_head
from anaphora.grammar.markable import markables_of
from anaphora.grammar.mentions import completed, is_predicate, mention_at
from anaphora.grammar.naming import without_remark
from anaphora.network.guidance import mention_vectors
from anaphora.network.reader import Found, Reader, Reading
from anaphora.network.scorer import Encoded, Scorer
from anaphora.network.sessions import open_network
from anaphora.resolvers.assembly import assemble, quotations_of
from anaphora.resolvers.base import Resolver
from anaphora.resolvers.decisions import Decision
from anaphora.resolvers.neural.cast.casting import cast_and_attribute
from anaphora.resolvers.neural.decoder import Decoder
from anaphora.resolvers.neural.deixis import Deixis
from anaphora.resolvers.neural.explanation import steps_of
from anaphora.resolvers.neural.ranking import Weights, weights_of
from anaphora.result import Resolution

GUIDE_TIME = 0.07  # the share of a guided model's time that the default one takes


@dataclass(kw_only=True, eq=False)
class NeuralResolver(Resolver):
    """Without a `scheme`, entities are identity coreference: GUM's scheme, less its predicates."""

    name = "neural"

    def _resolve(self, document: Document, workers: int, progress: Progress | None) -> Resolution:
        document = tokenised(document)
        if not document.tokens:
            return Resolution(document, algorithm=self.name, replay=list)
        return self._decode(*self.read(document, workers, progress))

    def read(
        self, document: Document, workers: int, progress: Progress | None = None
    ) -> tuple[Reading, Scorer]:
        """Run the network over a tokenised document."""
        network, scheme = self.network, self.scheme or "gum"
        if not network.labels.guided:
            reading, vectors = Reader(network, document, scheme).read(workers, progress)
            return reading, Scorer([Encoded(network, vectors)], reading.facts, workers)
        guide = open_network(None, self.device)
        reading, guide_vectors = Reader(guide, document, scheme).read(workers, share_of(progress, GUIDE_TIME))
        vectors = mention_vectors(network, reading, scheme, workers, share_of(progress, 1 - GUIDE_TIME))
        return reading, Scorer(
            [Encoded(network, vectors), Encoded(guide, guide_vectors)], reading.facts, workers
        )

    def decoder(self, reading: Reading, weights: Weights, *, record: bool) -> Decoder:
        tree = Dependencies(reading.document)
        markables = markables_of(tree, [self._mention(tree, found) for found in reading.mentions])
        seeds = self._seeds(tree, markables)
        seeds.add_definitions()
        deixis = Deixis(tree, markables, reading.words)
        seeds.add_roles(role_mentions(markables, deixis.labels))
        return Decoder(deixis, seeds, weights, record=record)

    def hidden(self, decoder: Decoder) -> set[int]:
        """The mentions that are decoded, and then left out as no part of identity coreference."""
        tree = decoder.tree
        if self.scheme is not None or tree.document.mentions is not None:
            return set()
        return {
            markable.index
            for markable in decoder.markables
            if markable.pleonastic
            or is_predicate(tree, markable.mention)
            or markable in decoder.deixis.labels
        }

    def _decode(self, reading: Reading, scorer: Scorer) -> Resolution:
        decoder = self.decoder(reading, weights_of(self.network.labels), record=False)
        tree, deixis = decoder.tree, decoder.deixis
        decisions = decoder.run(scorer)
        narrators = decoder.narrator.entities
        if decoder.is_story:
            narrators = cast_and_attribute(decoder)
        else:
            deixis.apply(decisions)

        singletons = {i for i, found in enumerate(reading.mentions) if self.singletons and found.score > 0}
        entities, links = assemble(
            tree,
            [markable.mention for markable in decoder.markables],
            decisions,
            hidden=self.hidden(decoder),
            singletons=singletons,
            names=deixis.names,
            narrators=narrators,
            identities=decoder.seeds.identities,
        )
        quotations = quotations_of(tree, deixis.quotes, entities, decoder.markables, decisions, deixis.labels)
        replay = partial(self._steps, reading, scorer, decisions, links)
        return Resolution(reading.document, entities, links, self.name, quotations, replay)

    def _mention(self, tree: Dependencies, found: Found) -> Mention:
        if found.given is not None and tree.document.mentions:
            return completed(tree, tree.document.mentions[found.given], found.type)
        head, words = found.extent.anchor, range(found.extent.start, found.extent.end)
        if tree.deprels[head] == "cc" or tree.tokens[head].upos == "CCONJ":
            head = phrase_head(words, tree.heads, tree.deprels)
        if self.scheme is None and not found.is_label:
            words = without_remark(tree, words, head)
        mention = mention_at(tree, words, head, found.type, keep_possessive=self.scheme is not None)
        return replace(mention, form="proper") if found.is_label else mention

    def _steps(
        self, reading: Reading, scorer: Scorer, decisions: Sequence[Decision], links: Sequence[Link]
    ) -> list[Step]:
        """Decode again, this time on record. The network's scores are remembered.

        The cast and the speakers need not be found again: `decisions` and `links` are what came of them.
        """
        decoder = self.decoder(reading, weights_of(self.network.labels), record=True)
        decoder.run(scorer)
        return list(steps_of(decoder, decisions, links))
