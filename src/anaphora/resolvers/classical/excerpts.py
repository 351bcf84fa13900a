"""Keep an explanation linear in its text. In an endless sentence, both the tables and their number grow."""

from collections.abc import Iterable

from anaphora.core.steps import Row

LONGEST_IN_FULL = 120  # words in a sentence whose tables have all their rows
MOST_ROWS = 10  # of a table in a longer one


def excerpt(rows: Iterable[Row], words: int) -> tuple[Row, ...]:
    """A table for a sentence of so many words: whole, or else its rows around the chosen one or the first.

    In place of the others stands a row that counts them.
    """
    table = tuple(rows)
    if words <= LONGEST_IN_FULL or len(table) <= MOST_ROWS:
        return table
    chosen = next((place for place, row in enumerate(table) if row.get("outcome") == "chosen"), 0)
    start = min(max(0, chosen - MOST_ROWS // 2), len(table) - MOST_ROWS)
    stop = start + MOST_ROWS
    return *_counted(start), *table[start:stop], *_counted(len(table) - stop)


def _counted(left_out: int) -> list[Row]:
    return [{"more rows": left_out}] if left_out else []
