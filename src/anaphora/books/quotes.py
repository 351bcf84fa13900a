"""The quotations of a text that are speech, and the tags that name their speakers: *"Go," said Agnes*."""

from dataclasses import dataclass, field

from anaphora.books.scene import Scene
from anaphora.grammar.markable import Markable
from anaphora.grammar.stems import stems
from anaphora.text.runs import runs_of
from anaphora.text.words import Words

_SAYING = """say tell ask answer reply add cry exclaim continue remark observe return rejoin retort whisper
    murmur mutter shout call scream yell inquire enquire demand repeat resume begin go declare explain insist
    suggest protest interrupt interpose respond urge plead agree admit announce state write note warn recall
    argue comment conclude sigh laugh snap growl grumble stammer gasp groan sob think speak quoth pursue
    persist ejaculate roar tweet"""
SAYING = frozenset(_SAYING.split())
_ENDS = (".", "!", "?")
REACH = 25  # words of narration in which a tag is sought


@dataclass(eq=False)
class Quote:
    """`words` include the marks. `before` and `after` are the narration up to the quotes beside it."""

    words: range
    before: range
    after: range
    tag: Markable | None = None
    told: Markable | None = None  # as in *said Agnes to Bernard*
    vocatives: list[Markable] = field(default_factory=list)
    speaker: Markable | None = None
    addressee: Markable | None = None
    probability: float = 0


def find_quotes(scene: Scene, words: Words) -> list[Quote]:
    runs = [
        run for run in runs_of(words.quotations) if words.quotations[run.start] and _is_speech(scene, run)
    ]
    edges = [range(0), *runs, range(len(words), len(words))]
    quotes = [
        Quote(run, range(last.stop, run.start), range(run.stop, following.start))
        for last, run, following in zip(edges, runs, edges[2:], strict=False)
    ]
    for quote in quotes:
        quote.vocatives = scene.vocatives(quote.words)
        _find_tag(scene, words, quote)
    return quotes


def _is_speech(scene: Scene, run: range) -> bool:
    """A title or a term is no clause, and neither punctuation nor a verb of saying leads up to it."""
    tokens = scene.tree.tokens
    if len(run) < 3:
        return False
    is_clause = any(token.xpos in ("VBD", "VBP", "VBZ", "MD") for token in tokens[run.start : run.stop])
    is_set_off = (
        run.start == 0 or not tokens[run.start - 1].text[0].isalnum() or _is_saying(scene, run.start - 1)
    )
    return is_clause or tokens[run[-2]].text in ("!", "?") or is_set_off


def _find_tag(scene: Scene, words: Words, quote: Quote) -> None:
    """A tag that runs on from the quote comes first, then one that leads up to it, then a new sentence."""
    tokens = scene.tree.tokens
    after, before = quote.after[:REACH], quote.before[-REACH:]
    ending = tokens[quote.words[-2]].text
    if after and words.opens_paragraph[after.start]:
        after = after[:0]
    after = range(after.start, next((i for i in after if tokens[i].text in (*_ENDS, ";", ":")), after.stop))
    runs_on = bool(after) and (ending == "," or tokens[after.start].text.islower())
    if runs_on and (ending == "," or any(_is_saying(scene, i) for i in after[:4])):
        _read_tag(scene, quote, after, certain=True, follows=True)
    if not quote.tag and before and tokens[before[-1]].text not in _ENDS:
        start = next((i + 1 for i in reversed(before) if tokens[i].text in _ENDS), before.start)
        is_whole = start > before.start or before.start == 0
        _read_tag(scene, quote, range(start, before.stop), certain=is_whole, follows=False)
    reports = any(scene.tree.deprels[i] == "ccomp" for i in after)  # Tom replied that he had not
    if not quote.tag and ending != "." and not reports:
        _read_tag(scene, quote, after, certain=runs_on, follows=True)


def _read_tag(scene: Scene, quote: Quote, narration: range, *, certain: bool, follows: bool) -> None:
    """Take the verb nearest the quote. It must be one of saying, unless this is `certain` to be a tag."""
    tree, people = scene.tree, scene.people(narration)
    verbs = [i for i in narration if tree.tokens[i].upos == "VERB" or _is_saying(scene, i)]
    saying = [i for i in (verbs[:1] if follows else verbs[::-1]) if _is_saying(scene, i)]
    for verb in saying or (verbs if certain else []):
        around = [person for person in people if tree.deprels[person.head] != "nmod:poss"]
        inverted = [
            person
            for person in around
            if follows and verb == narration.start and person.words.start <= verb + 2
        ]
        subjects = [person for person in around if person.role == "subject" and person.head < verb]
        verbs_subjects = [person for person in subjects if tree.heads[person.head] in set(tree.climb(verb))]
        adjacent = [person for person in around if verb in (person.words.stop, person.words.start - 1)]
        if found := inverted or verbs_subjects[::-1] or adjacent or subjects:
            quote.tag = found[0]
            told = (
                person for person in around if person.head > verb and person.role in ("object", "oblique")
            )
            quote.told = next(
                (person for person in told if person is not quote.tag and tree.heads[person.head] == verb),
                None,
            )
            return


def _is_saying(scene: Scene, word: int) -> bool:
    token = scene.tree.tokens[word]
    return token.upos not in ("NOUN", "PROPN", "ADJ") and not SAYING.isdisjoint(stems(token.text.lower()))
