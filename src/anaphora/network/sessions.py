"""A model folder, opened in ONNX Runtime."""

import os
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from anaphora.core.errors import AnaphoraError, needing
from anaphora.network.folders import SHIPPED, model_folder
from anaphora.network.graphs import CUDA, Graph, providers
from anaphora.network.labels import MODEL_VERSION, Labels
from anaphora.network.windows import Vocabulary


class Network:
    """The four graphs of a model, whose inputs and outputs `training/model/export.py` lists."""

    tagger: Callable[..., list[NDArray[Any]]]

    def __init__(self, folder: Path, device: str = "cpu") -> None:
        try:
            record = msgspec.json.decode((folder / "model.json").read_bytes(), type=dict)
            if record.get("version") != MODEL_VERSION:
                raise ValueError(
                    f"it has version {record.get('version')!r}, and this release reads {MODEL_VERSION}"
                )
            self.labels = msgspec.convert(record, Labels)
            self.conjunctions = np.array([upos == "CCONJ" for upos, _, _ in self.labels.tags])
            self.vocabulary = Vocabulary(folder / "tokenizer.json")
            self.labeller, self.mentions, self.linker = (
                Graph(folder / f"{name}.onnx", optimised=self.labels.optimised)
                for name in ("labeller", "mentions", "linker")
            )
            tagger = folder / "tagger.onnx"
            self.tagger = (
                _on_gpu(tagger, self.labels)
                if device == "cuda"
                else Graph(tagger, optimised=self.labels.optimised)
            )
        except AnaphoraError:
            raise
        except Exception as error:  # tokenizers and ONNX Runtime raise nothing narrower
            raise AnaphoraError(f"cannot open the model folder {folder}: {error}") from error
        self._folder, self._device = folder.absolute(), device

    def __reduce__(self) -> tuple[object, ...]:
        """Sessions cannot be pickled, so another process opens the folder again."""
        return open_network, (None if self._folder == SHIPPED else self._folder, self._device)


def open_network(model: str | os.PathLike[str] | None = None, device: str = "cpu") -> Network:
    """The default model, a downloaded one or a folder. Resolvers share it until its files are replaced."""
    if model is None:
        return _shipped(device)
    folder = model_folder(model)
    try:
        written = (folder / "model.json").stat()
    except OSError as error:
        raise AnaphoraError(f"cannot open the model folder {folder}: {error}") from None
    return _shared(folder.absolute(), device, (written.st_ino, written.st_mtime_ns))


@lru_cache(maxsize=2)
def _shared(folder: Path, device: str, written: tuple[int, int]) -> Network:
    return Network(folder, device)


@cache
def _shipped(device: str) -> Network:
    return Network(SHIPPED, device)


def _on_gpu(file: Path, labels: Labels) -> Callable[..., list[NDArray[Any]]]:
    if CUDA not in providers():
        raise AnaphoraError(
            "device cuda needs an NVIDIA GPU and ONNX Runtime's build for it:"
            " run pip uninstall onnxruntime, then pip install 'onnxruntime-gpu[cuda,cudnn]',"
            " or use device cpu"
        )
    with needing("cuda"):
        from anaphora.network.gpu import BatchedTagger

    return BatchedTagger(file, CUDA, late_traits=labels.frozen > 0)
