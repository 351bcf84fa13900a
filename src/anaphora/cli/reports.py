"""The one report that `score` or `evaluate` writes."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from anaphora.cli.destination import Destination, protect
from anaphora.cli.options import REPORT_FORMATS
from anaphora.cli.output import Output
from anaphora.formats.folders import list_files
from anaphora.views.tables import Block, as_markdown, as_text


class Report(Destination):
    """Its file and format are checked before the work starts."""

    def __init__(self, inputs: Sequence[Path], output: str | None, format: str | None) -> None:
        self._output = Output.named(output)
        self._format = self._output.format(format, REPORT_FORMATS)
        super().__init__(self._output.file)
        protect((file for file in list_files(inputs) if isinstance(file, Path)), [self.path])

    def give(self, record: Mapping[str, Any], blocks: Iterable[Block]) -> None:
        if self._format == "json":
            is_one_line = self._output.extension in (".jsonl", ".ndjson")
            text = json.dumps(record, indent=None if is_one_line else 2) + "\n"
        else:
            text = as_markdown(blocks) if self._format == "markdown" else as_text(blocks)
        self.write(text.encode())
