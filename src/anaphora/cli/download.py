"""`anaphora download`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from anaphora.cli.progress import ProgressBar
from anaphora.network.download import download
from anaphora.text.files import name_of

EXAMPLES = """\b
Examples:
  anaphora download accurate
  anaphora download accurate --from roberta-large/
  anaphora rewrite contract.txt --model accurate"""


def run(
    name: Annotated[str, Argument(help="accurate: slower than the default, and more often right.")],
    source: Annotated[
        Path | None,
        Option("--from", readable=False, help="A copy of roberta-large's model.safetensors, or its folder."),
    ] = None,
) -> None:
    """Get the large model. It fetches 1.4 GB from huggingface.co, and keeps 380 MB."""
    with ProgressBar("Making the model", 1) as bar:
        folder = download(name, source=source, progress=bar.advance)
    print(f"The model is in {name_of(folder)}. Use it with --model {name}")
