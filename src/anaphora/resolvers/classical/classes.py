"""Which names and descriptions are one entity before any pronoun is resolved."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from anaphora.grammar.agreement import clash
from anaphora.grammar.contrast import contrasts, modifiers_of
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import Markable
from anaphora.grammar.mentions import is_coordination
from anaphora.grammar.names import name_of

REMEMBERED = 16  # mentions for each name or head word


class Namesakes:
    """An index of the latest mentions by name, so that finding an alias takes no search."""

    def __init__(self, tree: Dependencies) -> None:
        self.tree = tree
        self._latest: defaultdict[tuple[str, str], deque[Markable]] = defaultdict(
            lambda: deque(maxlen=REMEMBERED)
        )

    def meet(self, markable: Markable) -> list[Markable]:
        """Enter a mention, and give the earlier ones of the same name and then its aliases, latest first."""
        name = name_of(self.tree, markable.mention)
        if name is None:
            return []
        earlier = [other for key in name.seeks for other in reversed(self._latest.get(key, ()))]
        for key in name.keys:
            self._latest[key].append(markable)
        return earlier


def class_links(tree: Dependencies, markables: Sequence[Markable]) -> Iterator[tuple[Markable, Markable]]:
    """Each mention with the earlier ones that put it in a class: by apposition, by name or by head."""
    namesakes = Namesakes(tree)
    by_head: dict[int, Markable] = {}
    by_word: defaultdict[str, deque[Markable]] = defaultdict(lambda: deque(maxlen=REMEMBERED))
    for markable in markables:
        if markable.mention.form == "pronoun":
            continue
        by_head[markable.head] = markable
        if tree.deprels[markable.head] == "appos" and (host := by_head.get(tree.heads[markable.head])):
            yield markable, host
        if is_coordination(tree, markable.words, markable.head) and markable.profile.number == "plural":
            continue
        alike = by_word[tree.lower(markable.head)]
        aliases = namesakes.meet(markable)
        if markable.mention.form == "definite":
            modifiers = modifiers_of(tree, markable.head)
            matches = (
                other for other in reversed(alike) if not contrasts(modifiers, modifiers_of(tree, other.head))
            )
        else:
            matches = (other for other in aliases if not clash(markable.profile, other.profile))
        if match := next((other for other in matches if other.words.stop <= markable.words.start), None):
            yield markable, match
        alike.append(markable)
