"""Refit or measure the classical algorithms: `python -m anaphora.training.classical refit|table GUM`.

`anaphora train` and `anaphora evaluate` give the same, but read the corpus anew for each algorithm.
"""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

from anaphora.analysis import analysed
from anaphora.core.document import Document
from anaphora.core.errors import AnaphoraError
from anaphora.evaluation.experiment import GoldLevel, evaluate, given
from anaphora.formats.corpora.gum import gum
from anaphora.formats.corpora.splits import Split
from anaphora.network.sessions import open_network
from anaphora.resolvers import ALGORITHMS, load_specified
from anaphora.resolvers.classical.base import ClassicalResolver
from anaphora.resolvers.classical.linear import SHIPPED, write_coefficients
from anaphora.training.fit.classifiers import FITTERS, fit_to, state_of
from anaphora.views.tables import Table, as_markdown

CLASSICAL = [name for name in ALGORITHMS if name != "neural"]


def refit(corpus: Path, folder: Path = SHIPPED) -> None:
    examples = [(state_of(key.document), key) for key in gum(corpus, "train")]
    for algorithm in FITTERS:
        write_coefficients(fit_to(algorithm, examples), folder / algorithm)


def table(corpus: Path, split: Split, algorithms: Sequence[str]) -> Table:
    """The share of pronouns that each algorithm gets right, as docs/algorithms.md gives it."""
    ours, gold = list(_read(corpus, split, "none")), list(_read(corpus, split, "trees"))
    rows = [["", "Our trees", "Gold trees", "Several plausible antecedents, our trees"]]
    for algorithm in algorithms:
        everywhere, among_several = _shares(corpus, split, algorithm, ours)
        rows.append([algorithm, everywhere, _shares(corpus, split, algorithm, gold)[0], among_several])
    return Table(rows)


def _read(corpus: Path, split: Split, level: GoldLevel) -> Iterator[Document]:
    for key in gum(corpus, split):
        yield analysed(given(key, level), network=open_network(), keep_possessive=True)


def _shares(corpus: Path, split: Split, algorithm: str, documents: Sequence[Document]) -> tuple[str, str]:
    resolver = load_specified(algorithm, scheme="gum")
    if not isinstance(resolver, ClassicalResolver):
        raise AnaphoraError(f"{algorithm} is no classical algorithm")
    results = list(map(resolver.linked, documents))
    report = evaluate(corpus, (), responses={algorithm: results}, split=split, match="head")
    figures = report["systems"][algorithm]["figures"]
    by_rivals = figures["Pronouns right by plausible antecedents"]
    return _share(figures["Pronouns right"], "all"), _share(by_rivals, "several")


def _share(section: Mapping[str, Any], group: str) -> str:
    """A group's name ends in its size, as in `all (722)`."""
    return next((f"{100 * row['value']:.1f}" for name, row in section.items() if name.startswith(group)), "")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["refit", "table"])
    parser.add_argument("gum", type=Path, help="a clone of GUM")
    parser.add_argument("--split", choices=get_args(Split), default="test", help="for the table")
    parser.add_argument("--algorithm", action="append", help="for the table; by default all")
    arguments = parser.parse_args()
    if arguments.job == "refit":
        refit(arguments.gum)
    else:
        print(as_markdown([table(arguments.gum, arguments.split, arguments.algorithm or CLASSICAL)]), end="")
