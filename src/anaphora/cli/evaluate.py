"""`anaphora evaluate`"""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from anaphora.cli import options
from anaphora.cli.messages import complain
from anaphora.cli.progress import tracked
from anaphora.cli.reports import Report

EXAMPLES = """\b
Examples:
  anaphora evaluate gum --split test --match head
  anaphora evaluate project-dialogism-novel-corpus
  anaphora evaluate annotated/ --gold trees --errors
  anaphora evaluate gum --algorithm hobbs --algorithm lappin-leass:window=2
  anaphora evaluate key.conllu --algorithm neural --response theirs.conllu"""


def run(
    corpus: Annotated[
        Path,
        Argument(readable=False, help="Annotated files, or a clone of GUM, LitBank, GAP, WinoBias or PDNC."),
    ],
    algorithm: Annotated[
        list[str] | None,
        Option(metavar="NAME[:OPTION=VALUE,...]", help="Repeat it to compare. Default: neural."),
    ] = None,
    response: Annotated[
        list[Path] | None, Option(help="Another system's output, to compare as well.")
    ] = None,
    split: Annotated[Literal["train", "dev", "test"] | None, Option(help="Of a clone. Default: dev.")] = None,
    gold: Annotated[
        Literal["none", "tokens", "trees", "mentions"],
        Option(help="What algorithms get besides the text. Each level includes those before it."),
    ] = "none",
    scheme: options.FollowedScheme = None,
    match: options.Match = "exact",
    singletons: options.Singletons = False,
    pronouns: options.Pronouns = False,
    rewrites: Annotated[
        list[float] | None,
        Option(min=0, max=1, metavar="THRESHOLD", help="Score rewriting at this threshold. Repeatable."),
    ] = None,
    errors: Annotated[
        bool, Option("--errors", help="List the pronouns that went wrong, in context.")
    ] = False,
    format: options.ReportFormat = None,
    output: options.ReportFile = None,
    model: options.Model = None,
) -> None:
    """Run algorithms over a corpus and compare them."""
    from anaphora.evaluation import evaluate
    from anaphora.evaluation.reports import evaluation_blocks

    with Report([corpus, *(response or ())], output, format) as report:
        record = evaluate(
            corpus,
            algorithm or ([] if response else ["neural"]),
            responses={str(path): path for path in response or ()},
            split=split,
            gold=gold,
            scheme=scheme,
            model=model,
            match=match,
            singletons=singletons,
            rewrites=rewrites or (),
            track=partial(tracked, "Resolving"),
        )
        for warning in record.pop("warnings"):
            complain(warning)
        if not errors:
            for system in record["systems"].values():
                del system["errors"]
        report.give(record, evaluation_blocks(record, pronouns=pronouns))
