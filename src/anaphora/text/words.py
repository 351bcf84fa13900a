"""Split text into words, as the English UD treebanks do, and find its paragraphs and quotations."""

from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray

from anaphora.core.document import Document, Token
from anaphora.text.dashes import dash_speeches, with_dashes
from anaphora.text.paragraphs import paragraph_starts
from anaphora.text.patterns import Pattern
from anaphora.text.quotations import number_quotations

_ABBREVIATIONS = (
    "Mr|Mrs|Ms|Messrs|Mme|Mlle|Dr|Prof|Rev|Fr|Hon|Sen|Rep|Gov|Pres|Gen|Col|Maj|Capt|Lt|Sgt|St|Mt|Ft|Jr|Sr|Esq"
    "|Inc|Ltd|Corp|Co|Bros|Dept|Ave|Blvd|Jan|Feb|Aug|Sept|Sep|Oct|Nov|Dec|Fig|Vol|Ph\\.D|MR|MRS|DR"
    "|mr|mrs|dr|vs|etc|al|cf|pp|approx"
)
_PREFIXES = "e|a|anti|bi|co|counter|de|ex|inter|intra|mid|mis|multi|neo|non|post|pre|pro|re|semi|sub|un|uh"
_LETTER = r"[\p{L}\p{N}][\p{M}\u00ad\u200c\u200d\u2060]*+"
_END = r"(?![\p{L}\p{N}\p{M}])"
_CLITIC = rf"(?i:n['’]t|['’](?:s|re|ve|ll|d|m|em)){_END}"
_FUSED = rf"(?i:can(?=not{_END})|(?:gon|wan)(?=na{_END})|got(?=ta{_END}))"
_WORD = Pattern(
    rf"""
      [ ]\K(?!{_FUSED})[A-Za-z]++(?=[\s,])                                    # most words, quickly
    | (?:https?://|www\.)[^\s<>"“”]{{0,2000}}[\p{{L}}\p{{N}}/]                # address
    | [\w.+-]{{1,64}}+@[\w-]{{1,63}}+(?:\.[\w-]{{1,63}}+){{1,8}}              # e-mail
    | (?:{_ABBREVIATIONS})\.(?!\.) | (?:\p{{L}}\.){{2,8}}(?!\p{{L}}{{2}})     # Dr., U.S.
    | (?!I)\p{{Lu}}\.(?=\s{{1,8}}\p{{Lu}})                                    # an initial
    | \p{{N}}++(?:[.,:]\p{{N}}++)++                                           # 1,200.50
    | {_FUSED} | {_CLITIC}
    | (?i:(?:{_PREFIXES})-(?=\p{{L}}))?+
      (?:(?!{_CLITIC}){_LETTER}|(?<=\p{{L}})(?!{_CLITIC})['’](?=\p{{L}}))++   # O'Brien, the do of don't
    | \.{{2,}}+ | -{{2,}}+ | [!?]{{2,}}+ | `` | '' | [*=_~\#]{{2,}}+
    | (?![\s\p{{Cc}}\p{{Cf}}\p{{Cs}}])\X
    """,
    regex.VERBOSE,
)


def split_words(text: str) -> tuple[Token, ...]:
    """Tokens with offsets into `text`. Only white space and invisible characters fall between them."""
    return tuple([Token(match.start(), match.end(), match[0]) for match in _WORD.finditer(text)])


@dataclass(frozen=True)
class Words:
    """What the network reads: a value for each word."""

    texts: list[str]
    opens_paragraph: NDArray[np.bool_]
    quotations: NDArray[np.int32]  # numbered from 1; 0 is narration
    speakers: NDArray[np.int32]  # numbered from 1; 0 is unknown
    speaker_names: tuple[str, ...] = ()  # empty for one whose label is not understood

    @classmethod
    def of(cls, document: Document) -> "Words":
        tokens = document.tokens
        opens_paragraph = np.zeros(len(tokens), bool)
        breaks = [*(document.prose.breaks if document.prose else paragraph_starts(document.text))]
        breaks += [turn.start for turn in document.turns or ()]
        firsts = np.searchsorted([token.start for token in tokens], breaks)
        opens_paragraph[firsts[firsts < len(tokens)]] = True
        opens_paragraph[:1] = False
        speakers, names = _speakers(document)
        dashed = dash_speeches(document, opens_paragraph)
        opens_paragraph[[paragraph.start for paragraph, _ in dashed if paragraph.start]] = True
        quotations = with_dashes(number_quotations(document, tokens, opens_paragraph), dashed)
        return cls([token.text for token in tokens], opens_paragraph, quotations, speakers, names)

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, part: slice) -> "Words":
        return Words(self.texts[part], self.opens_paragraph[part], self.quotations[part], self.speakers[part])


def _speakers(document: Document) -> tuple[NDArray[np.int32], tuple[str, ...]]:
    """Each word's speaker, and the speakers' names. Every turn without a name has a speaker to itself."""
    stretches = [(sentence.tokens, sentence.speaker) for sentence in document.sentences if sentence.speaker]
    stretches += [(document.covering((turn.start, turn.end)), turn.speaker) for turn in document.turns or ()]
    speakers = np.zeros(len(document.tokens), np.int32)
    names: list[str] = []
    numbers: dict[str, int] = {}
    for words, name in stretches:
        if not name or name not in numbers:
            names.append(name)
            numbers[name] = len(names)
        speakers[words.start : words.stop] = numbers[name]
    if document.prose and document.prose.spoken:  # a stage direction is nobody's
        is_voiced = np.zeros(len(speakers), bool)
        labels = [turn.label for turn in document.turns or () if turn.label]
        for words in map(document.covering, (*labels, *document.prose.spoken)):
            is_voiced[words.start : words.stop] = True
        speakers *= is_voiced
    return speakers, tuple(names)
