"""A stage for Ray Data's `map_batches`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from anaphora.core.errors import AnaphoraError, needing
from anaphora.formats.jsonl import write_json
from anaphora.integrations.retrieval import check_rewriting
from anaphora.resolvers import load

with needing("ray"):
    import pyarrow as pa

ADDED = ("anaphora", "rewritten", "anaphora_error")


class Resolve:
    """Adds each row's JSON record, its rewritten text, and its error or else an empty string.

    Give `map_batches` `batch_format="pyarrow"`, in which the other columns pass through as they are.
    `rewriting` goes to `rewrite`, and any other keywords to `anaphora.load`. Ray gives an actor one core.
    """

    def __init__(
        self, column: str = "text", rewriting: Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        self.column, self.rewriting = column, rewriting or {}
        check_rewriting(self.rewriting)
        self.resolver = load(**{"workers": 1, **options})

    def __call__(self, batch: pa.Table | Mapping[str, Any]) -> pa.Table:
        table = batch if isinstance(batch, pa.Table) else _table(batch)
        if self.column not in table.column_names:
            raise AnaphoraError(
                f"there is no column {self.column!r}: choose from {', '.join(table.column_names)}"
            )
        for name in ADDED:
            if name in table.column_names:
                raise AnaphoraError(f"the column {name!r} would be overwritten: rename it first")
        rows = [self._row(text) for text in table[self.column].to_pylist()]
        for place, name in enumerate(ADDED):
            table = table.append_column(name, pa.array([row[place] for row in rows], pa.string()))
        return table

    def _row(self, text: object) -> tuple[str, str, str]:
        if not isinstance(text, str):
            return "", "", f"the text is {type(text).__name__}, not a string"
        try:
            result = self.resolver(text)
            return write_json(result).rstrip(), result.rewrite(**self.rewriting), ""
        except AnaphoraError as error:
            return "", "", str(error)


def _table(batch: Mapping[str, Any]) -> pa.Table:
    """Ray's default batch as a table, unless Ray may have changed a column when it made that batch."""
    columns = {}
    for name, values in batch.items():
        try:
            columns[name] = pa.array(values)
            is_whole = _is_whole(columns[name])
        except (pa.ArrowException, OverflowError):
            is_whole = False
        if not is_whole:
            raise AnaphoraError(
                f'NumPy batches can change the column {name!r}: give map_batches batch_format="pyarrow"'
            )
    return pa.table(columns)


def _is_whole(column: pa.Array) -> bool:
    """NumPy drops time zones, makes a map a list of lists, and turns integers beside a null into floats."""
    if pa.types.is_list(column.type):
        return not pa.types.is_list(column.type.value_type) and _is_whole(column.flatten())
    if pa.types.is_struct(column.type):
        return all(map(_is_whole, column.flatten()))
    if pa.types.is_floating(column.type):
        return not np.isnan(column.to_numpy(zero_copy_only=False)).any()
    return not pa.types.is_timestamp(column.type)
