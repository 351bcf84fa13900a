"""What the names and descriptions of an entity have said of it so far."""

from msgspec import Struct, field

from anaphora.core.pronouns import Gender, Number
from anaphora.grammar.markable import Markable


class History(Struct, gc=False):
    """`sex` is what a title or a noun states, and `usual_sex` what a first name suggests."""

    nouns: dict[str, Markable] = field(default_factory=dict)  # the latest mention with each head
    type: str | None = None
    number: Number | None = None
    sex: Gender | None = None
    usual_sex: Gender | None = None
    is_named: bool = False

    def add(self, markable: Markable, head: str) -> None:
        profile = markable.profile
        if markable.mention.form == "pronoun":
            return
        if not self.nouns:
            self.type, self.number = markable.mention.type, profile.number
        self.nouns[head] = markable
        self.is_named |= markable.mention.form == "proper"
        if profile.guessed:
            self.usual_sex = self.usual_sex or profile.sex
        else:
            self.sex = self.sex or profile.sex

    @property
    def is_one_person(self) -> bool:
        return self.type == "person" and self.number == "singular"
