"""Tables of text, for a terminal or as Markdown."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from anaphora.views.safety import for_markdown, one_line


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
    return (
        "\n\n".join(one_line(block) if isinstance(block, str) else _drawn(block) for block in blocks) + "\n"
    )


def _drawn(table: Table) -> str:
    from rich.cells import cell_len

    rows = [[one_line(cell) for cell in row] for row in table.rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for column, cell in enumerate(row):
            gap = " " * (widths[column] - cell_len(cell))
            cells.append(cell + gap if column < table.labels else gap + cell)
        lines.append("   ".join(cells).rstrip())
    rule = "─" * (sum(widths) + 3 * (len(widths) - 1))
    return "\n".join([lines[0], rule, *lines[1:]])
