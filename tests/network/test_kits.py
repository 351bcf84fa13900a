"""The kit that ships is whole. `test_download` makes a model from a toy one."""

import hashlib

from safetensors.numpy import load_file

from anaphora.network.folders import KITS
from anaphora.network.kits import ADAPTERS, MANIFEST, read_manifest

KIT = KITS["accurate"]


def test_its_id_is_that_of_its_files():
    files = [file for file in sorted(KIT.iterdir()) if file.name != MANIFEST]
    digests = " ".join(hashlib.sha256(file.read_bytes()).hexdigest() for file in files)
    assert read_manifest(KIT).id == hashlib.sha256(digests.encode()).hexdigest()[:12]


def test_each_matrix_has_its_scales():
    names = [f"{matrix.name}.scales" for matrix in read_manifest(KIT).matrices]
    assert len(names) == 24 * 4 + 1 and set(names) <= load_file(KIT / ADAPTERS).keys()
