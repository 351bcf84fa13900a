"""Take every document of the inputs to exactly one result or one reported error."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event

from msgspec.structs import replace

from anaphora.cli.progress import ProgressBar
from anaphora.cli.streams import Destination, complain
from anaphora.document import Document
from anaphora.errors import AnaphoraError, InputError
from anaphora.formats.builder import attempt
from anaphora.formats.inputs import InputFormat, parse
from anaphora.formats.text import name_of, read_text
from anaphora.parallel import ordered_map
from anaphora.resolution import Resolution
from anaphora.resolvers import Resolver

Job = tuple[Document, float] | InputError  # a document comes with its share of the inputs' bytes


def run_batch(
    resolver: Resolver,
    files: Sequence[Path | InputError],
    format: InputFormat | None,
    write: Callable[[Resolution], str],
    destination: Destination,
) -> None:
    stopped = Event()

    def resolve(job: Job) -> Resolution | InputError:
        if isinstance(job, InputError):
            return job
        document, size = job

        def progress(share: float) -> None:
            if stopped.is_set():  # or Ctrl-C would wait for the end of a novel
                raise InterruptedError
            bar.advance(share * size)

        try:
            return resolver.among_others(document, progress)
        except AnaphoraError as error:
            return _located(document, error)

    with ProgressBar("Resolving", sum(map(_size, files)) or None) as bar:
        try:
            for result in ordered_map(resolve, _jobs(files, format), resolver.workers):
                text = result if isinstance(result, InputError) else _written(result, write)
                if isinstance(text, InputError):
                    destination.failed = True
                    complain(text)
                else:
                    with bar.aside(destination.is_terminal):
                        destination.write(text)
        finally:
            stopped.set()


def _jobs(files: Sequence[Path | InputError], format: InputFormat | None) -> Iterator[Job]:
    for file in files:
        if isinstance(file, InputError):
            yield file
            continue
        if isinstance(text := attempt(read_text, file), InputError):
            yield text
            continue
        items = list(parse(text, file, format, entities=False))
        size = _size(file) / (1 + sum(len(item.text) for item in items if isinstance(item, Resolution)))
        for item in items:
            yield (
                item if isinstance(item, InputError) else (_named(item.document, file), size * len(item.text))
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
