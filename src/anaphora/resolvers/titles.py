"""A pronoun that opens a text may stand for what its title names: *Marie Curie. She was born in Warsaw.*"""

from collections.abc import Callable, Sequence

from anaphora.core.document import Prose
from anaphora.core.findings import Findings
from anaphora.grammar.agreement import clash
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.markable import Markable
from anaphora.grammar.naming import short_name

OPENING = 100  # words in which such a pronoun may stand
FOLLOWING = 30  # words after it that are read with it
LONGEST_TITLE = 300  # characters; a longer one is a text of its own
SURE = 0.7  # the probability that its link to the title needs


def titled_pronoun(
    tree: Dependencies, markables: Sequence[Markable], resolve: Callable[[str], Findings]
) -> tuple[Markable, str] | None:
    """That pronoun and its name, from resolving the title with the opening."""
    document = tree.document
    title = " ".join((document.title or "").split())
    pronoun = _first_orphan(markables)
    if pronoun is None or not 0 < len(title) <= LONGEST_TITLE:
        return None
    prose = document.prose or Prose.verbatim(document.text)
    last = tree.tokens[min(pronoun.head + FOLLOWING, len(tree.tokens) - 1)]
    start, end = prose.from_source((tree.tokens[0].start, last.end))
    heading = f"{title}\n\n"
    found = resolve(heading + prose.text[start:end])
    place = len(heading) + prose.from_source(pronoun.mention.span)[0] - start
    for link in found.links:
        antecedent, *others = link.antecedents
        is_named = antecedent.end <= len(title) and antecedent.form == "proper" and not others
        if link.anaphor.start == place and is_named and (link.probability or 1) >= SURE:
            return pronoun, short_name(Dependencies(found.document), antecedent)
    return None


def _first_orphan(markables: Sequence[Markable]) -> Markable | None:
    """The first pronoun of the third person, if nothing before it could be its antecedent."""
    for markable in markables:
        if markable.head > OPENING:
            break
        if markable.is_anaphor:
            earlier = (other for other in markables[: markable.index] if other.is_referent)
            rivals = [other for other in earlier if not clash(markable.profile, other.profile)]
            return None if any(markable.head not in rival.words for rival in rivals) else markable
    return None
