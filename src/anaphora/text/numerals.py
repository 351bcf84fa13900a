"""Numbers as headings write them: *12*, *XII*, *Twelve* and *Twelfth*."""

import regex

_UNITS = """one first|two second|three third|four fourth|five fifth|six sixth|seven seventh|eight eighth
    |nine ninth|ten tenth|eleven eleventh|twelve twelfth|thirteen thirteenth|fourteen fourteenth
    |fifteen fifteenth|sixteen sixteenth|seventeen seventeenth|eighteen eighteenth|nineteen nineteenth"""
_TENS = """twenty twentieth|thirty thirtieth|forty fortieth|fifty fiftieth|sixty sixtieth|seventy seventieth
    |eighty eightieth|ninety ninetieth"""
_SMALL = {word: value for value, words in enumerate(_UNITS.split("|"), 1) for word in words.split()}
_ROUND = {word: 10 * tens for tens, words in enumerate(_TENS.split("|"), 2) for word in words.split()}
_WORDS = _SMALL | _ROUND
_LETTERS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}

ROMAN = r"(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXLC])\b"
IN_WORDS = rf"(?i:(?:{'|'.join(_ROUND)})(?:[- ](?:{'|'.join(_SMALL)}))?|{'|'.join(_SMALL)})\b"
NUMERAL = rf"\d{{1,3}}\b|(?i:{ROMAN})|{IN_WORDS}"


def value_of(numeral: str) -> int:
    """The number that a match of `NUMERAL` stands for."""
    if numeral.isdecimal():
        return int(numeral)
    words = regex.split("[- ]", numeral.casefold())
    if words[0] in _WORDS:
        return sum(_WORDS.get(word, 0) for word in words)
    values = [_LETTERS.get(letter, 1) for letter in words[0]]  # Turkish has more than one *i*
    following = [*values[1:], 0]
    return sum(-value if value < after else value for value, after in zip(values, following, strict=True))
