"""Tables of text, for a terminal or as Markdown."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from anaphora.output.safety import for_markdown, one_line


class Table(NamedTuple):
    """The first row is the header. Columns after the first `labels` hold figures."""

    rows: Sequence[Sequence[str]]
    labels: int = 1


Block = Table | str


def as_markdown(blocks: Iterable[Block]) -> str:
    parts = []
    for block in blocks:
        if isinstance(block, str):
            parts.append(for_markdown(block))
            continue
        header, *rows = [[for_markdown(cell) for cell in row] for row in block.rows]
        rule = ["---" if i < block.labels else "--:" for i in range(len(header))]
        parts.append("\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows)))
    return "\n\n".join(parts) + "\n"


def as_text(blocks: Iterable[Block]) -> str:
    """No cell is ever cut to fit: a figure with digits missing would be a wrong one."""
    console = Console(width=10_000, color_system=None)
    with console.capture() as capture:
        for block in blocks:
            console.print(Text(one_line(block)) if isinstance(block, str) else _drawn(block), "", sep="\n")
    return "".join(line.rstrip() + "\n" for line in capture.get().rstrip().splitlines())


def _drawn(table: Table) -> RichTable:
    header, *rows = [[Text(one_line(cell)) for cell in row] for row in table.rows]
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for i, title in enumerate(header):
        drawn.add_column(title, justify="left" if i < table.labels else "right")
    for row in rows:
        drawn.add_row(*row)
    return drawn
