"""A kit is a model folder less its encoder's big matrices, which a public file and our adapters give back."""

import shutil
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from anaphora.core.progress import Progress

MANIFEST, ADAPTERS = "kit.json", "adapters.safetensors"  # the files that only a kit has
MATRICES = "encoder.bin"  # the file that it lacks, which `tagger.onnx` points into


class Matrix(Struct, frozen=True):
    """`sources` name its parts in the public file. `name` starts the names of its tensors in `ADAPTERS`."""

    name: str
    sources: tuple[str, ...]
    transposed: bool


class Manifest(Struct, frozen=True):
    """`id` changes with any file of the kit. `matrices` lie in `MATRICES` in this order, end to end."""

    id: str
    repository: str  # on huggingface.co
    revision: str
    sha256: str  # of its model.safetensors
    matrices: tuple[Matrix, ...]


def read_manifest(kit: Path) -> Manifest:
    return msgspec.json.decode((kit / MANIFEST).read_bytes(), type=Manifest)


def assemble(kit: Path, encoder: Path, folder: Path, progress: Progress) -> None:
    """Fill an empty folder with the whole model. One matrix is in memory at a time."""
    from safetensors import safe_open
    from safetensors.numpy import load_file

    matrices, ours = read_manifest(kit).matrices, load_file(kit / ADAPTERS)
    with safe_open(encoder, "numpy") as public, (folder / MATRICES).open("wb") as file:
        for matrix in matrices:
            weight = np.concatenate([public.get_tensor(source) for source in matrix.sources])
            rounded = _in_int8(weight, matrix.name, ours)
            file.write((rounded.T if matrix.transposed else rounded).tobytes())
            progress(1 / len(matrices))
    for part in kit.iterdir():
        if part.name not in (MANIFEST, ADAPTERS):
            shutil.copyfile(part, folder / part.name)


def _in_int8(weight: NDArray[np.float32], name: str, ours: dict[str, NDArray[Any]]) -> NDArray[np.int8]:
    """[outputs, inputs], as training exported it."""
    if f"{name}.up" in ours:
        weight += ours[f"{name}.up"].astype(np.float32) @ ours[f"{name}.down"].astype(np.float32)
    weight /= ours.get(f"{name}.smoothing", 1)
    weight /= ours[f"{name}.scales"][:, None]
    return weight.round().astype(np.int8)
