"""*The gentleman*, *sir* and *Herbert and I* belong to their scene, and do not gather a whole book's."""

from collections import Counter

from anaphora.grammar.markable import Markable
from anaphora.grammar.mentions import is_coordination
from anaphora.resolvers.neural.cast.story import Story

SCENE = 400  # words without a mention, after which someone has left
OUTING = 1000  # words that a group without a name lasts
PAUSE = 60  # words between a group's pronouns, at which an old group may end
WORDS_TO_A_USE = 1000  # a description that is commoner than this serves as a name: *the old man*


class Scenes:
    """Where each entity was first and last mentioned so far."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._first: dict[int, int] = {}
        self._last: dict[int, int] = {}
        self._named: set[int] = set()
        subjects = (story.markables[mention] for mention in story.roles)
        uses = Counter(self._wording(markable) for markable in subjects if markable.role == "subject")
        self._standing = {
            wording for wording, count in uses.items() if count * WORDS_TO_A_USE >= len(story.words)
        }

    def add(self, markable: Markable, entity: int) -> None:
        self._first.setdefault(entity, markable.head)
        self._last[entity] = markable.head
        is_proper = markable.mention.form == "proper"
        if is_proper and not is_coordination(self._story.tree, markable.words, markable.head):
            self._named.add(entity)

    def has(self, entity: int, markable: Markable) -> bool:
        """Whether an entity is in a mention's scene."""
        return entity in self._last and markable.head - self._last[entity] <= SCENE

    def reaches(self, markable: Markable, antecedent: Markable, entity: int) -> bool:
        """Whether a mention may be linked that far."""
        distance = markable.head - antecedent.head
        if markable.index in self._story.roles:
            return distance <= SCENE or self._wording(markable) in self._standing
        if markable.profile.number != "plural" or markable.mention.type != "person":
            return True
        if markable.pronoun and distance <= PAUSE:
            return True
        is_named = entity in self._named and not (markable.pronoun and markable.pronoun.family == "we")
        return is_named or markable.head - self._first.get(entity, markable.head) <= OUTING

    def _wording(self, markable: Markable) -> str:
        return " ".join(self._story.words.texts[markable.words.start : markable.head + 1]).lower()
