"""The mentions of a parsed text, sentence by sentence, and the entity that each is in."""

from anaphora.core.document import Document, in_order
from anaphora.core.findings import Findings
from anaphora.grammar.binding import Binding
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.heads import anchor_of
from anaphora.grammar.markable import Markable, markables_of


class Discourse:
    """An entity is known by the index of its first name or description, or of its first pronoun."""

    def __init__(self, document: Document) -> None:
        self.tree = Dependencies(document)
        self.binding = Binding(self.tree)
        self.markables = markables_of(self.tree, sorted(document.mentions or (), key=in_order))
        self.sentences: list[list[Markable]] = [[] for _ in document.sentences]
        for markable in self.markables:
            self.sentences[markable.sentence].append(markable)
        self.entities = list(range(len(self.markables)))

    def entities_in(self, result: Findings) -> dict[Markable, int]:
        """The id that a result gives each mention's entity. Mentions are matched by their heads."""
        tree = self.tree
        spans = ((tree.words_of(mention), own.id) for own in result.entities for mention in own.mentions)
        by_size = sorted((pair for pair in spans if pair[0]), key=lambda pair: -len(pair[0]))
        ids = {anchor_of(words, tree.heads, tree.deprels): id for words, id in by_size}
        anchors = ((own, anchor_of(own.words, tree.heads, tree.deprels)) for own in self.markables)
        return {markable: ids[anchor] for markable, anchor in anchors if anchor in ids}

    def adopt(self, result: Findings) -> None:
        """Take the entities of a result."""
        firsts: dict[int, int] = {}
        for markable, id in self.entities_in(result).items():
            self.entities[markable.index] = firsts.setdefault(id, markable.index)

    def entity(self, markable: Markable) -> int:
        return self.entities[markable.index]

    def referent(self, markable: Markable) -> Markable:
        """The mention that its entity is known by."""
        return self.markables[self.entities[markable.index]]
