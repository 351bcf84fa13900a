"""What resolving and rewriting find: entities, links, quotations and edits."""

from collections import Counter

from msgspec import Struct

from anaphora.core.document import Mention, Span
from anaphora.core.pronouns import pronouns_of


class Entity(Struct, frozen=True):
    """Someone or something, with its mentions in the order of the text and its names, commonest first.

    `known` is the id of the entity that the caller told of, if it is one.
    """

    id: int
    name: str
    type: str | None
    mentions: tuple[Mention, ...]
    aliases: tuple[str, ...] = ()
    known: str | None = None

    @property
    def pronouns(self) -> dict[str, int]:
        """How often it is each personal pronoun, by subject form: *his* counts for `he`."""
        counts: Counter[str] = Counter()
        for pronoun in pronouns_of(self.mentions):
            if pronoun:
                counts["I" if pronoun.family == "i" else pronoun.family] += 1
        return dict(counts.most_common())

    @property
    def count(self) -> int:
        return len(self.mentions)


class Link(Struct, frozen=True, gc=False):
    """An anaphor and what it points to: one mention, or several for a split antecedent."""

    anaphor: Mention
    antecedents: tuple[Mention, ...]
    probability: float | None = None


class Quotation(Struct, frozen=True):
    """Quoted speech, marks included. `mention` spans the mention of its `speaker` that tells who that is.

    `entity` is the speaker's id, unless they are mentioned only once and so are left out of the result.
    `addressee` is the id of whoever is spoken to, if that is known.
    """

    start: int
    end: int
    speaker: str | None = None
    mention: Span | None = None
    entity: int | None = None
    addressee: int | None = None

    @property
    def span(self) -> Span:
        return self.start, self.end


class Edit(Struct, frozen=True):
    """A change that rewriting makes, at `start` and `end` in the text and `new_start` and `new_end` after.

    `sources` span the mentions whose words were taken. A verb that changes with its subject has none.
    """

    start: int
    end: int
    new_start: int
    new_end: int
    original: str
    replacement: str
    confidence: float | None = None
    sources: tuple[Span, ...] = ()
