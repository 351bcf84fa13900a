"""What `--output` names, and the format that goes with it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from anaphora.core.errors import AnaphoraError
from anaphora.formats.detection import FORMATS, NOTATIONS
from anaphora.text.files import STDIN, is_packed, name_of

# An extension that is not here promises nothing, and so takes any format.
_PROMISED: dict[str, str] = {
    **FORMATS,
    **NOTATIONS,
    ".txt": "text",
    **{
        f".{name}": name
        for name in [
            "arrow",
            "db",
            "doc",
            "docx",
            "dot",
            "epub",
            "feather",
            "gexf",
            "gml",
            "graphml",
            "ods",
            "odt",
            "pdf",
            "pickle",
            "pkl",
            "png",
            "rtf",
            "sqlite",
            "svg",
            "toml",
            "xls",
            "xlsx",
            "xml",
            "yaml",
            "yml",
            "bz2",
            "xz",
            "zip",
            "zst",
        ]
    },
}
_EXTENSIONS = {"text": ".txt", "json": ".jsonl", "markdown": ".md"}


@dataclass(frozen=True)
class Output:
    """A file, a folder, or with no `path` standard output."""

    path: Path | None = None
    is_folder: bool = False

    @classmethod
    def named(cls, name: str | None) -> "Output":
        if name is None or name == str(STDIN):
            return cls()
        if not name:
            raise AnaphoraError("--output is empty: name a file or a folder")
        path = Path(name)
        is_folder = name.endswith(("/", os.sep)) or os.path.isdir(path)
        if is_packed(path) and not is_folder:
            raise AnaphoraError(
                f"{name_of(path)}: output is not packed, so drop the .gz or pipe it through gzip"
            )
        return cls(path, is_folder)

    @property
    def extension(self) -> str:
        return self.path.suffix.lower() if self.path and not self.is_folder else ""

    @property
    def file(self) -> Path | None:
        """The path, for a verb that has only one report to write."""
        if self.path and self.is_folder:
            raise AnaphoraError(f"{name_of(self.path)} is a folder, and there is one report: name a file")
        return self.path

    def format(self, asked: str | None, offered: Sequence[str]) -> str | None:
        """The format asked for, or else the one that the extension promises, if the verb can write that."""
        promised = _PROMISED.get(self.extension)
        if asked or promised is None or promised in offered:
            return asked or promised
        extensions = ", ".join(map(extension_for, offered))
        raise AnaphoraError(
            f"this verb cannot write {self.extension} files: end --output in one of {extensions},"
            " or name a --format"
        )


def extension_for(format: str) -> str:
    return _EXTENSIONS.get(format, f".{format}")


def promises(path: Path, format: str) -> bool:
    return _PROMISED.get(path.suffix.lower()) == format
