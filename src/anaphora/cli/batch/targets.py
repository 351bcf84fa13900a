"""Where a run's results go: to one file, or to a folder with a file for each input. Both can be resumed."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import groupby, islice
from pathlib import Path

from anaphora.cli.batch.bookmark import Bookmark, Place
from anaphora.cli.batch.writing import Answer, Job, Layout, ResultFile
from anaphora.cli.destination import Destination, protect, writing_to
from anaphora.cli.messages import complain
from anaphora.cli.output import extension_for, promises
from anaphora.cli.progress import ProgressBar
from anaphora.core.errors import AnaphoraError
from anaphora.formats.detection import FORMATS
from anaphora.text.files import STDIN, extension_of, known_size, name_of, unpacked

Answers = Iterable[tuple[Job, Answer]]
JobsFrom = Callable[[int], Iterator[Job]]  # the jobs of the inputs from an index on


class OneFile:
    """All results in one file, or on standard output."""

    def __init__(
        self, destination: Destination, inputs: Sequence[Path], layout: Layout, text_field: str
    ) -> None:
        self._destination, self._inputs = destination, inputs
        self._layout, self._text_field = layout, text_field
        self._bookmark: Bookmark | None = None
        self._done = 0

    @property
    def failed(self) -> bool:
        return self._destination.failed

    def start(self, jobs_from: JobsFrom, stack: ExitStack) -> tuple[Iterator[Job], float]:
        """Open the file. Gives the jobs that no earlier run has done, and the size of the others."""
        destination, jobs = stack.enter_context(self._destination), jobs_from(0)
        is_resumable = not self._layout.counts and self._layout.format != "parquet"
        if is_resumable and destination.path and destination.draft:
            self._bookmark = Bookmark.for_run(destination.path, self._inputs)
        earlier = self._bookmark.read() if self._bookmark else None
        if not (earlier and destination.draft):
            return jobs, 0
        earlier_draft = destination.draft.with_name(earlier.draft)
        with destination.writing():
            with earlier_draft.open("rb") as results:  # copied, in case that run is still alive
                shutil.copyfileobj(results, destination.file)
            destination.file.truncate(earlier.size)
            destination.file.seek(earlier.size)
            self._done, destination.failed = earlier.done, earlier.failed
            self._save_place()
            earlier_draft.unlink()
        documents, size = 0, 0.0
        for job in islice(jobs, earlier.done):
            size += job.part.size
            if job.part.content is not None:
                documents += 1
        _say_resumed(f"{documents:,} documents", earlier)
        return jobs, size

    def write(self, answers: Answers, bar: ProgressBar) -> None:
        is_terminal = self._destination.is_terminal
        with ResultFile(self._destination, self._layout, self._text_field) as results:
            for job, answer in answers:
                with bar.aside(is_terminal):
                    results.add(job, answer)
                self._done += 1
                if self._bookmark and self._bookmark.is_due:
                    self._save_place()
        if self._bookmark:
            with self._destination.writing():
                self._bookmark.remove()

    def _save_place(self) -> None:
        destination = self._destination
        with destination.writing():
            if self._bookmark and destination.draft and (size := destination.file.tell()):
                self._bookmark.save(Place(self._done, destination.failed, destination.draft.name, size))
                destination.way_on = "; the same command goes on from there"


class Folder:
    """A file for each input, at the same place below the folder. A run goes on after its last whole file."""

    def __init__(self, folder: Path, names: Mapping[Path, Path], layout: Layout, text_field: str) -> None:
        self._folder, self._layout, self._text_field = folder, layout, text_field
        self._outputs = _outputs(folder, names, layout)
        protect(self._outputs.keys(), self._outputs.values())
        self._bookmark: Bookmark | None = None
        self.failed = False

    def start(self, jobs_from: JobsFrom, stack: ExitStack) -> tuple[Iterator[Job], float]:
        """Make the folder. Gives the jobs that no earlier run has done, and the size of the others."""
        with writing_to(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
        self._bookmark = Bookmark.for_run(self._folder / "run", list(self._outputs))
        earlier = self._bookmark.read() if self._bookmark else None
        if earlier is None:
            return jobs_from(0), 0
        self.failed = earlier.failed
        _say_resumed(f"{earlier.done:,} files", earlier)
        return jobs_from(earlier.done), sum(map(known_size, islice(self._outputs, earlier.done)))

    def write(self, answers: Answers, bar: ProgressBar) -> None:
        for (number, file), of_file in groupby(answers, lambda pair: (pair[0].number, pair[0].file)):
            if file in self._outputs:
                self._write_file(self._outputs[file], of_file)
            else:
                self.failed = True
                for _, error in of_file:
                    complain(error)
            if self._bookmark and self._bookmark.is_due:
                with writing_to(self._folder):
                    self._bookmark.save(Place(number + 1, self.failed))
        if self._bookmark:
            with writing_to(self._folder):
                self._bookmark.remove()

    def _write_file(self, output: Path, answers: Answers) -> None:
        with writing_to(output):
            output.parent.mkdir(parents=True, exist_ok=True)
        with (
            Destination(output) as destination,
            ResultFile(destination, self._layout, self._text_field) as results,
        ):
            for job, answer in answers:
                results.add(job, answer)
        self.failed |= destination.failed


def _outputs(folder: Path, names: Mapping[Path, Path], layout: Layout) -> dict[Path, Path]:
    """Each input's output. It has the same name, with one more extension if it is in another format."""
    inputs: dict[Path, Path] = {}
    for file, name in names.items():
        if file == STDIN:
            raise AnaphoraError(
                f"{name_of(folder)}: cannot be written: standard input has no name for a folder"
            )
        output = folder / unpacked(name)
        format = FORMATS.get(extension_of(file), "text")
        keeps_format = format in layout.copied or (format == "json" and layout.keeps_json)
        if not keeps_format and not promises(output, layout.format):
            output = output.with_name(output.name + extension_for(layout.format))
        if output in inputs:
            both = f"{name_of(inputs[output])} and {name_of(file)}"
            raise AnaphoraError(f"{both} would both go to {name_of(output)}: give them in separate runs")
        inputs[output] = file
    return {file: output for output, file in inputs.items()}


def _say_resumed(done: str, earlier: Place) -> None:
    failures = ", some of which failed" if earlier.failed else ""
    complain(f"going on after {done}{failures}")
