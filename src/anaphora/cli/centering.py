"""`anaphora centering`"""

from functools import partial
from typing import Annotated

from typer import Option

from anaphora.centering.parameters import Parameters
from anaphora.cli import options
from anaphora.cli.batch.run import Batch
from anaphora.formats.jsonl import json_line
from anaphora.options import configured, parse_options
from anaphora.resolvers import load_specified
from anaphora.result import Resolution
from anaphora.views.centering import centering_text

EXAMPLES = """\b
Examples:
  anaphora centering essay.txt
  anaphora centering essay.txt --algorithm bfp --parameter preference=cheap
  anaphora centering annotated.conllu -p utterance=finite-clause -p bridging=true"""

_PARAMETERS = (
    "utterance=sentence|finite-clause|clause, previous=adjacent|skip-embedded, segment=document|paragraph,"
    " ranking=role|surface|givenness|thematic, rule1=third-person|singular|demonstratives|traces,"
    " span=pairs|triples, preference=rule2|cheap; or split_vps, bridging, traces or all_persons =true."
)


def run(
    inputs: options.Inputs,
    algorithm: Annotated[
        str | None,
        Option(help="What resolves the pronouns. Default: the input's own entities, or else neural."),
    ] = None,
    parameter: Annotated[
        list[str] | None, Option("--parameter", "-p", metavar="NAME=VALUE", help=_PARAMETERS)
    ] = None,
    format: options.TextOrJson = None,
    output: options.Output = None,
    input_format: options.ReadAs = None,
    text_field: options.TextField = "text",
    encoding: options.Encoding = None,
    known: options.Known = None,
    model: options.Model = None,
    workers: options.Workers = None,
    device: options.Device = "cpu",
) -> None:
    """Give each utterance's Cf, Cp, Cb and transition, and the text's coherence."""
    batch = Batch(inputs, output, input_format, text_field, encoding, known)
    chosen = batch.output.format(format, ("text", "json")) or "text"
    parameters = parse_options(",".join(parameter or ()))
    configured(Parameters, "centering", parameters)
    load = partial(
        load_specified, algorithm or "neural", model=model, workers=workers, device=device, known=known
    )
    resolver = load()
    shared = {name: value for name, value in parameters.items() if hasattr(resolver, name)}
    if shared:
        resolver = load(**shared)

    def write(result: Resolution) -> str:
        coherence = result.centering(**parameters)
        if chosen == "json":
            return json_line(coherence.to_dict())
        return f"{batch.title(result)}{centering_text(coherence)}\n"

    batch.run(resolver, write, chosen, annotated=algorithm is None and known is None)
