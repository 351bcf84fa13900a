"""Pair the response's mentions with the key's, by the rules of the CorefUD scorer."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from dataclasses import replace as replace_fields
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from anaphora.core.document import Document, Mention, Node, Span
from anaphora.core.errors import AnaphoraError
from anaphora.evaluation.assignment import Pair, best_pairs
from anaphora.evaluation.confusion import Score, ratio
from anaphora.evaluation.coreference import Overlap
from anaphora.evaluation.heads import with_heads
from anaphora.formats.alignment import transfer
from anaphora.formats.places import error_at, where
from anaphora.result import Resolution
from anaphora.text.words import split_words

MatchRule = Literal["exact", "head", "partial"]


class Placed(NamedTuple):
    """A mention on the key's tokens. `identity` is what two mentions must share to match exactly."""

    mention: Mention
    entity: int
    words: range | frozenset[Node]
    head: Node | None
    identity: Hashable

    @property
    def nodes(self) -> frozenset[Node]:
        return frozenset(map(Node, self.words)) if isinstance(self.words, range) else self.words


_Unpaired = dict[int, Placed]  # by index, which is `k` for the key and `r` for the response


@dataclass(frozen=True)
class Matching:
    """Both sides' mentions in the order of the text. `partners` maps indices of `responses` to `keys`."""

    keys: list[Placed]
    responses: list[Placed]
    partners: dict[int, int]

    def overlap(self) -> Overlap:
        key_sizes = Counter(placed.entity for placed in self.keys)
        response_sizes = Counter(placed.entity for placed in self.responses)
        key_index = {entity: i for i, entity in enumerate(key_sizes)}
        response_index = {entity: i for i, entity in enumerate(response_sizes)}
        shared = Counter(
            (key_index[self.keys[k].entity], response_index[self.responses[r].entity])
            for r, k in self.partners.items()
        )
        return Overlap(list(key_sizes.values()), list(response_sizes.values()), shared)

    def entities_of_keys(self) -> dict[Span, int]:
        """The key entity of each of the key's mentions."""
        return {placed.mention.span: placed.entity for placed in self.keys}

    def entities_of_responses(self) -> dict[Span, int]:
        """The key entity of each of the response's mentions that has a partner."""
        return {self.responses[r].mention.span: self.keys[k].entity for r, k in self.partners.items()}


class Comparison:
    """A key and a response for one document. A repeated mention counts once, and is noted in `warnings`."""

    def __init__(self, key: Resolution, response: Resolution, match: MatchRule = "exact") -> None:
        if match not in get_args(MatchRule):
            raise AnaphoraError(f"unknown match {match!r}: choose from {', '.join(get_args(MatchRule))}")
        self.match = match
        self.original = response
        # Only CoNLL-U can say whether a mention holds an empty node.
        self._empty_nodes = all(_is_conllu(side) for side in (key, response))
        # A response's heads come from its own trees if it has any, and then from the key's.
        moved = transfer(with_heads(response) if match == "head" else response, key.document)
        self.document = key.document
        if not key.document.tokens:
            self.document = replace(key.document, tokens=split_words(key.text))
        self.key = replace_fields(key, document=self.document)
        self.response = replace_fields(moved, document=self.document)
        if match != "exact":
            self.key = with_heads(self.key)
        if match == "head":
            self.response = with_heads(self.response)
        self.warnings: list[str] = []
        self._keys = self._place_all(self.key, key, needs_heads=match != "exact")
        self._responses = self._place_all(self.response, response, needs_heads=match == "head")

    def matching(self, *, singletons: bool) -> Matching:
        """Empty heads pair by their dependencies first, then identical mentions, then the nearest others."""
        keys, responses = self._keys, self._responses
        if not singletons:
            keys, responses = _without_singletons(keys), _without_singletons(responses)
        stages: list[Callable[[_Unpaired, _Unpaired], list[Pair]]] = [self._zeros, _identical]
        if self.match == "head":
            stages.append(_same_head)
        elif self.match == "partial":
            stages.append(_partial)
        partners: dict[int, int] = {}
        for stage in stages:
            taken = set(partners.values())
            free_keys = {k: placed for k, placed in enumerate(keys) if k not in taken}
            free_responses = {r: placed for r, placed in enumerate(responses) if r not in partners}
            partners |= {r: k for k, r in stage(free_keys, free_responses)}
        return Matching(keys, responses, partners)

    def _place_all(self, side: Resolution, original: Resolution, *, needs_heads: bool) -> list[Placed]:
        distinct: dict[Hashable, Placed] = {}
        for number, (entity, as_given) in enumerate(zip(side.entities, original.entities, strict=True)):
            for mention, given in zip(entity.mentions, as_given.mentions, strict=True):
                placed = self._place(mention, number)
                if needs_heads and placed.head is None:
                    cause = f"{self.match} match needs heads or trees; {given.text[:40]!r} has neither"
                    raise error_at(original.document, given.start, cause)
                if distinct.setdefault(placed.identity, placed) is not placed:
                    place = where(original.document, given.start)
                    self.warnings.append(
                        f"{place}: the mention {given.text[:40]!r} is repeated, and counts once"
                    )
        return sorted(
            distinct.values(),
            key=lambda placed: (placed.mention.start, placed.mention.end, len(placed.words)),
        )

    def _place(self, mention: Mention, entity: int) -> Placed:
        covered = self.document.covering(mention.span)
        head = Node(self.document.covering(mention.head).start) if mention.head else mention.empty_head
        nodes = frozenset(mention.nodes or ())
        if nodes and covered and not self._empty_nodes:
            nodes = frozenset(node for node in nodes if not node.rank)
            if len(nodes) >= len(covered):  # without its empty nodes, it is a plain run of words
                nodes = frozenset()
        extent = nodes or mention.span
        identity = (extent, head) if self.match == "head" else extent
        return Placed(mention, entity, nodes or covered, head, identity)

    def _zeros(self, keys: _Unpaired, responses: _Unpaired) -> list[Pair]:
        """Within a sentence, heads and relations in common weigh ten times as much as heads alone."""
        if not self._empty_nodes:
            return []
        key_deps = {empty.node: set(empty.deps) for empty in self.document.empty_nodes}
        response_deps = {empty.node: set(empty.deps) for empty in self.original.document.empty_nodes}

        def sentence(placed: Placed) -> int | None:
            return _sentence_of(self.document, placed.head) if placed.head and placed.head.rank else None

        def likeness(key: Placed, response: Placed) -> float:
            key_arcs = key_deps[key.head or Node(0)]
            response_arcs = response_deps[response.head or Node(0)]
            key_heads = {head for head, _ in key_arcs}
            response_heads = {head for head, _ in response_arcs}
            return 10 * _f1(key_arcs, response_arcs) + _f1(key_heads, response_heads)

        return _best(_grouped(keys, responses, sentence), keys, responses, likeness)


def _is_conllu(result: Resolution) -> bool:
    source = result.document.source
    return result.algorithm is None and source is not None and source.format == "conllu"


def _without_singletons(mentions: list[Placed]) -> list[Placed]:
    sizes = Counter(placed.entity for placed in mentions)
    return [placed for placed in mentions if sizes[placed.entity] > 1]


def _identical(keys: _Unpaired, responses: _Unpaired) -> list[Pair]:
    return list(_grouped(keys, responses, lambda placed: placed.identity))


def _same_head(keys: _Unpaired, responses: _Unpaired) -> list[Pair]:
    return _best(_grouped(keys, responses, lambda placed: placed.head), keys, responses, _share)


def _partial(keys: _Unpaired, responses: _Unpaired) -> list[Pair]:
    """The response lies within the key, and holds its head."""
    heads = sorted((placed.head, k) for k, placed in keys.items() if placed.head)

    def heads_within(words: range | frozenset[Node]) -> Sequence[tuple[Node, int]]:
        """The key's heads from the first of some words to the last."""
        if isinstance(words, range):
            low, high = Node(words.start), Node(words.stop - 1)
        else:
            low, high = min(words), max(words)
        return heads[bisect_left(heads, (low, -1)) : bisect_left(heads, (high, float("inf")))]

    candidates = (
        (k, r)
        for r, placed in responses.items()
        for head, k in heads_within(placed.words)
        if _common(keys[k], placed) == len(placed.words) and head in placed.nodes
    )
    return _best(candidates, keys, responses, _share)


def _grouped(keys: _Unpaired, responses: _Unpaired, by: Callable[[Placed], Hashable]) -> Iterator[Pair]:
    """Every pair of mentions for which `by` gives the same value, other than None."""
    groups = defaultdict(list)
    for k, placed in keys.items():
        groups[by(placed)].append(k)
    groups.pop(None, None)
    return ((k, r) for r, placed in responses.items() for k in groups.get(by(placed), ()))


def _best(
    candidates: Iterable[Pair],
    keys: _Unpaired,
    responses: _Unpaired,
    weigh: Callable[[Placed, Placed], float],
) -> list[Pair]:
    weights = {(k, r): weigh(keys[k], responses[r]) for k, r in candidates}
    return best_pairs({pair: weight for pair, weight in weights.items() if weight})


def _share(key: Placed, response: Placed) -> float:
    return ratio(_common(key, response), len(key.words))


def _common(one: Placed, other: Placed) -> int:
    if isinstance(one.words, range) and isinstance(other.words, range):
        return max(0, min(one.words.stop, other.words.stop) - max(one.words.start, other.words.start))
    return len(one.nodes & other.nodes)


def _f1(one: set[tuple[str, str]] | set[str], other: set[tuple[str, str]] | set[str]) -> float:
    common = len(one & other)
    return Score.of(ratio(common, len(one)), ratio(common, len(other))).f1


def _sentence_of(document: Document, node: Node) -> int:
    return document.sentence_at(document.tokens[node.token].start)
