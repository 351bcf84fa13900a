"""`anaphora train`"""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from anaphora.cli.progress import tracked
from anaphora.core.errors import AnaphoraError, needing
from anaphora.core.schemes import Scheme
from anaphora.formats import read
from anaphora.text.files import name_of

EXAMPLES = """\b
Examples:
  anaphora train annotated/ --output mine
  anaphora resolve story.txt --model mine
  anaphora train annotated/ --algorithm log-linear --output linear
  anaphora train articles/ --algorithm log-linear --raw --output unsupervised"""


def run(
    corpus: Annotated[
        list[Path],
        Argument(metavar="CORPUS...", readable=False, help="Annotated files, or a clone of GUM or LitBank."),
    ],
    output: Annotated[Path, Option("--output", "-o", readable=False, help="The model folder to write.")],
    algorithm: Annotated[
        Literal["neural", "naive-bayes", "log-linear", "mention-pair"], Option(help="What to train.")
    ] = "neural",
    dev: Annotated[
        Path | None, Option(help="For neural: documents to score on. Default: a tenth of the corpus.")
    ] = None,
    scheme: Annotated[
        Scheme,
        Option(help="For neural: the scheme to adapt. The default output follows gum."),
    ] = "gum",
    model: Annotated[
        Path | None, Option(help="For neural: a model to start from, in place of the shipped one.")
    ] = None,
    passes: Annotated[int, Option(min=1, help="For neural: how often to go over the corpus.")] = 10,
    seed: int = 0,
    raw: Annotated[bool, Option("--raw", help="For the two classifiers: learn from the text alone.")] = False,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace the model that is in the folder.")
    ] = False,
) -> None:
    """Fine-tune the network, or train a classical learned resolver, on your own corpus."""
    from anaphora.training.data.keys import training_keys

    if output.is_file() or (algorithm != "neural" and any(output.glob("*.onnx"))):
        raise AnaphoraError(f"{name_of(output)} is a file or holds a network: choose another --output")
    if not overwrite and any((output / name).exists() for name in ("model.json", "tokenizer.json")):
        raise AnaphoraError(f"{name_of(output)} holds a model: choose another --output, or add --overwrite")
    if algorithm != "neural" and (dev or model):
        raise AnaphoraError("--dev and --model are for neural only")
    keys = [key for path in corpus for key in training_keys(path)]
    if not raw and not any(key.entities for key in keys):
        raise AnaphoraError("the corpus has no entities: give annotated files, or add --raw for a classifier")

    if algorithm == "neural" and not raw:
        with needing("train"):
            from anaphora.training.fit.tuning import fine_tune

        held_out = list(read(dev, entities=True)) if dev else []
        report = partial(print, file=sys.stderr)
        before, after = fine_tune(
            keys, held_out, output, start=model, scheme=scheme, passes=passes, seed=seed, report=report
        )
        print(f"CoNLL F1 on the dev set went from {100 * before:.1f} to {100 * after:.1f}.")
    else:
        from anaphora.resolvers.classical.linear import write_coefficients
        from anaphora.training.fit.classifiers import self_train, train

        tracked_keys = tracked("Reading", keys, len(keys))
        if raw:
            coefficients = self_train(algorithm, (key.document for key in tracked_keys))
        else:
            coefficients = train(algorithm, tracked_keys)
        write_coefficients(coefficients, output)
    scheme_option = "" if scheme == "gum" else f" --scheme {scheme}"
    print(f"Use it with --algorithm {algorithm} --model {name_of(output)}{scheme_option}")
