"""Quotations with known speakers, as the product reads them, to fit the scores of speakers on."""

import sys
import tarfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from anaphora.analysis import tokenised
from anaphora.books.cues import UNKNOWN, CueFinder, Cues
from anaphora.books.gaps import tag_kind
from anaphora.books.quotes import Quote
from anaphora.books.scene import Scene
from anaphora.books.speakers import CONVERSATION
from anaphora.core.document import Document, Span
from anaphora.core.errors import AnaphoraError
from anaphora.formats.corpora.litbank import litbank
from anaphora.formats.corpora.splits import Split
from anaphora.grammar.markable import Markable
from anaphora.resolvers.neural.cast.casting import cast_and_attribute
from anaphora.resolvers.neural.ranking import weights_of
from anaphora.resolvers.neural.resolver import NeuralResolver
from anaphora.result import Resolution
from anaphora.text.files import decoded, opened, read_text
from anaphora.training.data.raw import spaced

FEWEST = 12  # quotations in one of LitBank's train samples, below which it is not worth reading
# Project Gutenberg's numbers for those of LitBank's novels that PDNC has too. It is only for scoring.
IN_PDNC = frozenset((11, 45, 105, 158, 160, 174, 208, 541, 730, 1245, 1342, 1695, 2641, 2891, 5230))
UNNAMED = -1  # a speaker whose mentions are not labelled


class Speaker(msgspec.Struct):
    names: list[str]
    speeches: list[Span]


class Excerpt(msgspec.Struct):
    """An article, or the `span` of a novel. The offsets of speeches count in the excerpt."""

    file: str
    speakers: list[Speaker]
    span: Span = (0, sys.maxsize)


class Passage(NamedTuple):
    """`speakers` has the key's speaker of each quote, if it has one, and `identities` that of each entity."""

    name: str
    finder: CueFinder
    speakers: list[int | None]
    identities: dict[int, int]


class Lesson(NamedTuple):
    """Cues, and for each quotation which of its candidates may be the speaker and the addressee."""

    cues: Cues
    speakers: NDArray[np.bool_]
    addressees: NDArray[np.bool_]


def novel_passages(resolver: NeuralResolver, corpora: Path, data: Path) -> Iterator[Passage]:
    excerpts = {excerpt.file: excerpt for excerpt in _excerpts(data / "speakers" / "novels.jsonl")}
    archive = corpora / "litbank" / "original-train.tar.xz"
    with opened(archive) as packed, tarfile.open(fileobj=packed) as tar:
        for member in tar:
            if (excerpt := excerpts.get(Path(member.name).name)) and (file := tar.extractfile(member)):
                text = decoded(file.read(), archive).replace("\r\n", "\n")[slice(*excerpt.span)]
                yield labelled_passage(resolver, Document(text, excerpt.file), excerpt.speakers)


def news_passages(resolver: NeuralResolver, corpora: Path, data: Path) -> Iterator[Passage]:
    """In a report, speakers do not take turns."""
    folder = corpora / "OneStopEnglishCorpus" / "Texts-SeparatedByReadingLevel" / "Adv-Txt"
    for excerpt in _excerpts(data / "speakers" / "news.jsonl"):
        text = spaced(read_text(folder / excerpt.file))
        yield labelled_passage(resolver, Document(text, excerpt.file), excerpt.speakers)


def _excerpts(file: Path) -> list[Excerpt]:
    return msgspec.json.Decoder(Excerpt).decode_lines(file.read_bytes())


def labelled_passage(resolver: NeuralResolver, document: Document, speakers: Sequence[Speaker]) -> Passage:
    named = {name: number for number, speaker in enumerate(speakers) for name in speaker.names}
    speeches = [
        (span, number if speaker.names else UNNAMED)
        for number, speaker in enumerate(speakers)
        for span in speaker.speeches
    ]

    def identity_of(person: Markable) -> int | None:
        return named.get(" ".join(person.mention.text.split()).replace("’", "'"))

    return _passage(resolver, document, speeches, identity_of)


def litbank_passages(resolver: NeuralResolver, corpora: Path, split: Split) -> Iterator[Passage]:
    for key in litbank(corpora / "litbank", split):
        is_fit = len(key.quotations) >= FEWEST and int(str(key.id).partition("_")[0]) not in IN_PDNC
        if key.quotations and (is_fit or split != "train"):
            yield _litbank_passage(resolver, key)


def _litbank_passage(resolver: NeuralResolver, key: Resolution) -> Passage:
    ids = {mention.span: entity.id for entity in key.entities for mention in entity.mentions}
    speeches = [(quote.span, UNNAMED if quote.entity is None else quote.entity) for quote in key.quotations]
    return _passage(
        resolver, Document(key.text, key.id), speeches, lambda person: ids.get(person.mention.span)
    )


def _passage(
    resolver: NeuralResolver,
    document: Document,
    speeches: Sequence[tuple[Span, int]],
    identity_of: Callable[[Markable], int | None],
) -> Passage:
    """An entity is whom most of its mentions are."""
    reading, scorer = resolver.read(tokenised(document), 1)
    decoder = resolver.decoder(reading, weights_of(resolver.network.labels), record=False)
    finders: list[CueFinder] = []
    decoder.deixis.attribute = finders.append
    decisions = decoder.run(scorer)
    if decoder.is_story:
        cast_and_attribute(decoder)
    else:
        decoder.deixis.apply(decisions)
    if not finders:
        raise AnaphoraError(f"{document.id} has labelled speeches, but no quotation is found in it")
    [finder] = finders
    votes: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for person in finder.people:
        if (identity := identity_of(person)) is not None:
            votes[finder.entities[person.index]][identity] += 1
    speaker_at = {word: speaker for span, speaker in speeches for word in reading.document.covering(span)}
    speakers = [speaker_at.get(quote.words[len(quote.words) // 2]) for quote in finder.quotes]
    identities = {entity: counts.most_common(1)[0][0] for entity, counts in votes.items()}
    return Passage(str(document.id), finder, speakers, identities)


def lesson_of(passage: Passage, finder: CueFinder | None = None) -> Lesson:
    """`finder` reads a changed copy of the passage. Where there is no key, a name in a tag stands for one."""
    cues = (finder or passage.finder).find()
    entities, quotes = passage.finder.entities, passage.finder.quotes
    identities = np.vectorize(lambda entity: passage.identities.get(entity, UNNAMED))(cues.entities)
    speakers, addressees = np.ones((2, *identities.shape), bool)
    for i, (quote, speaker) in enumerate(zip(quotes, passage.speakers, strict=True)):
        if speaker is not None:
            speakers[i] = identities[i] == speaker
        elif quote.tag and quote.is_said and tag_kind(quote.tag) == "name":
            speakers[i] = cues.entities[i] == entities[quote.tag.index]
        if (hearer := _addressee(passage, i)) is not None:
            addressees[i] = identities[i] == hearer
    for allowed in speakers, addressees:
        allowed[~allowed.any(1), :UNKNOWN] = True
    return Lesson(cues, speakers, addressees)


def _addressee(passage: Passage, i: int) -> int | None:
    """Whoever is told or called by name, or else the one who speaks both before and after."""
    finder, speaker = passage.finder, passage.speakers[i]
    quote = finder.quotes[i]
    for person in filter(None, [quote.told, *quote.vocatives]):
        hearer = passage.identities.get(finder.entities[person.index])
        if hearer not in (None, speaker) and (person is quote.told or tag_kind(person) == "name"):
            return hearer
    before, after = (_other_speaker(passage, i, step) for step in (-1, 1))
    return before if before == after != UNNAMED and speaker is not None else None


def _other_speaker(passage: Passage, i: int, step: int) -> int | None:
    quotes = passage.finder.quotes
    for other in range(i + step, len(quotes) if step > 0 else -1, step):
        if len(quotes[max(other, other - step)].before) > CONVERSATION:
            break
        if passage.speakers[other] != passage.speakers[i]:
            return passage.speakers[other]
    return None


def with_hidden_tags(finder: CueFinder, share: float, chance: np.random.Generator) -> CueFinder:
    """As if the author had left out some tags and some vocatives."""
    hidden: set[Markable] = set()
    for quote in finder.quotes:
        if chance.random() < share:
            hidden.update(filter(None, [quote.tag, quote.told]))
        if chance.random() < share:
            hidden.update(quote.vocatives)
    people = [person for person in finder.scene.people(range(len(finder.words))) if person not in hidden]
    quotes = [_without(quote, hidden) for quote in finder.quotes]
    return CueFinder(
        Scene(finder.scene.tree, people), finder.words, quotes, finder.entities, finder.certainty
    )


def _without(quote: Quote, hidden: set[Markable]) -> Quote:
    quote = copy(quote)
    quote.vocatives = [vocative for vocative in quote.vocatives if vocative not in hidden]
    if quote.tag in hidden:
        quote.tag, quote.told, quote.is_said = None, None, False
    return quote


def without_paragraphs(finder: CueFinder) -> CueFinder:
    """As text is that has lost its line breaks."""
    words = replace(finder.words, opens_paragraph=np.zeros(len(finder.words), bool))
    return CueFinder(finder.scene, words, finder.quotes, finder.entities, finder.certainty)
