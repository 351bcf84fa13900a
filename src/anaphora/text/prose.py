"""The one step from a source to the words of its prose, each with its place in the source."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from anaphora.core.document import Document, Prose, Span, Token, Turn
from anaphora.text.extract import with_changes, with_plain_spaces
from anaphora.text.gutenberg import boilerplate
from anaphora.text.html import read_html
from anaphora.text.labels import Label
from anaphora.text.notation import notation_of
from anaphora.text.paragraphs import heading_edges, paragraph_starts
from anaphora.text.plain import CODE, read_plain
from anaphora.text.plays import find_speeches
from anaphora.text.repairs import repaired
from anaphora.text.spans import blanked, merged, overlaps
from anaphora.text.subtitles import has_cues, read_subtitles
from anaphora.text.turns import find_labels, turns_of
from anaphora.text.words import split_words

_CODE_SIGNS = ("`", "_", "://", "www.")


def with_prose(document: Document, given_names: Container[str]) -> Document:
    """The document with its prose, the words of that prose, and its turns unless it brings them."""
    source = document.text
    unread = boilerplate(source)
    prose, turns = _read(document, unread, given_names)
    prose = with_changes(
        prose, [(span, "\n\n") for span in map(prose.from_source, unread) if span[0] < span[1]]
    )
    prose = repaired(_with_typed_code(prose), given_names)
    labels: list[Label] = []
    lines: list[Span] = []
    if document.turns is not None:
        turns = document.turns
    elif prose.notation != "subtitles":
        labels, ends, lines = _speeches(prose, source, given_names)
        turns = turns_of(labels, prose, ends)

    breaks = [*paragraph_starts(prose.text), *heading_edges(prose.text)]
    breaks += [label.span[1] for label in labels if prose.text.startswith(("\n", "\r"), label.span[1])]
    breaks += [edge for line in lines for edge in line]
    starts = sorted({prose.starts[offset] for offset in breaks if offset < len(prose.text)})
    names = [prose.to_source(label.span) for label in labels if label.speaker]
    spoken = tuple(map(prose.to_source, lines))
    prose = replace(prose, breaks=tuple(starts), fixed=merged([*prose.fixed, *names]), spoken=spoken)
    tokens = _words(prose, [span for label in labels for span in label.skipped])
    return replace(document, prose=prose, tokens=tokens, turns=turns or document.turns)


def _speeches(
    prose: Prose, source: str, given_names: Container[str]
) -> tuple[list[Label], list[int], list[Span]]:
    """The speakers' labels, where their turns end in the source, and in a play the lines that are spoken."""
    if "\n" not in prose.text and "\r" not in prose.text:
        return [], [], []
    labels = find_labels(prose, source, given_names)
    named = sum(bool(label.speaker) for label in labels)
    if speeches := find_speeches(with_plain_spaces(prose.text), given_names, named):
        ends = [prose.to_source(speech.lines[-1])[1] for speech in speeches]
        return (
            [speech.label for speech in speeches],
            ends,
            [line for speech in speeches for line in speech.lines],
        )
    return labels, [*(prose.starts[label.span[0]] for label in labels[1:]), len(source)], []


def _read(
    document: Document, unread: Sequence[Span], given_names: Container[str]
) -> tuple[Prose, tuple[Turn, ...]]:
    """The prose by the rules of the notation, and any turns that the notation itself marks."""
    source, is_guess = document.text, document.notation is None
    notation = document.notation or notation_of(source, unread)
    if notation == "subtitles" and has_cues(source):
        return read_subtitles(source, given_names)
    if notation == "html":
        return read_html(source), ()
    if notation == "markdown":
        from anaphora.text.markdown import read_markdown  # plain text does not wait for the parser to load

        return read_markdown(source, is_guess=is_guess), ()
    return read_plain(source, is_guess=is_guess), ()


def _with_typed_code(prose: Prose) -> Prose:
    """Backticks, `snake_case` and addresses mark code in any notation."""
    if not any(sign in prose.text for sign in _CODE_SIGNS):
        return prose
    text = blanked(prose.text, [prose.from_source(span) for span in prose.code])
    typed = [prose.to_source(match.span()) for match in CODE.finditer(text)]
    return replace(
        prose, code=tuple(sorted([*prose.code, *(span for span in typed if not overlaps(prose.code, span))]))
    )


def _words(prose: Prose, skipped: Sequence[Span]) -> tuple[Token, ...]:
    code = [prose.from_source(span) for span in prose.code]
    words: Sequence[Token] = split_words(blanked(prose.text, merged([*code, *skipped])))
    if code:
        pieces = [Token(start, end, prose.text[start:end]) for start, end in code]
        words = sorted([*words, *pieces], key=lambda word: word.start)
    if isinstance(prose.starts, range):  # the source is its own prose
        return tuple(words)
    tokens: list[Token] = []
    for word in words:
        start, end = prose.starts[word.start], prose.ends[word.end - 1]
        if tokens and start < tokens[-1].end:  # one reference stood for characters of two words
            tokens[-1] = Token(tokens[-1].start, end, tokens[-1].text + word.text)
        else:
            tokens.append(Token(start, end, word.text))
    return tuple(tokens)
