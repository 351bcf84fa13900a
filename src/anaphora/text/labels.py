"""The ways in which transcripts and chats write who speaks.

The patterns take text whose line ends and spaces are plain.
"""

from collections.abc import Container
from typing import NamedTuple

import regex

from anaphora.core.document import Span
from anaphora.text.patterns import Pattern

_SPACE = r"[ \t]"
_CLOCK = rf"\d{{1,3}}:\d\d(?::\d\d)?(?:[.,]\d{{1,3}})?(?:{_SPACE}?[AaPp]\.?[Mm]\b\.?)?"
_DATE = r"\d{1,4}[/.-]\d{1,2}(?:[/.-]\d{2,4})?"
_DAY = rf"(?:{_DATE}|Today|Yesterday|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day),?(?:[ ]at)?"
_TIME = rf"[\[(]?(?:{_DAY}[ T])?{_CLOCK}(?:[ ]?-[ ]?{_CLOCK}|,[ ]{_DATE})?[\])]?"
_DATED = rf"\[?(?:{_DATE},?[ ]{_CLOCK}|{_CLOCK},[ ]{_DATE})(?:\]|[ ]-){_SPACE}++"
_WORD = r"[\w.'’&-]{0,30}+"
_PARTICLE = r"(?:van|von|der|den|ten|ter|de|del|della|di|da|das|dos|du|la|le|al|el|bin|bint|ibn|ben|y|zu|af)"
_MORE_WORDS = (
    rf"(?:[ ](?:{_PARTICLE}[ ]){{0,3}}(?:(?:al-|el-|d['’])?\p{{Lu}}|\#?\d(?!\d*[:/]\d)){_WORD}){{0,5}}"
)
_NAME = rf"\p{{Lu}}{_WORD}{_MORE_WORDS}"
_PHONE = r"\+\d[\d ()‑-]{6,20}\d"
_TITLE_WORD = r"(?:[\p{Lu}\d][\w.,'’&/-]{0,30}+|&|[-–—|]{1,2}|(?:of|and|for|the|at|in|de)(?=[ ]))"
_BRACKETED = r"(?:[ ]?\([^()\n]{1,60}\)|[ ]?\[[^\[\]\n]{1,60}\])"
_ROLE = rf"(?P<role>(?:,|[ ]{{1,2}}(?:[-–—]{{1,2}}|[|@/]|from))(?:[ ]{{1,3}}{_TITLE_WORD}){{1,24}})"
_EMOJI = r"(?P<skip>(?:[ ]?[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{RI}\ufe0f\u200d]){1,12})"
_AFFILIATION = rf"{_EMOJI}?(?:(?P<skip>[ ]?[\[(]{_CLOCK}[\])])|{_BRACKETED}){{0,3}}{_ROLE}?{_BRACKETED}?"
_START = rf"(?<![^\n\ufeff]){_SPACE}{{0,16}}+"
_END = rf"{_SPACE}*+(?=\n)"

# Ana: ...    [10:42] Dr. Ito: ...    Omar (Platform): ...    3/12/24, 10:42 - Mum: ...
BEFORE_COLON = Pattern(
    rf"""{_START}(?=[^\n]{{1,200}}?:(?:\s|\Z))(?:
      (?P<skip>{_TIME}\s{{1,4}}From[ ]{{1,2}})(?P<name>[^:\n(]{{1,60}}?){_BRACKETED}?
      (?P<skip>[ ]{{1,2}}[Tt]o[ ][^:\n]{{1,80}})?[ ]?                                    # Zoom's chat
    | (?P<skip>(?:{_TIME}|{_DAY})[ \t-]{{1,3}})?(?P<skip>[~@]{_SPACE}?|\u202a)?
      (?P<name>\p{{L}}{_WORD}{_MORE_WORDS}|(?P<phone>{_PHONE}))\u202c?{_AFFILIATION}(?P<skip>[ ]{_TIME})?
    | (?P<skip>\[)(?P<name>{_NAME})(?P<skip>\])
    | (?P<skip>{_DATED}(?:~{_SPACE})?)(?P<name>\p{{L}}[^:\n"]{{0,40}}?){_EMOJI}?         # any contact's name
    ):(?=\s|\Z)""",
    regex.VERBOSE,
)
# Ana Ruiz  10:42 AM    [10:42] Ana Ruiz    [Ana Ruiz] 10:42:07    Dana Whitlock, Norvex Inc. - CFO [3]
STAMPED_LINE = Pattern(
    rf"""{_START}(?=[^\n]{{0,200}}?\d|[^\n]{{1,80}}\n[^\n]{{0,12}}?\d:\d)(?:
      (?P<skip>{_TIME}{_SPACE}{{1,4}})(?P<name>{_NAME}){_AFFILIATION}
    | (?P<skip>\[)(?P<name>{_NAME}){_AFFILIATION}(?P<skip>\][ ]{_TIME})
    | (?P<name>{_NAME}|\p{{Ll}}{_WORD})(?:{_AFFILIATION})??
      (?P<skip>{_SPACE}*+(?:[—–-][ ]|\n{_SPACE}++|\n(?=[^\n]{{0,30}}[AP]M))?{_TIME})
    | (?P<name>{_NAME})(?:,[ ][^\n]{{1,200}}?)?(?P<skip>[ ]{{1,4}}\[\d{{1,3}}\])
    ){_END}""",
    regex.VERBOSE,
)
# Dana Whitlock    Dana Whitlock -- Chief Financial Officer
NAME_LINE = Pattern(
    rf"{_START}(?P<skip>[QA][ ][-–][ ])?(?P<name>{_NAME})(?<!\.){_AFFILIATION}{_END}", regex.VERBOSE
)
# What may be a label, though we cannot tell whose.
BEFORE_ANY_COLON = Pattern(
    rf"""{_START}(?:
      (?:{_TIME}[ -]{{1,3}})?[^\s:"“][^\n:!?"“]{{0,90}}+(?:(?<=\d):\d\d[^\n:]{{0,8}}+){{0,2}}:[ ]++(?=\S)
    | {_DATED}
    )""",
    regex.VERBOSE,
)
ANY_STAMPED_LINE = Pattern(
    rf"{_START}(?:[^\n]{{1,60}}?(?:{_SPACE}{{2}}|[ ](?=[\[(])){_TIME}|[^\n]{{1,200}}[ ]\[\d{{1,3}}\]){_END}",
    regex.VERBOSE,
)

_HEADINGS = """
    note notes warning caution tip example examples step summary abstract title subject date time from
    to cc author source sources location address phone email name type status error input output result
    results answer question definition description usage see ps background method methods conclusion
    ingredients update edit chapter part section figure table pros cons price problem solution goal
    reason why how what act scene options default license licence
    remember important reminder first second third finally today tomorrow tonight yesterday
"""
_NO_SPEAKERS = frozenset(_HEADINGS.split())
ROLES = frozenset(
    ("Operator", "Moderator", "Speaker", "Unidentified", "Unknown", "Analyst", "Host", "Interviewer", "User",
     "Assistant", "System")
)  # fmt: skip
_TITLES = frozenset(("Mr.", "Mrs.", "Ms.", "Dr.", "Prof."))
_CLAUSE = Pattern(r"(?i)\b(?:I|you|we|it|is|are|was|were|here|there|this|that|let|please|example)\b")
_ASIDE = Pattern(r"(?i)(?:notes?|warning|caution|tip|step|ps|edit|update|summary|remember|important) ?\d*")
_RANKS = Pattern(r"(?i)(?:first|second|third)[ ]\w")  # First Witch
_SURNAME_FIRST = Pattern(r",[ ](?P<given>\p{Lu}\p{Ll}++)(?:[ ]\p{Lu}\.?)?")


class Label(NamedTuple):
    """`speaker` is empty where the label is not understood. `name` spans it, if it is written just so."""

    span: Span
    speaker: str
    name: Span | None = None
    skipped: tuple[Span, ...] = ()  # times and the like, which are no words of the conversation


def label_of(match: regex.Match[str], given_names: Container[str]) -> Label | None:
    """What one of the patterns for a known form found, unless it is a heading such as `Note:`."""
    name = match["name"].strip()
    first = name.split()[0]
    if first.lower() in _NO_SPEAKERS and not _RANKS.match(name):
        return None
    groups = match.groupdict()
    skipped = tuple(match.spans("skip")) if "skip" in groups else ()
    if groups.get("phone"):
        return Label(match.span(), name, None, (match.span(),))
    role = groups.get("role")
    if role and first == name:
        surname_first = _SURNAME_FIRST.fullmatch(role)
        is_known = name in given_names
        if surname_first and surname_first["given"] in given_names:  # Ruiz, Ana
            return Label(match.span(), f"{surname_first['given']} {name}", None, (match.span(),))
        if role.startswith(",") and not is_known:  # Well, CFO
            return Label(match.span(), "")
    return Label(match.span(), name, match.span("name"), skipped)


def is_person(label: Label, given_names: Container[str]) -> bool:
    first = label.speaker.partition(" ")[0]
    return first.capitalize() in given_names or first in ROLES or first in _TITLES


def is_part_of_a_speech(text: str) -> bool:
    """Whether what stands before a colon is an aside or a clause, which leaves the speaker as it is."""
    words = text.partition(": ")[0]
    return bool(_ASIDE.fullmatch(words) or _CLAUSE.search(words))
