"""GAP (Webster et al. 2018): a pronoun, two names, and which of them it refers to."""

from collections.abc import Iterator
from typing import NamedTuple

from anaphora.core.document import Document, Source, Span
from anaphora.core.errors import InputError
from anaphora.text.files import split_lines

COLUMNS = ["ID", "Text", "Pronoun", "Pronoun-offset", "A", "A-offset", "A-coref", "B", "B-offset", "B-coref"]


class Question(NamedTuple):
    document: Document
    pronoun: Span
    names: tuple[Span, Span]
    answers: tuple[bool, bool]


def read_gap(text: str, source: str) -> Iterator[Question | InputError]:
    for number, line in enumerate(split_lines(text), 1):
        cells = line.split("\t")
        if line.strip() and cells[: len(COLUMNS)] != COLUMNS:
            try:
                yield _question(cells, Source(source, "gap", number))
            except ValueError as error:
                yield InputError(source, str(error), number)


def read_answers(text: str, source: str) -> dict[str, tuple[bool, bool]]:
    """A system's answers as GAP's scorer takes them: an id, and TRUE or FALSE for each name."""
    answers = {}
    for number, line in enumerate(split_lines(text), 1):
        try:
            match line.split():
                case [] | ["ID", "A-coref", "B-coref"]:
                    pass
                case [id, _, _] if id in answers:
                    raise ValueError(f"{id} is answered twice")
                case [id, first, second]:
                    answers[id] = _truth(first), _truth(second)
                case _:
                    raise ValueError("expected three columns: an id, and TRUE or FALSE for each name")
        except ValueError as error:
            raise InputError(source, str(error), number) from None
    return answers


def _question(cells: list[str], source: Source) -> Question:
    if len(cells) < len(COLUMNS):
        raise ValueError(
            f"GAP has at least {len(COLUMNS)} tab-separated columns, and this line has {len(cells)}"
        )
    text = cells[1]

    def span(column: int) -> Span:
        phrase, offset = cells[column : column + 2]
        if not (phrase and offset.isdecimal() and text.startswith(phrase, int(offset))):
            raise ValueError(f"{COLUMNS[column]} {phrase!r} is not at offset {offset!r} of the text")
        return int(offset), int(offset) + len(phrase)

    answers = _truth(cells[6]), _truth(cells[9])
    return Question(Document(text, cells[0], source=source), span(2), (span(4), span(7)), answers)


def _truth(cell: str) -> bool:
    if cell.strip().upper() not in ("TRUE", "FALSE"):
        raise ValueError(f"expected TRUE or FALSE, and found {cell!r}")
    return cell.strip().upper() == "TRUE"
