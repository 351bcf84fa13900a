"""Decide whether a text is a transcript or a chat, and find the label of each turn."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence

from anaphora.core.document import Prose, Turn
from anaphora.text.extract import with_plain_spaces
from anaphora.text.labels import (
    ANY_STAMPED_LINE,
    BEFORE_ANY_COLON,
    BEFORE_COLON,
    NAME_LINE,
    ROLES,
    STAMPED_LINE,
    Label,
    is_part_of_a_speech,
    is_person,
    label_of,
)
from anaphora.text.paragraphs import WRAPPED
from anaphora.text.patterns import Pattern
from anaphora.text.spans import overlaps

LONGEST_TURN = 12  # lines for each label on average, beyond which the labels are taken for something else
MOST_STRANGERS = 8  # labels, of which few recur; more make a glossary or a form

_AFTER_BULLET = Pattern(
    r"(?<=(?:(?:[-*+•]|\d[.)])[ \t]{1,4}[*_]{0,3}|<li[^<>]{0,80}>\s{0,40}(?:<\w{1,8}>){0,3}))"
)
_STAMP = Pattern(r":\d\d|\][ \t]*+\n")


def find_labels(prose: Prose, source: str, given_names: Container[str]) -> list[Label]:
    """The labels in whichever form has the most. It takes two, in a text that is mostly turns."""
    finder = _Finder(prose, source, given_names)
    forms = finder.stamped_lines(), finder.before_colons(), finder.name_lines()
    return max(forms, key=lambda labels: sum(bool(label.speaker) for label in labels))


def turns_of(labels: Sequence[Label], prose: Prose, ends: Sequence[int]) -> tuple[Turn, ...]:
    """A turn for each label. Its offsets count in the source, as `ends` do."""
    starts = [prose.starts[label.span[0]] for label in labels]
    return tuple(
        Turn(start, end, label.speaker, prose.to_source(label.name) if label.name else None)
        for label, start, end in zip(labels, starts, ends, strict=False)
    )


class _Finder:
    def __init__(self, prose: Prose, source: str, given_names: Container[str]) -> None:
        self.prose, self.source, self.given_names = prose, source, given_names
        self.text = with_plain_spaces(prose.text)
        self.lines = sum(bool(line.strip()) for line in self.text.split("\n"))

    def before_colons(self) -> list[Label]:
        labels = self._matches(BEFORE_COLON) if self.text.count(":") > 1 else []
        if len(labels) < 2:
            return []
        in_lists = self._is_item(labels[0])  # or else a list is part of what someone says
        labels = [label for label in labels if in_lists or not self._is_item(label)]
        named = [label for label in labels if label.speaker]
        recur = _recur(named)
        is_stamped = all(label.skipped for label in named)
        if len(named) < 2 or self.lines > len(named) * (LONGEST_TURN if recur or is_stamped else 2):
            return []
        if len(named) > MOST_STRANGERS and not (recur or is_stamped or self._are_people(named)):
            return []
        if in_lists and not (recur or self._are_people(named)):
            return []
        is_chat = len(labels) > self.lines / 2
        if recur and not is_chat:  # a long answer may have headings of any kind
            labels = self._doubted(labels)
        strangers = [
            label
            for label in self._strangers(BEFORE_ANY_COLON, labels)
            if not is_part_of_a_speech(self.text[slice(*label.span)])
            and (in_lists or not self._is_item(label))
            and (is_chat or not self._follows_wrapped_line(label))
        ]
        return sorted(labels + strangers)

    def stamped_lines(self) -> list[Label]:
        if not _STAMP.search(self.text):
            return []
        labels = self._with_speech(self._matches(STAMPED_LINE))
        speakers = {label.speaker for label in labels}
        if len(labels) < 2 or self.lines > 4 * LONGEST_TURN * len(labels):
            return []
        if not (self._are_people(labels) or 1 < len(speakers) <= 2 * len(labels) / 3):  # an agenda
            return []
        counts = Counter(label.speaker for label in labels)
        for i, label in enumerate(labels):
            if not (counts[label.speaker] > 1 or self._is_person(label) or self._is_full(label)):
                labels[i] = Label(label.span, "")  # Lunch 12:30
        return sorted([*labels, *self._strangers(ANY_STAMPED_LINE, labels)])

    def name_lines(self) -> list[Label]:
        """A line that holds only a name is a label where several do and are people's, and some recur."""
        if self.lines < 4:
            return []
        lines = self._matches(NAME_LINE)
        counts = Counter(label.speaker for label in lines)
        people = [label for label in lines if self._is_person(label) and self._is_full(label)]
        labels = self._with_speech(people)
        with_roles = sum(map(_has_role, labels))
        speakers = {label.speaker for label in labels}
        if len(speakers) < 2 or self.lines > LONGEST_TURN * len(labels):
            return []
        if len(speakers) == len(labels) and not (with_roles >= 2 and self.lines <= 3 * len(labels)):
            return []
        known = set(labels)
        for label in self._with_speech(lines):
            if label not in known:
                is_name = counts[label.speaker] > 1 and self._is_full(label)
                labels.append(label if is_name else Label(label.span, ""))
        return sorted(labels)

    def _doubted(self, labels: Sequence[Label]) -> list[Label]:
        """A label that stands once, and shows no other sign of being a speaker's, is not understood."""
        counts = Counter(label.speaker for label in labels)
        sure = []
        for label in labels:
            is_sure = counts[label.speaker] > 1 or self._is_person(label) or label.skipped or _has_role(label)
            sure.append(label if is_sure else Label(label.span, ""))
        return sure

    def _matches(self, pattern: Pattern) -> list[Label]:
        labels = (label_of(match, self.given_names) for match in pattern.finditer(self.text))
        return [label for label in labels if label]

    def _strangers(self, pattern: Pattern, known: Sequence[Label]) -> Iterator[Label]:
        """What may be the labels of unknown speakers. Each ends the turn before it."""
        spans = [label.span for label in known]
        for match in pattern.finditer(self.text, spans[0][1]):
            if not overlaps(spans, match.span()):
                yield Label(match.span(), "")

    def _with_speech(self, labels: Sequence[Label]) -> list[Label]:
        """Those that something follows besides the next label, as it does not in a list of participants."""
        ends = [*(label.span[0] for label in labels[1:]), len(self.text)]
        return [
            label for label, end in zip(labels, ends, strict=False) if self.text[label.span[1] : end].strip()
        ]

    def _is_item(self, label: Label) -> bool:
        return bool(_AFTER_BULLET.match(self.source, self.prose.starts[label.span[0]]))

    def _follows_wrapped_line(self, label: Label) -> bool:
        start = label.span[0]
        previous = self.text[max(0, start - 200) : start - 1].rpartition("\n")[2].rstrip()
        return len(previous) > WRAPPED and (previous[-1].isalnum() or previous[-1] == ",")

    def _is_person(self, label: Label) -> bool:
        return is_person(label, self.given_names)

    def _is_full(self, label: Label) -> bool:
        return " " in label.speaker or label.speaker in ROLES

    def _are_people(self, labels: Sequence[Label]) -> bool:
        return 2 * sum(map(self._is_person, labels)) >= len(labels)


def _has_role(label: Label) -> bool:
    """Whether more than a colon, a dash or spaces follows the name."""
    return label.name is not None and label.span[1] - label.name[1] > len(" --")


def _recur(labels: Sequence[Label]) -> bool:
    return len({label.speaker for label in labels}) <= len(labels) / 2
