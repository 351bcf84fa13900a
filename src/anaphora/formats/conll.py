"""Read CoNLL-2012, and its looser kin whose last column is coreference."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from anaphora.core.document import Document, Tree
from anaphora.core.errors import InputError
from anaphora.formats.brackets import Brackets
from anaphora.formats.builder import Builder, as_read, attempt, group
from anaphora.formats.penn import TreeBuilder
from anaphora.result import Resolution
from anaphora.text.files import split_lines

BEGIN = re.compile(r"#\s*begin document\b(.*)")
END = re.compile(r"#\s*end document")
COREFERENCE = re.compile(r"[-_*]|(?:\|?+(?:\([0-9]++\)?+|[0-9]++\)))++")

_NAME = re.compile(r"\((.*)\);?\s*(?:part\s+0*([0-9]*))?")
_MARK = re.compile(r"\(([0-9]+)(\))?|([0-9]+)\)")
_PARSE = re.compile(r"((?:\([^()*]*+)*+)\*(\)*)")
_WORD, _POS, _PARSE_BIT, _LEMMA, _SPEAKER = 3, 4, 5, 6, 9


def read_conll(text: str, source: str) -> Iterator[Resolution | InputError]:
    """A result or an error for each part of each document. Part 2 of `name` has the id `name; part 2`."""
    lines = split_lines(text)
    begins = [i for i, line in enumerate(lines) if BEGIN.match(line)]
    if text.strip():
        for start, stop in zip([0, *begins[1:]], [*begins[1:], len(lines)], strict=True):
            yield attempt(_ConllReader(source, start + 1).read, lines[start:stop])


def cells(line: str) -> list[str]:
    """A row's columns. The last may be empty after a tab, and OntoGUM's words may hold spaces."""
    by_tabs = line.strip().split("\t")
    is_numbered_word = len(by_tabs) == 3 and by_tabs[0].isdecimal() and by_tabs[1].strip()
    row = by_tabs if is_numbered_word else line.split()
    if line.endswith("\t") and not COREFERENCE.fullmatch(row[-1]):
        row.append("-")
    return row


class _ConllReader:
    def __init__(self, source: str, first_line: int) -> None:
        self.source = source
        self.first_line = first_line
        self.builder = Builder()
        self.brackets = Brackets(source)
        self.phrases = TreeBuilder(source)
        self.speaker: str | None = None
        self.trees: list[Tree] = []
        self.is_loose = True  # no row has more than three columns
        self.is_numbered = False  # the last row was its number in the document, a word and coreference

    def read(self, lines: list[str]) -> Resolution:
        id, ended = None, False
        for index, line in enumerate([*lines, ""]):
            if begin := BEGIN.match(line):
                if self.builder.tokens:
                    raise InputError(
                        self.source, "there are words before #begin document", self.first_line + index
                    )
                id = _id(begin[1].strip())
            elif not line.strip():
                self._end_sentence()
            elif _is_comment(line):
                ended = ended or bool(END.match(line))
            elif ended:
                raise InputError(self.source, "there are words after #end document", self.first_line + index)
            else:
                self._row(cells(line), index)
        document = self.builder.document(id or None, self.source, "conll", self.first_line, lines)
        if self.is_loose and len(document.sentences) == 1:  # such files do not mark their sentences
            document = replace(document, sentences=())
        document = _without_stand_in_trees(document)
        mentions = [
            (bracket.label, document.mention(range(bracket.first, bracket.last + 1)))
            for bracket in self.brackets.finish()
        ]
        return as_read(document, group(mentions))

    def _row(self, row: list[str], index: int) -> None:
        line, token = self.first_line + index, len(self.builder.tokens)
        *columns, coreference = row
        if not columns or not COREFERENCE.fullmatch(coreference):
            cause = f"expected a word, then coreference such as (1) or -; the line ends in {coreference!r}"
            raise InputError(self.source, cause, line)
        if self.is_numbered and columns == [str(token)]:  # a blank word, as OntoGUM has for a bar
            columns.append("_")
        self.is_numbered = len(columns) == 2 and columns[0] == str(token)
        self.is_loose &= len(row) <= 3
        known = {i: cell for i, cell in enumerate(columns) if i > _WORD and cell not in ("-", "_")}
        word = columns[min(_WORD, len(columns) - 1)]
        self.builder.add(word, index, xpos=known.get(_POS), lemma=known.get(_LEMMA))
        self.speaker = self.speaker or known.get(_SPEAKER)
        self._parse_bit(known.get(_PARSE_BIT, ""), known.get(_POS, "XX"), token, line)
        for opening, alone, closing in _MARK.findall(coreference):
            if opening:
                self.brackets.open(opening, token, line)
            if alone or closing:
                self.brackets.close(opening or closing, token, line)

    def _parse_bit(self, cell: str, tag: str, token: int, line: int) -> None:
        """Add a word's piece of the tree, such as `(S(NP*)`. The star stands for the word with its tag."""
        bit = _PARSE.fullmatch(cell)
        if not bit or (cell == "*" and not self.phrases.is_open):
            return
        opening, closing = bit.groups()
        for label in [*opening.split("(")[1:], tag]:
            self.phrases.open(label, line)
        self.phrases.add(token)
        for _ in range(1 + len(closing)):
            if tree := self.phrases.close(line):
                self.trees.append(tree)

    def _end_sentence(self) -> None:
        self.phrases.finish()
        tree = Tree("TOP", tuple(self.trees)) if len(self.trees) > 1 else next(iter(self.trees), None)
        self.builder.end_sentence(self.speaker, tree=tree)
        self.builder.gap = "\n"
        self.speaker = None
        self.trees = []


def _id(heading: str) -> str:
    """From what follows `#begin document`, such as `(name); part 002`."""
    match = _NAME.fullmatch(heading)
    if not match:
        return heading
    name, part = match.groups()
    return f"{name}; part {part}" if part else name


def _is_comment(line: str) -> bool:
    """In the loose kind of file, a row may begin with the word `#`."""
    if not line.startswith("#"):
        return False
    words = line.split()
    is_row = len(words) > 1 and words[0] == "#" and "\t" in line
    return not is_row


def _without_stand_in_trees(document: Document) -> Document:
    """`(TOP*`, `*`, `*)` fills the column of a sentence that has no tree, and says nothing of its syntax.

    Among real trees it is kept for a sentence of one word, whose whole tree it may be.
    """
    has_real_trees = any(sentence.tree and not _is_flat(sentence.tree) for sentence in document.sentences)
    sentences = []
    for sentence in document.sentences:
        could_be_real = has_real_trees and len(sentence.tokens) == 1
        is_stand_in = sentence.tree and _is_flat(sentence.tree) and not could_be_real
        sentences.append(replace(sentence, tree=None) if is_stand_in else sentence)
    return replace(document, sentences=tuple(sentences))


def _is_flat(tree: Tree) -> bool:
    """Whether a tree is only TOP over tagged words."""
    tagged_words = (isinstance(child, Tree) and isinstance(child.children[0], int) for child in tree.children)
    return tree.label == "TOP" and all(tagged_words)
