"""Read CoNLL-U: words, trees, empty nodes and speakers. `corefud.py` reads the entities in it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from anaphora.core.document import ROOT, EmptyNode, Node, Trace
from anaphora.core.errors import InputError
from anaphora.core.validation import misattached
from anaphora.formats.builder import Builder, attempt
from anaphora.formats.corefud import DEFAULT_FIELDS, Annotation
from anaphora.result import Resolution
from anaphora.text.files import split_lines

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_ARGUMENT = re.compile(r"(?:^|\|)([0-9]{1,9}):(nsubj(?::pass)?|obj|iobj)")
_BEFORE = -(10**9)  # added to the rank of an empty node that opens its sentence


def read_conllu(text: str, source: str) -> Iterator[Resolution | InputError]:
    """A result or an error for each document. `# newdoc` starts one."""
    lines = split_lines(text)
    starts, block, begun = [0], 0, False  # `block` is where the current run of comments began
    declarations = {}
    for i, line in enumerate(lines):
        if not line.startswith("#"):
            block, begun = i + 1, begun or bool(line.strip())
            continue
        name, value = comment(line)
        if name == "newdoc":
            starts += [block] if begun else []
            begun = True
        elif name == "global.Entity":
            declarations[i] = value.split("-")
    fields = DEFAULT_FIELDS
    for start, stop in pairwise([*dict.fromkeys(starts), len(lines)] if begun else []):
        fields = next((declarations[i] for i in range(start, stop) if i in declarations), fields)
        yield attempt(_Reader(source, start + 1, fields).read, lines[start:stop])


def comment(line: str) -> tuple[str, str]:
    """The name and value of a comment such as `# sent_id = 3`."""
    name, _, value = line[1:].partition("=")
    return name.strip().removesuffix(" id"), value.strip()


def cells(line: str) -> list[str]:
    """A row's ten columns, which may be set apart by spaces where no word holds one."""
    by_tabs = line.strip().split("\t")
    return by_tabs if len(by_tabs) == 10 else line.split(None, 9)


class _Reader:
    def __init__(self, source: str, first_line: int, fields: list[str]) -> None:
        self.source, self.first_line = source, first_line
        self.builder = Builder()
        self.annotation = Annotation(source, fields)
        self.empty_nodes: list[EmptyNode] = []
        self.traces: list[Trace] = []
        self.comments: dict[str, str] = {}
        self.joined_to, self.space_after_join = 0, True  # of a multiword token

    def read(self, lines: list[str]) -> Resolution:
        id = None
        for index, line in enumerate([*lines, ""]):
            if line.startswith("#"):
                name, value = comment(line)
                self.comments[name] = value
                id = value or None if name == "newdoc" else id
                self.builder.gap = "\n\n" if name == "newpar" else self.builder.gap
            elif line.strip():
                self._row(cells(line), index)
            else:
                self._end_sentence()
        document = self.builder.document(id, self.source, "conllu", self.first_line, lines)
        traces = tuple(trace for trace in self.traces if 0 <= trace.head < len(document.tokens)) or None
        return self.annotation.resolution(
            replace(document, empty_nodes=tuple(self.empty_nodes), traces=traces)
        )

    def _error(self, cause: str, index: int) -> InputError:
        return InputError(self.source, cause, self.first_line + index)

    def _row(self, row: list[str], index: int) -> None:
        if len(row) != 10 or not row[1].strip():
            raise self._error(f"CoNLL-U has 10 columns, and this line has {sum(map(bool, row))}", index)
        id, form, lemma, upos, xpos, feats, head, deprel, deps, misc = row
        builder, misc = self.builder, misc.strip()
        count = len(builder.tokens) - builder.first
        match = _ID.fullmatch(id)
        if not match or int(match[1]) != count + (match[2] != "."):
            raise self._error(f"expected word {count + 1} of the sentence, and found the id {id!r}", index)
        if match[2] == "-":
            self.joined_to, self.space_after_join = int(match[3]), "SpaceAfter=No" not in misc
            return
        if match[2] == ".":
            rank = max(1, int(match[3]))
            node = Node(len(builder.tokens) - 1, rank) if count else Node(builder.first, _BEFORE + rank)
            pairs = tuple(
                (pair.partition(":")[0], pair.partition(":")[2]) for pair in deps.split("|") if pair != "_"
            )
            self.empty_nodes.append(EmptyNode(node, form, pairs, index))
        else:
            if head != "_" and not (head.isdecimal() and len(head) < 10):
                raise self._error(f"the head must be a word's number, 0 or _, not {head!r}", index)
            # Files without trees often fill the head column with zeros.
            unknown = head == "_" or (head, deprel) == ("0", "_")
            node = Node(len(builder.tokens))
            builder.add(
                form,
                index,
                upos=_value(upos),
                xpos=_value(xpos),
                feats=_value(feats) or "",
                head=None if unknown else builder.first + int(head) - 1 if int(head) else ROOT,
                deprel=_value(deprel),
                lemma=_value(lemma),
            )
            for other, relation in _ARGUMENT.findall(deps) if "|" in deps else ():
                if other != head:
                    self.traces.append(Trace(node.token, builder.first + int(other) - 1, relation))
            joined = count + 1 < self.joined_to or (count + 1 == self.joined_to and not self.space_after_join)
            builder.gap = "" if joined or "SpaceAfter=No" in misc else " "
        self.annotation.add(node, misc, self.first_line + index)

    def _end_sentence(self) -> None:
        builder = self.builder
        words = range(builder.first, len(builder.tokens))
        if not words:
            if self.empty_nodes and self.empty_nodes[-1].node.token == builder.first:
                raise self._error("this sentence has an empty node and no words", self.empty_nodes[-1].line)
            return
        stray = misattached([builder.tokens[word].head for word in words], words)
        if stray is not None:
            cause = "the heads above this word leave the sentence or go round in a cycle"
            raise self._error(cause, builder.token_lines[stray])
        builder.end_sentence(self.comments.get("speaker") or None, self.comments.get("sent_id"))
        self.comments, self.joined_to = {}, 0


def _value(cell: str) -> str | None:
    return None if cell == "_" else cell
