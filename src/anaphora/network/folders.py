"""Where the models are: in the package, in the user's own folders, or downloaded by name."""

import os
from pathlib import Path

from anaphora.core.errors import AnaphoraError
from anaphora.network.kits import read_manifest

_PACKAGED = Path(__file__).with_name("models")
SHIPPED = _PACKAGED / "default"
KITS = {"accurate": _PACKAGED / "accurate"}


def is_named(model: str | os.PathLike[str] | None) -> bool:
    """Whether `model` is the name of one that is downloaded. A folder of that name wins."""
    return model is not None and os.fspath(model) in KITS and not os.path.isdir(model)


def download_folder(name: str) -> Path:
    """Each kit has its own, so that releases with different weights can share a machine."""
    from platformdirs import user_data_path

    root = os.environ.get("ANAPHORA_MODELS") or user_data_path("anaphora", appauthor=False)
    return Path(root, f"{name}-{read_manifest(KITS[name]).id}")


def model_folder(model: str | os.PathLike[str] | None) -> Path:
    if model is None:
        return SHIPPED
    if not is_named(model):
        return Path(model)
    name = os.fspath(model)
    folder = download_folder(name)
    if not folder.is_dir():
        raise AnaphoraError(f"the model {name!r} is not on this machine yet: run anaphora download {name}")
    return folder
