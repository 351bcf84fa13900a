"""Options that several verbs share."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from anaphora.core.schemes import Scheme
from anaphora.formats.inputs import InputFormat
from anaphora.resolvers import ALGORITHMS
from anaphora.views.tables import Block, as_markdown, as_text

Inputs = Annotated[
    list[Path],
    Argument(
        metavar="INPUT...",
        readable=False,
        help="Files, folders or - (standard input): text, JSON Lines, CoNLL-U, CoNLL-2012, Penn trees.",
    ),
]
Algorithm = Annotated[str, Option(metavar="NAME[:OPTION=VALUE,...]", help=f"One of {', '.join(ALGORITHMS)}.")]
ReadAs = Annotated[InputFormat | None, Option(help="Read the inputs as this, whatever they look like.")]
Model = Annotated[
    str | None,
    Option(
        metavar="FOLDER|accurate",
        help="In place of the shipped model: a model's folder, or accurate, the large model"
        " that `anaphora download accurate` fetches.",
    ),
]
Workers = Annotated[int | None, Option(min=1, help="How many cores to use. It chooses by itself otherwise.")]
Device = Annotated[Literal["cpu", "cuda"], Option(help="Where the network runs. cuda needs onnxruntime-gpu.")]
TextOrJson = Annotated[
    Literal["text", "json"] | None, Option("--format", help="Text, unless --output ends in .json or .jsonl.")
]
FollowedScheme = Annotated[
    Scheme | None,
    Option(help="Follow a corpus's idea of a mention. Without it: identity coreference, with no predicates."),
]
Singletons = Annotated[bool, Option("--singletons", help="Keep entities that have only one mention.")]
Output = Annotated[Path | None, Option("--output", "-o", readable=False, help="Write to this file.")]
Match = Annotated[Literal["exact", "head", "partial"], Option(help="When two mentions count as the same.")]
Pronouns = Annotated[
    bool, Option("--pronouns", help="Add the confusion matrix, Stuckardt's classes and Byron's report.")
]
ReportFormat = Annotated[
    Literal["text", "json", "markdown"] | None,
    Option("--format", help="Text, unless the extension of --output says otherwise."),
]


def wants_json(format: str | None, output: Path | None) -> bool:
    return format == "json" if format else bool(output and output.suffix.lower() in (".json", ".jsonl"))


def render(
    record: Mapping[str, Any], blocks: Iterable[Block], format: str | None, output: Path | None
) -> str:
    match format or (output and output.suffix.lower()):
        case "json" | ".json":
            return json.dumps(record, indent=2) + "\n"
        case "markdown" | ".md":
            return as_markdown(blocks)
    return as_text(blocks)
