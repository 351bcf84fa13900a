"""Find the speeches of a play or a screenplay, which may be only one part of a book."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import regex

from anaphora.core.document import Span
from anaphora.text.directions import HEADING, MOVEMENT, TALK, spoken_stretches
from anaphora.text.labels import Label, is_person, label_of
from anaphora.text.patterns import Pattern

INTERLUDE = 6000  # characters without a label, which end a play or one of its acts
PLAY_SHARE = 0.2  # of its paragraphs that are speeches, at least
INSET = 12  # speeches, from which a play is found within a longer text
DIRECTED = 0.15  # of the speeches that open with a direction, from which a transcript is a play
TALKATIVE = 0.25  # of the speeches that sound like talk, without which names on lines are headings

_TITLE = r"(?:(?:MRS?|MS|DR|ST|MME|MLLE|CAPT|COL|REV|Mrs?|Ms|Dr|St|Mme|Mlle)\.[ ])"
_CAPITALS = r"(?:Ma?c)?\p{Lu}(?:['’-]?\p{Lu})++"
_IN_CAPITALS = rf"(?:(?:\d(?:ST|ND|RD|TH)?|A)[ ])?{_TITLE}?{_CAPITALS}(?:[ ](?:{_CAPITALS}|\#?\d\d?)){{0,4}}"
_CAPITALISED = r"\p{Lu}\p{Ll}++(?:-?\p{Lu}\p{Ll}++)?"
_ASIDE = r"(?:[ ]?\([^()]{1,400}\)|[ ]?\[[^\[\]]{1,400}\])"
# JACK. ...    Jack. ...    ANNA--...    HIGGINS [aside] ...    BLOOM: ...    MAYA (V.O.)
_LABEL = Pattern(
    rf"""^\ufeff?[ \t]{{0,60}}+(?:
      (?P<name>(?P<capitals>{_IN_CAPITALS}(?:(?:,?[ ](?:and|&)|,)[ ]{_IN_CAPITALS}){{0,6}}))
    | (?P<name>(?:\d[ ])?{_TITLE}?{_CAPITALISED}(?:[ ](?:of[ ])?{_CAPITALISED}){{0,2}})
    )(?<!\b(?i:mrs?|ms|dr|st))(?:
      (?P<colon>:(?=\s)|(?={_ASIDE}:))
    | (?P<stop>\.(?=[\s\[(—-])(?:--|—)?|[ ]?(?:--|—))
    | (?P<alone>(?={_ASIDE}{{0,2}}[ \t]*+\n))
    | (?P<stop>(?=[ ]?\[|{_ASIDE}[.\s—-]*+[^\s\p{{Ll}},;]))
    | (?(capitals)(?P<stop>(?=(?:[ ]{{2}}|\t)[ \t]*+\S))|(*FAIL))
    )""",
    regex.VERBOSE | regex.MULTILINE,
)
_NO_ROLE = Pattern(
    r"""(?i)(?:.*[ ])?(?:act|scene|scenes|end|curtain|characters|persons|person(?:ae|æ)|footnotes|contents)
    | (?:int|ext|enter|exit|exeunt|fade|cut|book|volume|article|continued|place|setting|at[ ]rise)\b.*
    | preface|introduction|later|montage|yes|no|well|oh|ah""",
    regex.VERBOSE,
)
_OPENS_PARAGRAPH = Pattern(r"(?<=\A|\n[ \t]{0,80}\n)")
_FOLLOWS_SENTENCE = Pattern(r"""(?<=(?:[.!?\])—"”’']|--|\p{Lu}|\d)[ \t]{0,80}\n)""")
_OPENING_DIRECTION = Pattern(
    r"[\s:]*+[\[(](?!(?i:laugh|inaud|cross|applau|unintel|indist|phonet))[^\d()\[\]]++[\])]"
)
_NEXT_LINE = Pattern(r"[^\n]*+\n[ \t]*+\S")
_BLANK_LINE = Pattern(r"\n[ \t]*+\n\s*+")

Form = Literal["stop", "colon", "alone"]


class Speech(NamedTuple):
    """`lines` are the stretches that are spoken, between which stand directions."""

    label: Label
    lines: list[Span]


class _Cue(NamedTuple):
    """What may be the label of a speech."""

    label: Label
    form: Form
    is_in_capitals: bool
    opens_paragraph: bool


def find_speeches(text: str, given_names: Container[str], in_transcript: int) -> list[Speech]:
    """`text` has plain spaces. `in_transcript` counts its labels when it is read as a transcript."""
    cues = list(_cues(text, given_names))
    if len(cues) < 2:
        return []
    runs = [_usual(run, given_names) for run in _runs(cues)]
    plays = [_speeches(text, run) for run in runs if _is_play(text, run, in_transcript)]
    whole = len(_BLANK_LINE.findall(text)) * PLAY_SHARE
    return [speech for play in plays if len(play) >= min(INSET, whole) for speech in play]


def _cues(text: str, given_names: Container[str]) -> Iterator[_Cue]:
    for match in _LABEL.finditer(text):
        opens_paragraph = bool(_OPENS_PARAGRAPH.match(text, match.start()))
        if not (opens_paragraph or _FOLLOWS_SENTENCE.match(text, match.start())):
            continue
        label = label_of(match, given_names)
        if label and not _NO_ROLE.fullmatch(label.speaker) and not HEADING.match(text, match.start()):
            form: Form = "stop" if match["stop"] is not None else "alone"
            form = "colon" if match["colon"] is not None else form
            yield _Cue(label, form, bool(match["capitals"]), opens_paragraph)


def _runs(cues: Sequence[_Cue]) -> list[list[_Cue]]:
    runs = [[cues[0]]]
    for last, cue in pairwise(cues):
        if cue.label.span[0] - last.label.span[1] > INTERLUDE:
            runs.append([])
        runs[-1].append(cue)
    return runs


def _usual(cues: list[_Cue], given_names: Container[str]) -> list[_Cue]:
    """Those that are written as most are. A role that recurs may be written in another way too."""
    in_capitals = [cue for cue in cues if cue.is_in_capitals]
    if _recurring(in_capitals).total() >= _recurring(cues).total() / 2 and in_capitals:
        cues = in_capitals
    opening = [cue for cue in cues if cue.opens_paragraph]
    if 2 * _recurring(opening).total() > _recurring(cues).total():
        cues = opening
    [(form, _)] = Counter(cue.form for cue in cues).most_common(1)
    roles = _recurring([cue for cue in cues if cue.form == form])
    return [
        cue
        for cue in cues
        if cue.label.speaker in roles
        or (cue.form == form and (cue.is_in_capitals or is_person(cue.label, given_names)))
    ]


def _recurring(cues: Sequence[_Cue]) -> Counter[str]:
    counts = Counter(cue.label.speaker for cue in cues)
    return Counter({name: count for name, count in counts.items() if count > 1})


def _is_play(text: str, cues: Sequence[_Cue], in_transcript: int) -> bool:
    """Roles take turns. Labels that a transcript could have make a play only with signs of the stage."""
    names = [cue.label.speaker for cue in cues]
    if len(set(names)) < 2:
        return False
    start, end = cues[0].label.span[0], cues[-1].label.span[1]
    around = max(0, start - INTERLUDE), end + INTERLUDE
    is_staged = bool(HEADING.search(text, *around))
    [((form, is_in_capitals), _)] = Counter((cue.form, cue.is_in_capitals) for cue in cues).most_common(1)
    roles = _recurring(cues)
    do_recur = len(roles) >= 2 and 2 * len(set(names)) <= len(names)
    is_excerpt = is_staged or (bool(roles) and form == "stop" and is_in_capitals)
    if not (do_recur or (is_excerpt and _is_talkative(text, cues))):
        return False
    share = PLAY_SHARE / 2 if is_staged else PLAY_SHARE
    if len(cues) < share * len(_BLANK_LINE.findall(text, start, end)):
        return False
    if is_staged:
        return True
    if form == "stop" and len(cues) > in_transcript:
        return is_in_capitals or _is_talkative(text, cues)
    directed = sum(bool(_OPENING_DIRECTION.match(text, cue.label.span[1])) for cue in cues)
    has_directions = directed >= DIRECTED * len(cues) or MOVEMENT.search(text, *around)
    if is_in_capitals and has_directions and 2 * len(cues) > in_transcript:
        return True
    return form == "alone" and is_in_capitals and len(cues) > in_transcript and _is_talkative(text, cues)


def _is_talkative(text: str, cues: Sequence[_Cue]) -> bool:
    starts = [cue.label.span[1] for cue in cues]
    return sum(bool(TALK.search(text, start, start + 80)) for start in starts) >= TALKATIVE * len(cues)


def _speeches(text: str, cues: Sequence[_Cue]) -> list[Speech]:
    """In a screenplay a speech starts on the line after its label, and a blank line ends it."""
    is_tight = [cue.form == "alone" and bool(_NEXT_LINE.match(text, cue.label.span[1])) for cue in cues]
    is_screenplay = 2 * sum(is_tight) > len(cues)
    roles = _recurring(cues)
    ends = [*(cue.label.span[0] for cue in cues[1:]), min(len(text), cues[-1].label.span[1] + INTERLUDE)]
    speeches = []
    for cue, end, follows_at_once in zip(cues, ends, is_tight, strict=True):
        if is_screenplay and not follows_at_once and cue.label.speaker not in roles:
            continue
        if lines := spoken_stretches(text, (cue.label.span[1], end), is_one_paragraph=is_screenplay):
            speeches.append(Speech(cue.label, lines))
    return _without_front_and_back_matter(text, speeches, roles)


def _without_front_and_back_matter(text: str, speeches: list[Speech], roles: Container[str]) -> list[Speech]:
    """A list of the persons, or a note, looks like speeches by roles that never speak again.

    A heading parts it from the play.
    """
    sure = [
        speech
        for speech in speeches
        if speech.label.speaker in roles or any(TALK.search(text, *line) for line in speech.lines)
    ]
    if not sure:
        return speeches
    first, last = sure[0].label.span[0], sure[-1].label.span[0]
    start = max(
        (heading.end() for heading in HEADING.finditer(text, max(0, first - INTERLUDE), first)), default=0
    )
    closing = HEADING.search(text, last, last + INTERLUDE)
    end = closing.start() if closing else len(text)
    return [speech for speech in speeches if start <= speech.label.span[0] <= end]
