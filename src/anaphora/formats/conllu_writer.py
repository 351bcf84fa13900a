"""Write CoNLL-U with CorefUD entities. In a document that was read from it, only coreference changes."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from anaphora.core.document import ROOT, Document, Mention, Node, Sentence
from anaphora.formats.brackets import Bracket, is_as_read, lay_out
from anaphora.formats.conllu import cells, comment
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
        name = " ".join(str(self._documents if document.id is None else document.id).split())
        if source and source.format == "conllu":
            lines, token_lines = list(source.lines), source.token_lines
        else:
            lines, token_lines = _lines(document, name)
        if not is_as_read(result, "conllu"):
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
            for mention in entity.mentions:
                rows = _rows(result.document, mention, nodes)
                labels[mention] = f"e{self._entities}", rows[0]
                brackets += _brackets(
                    result.document, mention, f"e{self._entities}", [nodes[i] for i in rows], rows
                )
        additions = defaultdict(
            list, {row: ["Entity=" + "".join(marks)] for row, marks in lay_out(brackets).items()}
        )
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
    runs = [[row for _, row in run] for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0])]
    for number, run in enumerate(runs, 1):
        yield Bracket(f"{label}[{number}/{len(runs)}]" if len(runs) > 1 else label, run[0], run[-1], details)


def _lines(document: Document, name: str) -> tuple[list[str], tuple[int, ...]]:
    """CoNLL-U without entities for a document from another format, and the line of each token."""
    lines, token_lines = [f"# newdoc id = {name}"], []
    text, tokens = document.text, document.tokens
    sentences = document.sentences or [Sentence(range(len(tokens)))] * bool(tokens)
    for number, sentence in enumerate(sentences, 1):
        first, last = sentence.tokens[0], sentence.tokens[-1]
        if first and text[tokens[first - 1].end : tokens[first].start].count("\n") > 1:
            lines.append("# newpar")
        lines.append(f"# sent_id = {sentence.id or '_'.join(name.replace('/', ' ').split()) + f'-{number}'}")
        if sentence.speaker:
            lines.append(f"# speaker = {' '.join(sentence.speaker.split())}")
        spaced = [i + 1 == len(tokens) or tokens[i].end < tokens[i + 1].start for i in sentence.tokens]
        forms = [" ".join(token.text.split()) or "_" for token in tokens[first : last + 1]]
        lines.append(
            "# text = "
            + "".join(form + " " * space for form, space in zip(forms, spaced, strict=True)).strip()
        )
        for i, form, space in zip(sentence.tokens, forms, spaced, strict=True):
            token = tokens[i]
            head = None if token.head is None else "0" if token.head == ROOT else str(token.head - first + 1)
            row = (
                str(i - first + 1),
                form,
                token.lemma,
                token.upos,
                token.xpos,
                token.feats,
                head,
                token.deprel,
                None,
            )
            token_lines.append(len(lines))
            lines.append("\t".join(cell or "_" for cell in (*row, None if space else "SpaceAfter=No")))
        lines.append("")
    return lines, tuple(token_lines)
