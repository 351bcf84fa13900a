"""A model folder, opened in ONNX Runtime."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from anaphora.errors import AnaphoraError
from anaphora.network.labels import MODEL_VERSION, Labels
from anaphora.network.windows import Vocabulary

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read at import; the API's switch comes too late
import onnxruntime

SHIPPED = Path(__file__).with_name("model")


class Graph:
    """One stage of the network. It runs on the calling thread alone, and on one window at a time.

    Activations are quantised over the whole input, so batch-mates or padding would change a result.
    """

    def __init__(self, file: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # no two inputs have the same shape
        options.log_severity_level = 3
        # On a CPU this fused operator is four times slower than its two parts.
        self._session = onnxruntime.InferenceSession(
            file, options, providers=["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )
        self._inputs = [node.name for node in self._session.get_inputs()]

    def __call__(self, *inputs: NDArray[Any]) -> list[NDArray[Any]]:
        outputs: list[NDArray[Any]] = self._session.run(None, dict(zip(self._inputs, inputs, strict=True)))
        return outputs


class Network:
    """The four graphs of a model, whose inputs and outputs `training/export.py` lists."""

    def __init__(self, folder: Path) -> None:
        try:
            record = msgspec.json.decode((folder / "model.json").read_bytes(), type=dict)
            if record.get("version") != MODEL_VERSION:
                raise ValueError(
                    f"it has version {record.get('version')!r}, and this release reads {MODEL_VERSION}"
                )
            self.labels = msgspec.convert(record, Labels)
            self.conjunctions = np.array([upos == "CCONJ" for upos, _, _ in self.labels.tags])
            self.vocabulary = Vocabulary(folder / "tokenizer.json")
            self.tagger = Graph(folder / "tagger.onnx")
            self.labeller = Graph(folder / "labeller.onnx")
            self.mentions = Graph(folder / "mentions.onnx")
            self.linker = Graph(folder / "linker.onnx")
        except Exception as error:  # tokenizers and ONNX Runtime raise nothing narrower
            raise AnaphoraError(f"cannot open the model folder {folder}: {error}") from error
        self._folder = folder.absolute()

    def __reduce__(self) -> tuple[object, ...]:
        """Sessions cannot be pickled, so another process opens the folder again."""
        return open_network, (None if self._folder == SHIPPED else self._folder,)


def open_network(folder: str | os.PathLike[str] | None = None) -> Network:
    """A user's model, read afresh, or the shipped one, which all resolvers share."""
    return _shipped() if folder is None else Network(Path(folder))


@lru_cache(maxsize=1)
def _shipped() -> Network:
    return Network(SHIPPED)
