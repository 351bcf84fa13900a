"""The quotations of a text that are speech, and the tags that name their speakers: *"Go," said Agnes*."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from anaphora.books.scene import Scene
from anaphora.grammar.markable import Markable
from anaphora.grammar.stems import stems
from anaphora.text.dashes import DASHES
from anaphora.text.quotations import without_marks
from anaphora.text.runs import runs_of
from anaphora.text.saying import SAYING
from anaphora.text.words import Words

_ENDS = (".", "!", "?")
_TURNING = ("aside", "turning", "turns", "then", "whispering", "calling")
_SOUNDS = ("voice", "reply", "answer", "remark", "question", "response", "comment", "rejoinder")
LONGEST_DIRECTION = 1000  # words
REACH = 25  # words of narration in which a tag is sought


@dataclass(eq=False)
class Quote:
    """`words` include the marks. `before` and `after` are the narration up to the quotes beside it."""

    words: range
    before: range
    after: range
    tag: Markable | None = None
    is_said: bool = False  # whether the tag has a verb of saying, or is a label
    is_staged: bool = False  # whether it is a line of a play
    told: Markable | None = None  # as in *said Agnes to Bernard*
    vocatives: list[Markable] = field(default_factory=list)
    speaker: Markable | None = None
    addressee: Markable | None = None
    probability: float = 0  # of the speaker
    addressed: float = 0  # the probability of the addressee


def find_quotes(scene: Scene, words: Words, labels: Collection[Markable] = ()) -> list[Quote]:
    """`labels` are those of a play. What a speech or a direction of it quotes is no speech of its own."""
    lines = _lines(scene, labels)
    runs = [run for run in runs_of(words.quotations) if words.quotations[run.start]]
    if lines:
        starts = [line.start for line in lines]
        runs = [
            run for run in runs if not (words.speakers[run.start : run.stop].any() or _is_among(run, starts))
        ]
    runs = sorted([*(run for run in runs if _is_speech(scene, words, run)), *lines], key=attrgetter("start"))
    edges = [range(0), *runs, range(len(words), len(words))]
    quotes = [
        Quote(run, range(last.stop, run.start), range(run.stop, following.start))
        for last, run, following in zip(edges, runs, edges[2:], strict=False)
    ]
    for quote in quotes:
        quote.vocatives = scene.vocatives(quote.words)
        if quote.words in lines:
            quote.tag, quote.told = lines[quote.words], _directed_at(scene, quote, lines[quote.words])
            quote.is_said = quote.is_staged = True
        else:
            _find_tag(scene, words, quote)
    return quotes


def _lines(scene: Scene, labels: Collection[Markable]) -> dict[range, Markable]:
    """The stretches that a play's roles speak, each with its label."""
    document = scene.tree.document
    if not (labels and document.prose):
        return {}
    ordered = sorted(labels, key=attrgetter("head"))
    lines = {}
    for words in filter(None, map(document.covering, document.prose.spoken)):
        if before := bisect_left(ordered, words.start, key=attrgetter("head")):
            lines[words] = ordered[before - 1]
    return lines


def _is_among(run: range, starts: Sequence[int]) -> bool:
    """Whether some words stand in a direction between two lines of a play."""
    following = bisect_left(starts, run.start)
    return 0 < following < len(starts) and starts[following] - starts[following - 1] < LONGEST_DIRECTION


def _directed_at(scene: Scene, quote: Quote, label: Markable) -> Markable | None:
    """Whom the direction before a line turns it to: *[To Higgins]*, *[aside to Celia]*."""
    tree = scene.tree
    for person in reversed(scene.people(range(max(label.words.stop, quote.before.start), quote.words.start))):
        to = person.words.start - 1
        is_bare = not tree.tokens[to - 1].text.isalpha() or tree.lower(to - 1) in _TURNING
        if tree.lower(to) == "to" and (is_bare or tree.tokens[to - 1].upos == "ADV"):
            return None if person.is_reflexive else person
    return None


def _is_speech(scene: Scene, words: Words, run: range) -> bool:
    """A title or a term is no clause, and neither punctuation nor a verb of saying leads up to it."""
    tokens = scene.tree.tokens
    inner = without_marks(tokens, run)
    if not any(token.text[0].isalnum() for token in tokens[inner.start : inner.stop]):
        return tokens[run.start].text in DASHES
    if inner == run:  # dialogue in dashes
        return True
    is_clause = any(token.xpos in ("VBD", "VBP", "VBZ", "MD") for token in tokens[run.start : run.stop])
    is_set_off = (
        run.start == 0
        or words.opens_paragraph[run.start]
        or not tokens[run.start - 1].text[0].isalnum()
        or _is_saying(scene, run.start - 1)
    )
    return bool(is_clause or tokens[inner[-1]].text in ("!", "?") or is_set_off)


def _find_tag(scene: Scene, words: Words, quote: Quote) -> None:
    """A tag that runs on from the quote comes first, then one that leads up to it, then a new sentence."""
    tokens = scene.tree.tokens
    after, before = quote.after[:REACH], quote.before[-REACH:]
    ending = tokens[without_marks(tokens, quote.words)[-1]].text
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
    clause = range(after.start, next((i for i in after if tokens[i].text == ","), after.stop))
    reports = any(scene.tree.deprels[i] == "ccomp" for i in clause)  # Tom replied that he had not
    if not quote.tag and ending != "." and not reports:
        _read_tag(scene, quote, after, certain=runs_on, follows=True)
    if not quote.tag and runs_on:  # *was his reply*, *said Ann's voice*
        owners = (person for person in scene.people(clause) if scene.tree.deprels[person.head] == "nmod:poss")
        quote.tag = next(
            (owner for owner in owners if scene.tree.lower(scene.tree.heads[owner.head]) in _SOUNDS), None
        )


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
            quote.tag, quote.is_said = found[0], bool(saying)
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
