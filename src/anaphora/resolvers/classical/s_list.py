"""Strube (1998): one list of entities, sorted by how well the hearer knows them.

The S-list has old entities before mediated ones, and those before new ones. Between equals, the later
utterance comes first, and then the earlier place in it. Mention by mention:

1. At a pronoun, take the first entity of the list that passes agreement and binding.
2. Put the mention's entity in the list, with the status that it now has.
3. At the end of an utterance, drop the entities that it did not mention.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from anaphora.centering.givenness import Status, status_of
from anaphora.centering.parameters import Segmentation
from anaphora.centering.utterances import Utterance, utterances_of
from anaphora.core.steps import Row
from anaphora.grammar.markable import Markable
from anaphora.grammar.mentions import is_coordination
from anaphora.resolvers.classical.base import RuleBasedResolver
from anaphora.resolvers.classical.state import State


class _Entry(NamedTuple):
    """An entity in the list, with the number of the utterance that holds its `latest` mention."""

    status: Status
    utterance: int
    latest: Markable

    @property
    def order(self) -> tuple[int, int, int]:
        return self.status, -self.utterance, self.latest.index


@dataclass(kw_only=True, eq=False)
class SList(Segmentation, RuleBasedResolver):
    name = "s-list"

    def run(self, state: State) -> None:
        state.form_classes()
        lists: dict[Utterance | None, dict[int, _Entry]] = {}
        for number, utterance in enumerate(utterances_of(state, self)):
            entries = dict(lists.get(utterance.previous, {}))
            for markable in sorted(utterance.markables, key=partial(_moment, state)):
                if self.left_open(state, markable):  # 1
                    state.choose_first(markable, (entry.latest for entry in _sorted(entries)))
                if markable.is_referent:  # 2
                    entries[state.entity(markable)] = _Entry(status_of(state, markable), number, markable)
                    if state.recording:
                        state.note("S-list", utterance.sentence, _rows(state, entries), markable)
            lists[utterance] = {  # 3
                entity: entry for entity, entry in entries.items() if entry.utterance == number
            }
            if state.recording:
                state.note("S-list at the end", utterance.sentence, _rows(state, lists[utterance]))


def _moment(state: State, markable: Markable) -> tuple[int, int]:
    """A reader meets a mention at its head, and a coordination at its end."""
    if is_coordination(state.tree, markable.words, markable.head):
        return markable.words[-1], len(markable.words)
    return markable.head, len(markable.words)


def _sorted(entries: dict[int, _Entry]) -> list[_Entry]:
    return sorted(entries.values(), key=lambda entry: entry.order)


def _rows(state: State, entries: dict[int, _Entry]) -> list[Row]:
    return [
        {
            "entity": state.referent(entry.latest).mention,
            "latest": entry.latest.mention,
            "status": entry.status.name,
        }
        for entry in _sorted(entries)
    ]
