"""Write CoNLL-2012. In a document that was read from it, only the last column changes."""

import re

from anaphora.core.document import Document, Sentence, Tree
from anaphora.core.errors import AnaphoraError
from anaphora.formats.brackets import Bracket, is_as_read, lay_out
from anaphora.formats.conll import BEGIN, END, cells
from anaphora.result import Resolution


def write_conll(result: Resolution) -> str:
    document, source = result.document, result.document.source
    name, part = _name(document)
    if source and source.format == "conll":
        lines, token_lines = list(source.lines), source.token_lines
    else:
        lines, token_lines = _lines(document, name, part)
    if not is_as_read(result, "conll"):
        marks = lay_out(_brackets(result))
        for token, index in enumerate(token_lines):
            lines[index] = _with_marks(lines[index], marks.get(token, []))
    if not any(map(BEGIN.match, lines)):
        lines.insert(0, f"#begin document ({name}); part {part:03}")
    if not any(map(END.match, lines)):
        lines.append("#end document")
    return "\n".join(lines) + "\n"


def _with_marks(line: str, marks: list[str]) -> str:
    """A row with new coreference. Where it has none, it keeps its file's sign for that."""
    old = cells(line)[-1]
    blank = old if old in ("_", "*") else "-"
    new = "|".join(marks) or blank
    was_empty = not line.rstrip().endswith(old) or (line.endswith("\t") and old == "_")
    if was_empty:
        return f"{line.rstrip()}\t{new}"
    return line.rstrip().removesuffix(old) + new


def _brackets(result: Resolution) -> list[Bracket]:
    brackets = []
    for number, entity in enumerate(result.entities):
        for mention in entity.mentions:
            words = result.document.covering(mention.span)
            if not words or (mention.nodes and sum(not node.rank for node in mention.nodes) < len(words)):
                raise AnaphoraError(
                    f"CoNLL-2012 cannot hold the empty or discontinuous mention at {mention.start}"
                )
            brackets.append(Bracket(str(number), words[0], words[-1]))
    return brackets


def _name(document: Document) -> tuple[str, int]:
    id = "document" if document.id is None else str(document.id)
    parted = re.fullmatch(r"(.*); part ([0-9]{1,9})", id)
    name, part = parted.groups() if parted else (id, "0")
    return " ".join(name.split()), int(part)


def _lines(document: Document, name: str, part: int) -> tuple[list[str], tuple[int, ...]]:
    """All twelve columns for a document from another format, and the line of each token."""
    lines, token_lines = [f"#begin document ({name}); part {part:03}"], []
    for sentence in document.sentences or [Sentence(range(len(document.tokens)))]:
        # Other readers need a tree in the parse column, so a sentence without one gets a flat one.
        bits = _parse_bits(sentence.tree or Tree("TOP", tuple(Tree("XX", (i,)) for i in sentence.tokens)))
        for number, i in enumerate(sentence.tokens):
            token = document.tokens[i]
            row = name.lstrip("#"), str(part), str(number), token.text, token.xpos, bits.get(i), token.lemma
            token_lines.append(len(lines))
            columns = (*row, None, None, sentence.speaker, "*", None)
            lines.append("\t".join("_".join((cell or "").split()) or "-" for cell in columns))
        lines.append("")
    return lines, tuple(token_lines)


def _parse_bits(tree: Tree) -> dict[int, str]:
    """The tree cut up by token, such as `(S(NP*)`. Phrases that hold no token are left out."""
    bits: dict[int, str] = {}
    opened: list[str] = []
    if len(tree.children) == 1 and isinstance(tree.children[0], int):
        tree = Tree("TOP", (tree,))  # a tag alone would leave a star without brackets
    stack: list[Tree | int | str | None] = [tree]  # None closes a phrase
    last = 0
    while stack:
        match stack.pop():
            case Tree(children=(int(token),)) | int(token):
                bits[token] = "".join(opened) + "*"
                opened.clear()
                last = token
            case Tree(label=label, children=children):
                opened.append(f"({label or 'TOP'}")
                stack += [None, *reversed(children)]
            case None if opened:
                opened.pop()
            case None:
                bits[last] += ")"
    return bits
