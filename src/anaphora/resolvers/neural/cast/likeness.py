"""Describe by named features how a designation fits a character. `training.fit.cast` fits their weights."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log, log1p, sqrt

from anaphora.grammar.address import SOLE
from anaphora.grammar.gender import first_names
from anaphora.grammar.names import Name, are_incompatible
from anaphora.grammar.nicknames import full_forms
from anaphora.resolvers.neural.cast.designations import STATED, Character, Designation, masculinity
from anaphora.resolvers.neural.ranking import Features

MANY = 100  # mentions, past which more tell no more
APART = 5  # two people who share scenes stand as two about once for this many times that they are near
SLIP = 50  # mentions, of which one may be parsed wrongly
STRAY = 0.05  # of a character's mentions by name, below which a name may be there by mistake
MEMBERS = 32  # full names that are remembered for each family
STEM = 3  # letters that a pet name keeps

HONORIFICS = ("mr", "mrs", "miss", "ms", "sir", "lady", "lord")
_PET_ENDINGS = ("y", "ie", "ey", "sy", "sey", "sie")
_CONVERSES = {
    kinship: converses.split()
    for pair in (
        ("father mother", "son daughter"),
        ("uncle aunt", "nephew niece"),
        ("husband", "wife"),
        ("brother sister", "brother sister"),
    )
    for kinships, converses in (pair, pair[::-1])
    for kinship in kinships.split()
}
_GENERATIONS = {"husband": "spouse", "wife": "spouse"} | dict.fromkeys(
    ("father", "mother", "uncle", "aunt", "grandfather", "grandmother"), "elder"
)
_DECISIVE = ("another given name", "another family name", "another station", "a title of the other sex")
_SAME_TITLE = {
    "doctor": "dr",
    "mister": "mr",
    "professor": "prof",
    "captain": "capt",
    "cap'n": "capt",
    "missus": "mrs",
}


class Likeness:
    """It knows the full names of the whole text, since *Jo March* may be all that joins *Jo* and *March*."""

    def __init__(self, designations: Iterable[Designation]) -> None:
        self._relatives: defaultdict[Designation, Counter[str]] = defaultdict(Counter)  # by kinship
        self._families: defaultdict[str, Counter[str]] = defaultdict(Counter)  # of each given name
        self._members: defaultdict[str, list[Designation]] = defaultdict(list)  # of each family
        self._offices: set[tuple[str, str]] = set()  # a title, and a family name that follows it
        for designation in sorted(designations, key=len, reverse=True):
            name = designation.name
            if designation.kind == "name" and has_office(designation):
                self._offices.add((_title(designation), name.family))
            if designation.owner:
                self._relatives[designation.owner][designation.title] += len(designation)
            if name.given and name.family:
                self._families[name.given][name.family] += len(designation)
                if len(self._members[name.family]) < MEMBERS:
                    self._members[name.family].append(designation)

    def of_a_new_character(self, designation: Designation) -> Features:
        size = len(designation)
        return {
            "new": 1,
            f"new: {'kin' if designation.kind == 'kin' else designation.style}": 1,
            "new: narrated": designation.counts["narrated"] / (size + 1),
            "new: called": designation.counts["called"] / (size + 1),
        }

    def describe(self, designation: Designation, character: Character, owner: Character | None) -> Features:
        """`owner` is the character whose relative the designation is."""
        features = {"mentions": _amount(character.size)}
        features |= _by_sex(designation, character)
        ties = _by_ties(designation, character)
        if owner:
            features |= {f"kin: {tie}": value for tie, value in ties.items()}
            features["kin: has the converse relative"] = self._converse(designation, character)
            features["kin: mentions"] = _amount(character.size)
            features |= dict.fromkeys(self._by_kinship(designation, character, owner), 1)
        else:
            features |= ties
            features |= self._by_wording(designation, character)
            features |= _by_narration(designation, character)
        return features

    def _by_wording(self, designation: Designation, character: Character) -> Features:
        """An agreement counts if any name has it, and a conflict by the share of the names that have it."""
        others = [other for other in character.designations if other.kind == "name"]
        total = sum(map(len, others))
        features: Features = {}
        conflicts: Counter[str] = Counter()
        has_a_name = any(other.style != "title" for other in others)
        for other in others:
            if not (other.style == "title" and has_a_name):  # one admiral's title is no tie to another
                features |= dict.fromkeys(self._agreements(designation, other), 1)
            conflicts.update(dict.fromkeys(_conflicts(designation, other), len(other)))
        wording = "like names" if features else "unlike names"
        if "a full name joins them" in features:
            features |= max((self._bridge(designation, other) for other in others), key=_total)
        if others and not features:
            features["unlike names"] = 1
            features["unlike names, one with an article"] = max(designation.articled, others[0].articled)
            if _complete_each_other(designation, others):
                features["unlike names, which may be parts of one"] = 1
                titled = designation if designation.name.family else others[0]
                features[f"unlike names, which may be parts of one: {titled.style}"] = 1
        for conflict, count in conflicts.items():
            features[f"{wording}: {conflict}"] = (1 + sqrt(count / total)) / 2
        if others and self._are_of_other_families(designation.name, others[0].name):
            features["another family, in the full names"] = 1
        return features

    def _bridge(self, one: Designation, other: Designation) -> Features:
        """How well a full name joins a given name and a family name, against the other bearers of each."""
        given, family = (other, one) if one.name.family else (one, other)
        if given.name.family or family.name.given:
            return {}
        members = self._members.get(family.name.family, [])
        count = sum(len(member) for member in members if _forms(member.name) & _forms(given.name))
        if not count:
            return {}
        sex = masculinity([given])
        kin = sum(len(member) for member in members if masculinity([member]) * sex >= 0)
        bearers = self._families[given.name.given].total()
        return {
            "the joining name: mentions": _amount(count),
            "the joining name: of the given name's": count / max(count, bearers),
            "the joining name: of the family's": count / max(count, kin),
        }

    def _are_of_other_families(self, one: Name, other: Name) -> bool:
        """*Mary* and *Maria*, in a book with a Mary Crawford and a Maria Bertram."""
        ours, theirs = (
            {name.family} if name.family else set(self._families[name.given]) for name in (one, other)
        )
        return bool(ours and theirs) and ours.isdisjoint(theirs) and not (one.family and other.family)

    def _agreements(self, one: Designation, other: Designation) -> Iterator[str]:
        name, theirs = one.name, other.name
        if name.given and theirs.given:
            if not full_forms(name.given).isdisjoint(full_forms(theirs.given)):
                yield "the same given name" if name.given == theirs.given else "a nickname"
                yield "a like given name"
                if bool(name.family) != bool(theirs.family):
                    yield "a like given name, alone and in full"
                    if len(self._families.get(name.given, ())) > 1:
                        yield "a given name that another family has"
                if name.family and name.family == theirs.family:
                    yield "the same full name"
            elif name.family and name.family == theirs.family and _is_initial(name.given, theirs.given):
                yield "the same full name"
        elif name.parts.isdisjoint(theirs.parts) and _forms(name) & _forms(theirs):
            yield from ("a nickname", "a like given name")  # *Mrs. Becky* has made *Becky* seem a family name
        if _is_pet_name(name.given or name.family, theirs.given or theirs.family):
            yield "a pet name"
        if name.family and name.family == theirs.family:
            yield "the same family name"
            if not (name.given and theirs.given):
                yield f"the same family name: {_pair(one, other)}"
            if one.title and _title(one) == _title(other):
                yield "the same family name and title"
            if any(_has_husbands_name(wife) for wife in (one, other)) and name.given != theirs.given:
                yield "the same family name, with a husband's given name"
        elif name.parts & theirs.parts and name.given != theirs.given:
            yield "a given name as a family name"
        if (
            one.title
            and _title(one) == _title(other)
            and (name.parts < theirs.parts or theirs.parts < name.parts)
        ):
            yield "a part of the name, under the same title"
        if _goes_by_title(one, other) or _goes_by_title(other, one):
            yield "the title alone"
        for first, second in ((one, other), (other, one)):
            office = plain_title(first.name.given or first.name.family), second.name.family
            if first.style == "title" and office in self._offices and not has_office(second):
                yield "the title alone, which the family name has elsewhere"
            if not (first.name.family or second.name.given):
                titles = self._bridging_titles(first.name, second.name)
                if titles:
                    yield "a full name joins them"
                    yield f"a full name joins them: {second.style}"
                    if self._has_kin(first, second.name.family):
                        yield "a full name joins them, but the family has another"
                if second.title and second.title in titles:
                    yield "a full name joins them, under that title"

    def _has_kin(self, person: Designation, family: str) -> bool:
        """Whether the text has someone else of the same family and sex."""
        sex = masculinity([person])
        return any(
            masculinity([other]) * sex > 0 and full_forms(other.name.given).isdisjoint(person.name.forms)
            for other in self._members[family]
        )

    def _bridging_titles(self, given: Name, family: Name) -> set[str]:
        """Those of the full names that both a given and a family name may be short for."""
        return {
            member.title
            for member in self._members.get(family.family, ())
            if _forms(member.name) & _forms(given) and not are_incompatible(member.name, family)
        }

    def _converse(self, relative: Designation, character: Character) -> float:
        """Someone's father is one of whom the text says *his daughter* or *his son*."""
        kinships = _CONVERSES.get(relative.title, ())
        relatives = [self._relatives[other] for other in character.designations if other in self._relatives]
        return _amount(sum(counts[kinship] for counts in relatives for kinship in kinships))

    def _by_kinship(self, relative: Designation, character: Character, owner: Character) -> Iterator[str]:
        yield "kin"
        side = _GENERATIONS.get(relative.title, "peer")
        if relative.title not in SOLE:
            yield "kin: one of several"
        others = [other for other in character.designations if other.kind == "name"]
        usual = others[0] if others else None
        if usual is None:
            yield "kin: without a name"
        elif usual.style in ("mr", "mrs") or usual.title in ("sir", "lord", "lady"):
            yield f"{side}: goes by a title"
        elif usual.style in ("given name", "miss"):
            yield f"{side}: goes by a given name"
        if any(other.title == relative.title for other in others):
            yield "kin: the same title"
        families = {other.name.family for other in others} - {""}
        owners = [other.name for other in owner.designations if other.kind == "name"]
        if any(name.family in families for name in owners):
            yield "kin: the same family name"
        elif families and any(name.family for name in owners):
            yield "kin: another family name"


def are_apart(designation: Designation, character: Character) -> bool:
    """Whether a name cannot be that of someone with a character's names, whatever else speaks for it."""
    conflicts = (_conflicts(designation, other) for other in usual_names(character))
    return any(conflict in _DECISIVE for some in conflicts for conflict in some)


def usual_names(character: Character) -> list[Designation]:
    """Without those that may be there by mistake: *Henry the Eighth* among the names of a Henry."""
    names = [name for name in character.designations if name.kind == "name"]
    least = STRAY * sum(map(len, names))
    return [name for name in names if len(name) >= least or (name.style == "full name" and len(name) > 1)]


def _amount(count: float) -> float:
    return log1p(min(count, MANY))


def _total(features: Features) -> float:
    return sum(features.values())


def _has_husbands_name(designation: Designation) -> bool:
    return designation.name.is_wife and first_names().get(designation.name.given.capitalize()) == "masculine"


def _by_sex(designation: Designation, character: Character) -> Features:
    agreement = masculinity([designation]) * character.masculinity
    if agreement < 0:
        return {"another sex": sqrt(-agreement) / STATED}
    return {"the same sex": sqrt(agreement) / STATED}


def _by_ties(designation: Designation, character: Character) -> Features:
    """Shares and ratios, which mean the same in a long book as in a short one."""
    ties: defaultdict[str, float] = defaultdict(float)
    for kind, tied in designation.ties.items():
        ties[kind] = sum(tied.get(other, 0) for other in character.designations)
    ours, theirs = designation.counts, character.counts
    size = min(len(designation), character.size)
    chances = {
        "linked to": len(designation),
        "linked from": size,
        "first linked to": 0,
        "first linked from": 0,
        "decoded": 0,
        "apposed": size,
        "near": size,
        "beside": size,
        "opposed": size,
        "converses": min(ours["tagged"], theirs["tagged"]) + 1,
        "speaks of": min(ours["tagged"], theirs["spoken of"]) + 1,
        "spoken of": min(ours["spoken of"], theirs["tagged"]) + 1,
    }
    features = {kind: sqrt(min(1, ties[kind] / (count + 1))) for kind, count in chances.items() if ties[kind]}
    answered = ties["answered by"] / (ours["answered"] + 2)
    answers = ties["answers to"] / (max(theirs["answered"], ours["tagged"]) + 2)
    features |= {"answered by": answered, "mostly answered by": answered**2, "answers to": answers}
    features["answered by, and seldom narrated"] = answered * (1 - ours["narrated"] / len(designation))
    features["frequent, and seldom near"] = _amount(size) * max(0, 1 - APART * ties["near"] / size)
    if ties["opposed"] >= max(2, size / SLIP):
        features["opposed again and again"] = 1
    apart = ties["beside"] + ties["opposed"] + ties["converses"] + ties["speaks of"] + ties["spoken of"]
    together = ties["near"] + ties["answered by"] + ties["answers to"]
    ratio = log((together + 3) / (APART * apart + 3))
    features["in the same scenes, never as two" if ratio > 0 else "often as two"] = abs(ratio)
    return features


def _by_narration(designation: Designation, character: Character) -> Features:
    """Narration keeps to one name for a person, and has none for the narrator. Speech uses all the others."""
    narrated, size = designation.counts["narrated"], len(designation)
    others = character.designations
    if others[0].kind == "narrator":
        return {
            "the narrator": 1,
            "the narrator: narrated": (narrated + 0.5) / (size + 1),
            "the narrator: called": _amount(designation.counts["called"]),
        }
    unlike = [other for other in others if not _are_alike(designation.name, other.name)]
    rivals = [other for other in others if other not in unlike and _differ_in_rank(designation, other)]
    features = {"narrated by another title": _amount(min(narrated, _narrated(rivals)))}
    if not unlike:
        return features
    amount = _amount(min(narrated, _narrated(unlike)))
    both = designation.name.parts | unlike[0].name.parts
    if any(other.style == "full name" and other.name.parts == both for other in others):
        return features | {"narrated by both parts of a full name": amount}
    styles = {designation.style, unlike[0].style}
    if "title" in styles:
        return features | {"narrated by a title and a name": amount}
    is_elder = "given name" in styles and not styles.isdisjoint(("mr", "mrs", "titled"))
    return features | {
        "narrated by unlike names": amount,
        "narrated by unlike names, as an elder": amount * is_elder,
    }


def _narrated(designations: Iterable[Designation]) -> int:
    return sum(designation.counts["narrated"] for designation in designations)


def _differ_in_rank(one: Designation, other: Designation) -> bool:
    """*Captain* and *Mr. Lennox*, or *Uncle George* and *George*. A family name often loses its title."""
    if _title(one) == _title(other):
        return False
    return bool(one.title and other.title) or not (one.name.family or other.name.family)


def _are_alike(one: Name, other: Name) -> bool:
    return bool(one.parts & other.parts or _forms(one) & _forms(other))


def _conflicts(one: Designation, other: Designation) -> Iterator[str]:
    name, theirs = one.name, other.name
    if one.style == "title" or other.style == "title":
        return
    if min(len(name.given), len(theirs.given)) > 1:
        are_alike = not full_forms(name.given).isdisjoint(full_forms(theirs.given))
        if not (are_alike or _is_pet_name(name.given, theirs.given)):
            yield "another given name"
            if name.family and name.family == theirs.family:
                yield "another of the family"
    if name.family and theirs.family and name.family not in theirs.parts and theirs.family not in name.parts:
        is_wife = name.is_wife != theirs.is_wife and "masculine" not in (name.sex, theirs.sex)
        yield "another family name, for a wife" if is_wife else "another family name"
    if name.station and theirs.station and name.station != theirs.station and name.family == theirs.family:
        yield "another station"
    elif one.title and other.title and _title(one) != _title(other):
        yield "another title"
    if one.stated_sex and other.stated_sex and one.stated_sex != other.stated_sex:
        yield "a title of the other sex"


def _complete_each_other(designation: Designation, others: Sequence[Designation]) -> bool:
    """One side has only a given name, and the other only a family name."""
    name = designation.name
    if name.given and name.family:
        return False
    return not any(other.name.given if name.given else other.name.family for other in others)


def _forms(name: Name) -> set[str]:
    return full_forms(name.given or name.family)


def _pair(one: Designation, other: Designation) -> str:
    return " and ".join(sorted((one.style, other.style)))


def plain_title(word: str) -> str:
    return _SAME_TITLE.get(word, word)


def has_office(designation: Designation) -> bool:
    """Whether its title is more than *Mr.* or *Lady*."""
    return designation.title not in ("", *HONORIFICS)


def _title(designation: Designation) -> str:
    return plain_title(designation.title)


def _goes_by_title(one: Designation, other: Designation) -> bool:
    """*The Professor* and *Professor Van Helsing*."""
    word = one.name.given or one.name.family
    return one.style == "title" and word not in HONORIFICS and _title(other) == plain_title(word)


def _is_initial(one: str, other: str) -> bool:
    return min(len(one), len(other)) == 1 and one[0] == other[0]


def _is_pet_name(one: str, other: str) -> bool:
    """*Gil* for *Gilbert*, *Rosy* for *Rosamond*, *Tibby* for *Tibbikins*."""
    short, long = sorted((one, other), key=len)
    stem = next((place for place, letter in enumerate(short) if letter != long[place]), len(short))
    if short == long or stem < STEM:
        return False
    return not short[stem:] or short[stem:] in _PET_ENDINGS or long[stem:] in _PET_ENDINGS
