"""The ids that entities have in a book's tables and its graph, which are the same in each of them."""

from collections.abc import Iterable
from itertools import count

from anaphora.core.findings import Findings


class TableIds:
    """For one file. No two entities have one id, and only a known entity has one of the `known_ids`."""

    def __init__(self, known_ids: Iterable[str]) -> None:
        self._known_ids = set(known_ids)
        self._used: set[str] = set()
        self._spare_ids = map(str, count())

    def of(self, result: Findings) -> dict[int, str]:
        """For each entity of the next document: its known id, or else its own, or else a spare one."""
        ids = {}
        for entity in sorted(result.entities, key=lambda entity: entity.known is None):
            id = str(entity.id) if entity.known is None else entity.known
            if id not in self._used and (id == entity.known or id not in self._known_ids):
                ids[entity.id] = id
                self._used.add(id)
        for entity in result.entities:
            while entity.id not in ids:
                id = next(self._spare_ids)
                if id not in self._used and id not in self._known_ids:
                    ids[entity.id] = id
                    self._used.add(id)
        return ids
