"""`anaphora score`"""

from pathlib import Path
from typing import Annotated

from typer import Argument

from anaphora.cli import options
from anaphora.cli.destination import Destination
from anaphora.cli.messages import complain
from anaphora.formats.inputs import format_of, list_files

EXAMPLES = """\b
Examples:
  anaphora score key.conll response.conll --singletons
  anaphora score key.conllu results.jsonl --match head --format json
  anaphora score gap-test.tsv answers.tsv"""


def run(
    key: Annotated[
        Path, Argument(readable=False, help="A file or folder of CoNLL-2012, CoNLL-U, LitBank, GAP or JSON.")
    ],
    response: Annotated[Path, Argument(readable=False, help="A system's output for the same documents.")],
    match: options.Match = "exact",
    singletons: options.Singletons = False,
    pronouns: options.Pronouns = False,
    format: options.ReportFormat = None,
    output: options.Output = None,
) -> None:
    """Score any system's output against a key."""
    from anaphora.evaluation import score, score_gap
    from anaphora.evaluation.reports import score_blocks

    with Destination(
        output, (file for file in list_files([key, response]) if isinstance(file, Path))
    ) as destination:
        if format_of(key) == "gap":
            record = score_gap(key, response)
        else:
            scores = score(key, response, match=match, singletons=singletons, pronouns=pronouns)
            for warning in scores.warnings:
                complain(warning)
            record = scores.to_dict()
        destination.write(options.render(record, score_blocks(record), format, output))
