"""Selectional restrictions: the classes of noun that cannot fill a predicate's slot."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal

from anaphora.core.document import ROOT, Mention
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.nouns import NounClass, noun_class
from anaphora.grammar.stems import stems

Slot = Literal["subject", "object"]
SelectionTable = Mapping[str, Mapping[Slot, Sequence[NounClass]]]

_SLOTS: dict[str, Slot] = {"nsubj": "subject", "obj": "object", "nsubj:pass": "object"}

_FIXED = "place building time number"
_INTANGIBLE = "time number event abstract organization"
_PEOPLE = "person male female"
_DEFAULT: list[tuple[str, Slot, str]] = [
    ("move carry lift throw drop push pull bring pack", "object", _FIXED),
    ("eat drink swallow chew cook bake slice pour", "object", f"{_FIXED} {_INTANGIBLE} {_PEOPLE} vehicle"),
    ("drive park steer", "object", f"{_FIXED} food plant substance"),
    ("wear wash fold", "object", f"{_INTANGIBLE} place"),
    ("read write print sign", "object", f"{_FIXED} animal plant food vehicle"),
    ("buy sell ruled_out repair break", "object", "time event"),
    ("think believe want laugh smile sleep", "subject", "building vehicle time number food substance object"),
    ("bark purr", "subject", f"{_FIXED} {_INTANGIBLE} plant food substance object vehicle"),
    ("delicious tasty salty taste", "subject", f"{_FIXED} {_INTANGIBLE} vehicle"),
    ("quiet noisy crowded spacious", "subject", "food substance number"),
    ("make_with", "object", _FIXED),
]


class Selection:
    """The default table, extended by the user's."""

    def __init__(self, more: SelectionTable | None = None) -> None:
        self._forbidden: defaultdict[tuple[str, Slot], set[str]] = defaultdict(set)
        for predicates, slot, classes in _DEFAULT:
            for predicate in predicates.split():
                self._forbidden[predicate.replace("_", " "), slot].update(classes.split())
        for predicate, slots in (more or {}).items():
            for slot, ruled_out in slots.items():
                self._forbidden[predicate.lower(), slot].update(ruled_out)

    def forbidden(self, tree: Dependencies, pronoun: int) -> set[str]:
        """The classes ruled out by a pronoun's slot. A passive subject fills the object's."""
        head = tree.heads[pronoun]
        slot = _SLOTS.get(tree.deprels[pronoun])
        if head == ROOT or slot is None:
            return set()
        forms = [*stems(tree.lower(head)), tree.tokens[head].lemma or ""]
        prepositions = [tree.preposition(oblique) for oblique in tree.dependents(head, "obl")]
        predicates = forms + [f"{form} {preposition}" for preposition in prepositions for form in forms]
        classes: set[str] = set()
        for predicate in predicates:
            classes.update(self._forbidden.get((predicate, slot), ()))
        return classes


def class_of(tree: Dependencies, mention: Mention) -> str | None:
    """A name's entity type, or else the class of the head noun."""
    if mention.form == "pronoun":
        return None
    kind = noun_class(tree.tokens[tree.head_of(mention)])
    is_doubtful = mention.form == "proper" or kind in (None, "person", "organization")  # the van of an army
    return (mention.type or kind) if is_doubtful else kind
