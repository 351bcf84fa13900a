"""Text without coreference labels, for a teacher to label."""

import re
import tarfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from anaphora.analysis import tokenised
from anaphora.core.document import Document
from anaphora.core.schemes import Scheme
from anaphora.formats import read
from anaphora.formats.corpora.ewt import ewt
from anaphora.text.files import decoded, opened
from anaphora.text.words import Words
from anaphora.training.data.examples import Example, annotated

CHUNK = 5000  # characters
MOST_CHUNKS = 1300  # of a corpus

_PRONOUN = re.compile(r"\b(?:(he|him|his)|(she|her)|it|its|they|them|their)\b", re.IGNORECASE)
_ASIDE = re.compile(r"^(?:#|\* \w+:).*\n?", re.MULTILINE)  # a story's title, page breaks and credits


def raw_examples(root: Path) -> dict[str, list[Example]]:
    stories = (_ASIDE.sub("", text) for text in _members(root / "raw-text" / "stories.tar.xz"))
    articles = read(root / "OneStopEnglishCorpus" / "Texts-SeparatedByReadingLevel" / "Adv-Txt")
    news = [
        key.text for name in ("dev-v1.1", "test") for key in read(root / "TNE" / "data" / f"{name}.jsonl.gz")
    ]
    web = ewt(root / "UD_English-EWT", "train")
    return {
        "biographies": _examples(map(_spaced, _members(root / "raw-text" / "biographies.tar.xz")), "gum"),
        "novels": _examples(_members(root / "litbank" / "original-train.tar.xz"), "gum", "litbank"),
        "stories": _examples(stories, "gum"),
        "news": _examples(map(_spaced, [*news, *(key.text for key in articles)]), "gum", "ontonotes"),
        "web": [replace(annotated(key.document, {}), taught=("gum",)) for key in web],
    }


def _members(archive: Path) -> Iterator[str]:
    with opened(archive) as packed, tarfile.open(fileobj=packed) as tar:
        for member in tar:
            if member.name.endswith((".txt", ".md")) and (file := tar.extractfile(member)):
                yield decoded(file.read(), archive).replace("\r\n", "\n")


def _spaced(text: str) -> str:
    """With blank lines between paragraphs that had a line each."""
    return "\n\n".join(filter(str.strip, text.splitlines()))


def _examples(texts: Iterable[str], *schemes: Scheme) -> list[Example]:
    chunks = sorted((chunk for text in texts for chunk in _chunks(text)), key=_worth, reverse=True)
    # Every other one of the best, since the very best come from few books.
    documents = (
        tokenised(Document(chunk))
        for chunk in chunks[:: 2 if len(chunks) > 4 * MOST_CHUNKS else 1][:MOST_CHUNKS]
    )
    return [Example(Words.of(document), taught=schemes) for document in documents if document.tokens]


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
