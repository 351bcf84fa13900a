"""Fetch a large model's public encoder, and make the model from it. Nothing else uses the network."""

import os
import shutil
from pathlib import Path

from anaphora.core.errors import AnaphoraError, InputError
from anaphora.core.progress import Progress
from anaphora.network.folders import KITS, download_folder
from anaphora.network.kits import Manifest, assemble, read_manifest

ENCODER = "model.safetensors"


def download(
    name: str, *, source: str | os.PathLike[str] | None = None, progress: Progress | None = None
) -> Path:
    """Make the model `accurate` ready for `load(model="accurate")`, unless it is, and return its folder.

    Its encoder, of 1.4 GB, comes from huggingface.co, or from `source`: a copy of that `model.safetensors`,
    or a folder that holds one. `progress` is called with each further share of the model that is made.
    """
    from filelock import FileLock

    if name not in KITS:
        raise AnaphoraError(f"unknown model {name!r}: choose from {', '.join(KITS)}")
    folder = download_folder(name)
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():  # unless the run that held the lock has made it
                encoder = _checked_encoder(read_manifest(KITS[name]), source)
                _make(KITS[name], encoder, folder, progress or (lambda share: None))
    except OSError as error:
        raise AnaphoraError(
            f"{folder.parent}: cannot be written: {error.strerror}: ANAPHORA_MODELS can name another folder"
        ) from None
    return folder


def _make(kit: Path, encoder: Path, folder: Path, progress: Progress) -> None:
    """The folder gets its name only when it is whole."""
    draft = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(draft, ignore_errors=True)  # of a run that was killed
    try:
        draft.mkdir()
        assemble(kit, encoder, draft, progress)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _checked_encoder(manifest: Manifest, source: str | os.PathLike[str] | None) -> Path:
    import hashlib  # loads OpenSSL, which resolving has no use for

    file = _fetched(manifest) if source is None else Path(source)
    if file.is_dir():
        file /= ENCODER
    try:
        with file.open("rb") as stream:
            digest = hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        raise InputError(str(file), f"cannot be read: {error.strerror}") from None
    if digest != manifest.sha256:
        way_out = "give a whole copy" if source else "delete it, and run the command again"
        cause = f"is not {manifest.repository}'s {ENCODER}, whose SHA-256 is {manifest.sha256}: {way_out}"
        raise InputError(str(file.resolve()), cause)
    return file


def _fetched(manifest: Manifest) -> Path:
    """Through Hugging Face's own cache, with its own progress bar."""
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(manifest.repository, ENCODER, revision=manifest.revision))
    except Exception as error:  # its HTTP and transfer libraries share no narrower class
        raise AnaphoraError(
            f"cannot fetch {ENCODER} of {manifest.repository}: {error}. Try again, or give a copy with --from"
        ) from error
