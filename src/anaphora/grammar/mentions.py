"""What kind of phrase a mention is, and the short name that it gives its entity."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from anaphora.document import Form, Mention
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.heads import conjunction, phrase_head
from anaphora.grammar.pronouns import PRONOUNS, RECIPROCALS, Pronoun

DEMONSTRATIVES = {"this", "that", "these", "those"}
_PRO_FORMS = DEMONSTRATIVES | {"there", "here", "then", "'s", "’s"}
_RELATIVES = {"who", "whom", "whose", "which", "what"}
_ASIDES = {"appos", "acl", "acl:relcl", "advcl:relcl", "parataxis"}


def pronoun_of(mention: Mention) -> Pronoun | None:
    """The personal or reciprocal pronoun that a mention is. *US* and *IT* are names."""
    if mention.form not in ("pronoun", None):
        return None
    text = " ".join(mention.text.lower().replace("’", "'").split())
    return PRONOUNS.get(text) or RECIPROCALS.get(text.removesuffix("'s").rstrip())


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


def short_name(tree: Dependencies, mention: Mention) -> str:
    """A mention without its appositions, relative clauses, parentheses or possessive ending."""
    words, head = tree.words_of(mention), tree.head_of(mention)
    if mention.form != "clause":
        stop = words.stop
        listed = is_coordination(tree, words, head)
        for i in range(head + 1, words.stop):
            if tree.tokens[i].text in ("(", "[", "—", "--", ":", ";") or (
                tree.tokens[i].text == "," and not listed
            ):
                stop = min(stop, i)
            elif tree.deprels[i] in _ASIDES and tree.heads[i] in words:
                first = i
                while (left := tree.dependents(first)[:1]) and left[0] < first:
                    first = left[0]
                stop = min(stop, max(first, head + 1))
        words = without_possessive(tree, range(words.start, stop))
    start, end = tree.tokens[words.start].start, tree.tokens[words[-1]].end
    return " ".join(tree.document.text[max(start, mention.start) : min(end, mention.end)].split())


def entity_name(tree: Dependencies, mentions: Sequence[Mention]) -> str:
    """The commonest proper name, or else the first description, or else the first mention."""
    names = Counter(short_name(tree, mention) for mention in mentions if mention.form == "proper")
    if names:
        return max(names, key=names.__getitem__)
    descriptions = (mention for mention in mentions if mention.form in ("definite", "indefinite"))
    return short_name(tree, next(descriptions, mentions[0]))


def mention_at(
    tree: Dependencies, words: range, head: int, type: str | None, keep_possessive: bool
) -> Mention:
    if not keep_possessive and head < words[-1]:
        words = without_possessive(tree, words)
    return tree.document.mention(words, head, type, form_of(tree, words, head))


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
