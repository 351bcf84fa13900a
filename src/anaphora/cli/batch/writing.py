"""Put the results of a run, in order, into one file."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from anaphora.cli.destination import Destination
from anaphora.cli.messages import complain
from anaphora.core.document import Document
from anaphora.core.errors import AnaphoraError, InputError
from anaphora.formats.detection import TABLES
from anaphora.formats.parts import Part
from anaphora.result import Resolution

if TYPE_CHECKING:
    from anaphora.formats.parquet import ParquetCopy

Write = Callable[[Resolution], str]
Answer = Resolution | str | InputError | None  # a result, which may be written out already


class Job(NamedTuple):
    """A part of the input with the index `number`."""

    number: int
    file: Path
    part: Part


@dataclass(frozen=True)
class Layout:
    """How what a verb writes for each document makes up a file in `format`.

    As a rule the results follow each other, in UTF-8. But an input in one of the `copied` formats is written
    again as it was saved, with each result in place of its text, or, if the verb `adds`, in one more column.

    A writer that `counts` documents through a file is made anew for each. Its run stays in one process, and
    cannot be resumed.
    """

    format: str
    new_writer: Callable[[], Write]
    copied: Collection[str] = ()
    adds: bool = False
    counts: bool = False
    keeps_json: bool = False  # whatever `format` is, JSON records give JSON records

    @property
    def is_table(self) -> bool:
        """Whether it is the table that was read, written again."""
        return self.format in TABLES and self.format in self.copied


class ResultFile:
    """Takes each job's answer to an open destination, or reports it."""

    def __init__(self, destination: Destination, layout: Layout, text_field: str) -> None:
        self._destination, self._layout, self._text_field = destination, layout, text_field
        self._write = layout.new_writer()
        self._parquet: ParquetCopy | None = None

    def __enter__(self) -> "ResultFile":
        return self

    def __exit__(self, *_: object) -> None:
        if self._parquet:
            with self._destination.writing():
                self._parquet.close()
                self._destination.file.flush()

    def add(self, job: Job, answer: Answer) -> None:
        if isinstance(answer, Resolution):
            answer = written(answer, self._write)
        if isinstance(answer, InputError):
            self._destination.failed = True
            complain(answer)
            answer = None
        if job.part.format not in self._layout.copied:
            self._destination.write((answer or "").encode())
        elif job.part.format == "parquet":
            self._add_to_parquet(job, answer)
        else:
            self._add_to_copy(job, answer)

    def _add_to_copy(self, job: Job, text: str | None) -> None:
        content, original = job.part.content, job.part.original
        if original is None:
            return
        try:
            if self._layout.adds:
                data = original.with_result(text or "")
            else:
                data = original.saved if text is None else original.with_text(text)
        except AnaphoraError as error:
            if not isinstance(content, Resolution):
                raise
            self.add(job, located(content.document, error))
        else:
            self._destination.write(data)

    def _add_to_parquet(self, job: Job, text: str | None) -> None:
        from anaphora.formats.parquet import ParquetCopy

        with self._destination.writing():
            if self._parquet is None:  # the first part is the header
                output = self._destination.file
                self._parquet = ParquetCopy(job.file, self._text_field, output, adds=self._layout.adds)
            else:
                self._parquet.add(text)


def written(result: Resolution, write: Write) -> str | InputError:
    try:
        return write(result)
    except AnaphoraError as error:
        return located(result.document, error)


def located(document: Document, error: AnaphoraError) -> InputError:
    if document.source is None:
        return InputError(str(document.id), str(error))
    return InputError(document.source.name, str(error), document.source.line)
