"""Text without coreference labels, for a teacher to label."""

import re
import tarfile
from collections.abc import Iterable, Iterator
from itertools import cycle
from pathlib import Path

from anaphora.analysis import tokenised
from anaphora.core.document import Document
from anaphora.core.schemes import Scheme
from anaphora.formats import read
from anaphora.formats.corpora.docred import docred
from anaphora.formats.corpora.ewt import ewt
from anaphora.text.files import decoded, opened
from anaphora.text.words import Words
from anaphora.training.data.examples import Example
from anaphora.training.data.lessons import RawText
from anaphora.training.data.passages import sentence_runs

CHUNK = 5000  # characters of a book or a biography
MOST_CHUNKS = 2600  # of those two corpora
PART_WORDS = 1300  # of any other text, which the teacher reads as one
HELD_OUT = 10  # one file in so many of each kind of document is left for reading the output on

_PRONOUN = re.compile(r"\b(?:(he|him|his)|(she|her)|it|its|they|them|their)\b", re.IGNORECASE)
_ASIDE = re.compile(r"^(?:#|\* \w+:).*\n?", re.MULTILINE)  # a story's title, page breaks and credits
_NOISE = re.compile(r"\{\w+\} ?")  # a cough or a slip in a meeting
_WIKITEXT = re.compile(r" @([-,.])@ |^(?: =)+ |(?: =)+ $", re.MULTILINE)  # joined marks, and headings


def raw_texts(corpora: Path, name: str) -> list[RawText]:
    """Where several schemes are to be learned from a corpus, its texts take turns."""
    archive = corpora / "raw-text" / f"{name}.tar.xz"
    schemes: tuple[Scheme, ...] = ("gum",)
    texts: Iterable[str]
    match name:
        case "biographies":
            texts, schemes = _best_chunks(map(spaced, _members(archive))), ("gum",) * 5 + ("ontonotes",)
        case "novels":
            texts = _best_chunks(_members(corpora / "litbank" / "original-train.tar.xz"))
            schemes = "gum", "litbank"
        case "stories":
            texts = (_ASIDE.sub("", text) for text in _members(archive))
        case "news":
            texts, schemes = map(spaced, _news(corpora)), ("gum", "gum", "ontonotes")
        case "web":
            texts = (key.text for key in ewt(corpora / "UD_English-EWT", "train"))
        case "introductions":
            texts = (key.text for key in docred(corpora / "Re-DocRED" / "data" / "dev_revised.json"))
        case "encyclopaedia":
            texts = (spaced(_WIKITEXT.sub(r"\1", text)) for text in _most_members(archive))
        case "meetings":
            texts = (_NOISE.sub("", text) for text in _most_members(archive))
        case _:
            texts = _most_members(archive)
    return list(map(RawText, (words for text in texts for words in _parts(text)), cycle(schemes)))


def _news(corpora: Path) -> Iterator[str]:
    articles = corpora / "OneStopEnglishCorpus" / "Texts-SeparatedByReadingLevel" / "Adv-Txt"
    for source in (
        corpora / "TNE" / "data" / "dev-v1.1.jsonl.gz",
        corpora / "TNE" / "data" / "test.jsonl.gz",
        articles,
    ):
        yield from (key.text for key in read(source))


def _members(archive: Path) -> Iterator[str]:
    with opened(archive) as packed, tarfile.open(fileobj=packed) as tar:
        for member in tar:
            if member.name.endswith((".txt", ".md")) and (file := tar.extractfile(member)):
                yield decoded(file.read(), archive).replace("\r\n", "\n")


def _most_members(archive: Path) -> Iterator[str]:
    """All but the first, the eleventh and so on."""
    return (text for number, text in enumerate(_members(archive)) if number % HELD_OUT)


def spaced(text: str) -> str:
    """With blank lines between paragraphs that had a line each."""
    return "\n\n".join(filter(None, map(str.strip, text.splitlines())))


def _parts(text: str) -> Iterator[Words]:
    """A text's words in runs of sentences. One without full stops or paragraphs is of no use."""
    document = tokenised(Document(text))
    if document.tokens:
        words = Words.of(document)
        for _, start, stop in sentence_runs(Example(words), lambda: PART_WORDS):
            if stop - start < 2 * PART_WORDS:
                yield words[start:stop]


def _best_chunks(texts: Iterable[str]) -> list[str]:
    chunks = sorted((chunk for text in texts for chunk in _chunks(text)), key=_worth, reverse=True)
    # Every other one of the best, since the very best come from few books.
    return chunks[:: 2 if len(chunks) > 2 * MOST_CHUNKS else 1][:MOST_CHUNKS]


def _chunks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        stop = text.find("\n\n", start + CHUNK) % (len(text) + 1)
        if stop - start < 2 * CHUNK:
            yield text[start:stop]
        start = stop


def _worth(chunk: str) -> float:
    """High for many pronouns of all kinds, which also evens out the sexes."""
    found = _PRONOUN.findall(chunk)
    masculine, feminine = (sum(bool(pair[side]) for pair in found) for side in (0, 1))
    return float(sum(count**0.5 for count in (masculine, feminine, len(found) - masculine - feminine)))
