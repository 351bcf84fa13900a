"""What every resolver offers."""

import os
import reprlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import chain
from typing import Any, ClassVar, Literal, Self

from anaphora.books.known import Knowledge, known_entities
from anaphora.books.roster import Roster
from anaphora.core.document import Document
from anaphora.core.errors import AnaphoraError
from anaphora.core.progress import Progress
from anaphora.core.schemes import Scheme
from anaphora.core.validation import check_document
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import Markable
from anaphora.network.sessions import Network, open_network
from anaphora.parallel import bundled, ordered_map, worker_count
from anaphora.resolvers.seeds import Seeds
from anaphora.resolvers.titles import titled_pronoun
from anaphora.result import Resolution

LONG_TEXT = 30_000  # characters, from which a text in a stream is itself worth spreading over the workers
BUNDLE = 4000  # characters that are worth a hand-over to a process
LEAST_TEXT = 50  # characters: what any text costs, however short
GPU_WORKERS = 16  # each brings one window to a batch

Model = str | os.PathLike[str] | None  # a folder, the name "accurate", or None for the shipped one
Device = Literal["cpu", "cuda"]


@dataclass(kw_only=True, eq=False)
class Resolver(ABC):
    """Call it with a text, or stream many through `pipe`. It is safe to share between threads."""

    name: ClassVar[str]

    scheme: Scheme | None = None
    singletons: bool = False
    model: Model = None
    workers: int | None = None
    processes: int | None = None
    device: Device = "cpu"
    known: Knowledge = None

    def __post_init__(self) -> None:
        self._check_processes(self.processes)
        self.roster = Roster(known_entities(self.known))
        if self.device == "cuda" and self.workers is None:
            self.threads = GPU_WORKERS
        else:
            self.threads = worker_count(self.workers)
        self.network = self._open_network()

    def __call__(self, text: str | Document, *, progress: Progress | None = None) -> Resolution:
        """Resolve one text. `progress` is called with each further share of it that is done."""
        return self._resolve(_document(text), self.threads, progress)

    def pipe(
        self, texts: Iterable[str | Document], *, workers: int | None = None, processes: int | None = None
    ) -> Iterator[Resolution]:
        """One result for each text, in order.

        Args:
            texts: Strings or documents. At most three are read ahead for each worker, and about two
                thousand words for each process.
            workers: How many threads to use, in place of the resolver's number.
            processes: Use that many processes instead, which scales to more cores. As with any use of
                `multiprocessing`, a script must start its work under `if __name__ == "__main__":`.
        """
        if isinstance(texts, str):
            raise TypeError("pipe takes an iterable of texts: pass one text to the resolver itself")
        if hasattr(texts, "columns"):
            raise TypeError('pipe takes one column of a table, such as frame["text"]')
        resolver = copy(self)
        if count := self._check_processes(self.processes if processes is None else processes):
            resolver.threads = worker_count(1 if workers is None else workers)
            return resolver._in_processes(_checked(texts), count)
        resolver.threads = self.threads if workers is None else worker_count(workers)
        return ordered_map(resolver.among_others, _checked(texts), resolver.threads)

    def among_others(self, text: str | Document, progress: Progress | None = None) -> Resolution:
        """Resolve one text of a stream, while other workers are busy with its neighbours."""
        document = _document(text)
        return self._resolve(document, self.threads if len(document.text) > LONG_TEXT else 1, progress)

    def knowing(self, known: Knowledge) -> Self:
        """The same resolver, with other known entities."""
        resolver = copy(self)
        resolver.known, resolver.roster = known, Roster(known_entities(known))
        return resolver

    def _check_processes(self, count: int | None) -> int | None:
        if count is not None and (type(count) is not int or count < 1):
            raise AnaphoraError(f"processes must be a whole number from 1 up, not {count!r}")
        if count and self.device == "cuda":
            raise AnaphoraError("processes cannot share a GPU: leave them out, or use device cpu")
        return count

    def _in_processes(self, texts: Iterator[str | Document], count: int) -> Iterator[Resolution]:
        from anaphora.processes import in_processes  # loads multiprocessing, which most callers do without

        def size(text: str | Document) -> int:
            return LEAST_TEXT + len(text if isinstance(text, str) else text.text)

        def answered(bundle: list[str | Document]) -> Iterable[tuple[str | Document, Resolution | None]]:
            return zip(bundle, work(bundle, lambda share: None), strict=True)

        with in_processes(self._attempts, count, None) as work:
            for text, result in chain.from_iterable(
                ordered_map(answered, bundled(texts, size, BUNDLE), count)
            ):
                yield self.among_others(text) if result is None else result

    def _attempts(self, texts: list[str | Document], progress: Progress) -> list[Resolution | None]:
        """None for a text that fails. The caller's process tries it again, and so gets the error whole."""
        results: list[Resolution | None] = []
        for text in texts:
            try:
                results.append(self.among_others(text))
            except Exception:
                results.append(None)
        return results

    def _seeds(self, tree: Dependencies, markables: Sequence[Markable]) -> Seeds:
        """What the caller has told of a document's mentions."""
        seeds = Seeds(tree, markables, self.roster)
        if tree.document.title:
            titled = titled_pronoun(tree, markables, lambda text: self._resolve(Document(text), 1, None))
            if titled:
                seeds.add_title(*titled)
        return seeds

    def _open_network(self) -> Network:
        return open_network(self.model, self.device)

    @abstractmethod
    def _resolve(self, document: Document, workers: int, progress: Progress | None) -> Resolution: ...


def _checked(texts: Iterable[object]) -> Iterator[str | Document]:
    """A value that is no text is an error that names its row: by its label in pandas, or else from 0."""
    for position, text in enumerate(texts):
        if not isinstance(text, str | Document):
            labels: Any = getattr(texts, "index", None)
            row = labels.tolist()[position] if hasattr(labels, "tolist") else position
            raise TypeError(
                f"row {row!r} holds {reprlib.repr(text)}, and pipe expected a str or a Document:"
                ' drop or fill missing values first, as with fillna("")'
            )
        yield text


def _document(text: str | Document) -> Document:
    if not isinstance(text, str | Document):
        raise TypeError(f"expected a str or a Document, not {type(text).__name__}")
    document = Document(text) if isinstance(text, str) else text
    check_document(document)
    return document
