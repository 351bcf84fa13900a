"""What `cast`, `quotes` and `network` share."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn

from typer import Option

from anaphora.books.cast import check_choice
from anaphora.cli.batch.run import Batch
from anaphora.cli.batch.writing import Layout, Write
from anaphora.formats.jsonl import json_line
from anaphora.resolvers import load_specified
from anaphora.resolvers.base import Device
from anaphora.result import Resolution
from anaphora.views.tables import Block, as_markdown, as_text

FORMAT_HELP = "Text, unless the extension of --output says otherwise."
FORMATS = ("text", "json", "markdown", "csv")

Format = Annotated[Literal["text", "json", "markdown", "csv"] | None, Option(help=FORMAT_HELP)]
Type = Annotated[
    str,
    Option(help="An entity type, such as person, place or organization; group, for several people; or all."),
]
Algorithm = Annotated[str | None, Option(help="Default: the input's own entities, or else neural.")]


class TableRun:
    """A saved result is taken as it is, unless the user names an algorithm or tells of entities."""

    def __init__(
        self,
        batch: Batch,
        format: str,
        algorithm: str | None,
        known: Path | None,
        model: str | None,
        workers: int | None,
        device: Device,
        type: str | None = None,
    ) -> None:
        self._batch, self._format = batch, format
        self._takes_saved = algorithm is None and known is None
        self._resolver = load_specified(
            algorithm or "neural", model=model, workers=workers, device=device, known=known
        )
        check_choice(type, None, self._resolver.network.labels.types)
        self.known = self._resolver.roster.by_id

    def write(
        self,
        record: Callable[[Resolution], Mapping[str, Any]],
        blocks: Callable[[Resolution], Iterable[Block]],
        new_file: Callable[[], Write],
    ) -> NoReturn:
        """JSON is made of each `record`, text and Markdown of the `blocks`, and the rest by `new_file`."""

        def as_json(result: Resolution) -> str:
            return json_line({"id": result.id, **record(result)})

        def drawn(result: Resolution) -> str:
            draw = as_markdown if self._format == "markdown" else as_text
            return self._batch.title(result, self._format) + draw(blocks(result))

        if self._format == "json":
            layout = Layout("json", lambda: as_json)
        elif self._format in ("text", "markdown"):
            layout = Layout(self._format, lambda: drawn)
        else:
            layout = Layout(self._format, new_file, counts=True)
        self._batch.run_into(self._resolver, layout, annotated=self._takes_saved)
