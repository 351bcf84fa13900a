"""What kind of phrase a mention is."""

from msgspec.structs import replace

from anaphora.core.document import Form, Mention
from anaphora.core.pronouns import NEOPRONOUNS, PRONOUNS, pronoun_of
from anaphora.grammar.dependencies import Dependencies
from anaphora.grammar.heads import conjunction, phrase_head

DEMONSTRATIVES = {"this", "that", "these", "those"}
_PRO_FORMS = DEMONSTRATIVES | {"there", "here", "then", "'s", "’s"}
_RELATIVES = {"who", "whom", "whose", "which", "what"}


def is_relative(tree: Dependencies, word: int) -> bool:
    """Whether a word is a relative or question pronoun."""
    return tree.tokens[word].xpos in ("WP", "WP$", "WDT") or tree.lower(word) in _RELATIVES


def is_personal_pronoun(tree: Dependencies, word: int) -> bool:
    """Only the tag tells the neopronoun *Xe* from the gas. *US*, *IT* and *EY* are names."""
    token, pronoun = tree.tokens[word], PRONOUNS.get(tree.lower(word))
    if pronoun is None:
        return False
    if pronoun.family in NEOPRONOUNS:
        return token.upos == "PRON" and not token.text.isupper()
    return not (token.upos == "PROPN" and token.text in ("US", "IT"))


def form_of(tree: Dependencies, words: range, head: int) -> Form:
    token, word = tree.tokens[head], tree.lower(head)
    if len(words) == 1 and (word in _PRO_FORMS or is_personal_pronoun(tree, head)):
        return "pronoun"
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
        if possessed or is_personal_pronoun(tree, head) or determiners & {"the", *DEMONSTRATIVES}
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
