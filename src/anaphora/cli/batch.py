"""Take every document of the inputs to exactly one result or one reported error."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from threading import Event
from typing import NoReturn

import typer
from msgspec.structs import replace

from anaphora.cli.progress import ProgressBar
from anaphora.cli.streams import Destination, complain
from anaphora.document import Document
from anaphora.errors import AnaphoraError, InputError
from anaphora.formats.inputs import InputFormat, documents, list_files
from anaphora.formats.text import name_of
from anaphora.output.safety import one_line
from anaphora.parallel import ordered_map
from anaphora.resolution import Resolution
from anaphora.resolvers import Resolver

Job = tuple[Resolution, float] | InputError  # a document as read, with its share of the inputs' bytes


class Batch:
    """A command's inputs and its destination, checked before any model is loaded."""

    def __init__(self, inputs: Sequence[Path], format: InputFormat | None, output: Path | None) -> None:
        self.files, self.format = list_files(inputs), format
        self.destination = Destination(output, (file for file in self.files if isinstance(file, Path)))

    def is_alone(self, result: Resolution) -> bool:
        """Whether a result is surely the only one of the run."""
        source = result.document.source
        return len(self.files) == 1 and (source is None or source.format in ("text", "penn"))

    def title(self, result: Resolution) -> str:
        return "" if self.is_alone(result) else f"==> {one_line(str(result.id))} <==\n"

    def run(
        self,
        resolver: Resolver,
        write: Callable[[Resolution], str],
        *,
        annotated: bool = False,
        resumable: bool = True,
    ) -> NoReturn:
        """Resolve, write and exit. With `annotated`, a document that brings entities is not resolved.

        A run is `resumable` unless what `write` gives depends on the documents before.
        """
        self.destination.resumable = resumable
        destination, stopped = self.destination, Event()

        def resolve(job: Job) -> Resolution | InputError:
            if isinstance(job, InputError):
                return job
            given, size = job

            def progress(share: float) -> None:
                if stopped.is_set():  # or Ctrl-C would wait for the end of a novel
                    raise InterruptedError
                bar.advance(share * size)

            try:
                return (
                    given if annotated and given.entities else resolver.among_others(given.document, progress)
                )
            except AnaphoraError as error:
                return _located(given.document, error)

        sizes = list(map(_size, self.files))
        with destination, ProgressBar("Resolving", sum(sizes) if all(sizes) else None) as bar:
            jobs = self._jobs(annotated)
            for job in islice(jobs, destination.documents):
                bar.advance(0 if isinstance(job, InputError) else job[1])
            try:
                for result in ordered_map(resolve, jobs, resolver.threads):
                    text = result if isinstance(result, InputError) else _written(result, write)
                    if isinstance(text, InputError):
                        destination.failed = True
                        complain(text)
                    else:
                        with bar.aside(destination.is_terminal):
                            destination.write(text)
                    destination.count_document()
            finally:
                stopped.set()
        raise typer.Exit(destination.failed)

    def _jobs(self, annotated: bool) -> Iterator[Job]:
        for file in self.files:
            if isinstance(file, InputError):
                yield file
                continue
            for item, size in documents(file, self.format, entities=None if annotated else False):
                if isinstance(item, InputError):
                    yield item
                else:
                    yield dataclasses.replace(item, document=_named(item.document, file)), size


def _named(document: Document, file: Path) -> Document:
    """A document without an id takes its file's name, and its line if the file can hold many."""
    source = document.source
    if document.id is not None or source is None:
        return document
    return replace(
        document,
        id=f"{source.name}:{source.line}" if source.format == "json" or source.line > 1 else name_of(file),
    )


def _written(result: Resolution, write: Callable[[Resolution], str]) -> str | InputError:
    try:
        return write(result)
    except AnaphoraError as error:
        return _located(result.document, error)


def _located(document: Document, error: AnaphoraError) -> InputError:
    source = document.source
    return (
        InputError(source.name, str(error), source.line)
        if source
        else InputError(str(document.id), str(error))
    )


def _size(file: Path | InputError) -> int:
    """0 where it is not known."""
    with suppress(OSError):
        if isinstance(file, Path) and file.suffix.lower() != ".gz":
            return file.stat().st_size
    return 0
