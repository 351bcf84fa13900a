"""The prose of SRT and WebVTT. Sentences run across cues, and voice tags or labels tell who speaks."""

import html
from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass

import regex

from anaphora.core.document import Prose, Span, Turn
from anaphora.text.extract import Extract, with_plain_spaces
from anaphora.text.labels import (
    BEFORE_ANY_COLON,
    BEFORE_COLON,
    NAME_LINE,
    Label,
    is_part_of_a_speech,
    label_of,
)
from anaphora.text.notation import TIMING
from anaphora.text.patterns import Pattern

_WEBVTT = Pattern(r"\ufeff?\s*+WEBVTT(?!\S)")
_TIMING = rf"(?<![^\n\ufeff]){TIMING}"
_SRT_HEAD = Pattern(rf"(?:(?<![^\n\ufeff])[ \t]*+\d++[ \t]*+\n)?{_TIMING}")
_WEBVTT_HEAD = Pattern(rf"(?:(?<=\n[ \t]*\n)(?![^\n]*-->)[^\n]++\n|(?<=\n)\d++[ ]*+\n)?{_TIMING}")
_COMMENT = Pattern(r"(?<=\n[ \t]*\n)(?:NOTE|STYLE|REGION)(?!\S)")
_TAG = Pattern(
    r"""<v(?:\.[^\s<>]*+)?[ \t]++(?P<voice>[^<>\n]{1,200})>
    | </?(?i:[biucv]|font|lang|ruby|span)(?:[ .][^<>\n]{0,200})?> | <\d[\d:.]{4,14}> | <rt>[^<]*+(?:</rt>)?
    | \{\\[^{}\n]{1,100}\}""",
    regex.VERBOSE,
)
_NEW_SPEAKER = Pattern(r"(?:[-–—](?!-|\d)|>>++|(?:&gt;){2,3})[ ]*+")
_LINE = Pattern(r"\S(?:[^\n]*\S)?")
_SENTENCE_END = Pattern(r"""(?:[.!?…♪\])]|--|—)["”’']?$""")


@dataclass
class _Line:
    """A line of a cue. `start` is where its words begin, after any dash."""

    span: Span
    start: int
    opens_cue: bool
    has_dash: bool
    label: Label | None = None


def has_cues(source: str) -> bool:
    return "-->" in source and bool(regex.search(_TIMING, with_plain_spaces(source)))


def is_webvtt(source: str) -> bool:
    return bool(_WEBVTT.match(source))


def read_subtitles(source: str, given_names: Container[str]) -> tuple[Prose, tuple[Turn, ...]]:
    text = with_plain_spaces(source)
    lines = list(_lines(text))
    _add_labels(text, lines, given_names)
    reader = _Reader(source, text)
    for line in lines:
        reader.read(line)
    return reader.extract.prose(), reader.turns()


def _lines(text: str) -> Iterator[_Line]:
    is_vtt = is_webvtt(text)
    heads = list((_WEBVTT_HEAD if is_vtt else _SRT_HEAD).finditer(text))
    cues = list(
        zip([0, *(head.end() for head in heads)], [*(head.start() for head in heads), len(text)], strict=True)
    )
    for start, end in cues[1:] if is_vtt else cues:
        if is_vtt and (comment := _COMMENT.search(text, start, end)):
            end = comment.start()
        for number, line in enumerate(_LINE.finditer(text, start, end)):
            first = line.start()
            while (tag := _TAG.match(text, first, line.end())) and not tag["voice"]:
                first = tag.end()
            dash = _NEW_SPEAKER.match(text, first, line.end())
            yield _Line(line.span(), dash.end() if dash else first, number == 0, bool(dash))


def _add_labels(text: str, lines: list[_Line], given_names: Container[str]) -> None:
    """Labels count where most cues have one, as from Zoom, or else where they recur or are in capitals."""
    if any(tag["voice"] for tag in _TAG.finditer(text)):
        return
    openers = [i for i, line in enumerate(lines) if line.opens_cue]
    has_name_lines = len(openers) > 1 and all(
        i + 1 < len(lines)
        and not lines[i + 1].opens_cue
        and NAME_LINE.match(text[slice(*lines[i].span)] + "\n")
        for i in openers
    )
    labels = {}
    for i, line in enumerate(lines):
        words = text[line.start : line.span[1]] + "\n"
        match = (NAME_LINE if has_name_lines and line.opens_cue else BEFORE_COLON).match(words)
        if match and (label := label_of(match, given_names)):
            labels[i] = label
        elif (
            (line.opens_cue or line.has_dash)
            and (match := BEFORE_ANY_COLON.match(words))
            and not is_part_of_a_speech(words)
        ):
            labels[i] = Label(match.span(), "")
    counts = Counter(label.speaker for label in labels.values() if label.speaker)
    are_usual = counts.total() >= max(2, len(openers) / 2)
    for i, label in labels.items():
        if are_usual or counts[label.speaker] > 1 or label.speaker.isupper() or label.speaker in given_names:
            lines[i].label = label


class _Reader:
    """A speaker is known to the end of the cue, or of the sentence if that runs on."""

    def __init__(self, source: str, text: str) -> None:
        self.text = text
        self.extract = Extract(Prose.verbatim(source, "subtitles"))
        self.starts: list[Turn] = []  # their ends are not known yet
        self.is_mid_sentence = False

    def read(self, line: _Line) -> None:
        start, end = line.start, line.span[1]
        tags = list(_TAG.finditer(self.text, start, end))
        has_voice = bool(tags) and tags[0]["voice"] and tags[0].start() == start
        if line.label:
            start = self._read_label(line.label, start)
        elif line.has_dash or (
            line.opens_cue and self._speaker() and not (self.is_mid_sentence or has_voice)
        ):
            self._start_turn(Turn(start, start, ""))
        self.extract.separate(" ")
        for tag in tags:
            self._keep(start, tag.start())
            start = max(start, tag.end())
            if tag["voice"]:
                speaker = _speaker_of(tag["voice"])
                if speaker != self._speaker():
                    self._start_turn(Turn(tag.start(), tag.start(), speaker))
        self._keep(start, end)

    def turns(self) -> tuple[Turn, ...]:
        if not any(turn.speaker for turn in self.starts):
            return ()
        ends = [*(turn.start for turn in self.starts[1:]), len(self.text)]
        return tuple(
            Turn(turn.start, end, turn.speaker, turn.label)
            for turn, end in zip(self.starts, ends, strict=True)
        )

    def _read_label(self, label: Label, offset: int) -> int:
        """Returns where the speech starts. A label that only repeats itself within a sentence is left out."""
        end = offset + min(label.span[1], len(self.text) - offset)
        if label.speaker and label.speaker == self._speaker() and self.is_mid_sentence:
            return end
        if label.name is None:
            self._start_turn(Turn(offset, offset, label.speaker))
            return end if label.speaker else offset
        name = offset + label.name[0], offset + label.name[1]
        self._start_turn(Turn(offset, offset, label.speaker, name))
        self.extract.fix(offset, end)
        self.extract.keep_decoded(name[0], end)
        if self.text[end - 1] != ":":
            self.extract.end_paragraph()
        return end

    def _speaker(self) -> str:
        return self.starts[-1].speaker if self.starts else ""

    def _start_turn(self, turn: Turn) -> None:
        self.extract.end_paragraph()
        self.starts.append(turn)
        self.is_mid_sentence = False

    def _keep(self, start: int, end: int) -> None:
        words = self.text[start:end].rstrip()
        self.extract.keep_decoded(start, end)
        if words:
            self.is_mid_sentence = not _SENTENCE_END.search(words[-3:])


def _speaker_of(voice: str) -> str:
    """A voice tag's name without its affiliation. Teams may write the surname first."""
    name = regex.sub(r"\s*+[(\[].*|\s[-–|]\s.*", "", " ".join(html.unescape(voice).split()))
    surname, comma, given = name.partition(", ")
    is_turned = comma and " " not in surname and given.istitle() and not given.endswith(".")
    return f"{given} {surname}" if is_turned else surname
