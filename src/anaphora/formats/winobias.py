"""WinoBias (Zhao et al. 2018): a numbered sentence on each line, with one entity's mentions in brackets."""

import re
from collections.abc import Iterator

from anaphora.core.document import Document, Mention, Source
from anaphora.core.errors import InputError
from anaphora.formats.builder import group
from anaphora.result import Resolution
from anaphora.text.files import split_lines

_LINE = re.compile(r"\s*([0-9]+)\s+([^\[\]]*+(?:\[[^\[\]]++\][^\[\]]*+){2,})")


def read_winobias(text: str, source: str) -> Iterator[Resolution | InputError]:
    for number, line in enumerate(split_lines(text), 1):
        if not line.strip():
            continue
        match = _LINE.fullmatch(line.rstrip())
        if not match:
            yield InputError(source, "expected a number and a sentence with two or more [mentions]", number)
            continue
        sentence, mentions = "", []
        for i, part in enumerate(re.split(r"[\[\]]", match[2])):
            if i % 2:  # every second part stood in brackets
                mentions.append((0, Mention(len(sentence), len(sentence) + len(part), part)))
            sentence += part
        yield Resolution(
            Document(sentence, match[1], source=Source(source, "winobias", number)), group(mentions)
        )
