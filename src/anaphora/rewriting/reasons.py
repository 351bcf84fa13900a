"""Why a rewrite leaves a mention as it is."""

from typing import Literal

from anaphora.core.document import Mention
from anaphora.rewriting.names import Names

Reason = Literal[
    "no personal pronoun", "reflexive", "person", "quoted", "defining", "glued", "fixed", "named", "bound",
    "nameless", "unsure", "ambiguous", "misfit", "clash", "markup",
]  # fmt: skip

IN_WORDS: dict[Reason, str] = {
    "no personal pronoun": "only personal pronouns are replaced",
    "reflexive": "a name cannot stand for a reflexive",
    "person": "“I”, “we” and “you” are replaced only on request",
    "quoted": "it is in a quotation",
    "defining": "it is part of a definition",
    "glued": "it is joined to other characters, as in “he/she”",
    "fixed": "a name would break the phrase that it is in",
    "named": "its sentence already names the entity",
    "bound": "with a name in its place, the sentence would say something else",
    "nameless": "no name or description that could stand for it is linked to it",
    "unsure": "the links from it to a name are not sure enough",
    "ambiguous": "no name both fits here and tells its entity from the others",
    "misfit": "the name would not read well in its place",
    "clash": "its number, its speaker or its noun speaks against the name",
    "markup": "a change would harm the markup around it",
}


def lack_of_name(names: Names, mention: Mention) -> Reason:
    """For a mention that `names` gave no wording."""
    ties = names.ties_of(mention)
    if not ties:
        return "nameless"
    is_sure = any(names.confidence.of(mention, tie) >= names.threshold for tie in ties)
    return "ambiguous" if is_sure else "unsure"
