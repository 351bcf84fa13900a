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
NO_WORDS = "NoWords=Yes"  # marks the blank row that stands for an empty document

_BEFORE = -(10**9)  # added to the rank of an empty node that opens its sentence


def read_conllu(text: str, source: str) -> Iterator[Resolution | InputError]:
    """A result or an error for each document. `# newdoc` starts one."""
    lines = split_lines(text)
    starts = [0]
    block = 0  # where the current run of comments began
    begun = False
    declarations = {}
    for i, line in enumerate(lines):
        if not line.startswith("#"):
            block = i + 1
            begun = begun or bool(line.strip())
            continue
        name, value = comment(line)
        if name == "newdoc":
            if begun:
                starts.append(block)
            begun = True
        elif name == "global.Entity":
            declarations[i] = value.split("-")
    if not begun:
        return
    fields = DEFAULT_FIELDS
    for start, stop in pairwise([*dict.fromkeys(starts), len(lines)]):
        fields = next((declarations[i] for i in range(start, stop) if i in declarations), fields)
        yield attempt(_ConlluReader(source, start + 1, fields).read, lines[start:stop])


def comment(line: str) -> tuple[str, str]:
    """The name and value of a comment such as `# sent_id = 3`."""
    name, _, value = line[1:].partition("=")
    return name.strip().removesuffix(" id"), value.strip()


def cells(line: str) -> list[str]:
    """A row's ten columns, which may be set apart by spaces where no word holds one."""
    by_tabs = line.strip().split("\t")
    return by_tabs if len(by_tabs) == 10 else line.split(None, 9)


class _ConlluReader:
    def __init__(self, source: str, first_line: int, fields: list[str]) -> None:
        self.source = source
        self.first_line = first_line
        self.builder = Builder()
        self.annotation = Annotation(source, fields)
        self.empty_nodes: list[EmptyNode] = []
        self.traces: list[Trace] = []
        self.comments: dict[str, str] = {}
        self.joined_to = 0  # the last word of the multiword token under way
        self.space_after_join = True

    def read(self, lines: list[str]) -> Resolution:
        id = None
        for index, line in enumerate([*lines, ""]):
            if line.startswith("#"):
                name, value = comment(line)
                self.comments[name] = value
                if name == "newdoc":
                    id = value or None
                elif name == "newpar":
                    self.builder.gap = "\n\n"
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
        id, form, *_, deps, misc = row
        misc = misc.strip()
        if form == "_" and misc == NO_WORDS:
            return
        builder = self.builder
        words_so_far = len(builder.tokens) - builder.first
        match = _ID.fullmatch(id)
        is_empty_node = match is not None and match[2] == "."
        expected = words_so_far if is_empty_node else words_so_far + 1
        if not match or int(match[1]) != expected:
            raise self._error(
                f"expected word {words_so_far + 1} of the sentence, and found the id {id!r}", index
            )
        if match[2] == "-":
            self.joined_to = int(match[3])
            self.space_after_join = "SpaceAfter=No" not in misc
            return
        if is_empty_node:
            node = self._empty_node(max(1, int(match[3])), form, deps, index)
        else:
            node = self._word(expected, row, index)
        self.annotation.add(node, misc, self.first_line + index)

    def _empty_node(self, rank: int, form: str, deps: str, index: int) -> Node:
        builder = self.builder
        opens_sentence = builder.first == len(builder.tokens)
        node = Node(builder.first, _BEFORE + rank) if opens_sentence else Node(len(builder.tokens) - 1, rank)
        arcs = []
        for arc in deps.split("|"):
            if arc != "_":
                head, _, relation = arc.partition(":")
                arcs.append((head, relation))
        self.empty_nodes.append(EmptyNode(node, form, tuple(arcs), index))
        return node

    def _word(self, number: int, row: list[str], index: int) -> Node:
        _, form, lemma, upos, xpos, feats, head, deprel, deps, misc = row
        builder = self.builder
        node = Node(len(builder.tokens))
        builder.add(
            form,
            index,
            upos=_value(upos),
            xpos=_value(xpos),
            feats=_value(feats) or "",
            head=self._head(head, deprel, index),
            deprel=_value(deprel),
            lemma=_value(lemma),
        )
        if "|" in deps:  # enhanced UD gives the word further heads
            for other, relation in _ARGUMENT.findall(deps):
                if other != head:
                    self.traces.append(Trace(node.token, builder.first + int(other) - 1, relation))
        is_joined = number < self.joined_to or (number == self.joined_to and not self.space_after_join)
        builder.gap = "" if is_joined or "SpaceAfter=No" in misc else " "
        return node

    def _head(self, head: str, deprel: str, index: int) -> int | None:
        """The index of a token, `ROOT`, or None. Files without trees often fill the column with zeros."""
        if head == "_" or (head, deprel) == ("0", "_"):
            return None
        if not (head.isdecimal() and len(head) < 10):
            raise self._error(f"the head must be a word's number, 0 or _, not {head!r}", index)
        return self.builder.first + int(head) - 1 if int(head) else ROOT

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
        self.comments = {}
        self.joined_to = 0


def _value(cell: str) -> str | None:
    return None if cell == "_" else cell
