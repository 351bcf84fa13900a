"""Heads for mentions that come without one, from the trees of their document."""

from dataclasses import replace as replace_fields

from msgspec.structs import replace

from anaphora.core.document import ROOT, Document, Mention, Tree
from anaphora.result import Resolution

_NOMINAL = ("NN", "NX", "NML", "PRP", "CD")


def with_heads(result: Resolution) -> Resolution:
    """Fill in the heads that UD trees, or else Penn trees, can give. A single word is its own head."""
    document = result.document
    heads = [token.head for token in document.tokens] if document.parsed else _from_phrases(document)

    def headed(mention: Mention) -> Mention:
        if mention.head or mention.empty_head:
            return mention
        words = [node.token for node in mention.nodes or () if not node.rank] or document.covering(
            mention.span
        )
        if mention.nodes and all(node.rank for node in mention.nodes):
            return replace(mention, empty_head=mention.nodes[0])
        if not words or (len(words) > 1 and heads[words[0]] is None):
            return mention
        inside = words if isinstance(words, range) else set(words)
        head = document.tokens[_highest([word for word in words if heads[word] not in inside], heads)]
        return replace(mention, head=(head.start, head.end))

    entities = tuple(
        replace(entity, mentions=tuple(map(headed, entity.mentions))) for entity in result.entities
    )
    return replace_fields(result, entities=entities)


def _highest(tops: list[int], heads: list[int | None]) -> int:
    """The word that governs all the others, or else the first, as in CorefUD."""
    if len(tops) == 1:
        return tops[0]
    governors = set(tops)
    for top in tops:
        line = {word := top}
        while (head := heads[word]) is not None and head != ROOT:
            line.add(word := head)
        governors &= line
    return min(governors, default=tops[0])


def _from_phrases(document: Document) -> list[int | None]:
    heads: list[int | None] = [None] * len(document.tokens)

    def attach(tree: Tree) -> int | None:
        """The phrase's head word. The heads of its other parts come to depend on it."""
        parts = [
            (child.label.partition("-")[0], attach(child)) if isinstance(child, Tree) else (tree.label, child)
            for child in tree.children
        ]
        words = [(label, word) for label, word in parts if isinstance(word, int)]
        if not words:
            return None
        head = words[
            _head_child(
                tree.label, [label for label, _ in words], [document.tokens[w].xpos for _, w in words]
            )
        ][1]
        for _, word in words:
            heads[word] = ROOT if word == head else head
        return head

    for sentence in document.sentences:
        if sentence.tree:
            attach(sentence.tree)
    return heads


def _head_child(label: str, children: list[str], tags: list[str | None]) -> int:
    """Content words head phrases, as in UD: the first conjunct, a name's first word, the main verb."""
    if label.startswith(("NP", "NX", "NML", "WHNP")):
        first = children.index("CC", 1) if "CC" in children[1:] else len(children)
        nouns = [i for i in range(first) if children[i].startswith(_NOMINAL) and children[i] != "PRP$"]
        if not nouns:
            return (
                children.index("NP")
                if "NP" in children
                else max(i for i in range(first) if i == 0 or tags[i] != "POS")
            )
        head = nouns[-1]
        while head and children[head] == children[head - 1] == "NNP":
            head -= 1
        return head
    for wanted in ("VP", "VB", "S", "NP", "ADJP", "JJ"):
        for i, child in enumerate(children):
            if child.startswith(wanted):
                return i
    return 0
