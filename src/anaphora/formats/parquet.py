"""Parquet, streamed. The columns that we do not change never leave Arrow, and so keep their exact values."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from anaphora.core.errors import AnaphoraError, InputError
from anaphora.formats.columns import Columns
from anaphora.formats.parts import RESULT_COLUMN, Part
from anaphora.text.files import is_packed, is_regular, name_of

ROWS = 1000  # read at a time, and written as one row group
BUFFER = 1 << 20  # bytes. Without one, a row group is read whole, and that may be the whole file.


def read_parquet(path: Path, text_field: str) -> Iterator[Part]:
    """A part for the header, and one for each row. A row's number stands where other formats have a line."""
    with _reading(path):
        file = _open(path)
        columns = _columns(file, path, text_field)
        yield Part(None, 0, "parquet")
        size = path.stat().st_size / max(1, file.metadata.num_rows)
        number = 0
        for batch in _batches(file):
            for cells in zip(*map(_values, batch.columns), strict=True):
                number += 1
                yield Part(columns.document(cells, "parquet", number), size, "parquet")


class ParquetCopy:
    """Writes a file again, with new texts or, where it `adds` them, with results in one more column."""

    def __init__(self, path: Path, text_field: str, output: BinaryIO, *, adds: bool) -> None:
        file = _open(path)
        self._path, self._batches = path, _batches(file)
        self._schema = file.schema_arrow
        if adds and RESULT_COLUMN in self._schema.names:
            raise AnaphoraError(f"{name_of(path)} has a column {RESULT_COLUMN!r} already: rename it")
        if adds:
            self._schema = self._schema.append(pa.field(RESULT_COLUMN, pa.large_string()))
        self._replaced = None if adds else _columns(file, path, text_field).text
        self._writer = pq.ParquetWriter(output, self._schema)
        self._batch: Any = None
        self._values: list[str | None] = []

    def add(self, value: str | None) -> None:
        """The next row's text or result. None is for a row that failed, which keeps its text."""
        if not self._values:
            with _reading(self._path):
                self._batch = next(self._batches)
        self._values.append(value)
        if len(self._values) == self._batch.num_rows:
            self._write_batch()

    def close(self) -> None:
        """Write the footer, without which no row can be read."""
        if self._values:
            self._batch = self._batch.slice(0, len(self._values))
            self._write_batch()
        self._writer.close()

    def _write_batch(self) -> None:
        arrays = self._batch.columns
        if self._replaced is None:
            arrays.append(pa.array(self._values, pa.large_string()))
        else:
            old_texts = arrays[self._replaced]
            texts = [new or old for new, old in zip(self._values, old_texts.to_pylist(), strict=True)]
            arrays[self._replaced] = pa.array(texts, old_texts.type)
        self._values = []
        self._writer.write_batch(pa.RecordBatch.from_arrays(arrays, schema=self._schema))


def _open(path: Path) -> Any:
    if is_packed(path) or not is_regular(path):
        raise InputError(name_of(path), "Parquet is read from its end, so it cannot be piped or packed")
    return pq.ParquetFile(path, buffer_size=BUFFER, pre_buffer=False)


def _batches(file: Any) -> Iterator[Any]:
    # With no threads of Arrow's, the command is safe to fork.
    return (batch for batch in file.iter_batches(ROWS, use_threads=False) if batch.num_rows)


def _columns(file: Any, path: Path, text_field: str) -> Columns:
    columns = Columns(file.schema_arrow.names, text_field, name_of(path))
    field = file.schema_arrow.field(columns.text)
    type = field.type.value_type if pa.types.is_dictionary(field.type) else field.type
    if str(type) not in ("string", "large_string", "string_view", "null"):
        raise InputError(name_of(path), f"the column {field.name!r} holds {type}, which is not text")
    return columns


def _values(array: Any) -> Any:
    try:
        return array.to_pylist()
    except (ValueError, OverflowError):  # a time that Python's own types cannot hold
        return array.cast(pa.string()).to_pylist()


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise InputError(name_of(path), f"cannot be read as Parquet: {error}") from None
