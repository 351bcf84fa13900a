"""The default resolver: the network finds mentions and scores antecedents, and the grammar has a veto."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from anaphora.analysis import tokenised
from anaphora.core.document import Document, Mention
from anaphora.core.entities import Link
from anaphora.core.progress import Progress
from anaphora.core.pronouns import PRONOUNS
from anaphora.core.steps import Row, Step
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.heads import phrase_head
from anaphora.grammar.markable import Markable, markables_of
from anaphora.grammar.mentions import completed, is_predicate, mention_at
from anaphora.grammar.naming import without_remark
from anaphora.network.reader import Found, Reader, Reading
from anaphora.network.scorer import Scorer
from anaphora.resolvers.assembly import assemble, quotations_of
from anaphora.resolvers.base import Resolver
from anaphora.resolvers.decisions import Decision
from anaphora.resolvers.neural.calibration import calibrated
from anaphora.resolvers.neural.decoder import Decoder
from anaphora.resolvers.neural.deixis import Deixis
from anaphora.result import Resolution


@dataclass(kw_only=True, eq=False)
class NeuralResolver(Resolver):
    """Without a `scheme`, entities are identity coreference: GUM's scheme, less its predicates."""

    name = "neural"

    def _resolve(self, document: Document, workers: int, progress: Progress | None) -> Resolution:
        document = tokenised(document)
        if not document.tokens:
            return Resolution(document, algorithm=self.name, replay=list)
        reading, vectors = Reader(self.network, document, self.scheme or "gum").read(workers, progress)
        return self._decode(reading, Scorer(self.network, vectors, reading.facts, workers))

    def _decode(self, reading: Reading, scorer: Scorer, steps: list[Step] | None = None) -> Resolution:
        tree = Dependencies(reading.document)
        mentions = [self._mention(tree, found) for found in reading.mentions]
        markables = markables_of(tree, mentions)

        deixis = Deixis(tree, markables, reading.words)
        decoder = Decoder(deixis, record=steps is not None)
        decisions = decoder.run(scorer)
        deixis.apply(decisions)

        identity = self.scheme is None and reading.document.mentions is None
        hidden = {
            own.index for own in markables if identity and (own.pleonastic or is_predicate(tree, own.mention))
        }
        singletons = {i for i, found in enumerate(reading.mentions) if self.singletons and found.score > 0}
        entities, links = assemble(
            tree,
            mentions,
            decisions,
            hidden=hidden,
            singletons=singletons,
            names=deixis.names,
            narrators=decoder.narrator.entities,
        )
        links = tuple(
            link if link.anaphor.span in deixis.labelled else self._calibrated(tree, link) for link in links
        )
        if steps is not None:
            steps += _explained(tree, markables, decisions, links, decoder.rows or {})
        quotations = quotations_of(tree, deixis.quotes, entities)
        return Resolution(
            reading.document, entities, links, self.name, quotations, partial(self._steps, reading, scorer)
        )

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

    def _calibrated(self, tree: Dependencies, link: Link) -> Link:
        return replace(link, probability=calibrated(self.network.labels.calibration, tree, link))

    def _steps(self, reading: Reading, scorer: Scorer) -> list[Step]:
        """Decode again, this time on record. The network's scores are remembered."""
        steps: list[Step] = []
        self._decode(reading, scorer, steps)
        return steps


def _explained(
    tree: Dependencies,
    markables: Sequence[Markable],
    decisions: Sequence[Decision],
    links: Sequence[Link],
    rows: Mapping[int, list[Row]],
) -> Iterator[Step]:
    """A step for each pronoun of the text, also for one that the network took for no mention."""
    linked = {link.anaphor.span: link for link in links}
    by_head = {own.head: own for own in markables if own.mention.form == "pronoun"}
    for word, token in enumerate(tree.tokens):
        sentence = tree.sentence_numbers[word]
        if own := by_head.get(word):
            link, rule = linked.get(own.mention.span), decisions[own.index].rule
            reason = None if link else "pleonastic" if own.pleonastic else "new-entity"
            table = tuple(rows[own.index])
            yield Step(
                "anaphor",
                sentence,
                own.mention,
                link.antecedents if link else (),
                reason or rule,
                table,
                link.probability if link else None,
            )
        elif token.upos == "PRON" and tree.lower(word) in PRONOUNS:
            mention = tree.document.mention(range(word, word + 1), word, form="pronoun")
            yield Step("anaphor", sentence, mention, reason="pleonastic")
