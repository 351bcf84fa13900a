"""A stage for Ray Data's `map_batches`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from anaphora.core.errors import AnaphoraError
from anaphora.formats.jsonl import write_json
from anaphora.resolvers import load

ADDED = ("anaphora", "rewritten", "anaphora_error")


class Resolve:
    """Adds each row's JSON record, its rewritten text, and its error or else an empty string.

    `rewriting` goes to `rewrite`, and any other keywords to `anaphora.load`. Ray gives an actor one core.
    """

    def __init__(
        self, column: str = "text", rewriting: Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        self.column, self.rewriting = column, rewriting or {}
        self.resolver = load(**{"workers": 1, **options})
        self.resolver("").rewrite(**self.rewriting)  # a bad option should fail here, not in every row

    def __call__(self, batch: Mapping[str, Any]) -> dict[str, Any]:
        if self.column not in batch:
            raise AnaphoraError(f"there is no column {self.column!r}: choose from {', '.join(batch)}")
        if taken := [name for name in ADDED if name in batch]:
            raise AnaphoraError(f"the column {taken[0]!r} would be overwritten: rename it first")
        rows = np.array([self._row(text) for text in batch[self.column]], object).reshape(-1, len(ADDED))
        return {**batch, **dict(zip(ADDED, rows.T, strict=True))}

    def _row(self, text: object) -> tuple[str, str, str]:
        if not isinstance(text, str):
            return "", "", f"the text is {type(text).__name__}, not a string"
        try:
            result = self.resolver(str(text))
        except AnaphoraError as error:
            return "", "", str(error)
        return write_json(result).rstrip(), result.rewrite(**self.rewriting), ""
