"""Information status (Strube 1998), as far as form and repetition show it."""

from enum import IntEnum

from anaphora.grammar.discourse import Discourse
from anaphora.grammar.markable import Markable


class Status(IntEnum):
    OLD = 0
    MEDIATED = 1
    NEW = 2


def status_of(discourse: Discourse, markable: Markable) -> Status:
    """Pronouns, names and repeated entities are old. A phrase that an old one modifies is mediated."""
    if _is_old(discourse, markable):
        return Status.OLD
    modifiers = discourse.tree.dependents(markable.head, "nmod", "nmod:poss")
    if modifiers:
        for other in discourse.sentences[markable.sentence]:
            if other.head in modifiers and _is_old(discourse, other):
                return Status.MEDIATED
    return Status.NEW


def _is_old(discourse: Discourse, markable: Markable) -> bool:
    tree, form = discourse.tree, markable.mention.form
    if form == "pronoun" or discourse.entity(markable) < markable.index:
        return True
    determiners = [tree.lower(word) for word in tree.dependents(markable.head, "det")]
    return form == "proper" and "a" not in determiners and "an" not in determiners
