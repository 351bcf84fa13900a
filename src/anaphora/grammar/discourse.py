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
        extents = [
            (tree.words_of(mention), entity.id) for entity in result.entities for mention in entity.mentions
        ]
        extents.sort(key=lambda extent: len(extent[0]), reverse=True)  # the shortest with an anchor keeps it
        ids = {anchor_of(words, tree.heads, tree.deprels): id for words, id in extents if words}
        entities = {}
        for markable in self.markables:
            anchor = anchor_of(markable.words, tree.heads, tree.deprels)
            if anchor in ids:
                entities[markable] = ids[anchor]
        return entities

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
