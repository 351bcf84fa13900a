"""Make the kit that ships in place of a model whose encoder is too large to ship."""

import hashlib
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import onnx
from numpy.typing import NDArray
from onnx.external_data_helper import set_external_data
from onnx.numpy_helper import to_array
from safetensors import safe_open
from safetensors.numpy import save_file

from anaphora.network.kits import ADAPTERS, MANIFEST, MATRICES, Manifest, Matrix
from anaphora.network.weights import QUANTISED
from anaphora.training.model.adapters import Adapted
from anaphora.training.model.network import Model
from anaphora.training.model.restore import TRANSPOSED

# What a layer's matrices are called in a BERT's or RoBERTa's own file
SOURCES = {
    "project": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "merge": ("attention.output.dense",),
    "expand": ("intermediate.dense",),
    "contract": ("output.dense",),
}
PIECES = "encoder.pieces"


def write_kit(model: Model, folder: Path, encoder: Path, repository: str, kit: Path) -> None:
    """`folder` is the model's int8 export, and `encoder` the `model.safetensors` that it started from.

    That lies in a folder named for its revision, as it does in Hugging Face's cache.
    """
    shutil.copytree(folder, kit, dirs_exist_ok=True)
    tagger = onnx.load(folder / "tagger.onnx")
    tensors = {tensor.name: tensor for tensor in tagger.graph.initializer}
    matrices = tuple(_matrices(model, encoder))
    ours: dict[str, NDArray[Any]] = {}
    offset = 0
    for name in (matrix.name for matrix in matrices):
        if name == PIECES:
            rounded, scales = tensors[f"{name}.rows"], tensors[f"{name}.scales"]
        else:
            rounded, scales = (tensors[f"{name}.weight{TRANSPOSED}{part}"] for part in (QUANTISED, "_scale"))
            ours |= _adapter(name, model.get_submodule(name))
        ours[f"{name}.scales"] = to_array(scales).ravel()
        size = len(rounded.raw_data)
        set_external_data(rounded, MATRICES, offset, size)
        rounded.ClearField("raw_data")
        offset += size
    (kit / "tagger.onnx").write_bytes(tagger.SerializeToString())
    save_file(ours, kit / ADAPTERS)

    (kit / MANIFEST).unlink(missing_ok=True)
    id = hashlib.sha256(" ".join(map(_sha256, sorted(kit.iterdir()))).encode()).hexdigest()[:12]
    manifest = Manifest(id, repository, encoder.parent.name, _sha256(encoder), matrices)
    (kit / MANIFEST).write_bytes(msgspec.json.encode(manifest))


def _matrices(model: Model, encoder: Path) -> Iterator[Matrix]:
    with safe_open(encoder, "numpy") as public:
        names = public.keys()
    [pieces] = [name for name in names if name.endswith("embeddings.word_embeddings.weight")]
    prefix = pieces.removesuffix("embeddings.word_embeddings.weight")
    for depth in range(len(model.encoder.layers)):
        for name, parts in SOURCES.items():
            sources = tuple(f"{prefix}encoder.layer.{depth}.{part}.weight" for part in parts)
            yield Matrix(f"encoder.layers.{depth}.{name}", sources, transposed=True)
    yield Matrix(PIECES, (pieces,), transposed=False)


def _adapter(name: str, layer: object) -> dict[str, NDArray[Any]]:
    assert isinstance(layer, Adapted) and layer.smoothing is not None
    tensors = {"smoothing": layer.smoothing}
    if layer.rank:
        tensors |= {"up": layer.up.half(), "down": layer.down.half()}
    return {f"{name}.{part}": tensor.detach().numpy() for part, tensor in tensors.items()}


def _sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
