"""Strube (1998): one list of entities, sorted by how well the hearer knows them."""

from dataclasses import dataclass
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
            for markable in sorted(utterance.markables, key=lambda own: _moment(state, own)):
                if self.left_open(state, markable):
                    state.choose_first(markable, (entry.latest for entry in _sorted(entries)))
                if markable.is_referent:
                    entries[state.entity(markable)] = _Entry(status_of(state, markable), number, markable)
                    if state.recording:
                        state.note("S-list", utterance.sentence, _rows(state, entries), markable)
            lists[utterance] = {
                entity: entry for entity, entry in entries.items() if entry.utterance == number
            }
            if state.recording:
                state.note("S-list at the end", utterance.sentence, _rows(state, lists[utterance]))


def _moment(state: State, markable: Markable) -> tuple[int, int]:
    """A reader meets a mention at its head, and a coordination at its end."""
    is_whole = is_coordination(state.tree, markable.words, markable.head)
    return markable.words[-1] if is_whole else markable.head, len(markable.words)


def _sorted(entries: dict[int, _Entry]) -> list[_Entry]:
    return sorted(entries.values(), key=lambda entry: entry.order)


def _rows(state: State, entries: dict[int, _Entry]) -> list[Row]:
    return [
        {
            "entity": state.referent(own.latest).mention,
            "latest": own.latest.mention,
            "status": own.status.name,
        }
        for own in _sorted(entries)
    ]
