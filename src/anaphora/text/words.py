"""Split text into words, as the English UD treebanks do, and find its paragraphs and quotations."""

from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray

from anaphora.core.document import Document, Token
from anaphora.text.markup import block_starts, prose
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
_WORD = regex.compile(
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
_BLANK_LINE = regex.compile(r"(?>\r\n|[\n\r\x85\u2028])[^\S\n\r\x85\u2028]*+[\n\r\x85\u2028]|[\f\u2029]")


def split_words(text: str) -> tuple[Token, ...]:
    """Tokens with offsets into `text`. Only white space and invisible characters fall between them."""
    return tuple([Token(match.start(), match.end(), match[0]) for match in _WORD.finditer(text)])


def prose_words(text: str) -> tuple[Token, ...]:
    """As `split_words`, less markup and blocks of code. A piece of inline code is one word."""
    plain, code = prose(text)
    words = split_words(plain)
    return tuple(sorted((*words, *code), key=lambda token: token.start)) if code else words


@dataclass(frozen=True)
class Words:
    """What the network reads: a value for each word."""

    texts: list[str]
    opens_paragraph: NDArray[np.bool_]
    quotations: NDArray[np.int32]  # numbered from 1; 0 is narration
    speakers: NDArray[np.int32]  # numbered from 1; 0 is unknown
    speaker_names: tuple[str, ...] = ()

    @classmethod
    def of(cls, document: Document) -> "Words":
        tokens = document.tokens
        opens_paragraph = np.zeros(len(tokens), bool)
        breaks = [match.start() for match in _BLANK_LINE.finditer(document.text)]
        breaks += [*block_starts(document.text), *(turn.start for turn in document.turns or ())]
        firsts = np.searchsorted([token.start for token in tokens], breaks)
        opens_paragraph[firsts[firsts < len(tokens)]] = True
        opens_paragraph[:1] = False
        speakers = np.zeros(len(tokens), np.int32)
        numbers: dict[str, int] = {}
        for sentence in document.sentences:
            if sentence.speaker:
                number = numbers.setdefault(sentence.speaker, len(numbers) + 1)
                speakers[sentence.tokens.start : sentence.tokens.stop] = number
        for turn in document.turns or ():
            words = document.covering((turn.start, turn.end))
            speakers[words.start : words.stop] = numbers.setdefault(turn.speaker, len(numbers) + 1)
        quotations = number_quotations(document.text, tokens, opens_paragraph)
        return cls([token.text for token in tokens], opens_paragraph, quotations, speakers, tuple(numbers))

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, part: slice) -> "Words":
        return Words(self.texts[part], self.opens_paragraph[part], self.quotations[part], self.speakers[part])
