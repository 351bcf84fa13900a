"""The ways in which a story designates its people, each with all the mentions that use it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import log
from typing import Literal

from anaphora.core.pronouns import Gender
from anaphora.grammar.gender import first_names, is_title
from anaphora.grammar.names import Name

STATED, USUAL = 4.0, 1.5  # log-odds of a sex: from a title or a noun, and from a first name
KNOWN = 1.3  # the log-odds from which a sex is taken as known

Kind = Literal["narrator", "name", "kin"]


@dataclass(eq=False)
class Designation:
    """One name under one title, a narrator's *I*, or one person's relative: *her father*.

    `ties` count, by kind of tie, how its mentions stand to those of each other designation.
    `entity` is set where the caller has told who it is.
    """

    kind: Kind
    name: Name = field(default_factory=Name)
    title: str = ""  # for a relative, the kinship
    stated_sex: Gender | None = None
    owner: "Designation | None" = None  # whose relative it is
    entity: int | None = None
    mentions: list[int] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)  # narrated, called, tagged, articled, he, she
    ties: "defaultdict[str, defaultdict[Designation, float]]" = field(
        default_factory=lambda: defaultdict(partial(defaultdict, float))
    )

    def __len__(self) -> int:
        return len(self.mentions)

    def __bool__(self) -> bool:
        return True

    @property
    def articled(self) -> float:
        """The share of its mentions that start with *the*: near 1 for *the Dodger* and *the Colonel*."""
        return self.counts["articled"] / max(1, len(self))

    @cached_property
    def style(self) -> str:
        name = self.name
        if self.kind != "name":
            return self.title or self.kind
        is_epithet = self.articled > 0.5
        if len(name.parts) == 1 and not self.title and (is_epithet or is_title(name.given or name.family)):
            return "title"
        if name.given:
            return "full name" if name.family else "given name"
        if name.station in ("mrs", "miss"):
            return name.station
        if self.title:
            return "mr" if self.title == "mr" else "titled"
        return "family name"

    def absorb(self, other: "Designation") -> None:
        self.mentions += other.mentions
        if self.entity is None:
            self.entity = other.entity
        self.counts.update(other.counts)
        for kind, tied in other.ties.items():
            for third, strength in tied.items():
                self.ties[kind][third] += strength


@dataclass(eq=False)
class Character:
    """Designations that are one person's, the commonest first."""

    designations: list[Designation] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    size: int = 0
    masculinity: float = 0
    entity: int | None = None

    def add(self, designation: Designation) -> None:
        self.designations.append(designation)
        self.counts.update(designation.counts)
        self.size += len(designation)
        self.masculinity = masculinity(self.designations)
        if self.entity is None:
            self.entity = designation.entity

    @property
    def is_named(self) -> bool:
        return any(designation.kind == "name" for designation in self.designations)

    @property
    def sex(self) -> Gender | None:
        if abs(self.masculinity) < KNOWN:
            return None
        return "masculine" if self.masculinity > 0 else "feminine"


def masculinity(designations: Iterable[Designation]) -> float:
    """The log-odds that they are a man's. Titles decide, and pronouns outweigh a first name."""
    counts: Counter[str] = Counter()
    usual = 0.0
    for designation in designations:
        counts.update({family: designation.counts[family] for family in ("he", "she")})
        if designation.stated_sex:
            counts["he" if designation.stated_sex == "masculine" else "she"] += len(designation)
            counts["stated"] += len(designation) * _sign(designation.stated_sex)
        usual = usual or USUAL * _sign(first_names().get(designation.name.given.capitalize()))
    odds = log((counts["he"] + 1) / (counts["she"] + 1))
    if counts["stated"] * odds > 0:
        return STATED if odds > 0 else -STATED
    if usual * odds >= 0 or abs(odds) < KNOWN:
        odds += usual
    return max(-STATED, min(STATED, odds))


def _sign(sex: str | None) -> int:
    return {"masculine": 1, "feminine": -1}.get(sex or "", 0)
