"""From the files and folders that a user names to a list of files."""

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from anaphora.core.errors import InputError
from anaphora.text.files import name_of

_DRAFT = re.compile(r"\.[0-9a-f]{6}\.partial$")  # the command's unfinished output


def list_files(paths: Iterable[Path]) -> list[Path | InputError]:
    """Files in the order given. A folder gives all files below it by name, but for hidden ones and drafts."""
    found: list[Path | InputError] = []
    for path in paths:
        if os.path.isdir(path):
            found += list(_below(path)) or [InputError(name_of(path), "is a folder with no files in it")]
        else:
            found.append(path)
    return found


def _below(top: Path) -> Iterator[Path | InputError]:
    """Linked folders come last, and no folder is read twice, however many links lead to it."""
    roots = deque([top])
    seen = set()
    errors: list[OSError] = []
    while roots:
        for folder, subfolders, names in os.walk(roots.popleft(), onerror=errors.append):
            real_folder = os.path.realpath(folder)
            if real_folder in seen:
                subfolders.clear()
                continue
            seen.add(real_folder)
            subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
            roots += [Path(folder, name) for name in subfolders if Path(folder, name).is_symlink()]
            yield from (Path(folder, name) for name in _inputs_among(names))
    for error in errors:
        yield InputError(name_of(Path(error.filename)), f"cannot be read: {error.strerror}")


def _inputs_among(names: list[str]) -> list[str]:
    # LitBank's text files are read with their annotation.
    paired = {name.removesuffix(".ann") + ".txt" for name in names if name.endswith(".ann")}
    return sorted(
        name for name in set(names) - paired if not name.startswith(".") and not _DRAFT.search(name)
    )
