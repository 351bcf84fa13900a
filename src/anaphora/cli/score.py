"""`anaphora score`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from anaphora.cli import options
from anaphora.cli.messages import complain
from anaphora.cli.reports import Report
from anaphora.core.errors import AnaphoraError
from anaphora.formats.inputs import format_of

EXAMPLES = """\b
Examples:
  anaphora score key.conll response.conll --singletons
  anaphora score key.conll response.conll --working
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
    working: Annotated[bool, Option("--working", help="Show how MUC is counted, entity by entity.")] = False,
    format: options.ReportFormat = None,
    output: options.ReportFile = None,
) -> None:
    """Score any system's output against a key."""
    from anaphora.evaluation import score, score_gap
    from anaphora.evaluation.reports import score_blocks

    with Report([key, response], output, format) as report:
        if format_of(key) == "gap":
            if working:
                raise AnaphoraError("--working is for MUC, and a GAP key has no entities to count it on")
            record = score_gap(key, response)
        else:
            scores = score(
                key, response, match=match, singletons=singletons, pronouns=pronouns, working=working
            )
            for warning in scores.warnings:
                complain(warning)
            record = scores.to_dict()
        report.give(record, score_blocks(record))
