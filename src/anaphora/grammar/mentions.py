"""What kind of phrase a mention is, and the short name that it gives its entity."""

from msgspec.structs import replace

from anaphora.core.document import Form, Mention
from anaphora.core.pronouns import PRONOUNS, pronoun_of
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.gender import is_title
from anaphora.grammar.heads import conjunction, phrase_head
from anaphora.grammar.nouns import noun_class

DEMONSTRATIVES = {"this", "that", "these", "those"}
_PRO_FORMS = DEMONSTRATIVES | {"there", "here", "then", "'s", "’s"}
_RELATIVES = {"who", "whom", "whose", "which", "what"}
PARTICLES = {"de", "du", "da", "di", "la", "van", "von", "der", "bin", "al", "-"}


def is_relative(tree: Dependencies, word: int) -> bool:
    """Whether a word is a relative or question pronoun."""
    return tree.tokens[word].xpos in ("WP", "WP$", "WDT") or tree.lower(word) in _RELATIVES


def form_of(tree: Dependencies, words: range, head: int) -> Form:
    token, word = tree.tokens[head], tree.lower(head)
    if len(words) == 1 and (word in PRONOUNS or word in _PRO_FORMS):
        return (
            "proper" if token.upos == "PROPN" and word in ("us", "it") and token.text.isupper() else "pronoun"
        )
    if word in ("each", "other", "one", "another") and pronoun_of(tree.document.mention(words)):
        return "pronoun"
    if token.upos == "PROPN":
        return "proper"
    if token.upos in ("VERB", "AUX") or any(i in words for i in tree.dependents(head, "cop")):
        return "clause"
    determiners = {tree.lower(i) for i in tree.dependents(head, "det")} | {word}
    possessed = tree.dependents(head, "nmod:poss")
    return (
        "definite"
        if possessed or word in PRONOUNS or determiners & {"the", *DEMONSTRATIVES}
        else "indefinite"
    )


def is_coordination(tree: Dependencies, words: range, head: int) -> bool:
    return conjunction(head, words, tree.heads, tree.deprels) is not None


def is_predicate(tree: Dependencies, mention: Mention) -> bool:
    """Whether a description says what something is (*she is a pilot*, *they made her captain*)."""
    if mention.form not in ("definite", "indefinite"):
        return False
    head = tree.head_of(mention)
    if tree.deprels[head] == "conj" and not tree.dependents(head, "cop"):
        head = tree.heads[head]
    markers = {tree.lower(i) for i in tree.dependents(head, "case") if i < head}
    if markers:
        return markers == {"as"} and tree.deprels[head] == "obl"
    return bool(tree.dependents(head, "cop")) or tree.deprels[head] == "xcomp"


def without_possessive(tree: Dependencies, words: range) -> range:
    """*Sue* from *Sue's*."""
    return words[:-1] if len(words) > 1 and tree.tokens[words[-1]].xpos == "POS" else words


def without_remark(tree: Dependencies, words: range, head: int) -> range:
    """*Sue* from *Sue (born 1970)* or *Sue, who drives*. Corpora count these in, and users do not."""
    for i in range(head + 1, words.stop - 1):
        text = tree.tokens[i].text
        if (text == "(" and tree.tokens[words[-1]].text == ")") or (text == "," and is_relative(tree, i + 1)):
            return words if is_coordination(tree, words, head) else range(words.start, i)
    return words


def personal_name(tree: Dependencies, words: range, head: int) -> range:
    """The run of names and titles around a mention's head: *Miss de Bourgh*, without *poor* or *herself*."""

    def belongs(word: int) -> bool:
        token = tree.tokens[word]
        is_flat = tree.heads[word] == head and tree.deprels[word] == "flat" and not token.text.islower()
        is_capital = token.text[0].isupper() and (token.upos == "PROPN" or is_title(token.text))
        return word in words and (is_flat or is_capital or (token.text.islower() and token.upos == "PROPN"))

    start, stop = head, head + 1
    while start - 1 in words and (belongs(start - 1) or tree.lower(start - 1) in PARTICLES):
        start -= 1
    while stop in words:
        joint = tree.lower(stop) in (*PARTICLES, "the") or (
            tree.lower(stop) == "of" and is_title(tree.lower(stop - 1))
        )
        if not (belongs(stop) or (joint and stop + 1 in words and tree.tokens[stop + 1].text.istitle())):
            break
        stop += 1 + (joint and not belongs(stop))
    return range(start, stop)


def mention_at(
    tree: Dependencies, words: range, head: int, type: str | None, keep_possessive: bool
) -> Mention:
    if not keep_possessive and head < words[-1]:
        words = without_possessive(tree, words)
    form = form_of(tree, words, head)
    if form == "proper" and type == "person" and _names_a_make(tree, words, head):
        type = "object"
    return tree.document.mention(words, head, type, form)


def _names_a_make(tree: Dependencies, words: range, head: int) -> bool:
    """A name after *a* is a thing's (*an Integra*), but for *a Mr. Ito* and *an American*."""
    if tree.lower(words.start) not in ("a", "an") or is_coordination(tree, words, head):
        return False
    name = personal_name(tree, words, head)
    is_a_kind_of_person = len(name) == 1 and noun_class(tree.tokens[head]) in ("person", "male", "female")
    return not (
        is_a_kind_of_person or any(is_title(tree.lower(i)) for i in name) or name.start == words.start
    )


def completed(tree: Dependencies, given: Mention, type: str | None) -> Mention:
    """A caller's mention, with whichever of its head, form and type it lacks."""
    words = tree.words_of(given)
    head = tree.head_of(given) if given.head else phrase_head(words, tree.heads, tree.deprels)
    return replace(
        given,
        text=tree.document.text[given.start : given.end],
        head=given.head or (max(given.start, tree.tokens[head].start), min(given.end, tree.tokens[head].end)),
        form=given.form or form_of(tree, words, head),
        type=given.type or type,
    )
