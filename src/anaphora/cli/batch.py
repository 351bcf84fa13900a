"""Take every document of the inputs to exactly one result or one reported error."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import NoReturn

import typer
from msgspec.structs import replace

from anaphora.cli.progress import ProgressBar
from anaphora.cli.streams import Destination, complain
from anaphora.document import Document
from anaphora.errors import AnaphoraError, InputError
from anaphora.formats.builder import attempt
from anaphora.formats.inputs import InputFormat, list_files, parse
from anaphora.formats.text import name_of, read_text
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

    def title(self, result: Resolution) -> str:
        """A heading for a document, unless it is the one plain text of the run."""
        source = result.document.source
        is_alone = len(self.files) == 1 and (source is None or source.format in ("text", "penn"))
        return "" if is_alone else f"==> {one_line(str(result.id))} <==\n"

    def run(
        self, resolver: Resolver, write: Callable[[Resolution], str], *, annotated: bool = False
    ) -> NoReturn:
        """Resolve, write and exit. With `annotated`, a document that brings entities is not resolved."""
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

        with destination, ProgressBar("Resolving", sum(map(_size, self.files)) or None) as bar:
            try:
                for result in ordered_map(resolve, self._jobs(annotated), resolver.threads):
                    text = result if isinstance(result, InputError) else _written(result, write)
                    if isinstance(text, InputError):
                        destination.failed = True
                        complain(text)
                    else:
                        with bar.aside(destination.is_terminal):
                            destination.write(text)
            finally:
                stopped.set()
        raise typer.Exit(destination.failed)

    def _jobs(self, annotated: bool) -> Iterator[Job]:
        for file in self.files:
            if isinstance(file, InputError):
                yield file
            elif isinstance(text := attempt(read_text, file), InputError):
                yield text
            else:
                items = list(parse(text, file, self.format, entities=None if annotated else False))
                size = _size(file) / (
                    1 + sum(len(item.text) for item in items if isinstance(item, Resolution))
                )
                for item in items:
                    if isinstance(item, InputError):
                        yield item
                    else:
                        yield (
                            dataclasses.replace(item, document=_named(item.document, file)),
                            size * len(item.text),
                        )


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
    with suppress(OSError):
        if isinstance(file, Path):
            return file.stat().st_size
    return 0
