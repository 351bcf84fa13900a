"""Which of a text's edits a reader needs who sees only one passage of it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter

from anaphora.core.document import Mention, Span, in_order
from anaphora.core.entities import Edit, Entity
from anaphora.core.pronouns import pronoun_of
from anaphora.grammar.agreement import clash, profile_of
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.mentions import mention_at
from anaphora.grammar.noun_phrases import is_nominal

FARTHEST = 80  # words from an entity's last mention, past which a reader has lost track of it

_PROMINENT = ("nsubj", "nsubj:pass", "obj", "iobj")
_OF_TIME_OR_PLACE = ("in", "on", "during", "since", "until")


class Clarity:
    """`edits` are all those of the text. A passage needs the first for each entity, and any with a rival."""

    def __init__(self, tree: Dependencies, entities: Sequence[Entity], edits: Sequence[Edit]) -> None:
        self.tree = tree
        self._edits = edits
        self._entities = {mention.span: entity for entity in entities for mention in entity.mentions}
        # A stored result may have mentions in what is now read as markup.
        mentions = [mention for entity in entities for mention in entity.mentions if tree.words_of(mention)]
        self._mentions = sorted(mentions, key=in_order)
        self._headed_by = {tree.head_of(mention): mention for mention in self._mentions}
        self.replaced = dict(self._replacements())
        of_mentions = set(self.replaced.values())
        self._with_changed_verbs = {
            tree.document.sentence_at(edit.start) for edit in edits if edit not in of_mentions
        }

    def mentions_in(self, span: Span) -> Iterator[tuple[Mention, Entity]]:
        """The mentions whose heads lie in a span, of those that start there."""
        first, stop = (bisect_left(self._mentions, offset, key=attrgetter("start")) for offset in span)
        for mention in self._mentions[first:stop]:
            if (mention.head or mention.span)[1] <= span[1]:
                yield mention, self._entities[mention.span]

    def needed_in(self, span: Span) -> list[Edit]:
        """The edits for a passage. None depends on what follows it, so a shorter passage has the same."""
        first_word = self.tree.document.covering(span).start
        last_named: dict[int, int] = {}  # for each entity, the head of its last name or clear pronoun
        needless = set()
        for mention, entity in self.mentions_in(span):
            edit = self.replaced.get(mention.span)
            earlier = last_named.get(entity.id)
            may_stay = edit and self._can_stay(mention)
            if may_stay and earlier is not None and self._is_clear(mention, earlier, first_word):
                needless.add(edit)
            if edit or names(mention, entity):
                last_named[entity.id] = self.tree.head_of(mention)
        first, stop = (bisect_left(self._edits, offset, key=attrgetter("start")) for offset in span)
        return [edit for edit in self._edits[first:stop] if edit.end <= span[1] and edit not in needless]

    def _replacements(self) -> Iterator[tuple[Span, Edit]]:
        """Each edit that names a mention, by that mention's span. Any other changes a verb."""
        for edit in self._edits:
            mentions = (mention for mention, _ in self.mentions_in((edit.start, edit.end)))
            replaced = next((mention for mention in mentions if mention.end <= edit.end), None)
            if replaced:
                yield replaced.span, edit

    def _can_stay(self, mention: Mention) -> bool:
        """Not an *I* among names, nor a pronoun whose verb may be changed to agree with its name."""
        pronoun = pronoun_of(mention)
        if pronoun and pronoun.person != 3:
            return False
        return self.tree.sentence_numbers[self.tree.head_of(mention)] not in self._with_changed_verbs

    def _is_clear(self, mention: Mention, earlier: int, first_word: int) -> bool:
        """Whether nothing else fits a mention, since the sentence of its entity's `earlier` word began."""
        head = self.tree.head_of(mention)
        if head - earlier > FARTHEST:
            return False
        start = max(first_word, self.tree.sentence_of(earlier).start, earlier - FARTHEST)
        return not any(self._is_rival(word, mention) for word in range(start, head))

    def _is_rival(self, word: int, mention: Mention) -> bool:
        """Anyone competes for *he* or *she*. For *it* or *they*, only a subject or an object does."""
        tree = self.tree
        if not is_nominal(tree, word) or tree.deprels[word] == "appos" or tree.dependents(word, "cop"):
            return False
        other = self._headed_by.get(word)
        if other and self._entities[other.span] is self._entities[mention.span]:
            return False
        profile = profile_of(tree, mention)
        if not profile.sex and tree.deprels[word] not in _PROMINENT:
            return False
        if other is None and tree.preposition(word) in _OF_TIME_OR_PLACE:  # May and Florence are people too
            return False
        other = other or mention_at(tree, range(word, word + 1), word, None, keep_possessive=False)
        return not clash(profile, profile_of(tree, other))


def names(mention: Mention, entity: Entity) -> bool:
    """*The senator* names an entity only if it has no proper name."""
    if entity.aliases:
        return mention.form == "proper"
    return mention.form in ("definite", "indefinite")
