"""Options that several verbs share."""

from pathlib import Path
from typing import Annotated, Literal, get_args

from typer import Argument, Option

from anaphora.core.schemes import Scheme
from anaphora.formats.detection import InputFormat
from anaphora.resolvers import ALGORITHMS

Inputs = Annotated[
    list[Path],
    Argument(
        metavar="INPUT...",
        readable=False,
        help="Files, folders or - (standard input): text, JSON Lines, tables, CoNLL-U and others.",
    ),
]
Algorithm = Annotated[str, Option(metavar="NAME[:OPTION=VALUE,...]", help=f"One of {', '.join(ALGORITHMS)}.")]
ReadAs = Annotated[
    InputFormat | None,
    Option(
        metavar="FORMAT",
        help=f"Read the inputs as this, whatever they look like: {', '.join(get_args(InputFormat))}.",
    ),
]
TextField = Annotated[
    str, Option(metavar="NAME", help="The column of a table, or the field of a record, that holds the text.")
]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="The inputs' encoding. UTF-8, UTF-16 and Windows-1252 need no naming."),
]
Model = Annotated[
    str | None,
    Option(
        metavar="FOLDER|accurate",
        help="In place of the shipped model: a model's folder, or accurate, the large model"
        " that `anaphora download accurate` fetches.",
    ),
]
Known = Annotated[
    Path | None,
    Option(
        metavar="FILE",
        readable=False,
        help="Entities that you know, as CSV: a name in each row, and any of id, aliases, type and pronouns.",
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
Output = Annotated[
    str | None,
    Option(
        "--output",
        "-o",
        metavar="FILE|FOLDER/",
        help="Write to this file, or a file for each input to this folder.",
    ),
]
ReportFile = Annotated[str | None, Option("--output", "-o", metavar="FILE", help="Write to this file.")]
Match = Annotated[Literal["exact", "head", "partial"], Option(help="When two mentions count as the same.")]
Pronouns = Annotated[
    bool, Option("--pronouns", help="Add the confusion matrix, Stuckardt's classes and Byron's report.")
]
ReportFormat = Annotated[
    Literal["text", "json", "markdown"] | None,
    Option("--format", help="Text, unless the extension of --output says otherwise."),
]
REPORT_FORMATS = ("text", "json", "markdown")
