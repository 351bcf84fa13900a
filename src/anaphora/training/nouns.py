"""Make the table of noun classes from WordNet 3.0: `python -m anaphora.training.nouns WORDNET`."""

import sys
from functools import cache
from pathlib import Path

from anaphora.grammar.nouns import NounClass
from anaphora.grammar.tables import packed_table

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
    senses = {}  # of each lemma, commonest first
    for row in _rows(folder / "index.noun"):
        lemma, sense_count = row[0], int(row[2])
        senses[lemma] = row[-sense_count:]
    spellings, parents = {}, {}
    for row in _rows(folder / "data.noun"):
        sense, word_count = row[0], int(row[3], 16)
        spellings[sense] = row[4 : 4 + 2 * word_count : 2]
        parents[sense] = [row[i + 1] for i in range(row.index("|")) if row[i] in ("@", "@i")]

    @cache
    def ancestors(sense: str) -> frozenset[str]:
        return frozenset({sense}).union(*map(ancestors, parents[sense]))

    def sense_named(name: str) -> str:
        lemma, number = name.split(".")
        return senses[lemma][int(number) - 1]

    tops = {noun_class: set(map(sense_named, names.split())) for noun_class, names in HYPERNYMS.items()}

    def class_of(sense: str) -> str:
        return next(noun_class for noun_class in tops if tops[noun_class] & ancestors(sense))

    words: dict[str, list[str]] = {noun_class: [] for noun_class in HYPERNYMS}
    for lemma in filter(str.isalpha, senses):
        for word in (lemma, lemma.capitalize()):
            spelt_so = [sense for sense in senses[lemma] if word in spellings[sense]]
            if spelt_so:
                words[class_of(spelt_so[0])].append(word)
    return packed_table(words)


def _rows(file: Path) -> list[list[str]]:
    return [line.split() for line in file.read_text().splitlines() if not line.startswith(" ")]


if __name__ == "__main__":
    (Path(__file__).parents[1] / "grammar" / "nouns.txt.gz").write_bytes(noun_table(Path(sys.argv[1])))
