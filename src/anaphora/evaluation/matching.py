"""Pair the response's mentions with the key's, by the rules of the CorefUD scorer."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from dataclasses import replace as replace_fields
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from anaphora.core.document import Document, Mention, Node
from anaphora.core.errors import AnaphoraError
from anaphora.evaluation.assignment import Pair, best_pairs
from anaphora.evaluation.confusion import Score, ratio
from anaphora.evaluation.coreference import Overlap
from anaphora.evaluation.heads import with_heads
from anaphora.formats.alignment import transfer
from anaphora.formats.places import error_at, where
from anaphora.result import Resolution
from anaphora.text.words import split_words

Match = Literal["exact", "head", "partial"]


class Item(NamedTuple):
    """A mention on the key's tokens. `identity` is what two mentions must share to match exactly."""

    mention: Mention
    entity: int
    words: range | frozenset[Node]
    head: Node | None
    identity: Hashable

    @property
    def nodes(self) -> frozenset[Node]:
        return frozenset(map(Node, self.words)) if isinstance(self.words, range) else self.words


@dataclass(frozen=True)
class Matching:
    """Both sides' mentions in the order of the text. `partners` maps indices of `responses` to `keys`."""

    keys: list[Item]
    responses: list[Item]
    partners: dict[int, int]

    def overlap(self) -> Overlap:
        sizes = [Counter(item.entity for item in side) for side in (self.keys, self.responses)]
        key, response = ({entity: i for i, entity in enumerate(side)} for side in sizes)
        shared = Counter(
            (key[self.keys[k].entity], response[self.responses[r].entity]) for r, k in self.partners.items()
        )
        return Overlap(list(sizes[0].values()), list(sizes[1].values()), shared)


class Comparison:
    """A key and a response for one document. A repeated mention counts once, and is noted in `warnings`."""

    def __init__(self, key: Resolution, response: Resolution, match: Match = "exact") -> None:
        if match not in get_args(Match):
            raise AnaphoraError(f"unknown match {match!r}: choose from {', '.join(get_args(Match))}")
        self.match = match
        self.original = response
        # Only CoNLL-U can say whether a mention holds an empty node.
        self._empty_nodes = all(_is_conllu(side) for side in (key, response))
        self.response = transfer(with_heads(response) if match == "head" else response, key.document)
        self.document = (
            key.document if key.document.tokens else replace(key.document, tokens=split_words(key.text))
        )
        self.key, self.response = (
            replace_fields(side, document=self.document) for side in (key, self.response)
        )
        if match != "exact":
            self.key = with_heads(self.key)
        if match == "head":
            self.response = with_heads(self.response)
        self.warnings: list[str] = []
        self._keys = self._items(self.key, key, needs_heads=match != "exact")
        self._responses = self._items(self.response, response, needs_heads=match == "head")

    def matching(self, *, singletons: bool) -> Matching:
        """Empty heads pair by their dependencies first, then identical mentions, then the nearest others."""
        keys, responses = (
            side if singletons else _without_singletons(side) for side in (self._keys, self._responses)
        )
        partners: dict[int, int] = {}
        stages = [
            self._zeros,
            _identical,
            *{"exact": [], "head": [_same_head], "partial": [_partial]}[self.match],
        ]
        for stage in stages:
            taken = set(partners.values())
            free_keys = {k: item for k, item in enumerate(keys) if k not in taken}
            free_responses = {r: item for r, item in enumerate(responses) if r not in partners}
            partners |= {r: k for k, r in stage(free_keys, free_responses)}
        return Matching(keys, responses, partners)

    def _items(self, side: Resolution, original: Resolution, *, needs_heads: bool) -> list[Item]:
        items: dict[Hashable, Item] = {}
        for number, (entity, as_given) in enumerate(zip(side.entities, original.entities, strict=True)):
            for mention, given in zip(entity.mentions, as_given.mentions, strict=True):
                item = self._item(mention, number)
                if needs_heads and item.head is None:
                    cause = f"{self.match} match needs heads or trees; {given.text[:40]!r} has neither"
                    raise error_at(original.document, given.start, cause)
                if items.setdefault(item.identity, item) is not item:
                    place = where(original.document, given.start)
                    self.warnings.append(
                        f"{place}: the mention {given.text[:40]!r} is repeated, and counts once"
                    )
        return sorted(
            items.values(), key=lambda item: (item.mention.start, item.mention.end, len(item.words))
        )

    def _item(self, mention: Mention, entity: int) -> Item:
        covered = self.document.covering(mention.span)
        head = Node(self.document.covering(mention.head).start) if mention.head else mention.empty_head
        nodes = frozenset(mention.nodes or ())
        if nodes and covered and not self._empty_nodes:
            nodes = frozenset(node for node in nodes if not node.rank)
            nodes = nodes if len(nodes) < len(covered) else frozenset()
        extent = nodes or mention.span
        return Item(
            mention, entity, nodes or covered, head, (extent, head) if self.match == "head" else extent
        )

    def _zeros(self, keys: dict[int, Item], responses: dict[int, Item]) -> list[Pair]:
        """Within a sentence, heads and relations in common weigh ten times as much as heads alone."""
        if not self._empty_nodes:
            return []
        own, other = (
            {empty.node: set(empty.deps) for empty in document.empty_nodes}
            for document in (self.document, self.original.document)
        )

        def sentence(item: Item) -> int | None:
            return _sentence_of(self.document, item.head) if item.head and item.head.rank else None

        def likeness(key: Item, response: Item) -> float:
            ours, theirs = own[key.head or Node(0)], other[response.head or Node(0)]
            return 10 * _f1(ours, theirs) + _f1({head for head, _ in ours}, {head for head, _ in theirs})

        return _best(_grouped(keys, responses, sentence), keys, responses, likeness)


def _is_conllu(result: Resolution) -> bool:
    source = result.document.source
    return result.algorithm is None and source is not None and source.format == "conllu"


def _without_singletons(items: list[Item]) -> list[Item]:
    sizes = Counter(item.entity for item in items)
    return [item for item in items if sizes[item.entity] > 1]


def _identical(keys: dict[int, Item], responses: dict[int, Item]) -> list[Pair]:
    return list(_grouped(keys, responses, lambda item: item.identity))


def _same_head(keys: dict[int, Item], responses: dict[int, Item]) -> list[Pair]:
    return _best(_grouped(keys, responses, lambda item: item.head), keys, responses, _share)


def _partial(keys: dict[int, Item], responses: dict[int, Item]) -> list[Pair]:
    """The response lies within the key, and holds its head."""
    heads = sorted((item.head, k) for k, item in keys.items() if item.head)

    def holding(words: range | frozenset[Node]) -> Sequence[tuple[Node, int]]:
        low, high = (
            (Node(words.start), Node(words.stop - 1))
            if isinstance(words, range)
            else (min(words), max(words))
        )
        return heads[bisect_left(heads, (low, -1)) : bisect_left(heads, (high, float("inf")))]

    candidates = (
        (k, r)
        for r, item in responses.items()
        for head, k in holding(item.words)
        if _common(keys[k], item) == len(item.words) and head in item.nodes
    )
    return _best(candidates, keys, responses, _share)


def _grouped(
    keys: dict[int, Item], responses: dict[int, Item], by: Callable[[Item], Hashable]
) -> Iterator[Pair]:
    groups = defaultdict(list)
    for k, item in keys.items():
        groups[by(item)].append(k)
    groups.pop(None, None)
    return ((k, r) for r, item in responses.items() for k in groups.get(by(item), ()))


def _best(
    candidates: Iterable[Pair],
    keys: dict[int, Item],
    responses: dict[int, Item],
    weigh: Callable[[Item, Item], float],
) -> list[Pair]:
    return best_pairs({(k, r): weight for k, r in candidates if (weight := weigh(keys[k], responses[r]))})


def _share(key: Item, response: Item) -> float:
    return ratio(_common(key, response), len(key.words))


def _common(one: Item, other: Item) -> int:
    if isinstance(one.words, range) and isinstance(other.words, range):
        return max(0, min(one.words.stop, other.words.stop) - max(one.words.start, other.words.start))
    return len(one.nodes & other.nodes)


def _f1(one: set[tuple[str, str]] | set[str], other: set[tuple[str, str]] | set[str]) -> float:
    common = len(one & other)
    return Score.of(ratio(common, len(one)), ratio(common, len(other))).f1


def _sentence_of(document: Document, node: Node) -> int:
    return document.sentence_at(document.tokens[node.token].start)
