"""Take every document of the inputs to exactly one result or one reported error."""

import dataclasses
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NoReturn

import typer
from msgspec.structs import replace

from anaphora.cli.batch.targets import Folder, OneFile
from anaphora.cli.batch.workers import shared_out
from anaphora.cli.batch.writing import Answer, Job, Layout, Write, located, written
from anaphora.cli.destination import Destination, protect
from anaphora.cli.output import Output
from anaphora.cli.progress import ProgressBar
from anaphora.core.errors import AnaphoraError, InputError
from anaphora.core.progress import Progress
from anaphora.formats.detection import InputFormat
from anaphora.formats.folders import list_files
from anaphora.formats.inputs import ReadOptions, parts_of
from anaphora.formats.parts import Part
from anaphora.parallel import bundled
from anaphora.resolvers import Resolver
from anaphora.result import Resolution
from anaphora.text.files import is_regular, known_size, name_of
from anaphora.views.safety import for_markdown, one_line

BUNDLE = 4000  # bytes of input that are worth a hand-over to a worker. A pipe's records go singly.
LEAST_JOB = 50  # what any document costs, in the same measure


class Batch:
    """A command's inputs and its output, checked before any model is loaded."""

    def __init__(
        self,
        inputs: Sequence[Path],
        output: str | None,
        input_format: InputFormat | None,
        text_field: str,
        encoding: str | None,
        known: Path | None,
    ) -> None:
        self.output = Output.named(output)
        self._options = ReadOptions(input_format, text_field, encoding)
        self._listed: list[Path | InputError] = []
        self._names: dict[Path, Path] = {}  # what each file is called in an output folder
        for named in inputs:
            listed = list_files([named])
            self._listed += listed
            for file in listed:
                if isinstance(file, Path):
                    self._names[file] = _name_in_folder(file, named, is_alone=len(inputs) == 1)
        self.files = [file for file in self._listed if isinstance(file, Path)]
        self._destination = Destination(None if self.output.is_folder else self.output.path)
        if not self.output.is_folder:
            protect([*self.files, known] if known else self.files, [self._destination.path])

    @property
    def is_terminal(self) -> bool:
        return not self.output.is_folder and self._destination.is_terminal

    @property
    def has_output_per_input(self) -> bool:
        return self.output.is_folder or len(self._listed) == 1

    @property
    def short_names(self) -> dict[str, str]:
        """Each file's place below the folder that the user named. Namesakes get more of their paths."""
        bearers = Counter(self._names.values())
        namesakes = [file for file, name in self._names.items() if bearers[name] > 1]
        return {name_of(file): name_of(name) for file, name in (self._names | _told_apart(namesakes)).items()}

    def is_alone(self, result: Resolution) -> bool:
        """Whether a result is surely the only one in its file."""
        source = result.document.source
        return self.has_output_per_input and (source is None or source.format in ("text", "penn"))

    def title(self, result: Resolution, format: str = "text") -> str:
        if self.is_alone(result):
            return ""
        if format == "markdown":
            return f"\n## {for_markdown(str(result.id))}\n\n"
        return f"==> {one_line(str(result.id))} <==\n"

    def run(self, resolver: Resolver, write: Write, format: str, *, annotated: bool = False) -> NoReturn:
        """Resolve, write the results one after another, and exit.

        With `annotated`, a document that brings entities is not resolved.
        """
        self.run_into(resolver, Layout(format, lambda: write), annotated=annotated)

    def run_into(self, resolver: Resolver, layout: Layout, *, annotated: bool = False) -> NoReturn:
        """Like `run`, for any way of making a file of the results."""
        target = self._target(layout)
        write = layout.new_writer()

        def answer(job: Job, advance: Progress) -> Answer:
            result = job.part.content
            if not isinstance(result, Resolution):
                return result
            try:
                if not (annotated and result.entities):
                    result = resolver.among_others(
                        result.document, lambda share: advance(share * job.part.size)
                    )
            except AnaphoraError as error:
                return located(result.document, error)
            return result if layout.counts else written(result, write)

        sizes = [known_size(file) for file in self.files]
        least = BUNDLE if all(map(is_regular, self.files)) else 0
        with ExitStack() as stack:
            jobs, size_done = target.start(partial(self._jobs, layout, annotated), stack)
            bar = stack.enter_context(ProgressBar("Resolving", sum(sizes) if all(sizes) else None))
            bundles = bundled(jobs, lambda job: LEAST_JOB + job.part.size, least)
            with shared_out(answer, bundles, resolver, bar.advance, may_fork=not layout.counts) as answers:
                bar.advance(size_done)  # not sooner: the bar starts a thread
                target.write(answers, bar)
        raise typer.Exit(target.failed)

    def _target(self, layout: Layout) -> OneFile | Folder:
        if layout.is_table and not self.has_output_per_input:
            raise AnaphoraError("a table is written from one table: for several, give --output FOLDER/")
        if layout.is_table and self.is_terminal:
            raise AnaphoraError("a table is not written to a terminal: name a file with --output")
        if self.output.path and self.output.is_folder:
            if len(self._names) < len(self.files):
                raise AnaphoraError("an input is named twice, and can have only one output in a folder")
            return Folder(self.output.path, self._names, layout, self._options.text_field)
        return OneFile(self._destination, self.files, layout, self._options.text_field)

    def _jobs(self, layout: Layout, annotated: bool, first: int) -> Iterator[Job]:
        """At least one for each input, so that an empty file too gets its output."""
        options = dataclasses.replace(self._options, entities=None if annotated else False)
        for number, file in enumerate(self._listed[first:], first):
            if isinstance(file, InputError):
                yield Job(number, Path(file.source), Part(file))
                continue
            parts = parts_of(file, options)
            opening = next(parts, Part(None))
            if layout.is_table and opening.format not in (None, layout.format):
                kind = layout.format.upper()
                cause = f"is no {kind} table, and {kind} is written only from {kind}: ask for JSON"
                yield Job(number, file, Part(InputError(name_of(file), cause)))
                continue
            for part in chain([opening], parts):
                yield Job(number, file, _with_id(part))


def _name_in_folder(file: Path, named: Path, *, is_alone: bool) -> Path:
    """A file's place below the folder that the user named. Among several, that folder's name is kept."""
    if file == named:
        return Path(file.name)
    below = file.relative_to(named)
    return below if is_alone else os.path.basename(os.path.abspath(named)) / below


def _told_apart(files: Sequence[Path]) -> dict[Path, Path]:
    """The ends of paths, no longer than it takes for them to differ."""
    parts = {file: Path(os.path.abspath(file)).parts for file in files}
    distinct, depth = set(parts.values()), 1
    while len({path[-depth:] for path in distinct}) < len(distinct):
        depth += 1
    return {file: Path(*path[-depth:]) for file, path in parts.items()}


def _with_id(part: Part) -> Part:
    """A document without an id takes its file's name, and its line if the file can hold many."""
    result = part.content
    if not isinstance(result, Resolution) or result.id is not None or result.document.source is None:
        return part
    source = result.document.source
    has_records = source.format in ("json", "parquet") or source.line > 1
    document = replace(result.document, id=f"{source.name}:{source.line}" if has_records else source.name)
    return part._replace(content=dataclasses.replace(result, document=document))
