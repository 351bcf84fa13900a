"""Python orders a set of strings anew in each process. No result may follow that order."""

import os
import subprocess
import sys

PROGRAM = """
import sys
import anaphora
from anaphora.books.cast import cast_of
from anaphora.resolvers import ALGORITHMS

text = sys.stdin.read()
result = anaphora.resolve(text)
print(result.to_dict(), result.rewrite(all_persons=True), result.explain(), cast_of(result, "person"), sep="\\n")
for name in list(ALGORITHMS)[1:]:
    result = anaphora.resolve(text[:6000], name)
    print(result.to_dict(), result.explain(), result.centering(), sep="\\n")
"""


def test_every_process_gives_the_same_results(data):
    novel = (data / "corpora/litbank/original/1342_pride_and_prejudice.txt").read_bytes()[:60_000]
    first, *others = (
        subprocess.run(
            [sys.executable, "-X", "utf8", "-c", PROGRAM],
            input=novel,
            env=os.environ | {"PYTHONHASHSEED": seed},
            stdout=subprocess.PIPE,
            check=True,
        ).stdout.split(b"), ")
        for seed in "123"
    )
    assert len(first) > 1000
    for other in others:
        assert [pair for pair in zip(first, other, strict=True) if pair[0] != pair[1]][:1] == []
