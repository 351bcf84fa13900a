"""Read CorefUD's entities from the last column of CoNLL-U."""

import re
from bisect import bisect_left
from collections import defaultdict
from operator import attrgetter

from msgspec.structs import replace

from anaphora.core.document import Document, Mention, Node
from anaphora.core.entities import Link
from anaphora.core.errors import InputError
from anaphora.formats.brackets import Bracket, Brackets
from anaphora.formats.builder import as_read, group
from anaphora.result import Resolution

DEFAULT_FIELDS = ["eid", "etype", "head", "other"]

_MARK = re.compile(r"\(([^()]++)(\))?|([^()]++)\)")
_CELL = re.compile(rf"(?:{_MARK.pattern})++")
_PART = re.compile(r"(.+)\[([0-9]{1,4})/([0-9]{1,4})\]")


class Annotation:
    """Collects `Entity`, `SplitAnte` and `Bridge`. `fields` are those that `global.Entity` declares."""

    def __init__(self, source: str, fields: list[str]) -> None:
        self.source = source
        self.fields = fields
        self.nodes: list[Node] = []
        self.brackets = Brackets(source)
        self.splits: list[tuple[str, Node, int]] = []
        self.bridges: list[tuple[str, Node]] = []

    def add(self, node: Node, misc: str, line: int) -> None:
        row = len(self.nodes)
        self.nodes.append(node)
        for name, _, value in (pair.partition("=") for pair in misc.split("|")):
            if name in ("SplitAnte", "Split"):
                self.splits.append((value, node, line))
            elif name == "Bridge":
                self.bridges += [(pair, node) for pair in value.split(",")]
            elif name == "Entity":
                self._add_brackets(value, row, line)

    def _add_brackets(self, cell: str, row: int, line: int) -> None:
        if not _CELL.fullmatch(cell):
            raise InputError(self.source, f"cannot read the brackets in Entity={cell}", line)
        for opening, alone, closing in _MARK.findall(cell):
            label = self._values(opening).get("eid", "") if opening else closing
            if opening:
                self.brackets.open(label, row, line, opening)
            if alone or closing:
                self.brackets.close(label, row, line)

    def resolution(self, document: Document) -> Resolution:
        labelled = [(label, self._mention(document, parts)) for label, parts in self._joined()]
        chains: defaultdict[str, list[Mention]] = defaultdict(list)
        for label, mention in labelled:
            chains[label].append(mention)
        links = [link for split in self.splits for link in self._split_links(document, chains, *split)]
        bridges = []
        for pair, node in self.bridges:
            anchor, _, inferred = pair.partition(":")[0].partition("<")
            if anchor in chains and inferred in chains:
                here = document.tokens[node.token].start
                bridges.append((_latest(chains[inferred], here + 1).span, _latest(chains[anchor], here).span))
        return as_read(replace(document, bridges=tuple(bridges) or None), group(labelled), tuple(links))

    def _values(self, details: str) -> dict[str, str]:
        values = dict(zip(self.fields, details.split("-"), strict=False))
        return values | {"eid": values["GRP"]} if "GRP" in values else values

    def _joined(self) -> list[tuple[str, list[Bracket]]]:
        """Each mention's entity and brackets. A discontinuous one has several: `e1[1/2]` and so on."""
        mentions = []
        waiting: defaultdict[tuple[str, int, int], list[list[Bracket]]] = defaultdict(list)
        for bracket in self.brackets.finish():
            part = _PART.fullmatch(bracket.label)
            label, number, total = (part[1], int(part[2]), int(part[3])) if part else (bracket.label, 1, 1)
            if number == 1:
                parts = [bracket]
                mentions.append((label, parts))
            elif waiting[label, number, total]:
                parts = waiting[label, number, total].pop()
                parts.append(bracket)
            else:
                raise InputError(self.source, f"{bracket.label} follows no part {number - 1}", bracket.line)
            if number < total:
                waiting[label, number + 1, total].append(parts)
        for unfinished in waiting.values():
            if unfinished:
                last = unfinished[0][-1]
                raise InputError(self.source, f"the part after {last.label} is missing", last.line)
        return mentions

    def _mention(self, document: Document, parts: list[Bracket]) -> Mention:
        values = self._values(parts[0].details)
        nodes = self.nodes[parts[0].first : parts[0].last + 1]
        for part in parts[1:]:
            nodes = sorted({*nodes, *self.nodes[part.first : part.last + 1]})
        head = None
        if number := values.get("head"):
            if not (number.isdecimal() and len(number) < 10 and 1 <= int(number) <= len(nodes)):
                cause = f"the head of {parts[0].label} must be from 1 to {len(nodes)}, not {number!r}"
                raise InputError(self.source, cause, parts[0].line)
            head = nodes[int(number) - 1]
        words = [node.token for node in nodes if not node.rank]
        tokens = document.tokens
        if words:
            start, end = tokens[words[0]].start, tokens[words[-1]].end
        else:
            neighbour = tokens[nodes[0].token]
            start = end = neighbour.end if nodes[0].rank > 0 else neighbour.start
        is_plain = bool(words) and len(nodes) == len(words) == words[-1] - words[0] + 1
        return Mention(
            start,
            end,
            document.text[start:end],
            (tokens[head.token].start, tokens[head.token].end) if head and not head.rank else None,
            type=values.get("etype") or None,
            nodes=None if is_plain else tuple(nodes),
            empty_head=head if head and head.rank else None,
        )

    def _split_links(
        self, document: Document, chains: dict[str, list[Mention]], value: str, node: Node, line: int
    ) -> list[Link]:
        """`e1<e3,e2<e3` links the mention of e3 here to the latest mentions of e1 and e2."""
        here = document.tokens[node.token].start
        antecedents: defaultdict[str, list[Mention]] = defaultdict(list)
        for part, _, whole in (pair.partition("<") for pair in value.split(",")):
            if undefined := [label for label in (part, whole) if label not in chains]:
                raise InputError(
                    self.source, f"SplitAnte names the entity {undefined[0]!r}, which has no mention", line
                )
            antecedents[whole].append(_latest(chains[part], here))
        return [Link(_latest(chains[whole], here + 1), tuple(parts)) for whole, parts in antecedents.items()]


def _latest(chain: list[Mention], before: int) -> Mention:
    """The last mention that starts before an offset, or else the first."""
    return chain[max(0, bisect_left(chain, before, key=attrgetter("start")) - 1)]
