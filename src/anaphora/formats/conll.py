"""Read CoNLL-2012, and its looser kin whose last column is coreference."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from anaphora.core.document import Tree
from anaphora.core.errors import InputError
from anaphora.formats.brackets import Brackets
from anaphora.formats.builder import Builder, as_read, attempt, group
from anaphora.formats.penn import Phrases
from anaphora.result import Resolution
from anaphora.text.files import split_lines

BEGIN = re.compile(r"#\s*begin document\b(.*)")
END = re.compile(r"#\s*end document")
COREFERENCE = re.compile(r"[-_*]|(?:\|?+(?:\([0-9]++\)?+|[0-9]++\)))++")

_NAME = re.compile(r"\((.*)\);?\s*(?:part\s+0*([0-9]*))?")
_MARK = re.compile(r"\(([0-9]+)(\))?|([0-9]+)\)")
_PARSE = re.compile(r"((?:\([^()*]*+)*+)\*(\)*)")
_POS, _PARSE_BIT, _LEMMA, _SPEAKER = 4, 5, 6, 9


def read_conll(text: str, source: str) -> Iterator[Resolution | InputError]:
    """A result or an error for each part of each document. Part 2 of `name` has the id `name; part 2`."""
    lines = split_lines(text)
    begins = [i for i, line in enumerate(lines) if BEGIN.match(line)]
    if text.strip():
        for start, stop in zip([0, *begins[1:]], [*begins[1:], len(lines)], strict=True):
            yield attempt(_Reader(source, start + 1).read, lines[start:stop])


def cells(line: str) -> list[str]:
    """A row's columns. The last may be empty after a tab, and OntoGUM's words may hold spaces."""
    by_tabs = line.strip().split("\t")
    row = by_tabs if len(by_tabs) == 3 and by_tabs[0].isdecimal() and by_tabs[1].strip() else line.split()
    return [*row, "-"] if line.endswith("\t") and not COREFERENCE.fullmatch(row[-1]) else row


class _Reader:
    def __init__(self, source: str, first_line: int) -> None:
        self.source, self.first_line = source, first_line
        self.builder, self.brackets, self.phrases = Builder(), Brackets(source), Phrases(source)
        self.speaker: str | None = None
        self.trees: list[Tree] = []
        self.is_loose, self.is_numbered = True, False

    def read(self, lines: list[str]) -> Resolution:
        id, ended = None, False
        for index, line in enumerate([*lines, ""]):
            if begin := BEGIN.match(line):
                if self.builder.tokens:
                    raise InputError(
                        self.source, "there are words before #begin document", self.first_line + index
                    )
                name = _NAME.fullmatch(begin[1].strip())
                id = (f"{name[1]}; part {name[2]}" if name[2] else name[1]) if name else begin[1].strip()
            elif not line.strip():
                self._end_sentence()
            elif line.startswith("#") and not (
                len(line.split()) > 1 and line.split()[0] == "#" and "\t" in line
            ):
                ended = ended or bool(END.match(line))
            elif ended:
                raise InputError(self.source, "there are words after #end document", self.first_line + index)
            else:
                self._row(cells(line), index)
        document = self.builder.document(id or None, self.source, "conll", self.first_line, lines)
        if self.is_loose and len(document.sentences) == 1:  # such files do not mark their sentences
            document = replace(document, sentences=())
        mentions = [(b.label, document.mention(range(b.first, b.last + 1))) for b in self.brackets.finish()]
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
        known = {i: cell for i, cell in enumerate(columns) if i > 3 and cell not in ("-", "_")}
        self.builder.add(
            columns[min(3, len(columns) - 1)], index, xpos=known.get(_POS), lemma=known.get(_LEMMA)
        )
        self.speaker = self.speaker or known.get(_SPEAKER)
        if (bit := _PARSE.fullmatch(known.get(_PARSE_BIT, ""))) and (bit[1] or bit[2] or self.phrases):
            for label in [*bit[1].split("(")[1:], known.get(_POS, "XX")]:
                self.phrases.open(label, line)
            self.phrases.add(token)
            self.trees += filter(None, [self.phrases.close(line) for _ in range(1 + len(bit[2]))])
        for opening, alone, closing in _MARK.findall(coreference):
            if opening:
                self.brackets.open(opening, token, line)
            if alone or closing:
                self.brackets.close(opening or closing, token, line)

    def _end_sentence(self) -> None:
        self.phrases.finish()
        tree = Tree("TOP", tuple(self.trees)) if len(self.trees) > 1 else next(iter(self.trees), None)
        self.builder.end_sentence(self.speaker, tree=tree)
        self.builder.gap, self.speaker, self.trees = "\n", None, []
