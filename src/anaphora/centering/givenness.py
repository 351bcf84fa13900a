"""Information status (Strube 1998), as far as form and repetition show it."""

from enum import IntEnum

from anaphora.grammar.discourse import Discourse
from anaphora.grammar.markable import Markable


class Status(IntEnum):
    OLD = 0
    MEDIATED = 1
    NEW = 2


def status_of(discourse: Discourse, markable: Markable) -> Status:
    if _is_old(discourse, markable):
        return Status.OLD
    anchors = discourse.tree.dependents(markable.head, "nmod", "nmod:poss")
    if anchors and any(
        m.head in anchors and _is_old(discourse, m) for m in discourse.sentences[markable.sentence]
    ):
        return Status.MEDIATED
    return Status.NEW


def _is_old(discourse: Discourse, markable: Markable) -> bool:
    tree, form = discourse.tree, markable.mention.form
    if form == "pronoun" or discourse.entity(markable) < markable.index:
        return True
    return form == "proper" and not any(
        tree.lower(i) in ("a", "an") for i in tree.dependents(markable.head, "det")
    )
