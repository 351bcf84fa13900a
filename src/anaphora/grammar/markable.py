"""A mention together with what the grammar says of it."""

from collections.abc import Sequence

from msgspec import Struct

from anaphora.core.document import Mention
from anaphora.core.pronouns import Pronoun, pronouns_of
from anaphora.grammar.agreement import Profile, profile_of, pronoun_profile
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.pleonastic import pleonastic
from anaphora.grammar.roles import Role, role_of


class Markable(Struct, eq=False, gc=False):
    """`index` is its place among the mentions of its text. `pleonastic` names its pattern."""

    index: int
    mention: Mention
    words: range
    head: int
    sentence: int
    profile: Profile
    role: Role
    pronoun: Pronoun | None
    pleonastic: str | None

    @property
    def is_referent(self) -> bool:
        """Whether a third-person pronoun could stand for what it stands for."""
        return not self.pleonastic and self.profile.person not in (1, 2)

    @property
    def is_anaphor(self) -> bool:
        """Whether it is a pronoun that the classical algorithms take."""
        return self.pronoun is not None and self.is_referent

    @property
    def is_reflexive(self) -> bool:
        return self.pronoun is not None and self.pronoun.reflexive


def markables_of(tree: Dependencies, mentions: Sequence[Mention]) -> list[Markable]:
    markables = []
    for index, (mention, pronoun) in enumerate(zip(mentions, pronouns_of(mentions), strict=True)):
        head = tree.head_of(mention)
        markables.append(
            Markable(
                index,
                mention,
                tree.words_of(mention),
                head,
                tree.sentence_numbers[head],
                pronoun_profile(pronoun) if pronoun else profile_of(tree, mention),
                role_of(tree, head),
                pronoun,
                pleonastic(tree, head) if pronoun else None,
            )
        )
    return markables
