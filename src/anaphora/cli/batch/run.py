"""Take every document of the inputs to exactly one result or one reported error."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NoReturn

import typer
from msgspec.structs import replace

from anaphora.cli.batch.workers import bundled, shared_out
from anaphora.cli.destination import Destination
from anaphora.cli.messages import complain
from anaphora.cli.progress import ProgressBar
from anaphora.core.document import Document
from anaphora.core.errors import AnaphoraError, InputError
from anaphora.core.progress import Progress
from anaphora.formats.inputs import InputFormat, documents, list_files
from anaphora.resolvers import Resolver
from anaphora.result import Resolution
from anaphora.text.files import is_regular, name_of
from anaphora.views.safety import one_line

BUNDLE = 4000  # bytes of input that are worth a hand-over to a worker. A pipe's records go singly.
LEAST_JOB = 50  # what any document costs, in the same measure

Job = tuple[Resolution, float] | InputError  # a document as read, with its share of the inputs' bytes
Answer = Resolution | str | InputError  # a result, which may be written out already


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
        independent: bool = True,
    ) -> NoReturn:
        """Resolve, write and exit. With `annotated`, a document that brings entities is not resolved.

        Documents are `independent` unless what `write` gives depends on those before. Only then can a run
        be resumed, or be shared among processes.
        """
        self.destination.resumable = independent
        destination = self.destination

        def answer(job: Job, advance: Progress) -> Answer:
            if isinstance(job, InputError):
                return job
            result, size = job
            try:
                if not (annotated and result.entities):
                    result = resolver.among_others(result.document, lambda share: advance(share * size))
            except AnaphoraError as error:
                return _located(result.document, error)
            return _written(result, write) if independent else result

        sizes = list(map(_size, self.files))
        is_piped = not all(is_regular(file) for file in self.files if isinstance(file, Path))
        with destination, ProgressBar("Resolving", sum(sizes) if all(sizes) else None) as bar:
            jobs = self._jobs(annotated)
            skipped = sum(map(_share, islice(jobs, destination.documents)))
            bundles = bundled(jobs, lambda job: LEAST_JOB + _share(job), 0 if is_piped else BUNDLE)
            with shared_out(answer, bundles, resolver, bar.advance, may_fork=independent) as answers:
                bar.advance(skipped)  # not sooner: the bar starts a thread
                for own in answers:
                    text = _written(own, write) if isinstance(own, Resolution) else own
                    if isinstance(text, InputError):
                        destination.failed = True
                        complain(text)
                    else:
                        with bar.aside(destination.is_terminal):
                            destination.write(text)
                    destination.count_document()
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


def _share(job: Job) -> float:
    return 0 if isinstance(job, InputError) else job[1]


def _size(file: Path | InputError) -> int:
    """0 where it is not known."""
    with suppress(OSError):
        if isinstance(file, Path) and file.suffix.lower() != ".gz":
            return file.stat().st_size
    return 0
