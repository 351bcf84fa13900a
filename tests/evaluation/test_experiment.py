import json
from dataclasses import replace

from samples import CONLL, CONLLU, one

from anaphora.evaluation import evaluate
from anaphora.formats import dumps


def test_evaluate_sets_systems_side_by_side(command, tmp_path):
    key = one(CONLL)
    (tmp_path / "key.conll").write_text(CONLL)
    (tmp_path / "half.conll").write_text(dumps(replace(key, entities=key.entities[:1]), "conll"))
    arguments = "evaluate", "key.conll", "--algorithm", "neural", "--response", "half.conll", "--errors"
    record = json.loads(command(*arguments, "--format", "json").stdout)
    right = {
        name: system["figures"]["Pronouns right"]["all (2)"]["value"]
        for name, system in record["systems"].items()
    }
    assert right == {"neural": 1, "half.conll": 0.5}
    assert record["pairs"][0]["agreement"] == 0.5
    [error] = record["systems"]["half.conll"]["errors"]
    assert (error["context"], error["expected"]) == (
        "Sue bought an old van . She loves [it] .",
        ["an old van"],
    )
    shown = command(*arguments, "--pronouns", "--format", "markdown").stdout
    assert "| across sentences (2) | 50.0 | 100.0 |" in shown and "| resolution rate |" in shown
    assert "half.conll chose nothing" in command(*arguments).stdout


def test_gold_levels_reach_the_algorithm(tmp_path):
    (tmp_path / "key.conllu").write_text(CONLLU)
    (tmp_path / "key.conll").write_text(CONLL.replace("buy 01 1 Ana * -", "buy 01 1 Ana * (7)"))
    figures = evaluate(tmp_path / "key.conllu", gold="trees")["systems"]["neural"]["figures"]
    assert figures["Syntax"]["LAS"]["value"] == 1
    for gold, recall in (("tokens", 0.8), ("mentions", 1)):
        report = evaluate(tmp_path / "key.conll", gold=gold, singletons=True)
        assert report["systems"]["neural"]["metrics"]["mentions"]["recall"] == recall
