"""Penn Treebank phrase trees. A file is one document."""

import re
from collections.abc import Iterator

from anaphora.core.document import Tree
from anaphora.core.errors import InputError
from anaphora.formats.builder import Builder, attempt
from anaphora.result import Resolution
from anaphora.text.files import split_lines

DEEPEST = 300  # phrases within phrases; the Penn Treebank stays under 40
EMPTY = "-NONE-"

_SYMBOL = re.compile(r"[()]|[^\s()]+")
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


class TreeBuilder:
    """Builds a tree from the top down, without recursion."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._open: list[tuple[str, list[Tree | int | str], int]] = []

    @property
    def is_open(self) -> bool:
        return bool(self._open)

    @property
    def label(self) -> str:
        return self._open[-1][0]

    def open(self, label: str, line: int) -> None:
        if len(self._open) >= DEEPEST:
            raise InputError(self._source, f"the tree is nested more than {DEEPEST} deep", line)
        self._open.append((label, [], line))

    def add(self, leaf: int | str) -> None:
        self._open[-1][1].append(leaf)

    def close(self, line: int) -> Tree | None:
        """The tree, once its outermost phrase closes."""
        if not self._open:
            raise InputError(self._source, "a bracket closes a phrase that was never opened", line)
        label, children, _ = self._open.pop()
        if not children:
            raise InputError(self._source, f"the phrase ({label}) is empty", line)
        if not self._open:
            return Tree(label, tuple(children))
        self._open[-1][1].append(Tree(label, tuple(children)))
        return None

    def finish(self) -> None:
        if self._open:
            label, _, line = self._open[0]
            raise InputError(self._source, f"the bracket ({label} is never closed", line)


def read_penn(text: str, source: str) -> Iterator[Resolution | InputError]:
    yield attempt(_document, text, source)


def _document(text: str, source: str) -> Resolution:
    builder, phrases = Builder(), TreeBuilder(source)
    symbols = [(symbol, i) for i, line in enumerate(split_lines(text), 1) for symbol in _SYMBOL.findall(line)]
    texts = ["", *(symbol for symbol, _ in symbols), ""]
    for (symbol, line), before, after in zip(symbols, texts, texts[2:], strict=False):
        if symbol == "(":
            phrases.open("" if after in ("(", ")") else after, line)
        elif symbol == ")":
            if tree := phrases.close(line):
                builder.end_sentence(tree=tree)
                builder.gap = "\n"
        elif not phrases.is_open:
            raise InputError(source, f"{symbol!r} stands outside any tree", line)
        elif before == "(":  # a label, which its bracket has taken
            continue
        elif phrases.label == EMPTY:
            phrases.add(symbol)
        else:
            phrases.add(len(builder.tokens))
            builder.add(_ESCAPES.get(symbol, symbol), line - 1, xpos=phrases.label)
    phrases.finish()
    return Resolution(builder.document(None, source, "penn"))
