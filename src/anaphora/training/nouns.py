"""Make the table of noun classes from WordNet 3.0: `python -m anaphora.training.nouns WORDNET`."""

import gzip
import sys
from functools import cache
from pathlib import Path

from anaphora.grammar.nouns import NounClass

# A sense takes the first class that has one of its hypernyms. Each is a lemma with its sense number.
HYPERNYMS: dict[NounClass, str] = {
    "female": "female.2 female.1",
    "male": "male.2 male.1",
    "person": "person.1 spiritual_being.1 imaginary_being.1",
    "animal": "animal.1",
    "food": "food.1 food.2",
    "plant": "living_thing.1",
    "organization": "social_group.1 people.1",
    "place": "region.3 geological_formation.1 body_of_water.1 land.4 imaginary_place.1",
    "building": "structure.1 facility.1 way.6",
    "vehicle": "vehicle.1",
    "time": "time_period.1 time_unit.1 point.6",
    "number": "definite_quantity.1",
    "substance": "matter.3",
    "object": "artifact.1 natural_object.1",
    "event": "event.1",
    "abstract": "entity.1",
}


def noun_table(folder: Path) -> bytes:
    """A line for each class. A word's first sense counts, apart for its capitalised and plain spellings."""
    senses = {row[0]: row[-int(row[2]) :] for row in _rows(folder / "index.noun")}
    spellings, parents = {}, {}
    for row in _rows(folder / "data.noun"):
        spellings[row[0]] = row[4 : 4 + 2 * int(row[3], 16) : 2]
        parents[row[0]] = [row[i + 1] for i in range(row.index("|")) if row[i] in ("@", "@i")]

    @cache
    def ancestors(sense: str) -> frozenset[str]:
        return frozenset({sense}).union(*map(ancestors, parents[sense]))

    tops = {
        name: {senses[lemma][int(number) - 1] for lemma, number in (top.split(".") for top in own.split())}
        for name, own in HYPERNYMS.items()
    }
    lines: dict[str, list[str]] = {name: [name] for name in HYPERNYMS}
    for lemma, own in senses.items():
        for word in (lemma, lemma.capitalize()) if lemma.isalpha() else ():
            if first := next((sense for sense in own if word in spellings[sense]), None):
                lines[next(name for name, top in tops.items() if top & ancestors(first))].append(word)
    return gzip.compress("".join(" ".join(line) + "\n" for line in lines.values()).encode(), mtime=0)


def _rows(file: Path) -> list[list[str]]:
    return [line.split() for line in file.read_text().splitlines() if not line.startswith(" ")]


if __name__ == "__main__":
    (Path(__file__).parents[1] / "grammar" / "nouns.txt.gz").write_bytes(noun_table(Path(sys.argv[1])))
