import tomllib
from collections import Counter
from pathlib import Path

import pytest

from anaphora.grammar.names import Name
from anaphora.resolvers.neural.cast.choice import Cast
from anaphora.resolvers.neural.cast.designations import Designation
from anaphora.training.fit.cast import Key, Passage, examples_of, fit_cast, report


def passage(novel):
    names = {"tom": Name("tom"), "tom lee": Name("tom", "lee"), "ann lee": Name("ann", "lee")}
    spellings = {Designation("name", name, mentions=[0, 1]): spelling for spelling, name in names.items()}
    return Passage(novel, spellings, {each: Counter({number: 2}) for number, each in enumerate(spellings)})


def test_fitted_weights_give_the_labelled_cast():
    sample = passage("one")
    cast = Cast(list(sample.spellings), fit_cast(examples_of(sample, Key("Tom | Tom Lee")) * 5))
    tom, tom_lee, ann = map(cast.of.get, sample.spellings)
    assert tom is tom_lee and ann is not tom


def test_an_unsure_name_teaches_nothing():
    assert examples_of(passage("one"), Key("Tom", unsure="Tom Lee | Ann Lee")) == []


def test_the_report_compares_the_decoder_with_the_cast():
    labelled = [(passage(str(novel)), Key("Tom | Tom Lee")) for novel in range(7)]
    assert list(report(labelled)) == ["name, in passages: 42 mentions; decoder 66.7%, cast 100.0%"]


def test_a_whole_books_key_says_nothing_of_its_rare_names():
    sample, key = passage("one"), Key("Tom | Tom Lee", is_whole=True)
    assert [key.person(designation, sample) for designation in sample.spellings] == ["tom", "tom", None]


@pytest.mark.parametrize("file", ["passages.toml", "books.toml"])
def test_no_name_is_labelled_as_two_people(file):
    labels = tomllib.loads((Path(__file__).parents[2] / "data/casts" / file).read_text(encoding="utf-8"))
    for novel, table in labels.items():
        lines = [set(line.lower().split(" | ")) for line in table["people"].strip().splitlines()]
        counts = Counter(name for line in lines for name in line)
        assert not [name for name, count in counts.items() if count > 1], novel
