"""A text and what is known about it. Data only.

Offsets are half-open and count code points of `Document.text`.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from msgspec import Struct

Span = tuple[int, int]
Form = Literal["pronoun", "proper", "definite", "indefinite", "clause"]

Notation = Literal["plain", "markdown", "html", "subtitles"]

ROOT = -1


class Token(Struct, frozen=True, gc=False):
    """A syntactic word. `head` indexes `Document.tokens`, or is `ROOT`."""

    start: int
    end: int
    text: str
    upos: str | None = None
    xpos: str | None = None
    feats: str = ""
    head: int | None = None
    deprel: str | None = None
    lemma: str | None = None

    def feature(self, name: str) -> str | None:
        """The value of a UD feature, such as `Number`."""
        return _features(self.feats).get(name)


class Node(NamedTuple):
    """A token, or with a rank other than 0 an empty node just before (< 0) or after (> 0) that token."""

    token: int
    rank: int = 0


class EmptyNode(Struct, frozen=True):
    """An elided word of enhanced UD. `deps` pairs its heads' CoNLL-U ids with relations."""

    node: Node
    text: str
    deps: tuple[tuple[str, str], ...] = ()
    line: int = 0  # an index into `Source.lines`


class Trace(NamedTuple):
    """An unspoken argument: the token `word` is also the `deprel` of the token `head`."""

    word: int
    head: int
    deprel: str


class Tree(Struct, frozen=True):
    """A phrase of a Penn tree. A leaf is an index into `Document.tokens`, or the text of an empty element."""

    label: str
    children: "tuple[Tree | int | str, ...]"


class Sentence(Struct, frozen=True):
    """A run of `Document.tokens`."""

    tokens: range
    speaker: str | None = None
    id: str | None = None
    tree: Tree | None = None


class Mention(Struct, frozen=True, gc=False):
    """A phrase that refers to something. `head` is the span of its UD head word.

    A mention that is discontinuous or holds empty nodes lists its `nodes`; if an empty node heads it,
    that is `empty_head`.
    """

    start: int
    end: int
    text: str
    head: Span | None = None
    form: Form | None = None
    type: str | None = None
    nodes: tuple[Node, ...] | None = None
    empty_head: Node | None = None

    @property
    def span(self) -> Span:
        return self.start, self.end


class Turn(Struct, frozen=True):
    """A stretch of the text that one person speaks. `label` is the span of their name, if it is written.

    `speaker` is empty where someone else takes over, and the text does not tell who.
    """

    start: int
    end: int
    speaker: str
    label: Span | None = None


class Source(Struct, frozen=True):
    """Where a document was read. Column formats keep their lines, so that writing changes nothing else."""

    name: str
    format: str
    line: int = 1  # the number of its first line in the file
    lines: tuple[str, ...] = ()
    token_lines: tuple[int, ...] = ()  # for each token, an index into `lines`
    chains: tuple[tuple[Mention, ...], ...] = ()  # the coreference that `lines` hold
    fields: dict[str, Any] = {}  # of a JSON record, besides its text and id


class Prose(Struct, frozen=True):
    """A source without its markup. Character `i` of `text` is written as `source[starts[i]:ends[i]]`.

    All spans and offsets in the other fields count in the source, and are in its order.
    """

    text: str
    notation: Notation
    starts: Sequence[int]
    ends: Sequence[int]
    code: tuple[Span, ...] = ()  # each stands as one word
    fixed: tuple[Span, ...] = ()  # read, but never edited
    html: tuple[Span, ...] = ()  # in Markdown, the blocks that are HTML
    breaks: tuple[int, ...] = ()  # where paragraphs start
    spoken: tuple[Span, ...] = ()  # in a play, what is said: the turns without their labels and directions

    @classmethod
    def verbatim(cls, source: str, notation: Notation = "plain") -> "Prose":
        """A source that is its own prose."""
        return cls(source, notation, range(len(source)), range(1, len(source) + 1))

    def from_source(self, span: Span) -> Span:
        """The span of `text` that a span of the source holds."""
        start = bisect_right(self.ends, span[0])
        return start, bisect_left(self.starts, span[1], start)

    def to_source(self, span: Span) -> Span:
        """Where a span of `text`, which is not empty, stands in the source."""
        return self.starts[span[0]], self.ends[span[1] - 1]


class Document(Struct, frozen=True):
    """A text, with any tokens, sentences, syntax, speakers and mentions that come with it.

    `bridges` pairs a mention's span with that of the mention it is inferred from. It and `traces` are
    None where the document is not annotated for them.
    """

    text: str
    id: str | int | None = None
    tokens: tuple[Token, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    mentions: tuple[Mention, ...] | None = None
    empty_nodes: tuple[EmptyNode, ...] = ()
    source: Source | None = None
    turns: tuple[Turn, ...] | None = None
    traces: tuple[Trace, ...] | None = None
    bridges: tuple[tuple[Span, Span], ...] | None = None
    notation: Notation | None = None  # of `text`, where a file's name or the caller tells it
    prose: Prose | None = None  # set with `tokens`, where those are split from the text
    title: str | None = None  # may name what a pronoun in the opening stands for
    author: str | None = None  # the *I* outside quotations and turns, or for a firm the *we*

    @classmethod
    def from_turns(cls, turns: Iterable[tuple[str, str]], id: str | int | None = None) -> "Document":
        """A conversation from pairs of speaker and text. Each text takes a line."""
        lines, spans, at = [], [], 0
        for speaker, text in turns:
            lines.append(text)
            spans.append(Turn(at, at + len(text), speaker))
            at += len(text) + 1
        return cls("\n".join(lines), id, turns=tuple(spans))

    @property
    def parsed(self) -> bool:
        """Whether every token has a place in a dependency tree."""
        return bool(self.sentences) and all(token.head is not None for token in self.tokens)

    def covering(self, span: Span) -> range:
        """The indices of the tokens that overlap a span of the text."""
        first = bisect_right(self.tokens, span[0], key=attrgetter("end"))
        return range(first, bisect_left(self.tokens, span[1], first, key=attrgetter("start")))

    def prose_of(self, span: Span) -> str:
        """What a span of the text says, without its markup."""
        if self.prose is None:
            return self.text[slice(*span)]
        return self.prose.text[slice(*self.prose.from_source(span))]

    def touches_next(self, word: int) -> bool:
        """Whether no white space stands between a token and the next, once markup is left out."""
        left, right = self.tokens[word], self.tokens[word + 1]
        if self.prose is None:
            between = self.text[left.end : right.start]
        else:
            start = bisect_right(self.prose.starts, left.end - 1)
            between = self.prose.text[start : bisect_right(self.prose.ends, right.start, start)]
        return not any(map(str.isspace, between))

    def around(self, span: Span, width: int) -> tuple[str, str]:
        """The `width` characters of prose before a span of the text, and those after it."""
        text = self.prose.text if self.prose else self.text
        start, end = self.prose.from_source(span) if self.prose else span
        return text[max(0, start - width) : start], text[end : end + width]

    def sentence_at(self, offset: int) -> int:
        """The index of the last sentence that starts at or before an offset of the text."""
        after = bisect_right(self.sentences, offset, key=lambda s: self.tokens[s.tokens.start].start)
        return max(after - 1, 0)

    def mention(
        self, words: range, head: int | None = None, type: str | None = None, form: Form | None = None
    ) -> Mention:
        """The mention made of a run of tokens."""
        start, end = self.tokens[words.start].start, self.tokens[words.stop - 1].end
        head_span = None if head is None else (self.tokens[head].start, self.tokens[head].end)
        return Mention(start, end, self.text[start:end], head_span, form, type)


def in_order(mention: Mention) -> tuple[int, int]:
    """The key that sorts mentions from left to right, outer ones first."""
    return mention.start, -mention.end


@lru_cache(maxsize=4096)
def _features(feats: str) -> dict[str, str]:
    return {name: value for name, _, value in (pair.partition("=") for pair in feats.split("|"))}
