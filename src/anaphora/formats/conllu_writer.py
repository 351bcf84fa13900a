"""Write CoNLL-U with CorefUD entities. In a document that was read from it, only coreference changes."""

import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from anaphora.core.document import ROOT, Document, Mention, Node, Sentence, Token
from anaphora.formats.brackets import Bracket, is_as_read, lay_out
from anaphora.formats.conllu import NO_WORDS, cells, comment
from anaphora.formats.corefud import DEFAULT_FIELDS
from anaphora.result import Resolution

_DECLARATION = f"# global.Entity = {'-'.join(DEFAULT_FIELDS)}"
_COREFERENCE = ("Entity=", "SplitAnte=", "Split=", "Bridge=")


class ConlluWriter:
    """Turns results into one file's text. Entities are numbered through the file, as CorefUD asks."""

    def __init__(self) -> None:
        self._documents = 0
        self._entities = 0

    def __call__(self, result: Resolution) -> str:
        document, source = result.document, result.document.source
        self._documents += 1
        id = self._documents if document.id is None else document.id
        name = " ".join(str(id).split())
        if source and source.format == "conllu" and document.tokens:
            lines, token_lines = list(source.lines), source.token_lines
        else:
            lines, token_lines = _lines(document, name)
        if not is_as_read(result, "conllu") or not document.tokens:
            lines = self._annotated(result, lines, token_lines)
        if self._documents > 1 and not any(_is(line, "newdoc") for line in lines):
            lines.insert(0, f"# newdoc id = {name}")
        return "\n".join(lines).rstrip("\n") + "\n\n"

    def _annotated(self, result: Resolution, lines: list[str], token_lines: Sequence[int]) -> list[str]:
        line_of = {Node(token): line for token, line in enumerate(token_lines)}
        line_of |= {empty.node: empty.line for empty in result.document.empty_nodes}
        nodes = sorted(line_of)
        labels = {}
        brackets: list[Bracket] = []
        for entity in result.entities:
            self._entities += 1
            label = f"e{self._entities}"
            for mention in entity.mentions:
                rows = _rows(result.document, mention, nodes)
                labels[mention] = label, rows[0]
                brackets += _brackets(result.document, mention, label, [nodes[i] for i in rows], rows)
        additions: defaultdict[int, list[str]] = defaultdict(list)  # to the last column of each row
        for row, marks in lay_out(brackets).items():
            additions[row].append("Entity=" + "".join(marks))
        splits: defaultdict[int, list[str]] = defaultdict(list)
        for link in result.links:
            if len(link.antecedents) > 1:
                whole, row = labels[link.anaphor]
                splits[row] += [f"{labels[part][0]}<{whole}" for part in link.antecedents]
        for row, pairs in splits.items():
            additions[row].append("SplitAnte=" + ",".join(pairs))

        for row, node in enumerate(nodes):
            line = lines[line_of[node]].rstrip()
            misc = cells(line)[9]
            kept = [pair for pair in misc.split("|") if pair != "_" and not pair.startswith(_COREFERENCE)]
            place = next((i for i, pair in enumerate(kept) if pair > "Entity"), len(kept))
            kept[place:place] = additions[row]
            lines[line_of[node]] = line.removesuffix(misc) + ("|".join(kept) or "_")
        lines = [line for line in lines if not _is(line, "global.Entity")]
        lines.insert(next((i + 1 for i, line in enumerate(lines) if _is(line, "newdoc")), 0), _DECLARATION)
        return lines


def _is(line: str, name: str) -> bool:
    return line.startswith("#") and comment(line)[0] == name


def _rows(document: Document, mention: Mention, nodes: list[Node]) -> list[int]:
    if mention.nodes:
        return [bisect_left(nodes, node) for node in mention.nodes]
    words = document.covering(mention.span)
    return list(range(bisect_left(nodes, Node(words[0])), bisect_left(nodes, Node(words[-1])) + 1))


def _brackets(
    document: Document, mention: Mention, label: str, nodes: list[Node], rows: list[int]
) -> Iterator[Bracket]:
    head = Node(document.covering(mention.head).start) if mention.head else mention.empty_head
    type = "".join(filter(str.isalnum, mention.type or ""))
    details = f"-{type}-{nodes.index(head) + 1}" if head and head in nodes else f"-{type}".rstrip("-")
    runs = [[rows[0]]]  # a discontinuous mention has several
    for previous, row in pairwise(rows):
        if row != previous + 1:
            runs.append([])
        runs[-1].append(row)
    for number, run in enumerate(runs, 1):
        yield Bracket(f"{label}[{number}/{len(runs)}]" if len(runs) > 1 else label, run[0], run[-1], details)


def _lines(document: Document, name: str) -> tuple[list[str], tuple[int, ...]]:
    """CoNLL-U without entities for a document from another format, and the line of each token."""
    lines = [f"# newdoc id = {name}"]
    token_lines = []
    text, tokens = document.text, document.tokens
    stem = "_".join(name.replace("/", " ").split())
    if not tokens:  # UD has no empty sentence, and no document without a sentence
        lines += [f"# sent_id = {stem}-1", "# text = _", f"1\t_\t_\tX\t_\t_\t0\troot\t_\t{NO_WORDS}"]
    sentences = document.sentences or [Sentence(range(len(tokens)))]
    for number, sentence in enumerate(sentences, 1):
        if not sentence.tokens:
            continue
        first = sentence.tokens[0]
        if first and text[tokens[first - 1].end : tokens[first].start].count("\n") > 1:
            lines.append("# newpar")
        lines.append(f"# sent_id = {sentence.id or f'{stem}-{number}'}")
        if sentence.speaker:
            lines.append(f"# speaker = {' '.join(sentence.speaker.split())}")
        gaps = {i: _gap_after(tokens, i) for i in sentence.tokens}
        lines.append("# text = " + "".join(_form(tokens[i]) + gap for i, gap in gaps.items()).strip())
        for i, gap in gaps.items():
            token_lines.append(len(lines))
            lines.append(_row(tokens[i], i, first, space_after=bool(gap)))
        lines.append("")
    return list(map(_composed, lines)), tuple(token_lines)


def _row(token: Token, index: int, first: int, *, space_after: bool) -> str:
    """`first` is the index of its sentence's first token."""
    if token.head is None:
        head = None
    elif token.head == ROOT:
        head = "0"
    else:
        head = str(token.head - first + 1)
    id = str(index - first + 1)
    misc = None if space_after else "SpaceAfter=No"
    row = id, _form(token), token.lemma, token.upos, token.xpos, token.feats, head, token.deprel, None, misc
    return "\t".join(cell or "_" for cell in row)


def _form(token: Token) -> str:
    return " ".join(token.text.split()) or "_"


def _gap_after(tokens: Sequence[Token], index: int) -> str:
    """A space where the text has a gap, or where two words that touch would compose into one letter."""
    if index + 1 == len(tokens) or tokens[index].end < tokens[index + 1].start:
        return " "
    word, following = tokens[index].text, tokens[index + 1].text
    return "" if _composed(word + following) == _composed(word) + _composed(following) else " "


def _composed(text: str) -> str:
    """UD takes only NFC."""
    return unicodedata.normalize("NFC", text)
