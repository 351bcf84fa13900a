"""`anaphora train`"""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from anaphora.cli.progress import tracked
from anaphora.errors import AnaphoraError
from anaphora.formats.text import name_of

EXAMPLES = """\b
Examples:
  anaphora train annotated/ --algorithm log-linear --output mine
  anaphora train articles/ --algorithm log-linear --raw --output mine
  anaphora resolve story.txt --algorithm log-linear --model mine"""


def run(
    corpus: Annotated[
        list[Path],
        Argument(metavar="CORPUS...", readable=False, help="Annotated files, or a clone of GUM or LitBank."),
    ],
    algorithm: Annotated[Literal["naive-bayes", "log-linear", "mention-pair"], Option(help="What to train.")],
    output: Annotated[Path, Option("--output", "-o", readable=False, help="The model folder to write.")],
    raw: Annotated[bool, Option("--raw", help="Learn from the text alone, by self-training.")] = False,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace the model that is in the folder.")
    ] = False,
) -> None:
    """Train a classical learned resolver on your own corpus."""
    from anaphora.evaluation.corpora import training_keys
    from anaphora.learned.linear import write_parameters
    from anaphora.training.classifiers import self_train, train

    if output.is_file() or any(output.glob("*.onnx")):
        raise AnaphoraError(f"{name_of(output)} is a file or holds a network: choose another --output")
    if (output / "model.json").exists() and not overwrite:
        raise AnaphoraError(f"{name_of(output)} holds a model: choose another --output, or add --overwrite")
    keys = [key for path in corpus for key in training_keys(path)]
    if not raw and not any(key.entities for key in keys):
        raise AnaphoraError("the corpus has no entities: give annotated files, or add --raw")
    each = tracked("Reading", keys, len(keys))
    parameters = self_train(algorithm, (key.document for key in each)) if raw else train(algorithm, each)
    write_parameters(parameters, output)
    print(f"Trained {algorithm} on {len(keys):,} documents. Use it with --model {name_of(output)}")
