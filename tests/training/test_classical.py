import json

import pytest

import anaphora
from anaphora.evaluation import evaluate
from anaphora.training.classical import refit, table

SENTENCES = """1 John _ PROPN NNP _ 2 nsubj _ Entity=(e1)
2 met _ VERB VBD _ 0 root _ _
3 Bill _ PROPN NNP _ 2 obj _ Entity=(e2)

1 He _ PRON PRP _ 2 nsubj _ Entity=(e1)
2 thanked _ VERB VBD _ 0 root _ _
3 him _ PRON PRP _ 2 obj _ Entity=(e2)

1 He _ PRON PRP _ 2 nsubj _ Entity=(e2)
2 left _ VERB VBD _ 0 root _ _

"""


@pytest.fixture
def corpus(tmp_path):
    """Laid out as GUM is, with one document in each split."""
    (tmp_path / "dep").mkdir()
    (tmp_path / "splits.md").write_text("## train\nGUM_news_a\n## test\nGUM_news_b\n")
    for name in ("GUM_news_a", "GUM_news_b"):
        (tmp_path / "dep" / f"{name}.conllu").write_text(f"# newdoc id = {name}\n{SENTENCES}")
    return tmp_path


def test_the_table_has_what_evaluate_gives(corpus):
    report = evaluate(corpus, ["lrc"], split="test", gold="trees", match="head")
    share = report["systems"]["lrc"]["figures"]["Pronouns right"]["all (3)"]["value"]
    assert table(corpus, "test", ["lrc"]).rows[1][2] == f"{100 * share:.1f}" == "66.7"


def test_refitting_writes_a_folder_for_each_learned_algorithm(corpus):
    refit(corpus, corpus / "models")
    for name in ("naive-bayes", "log-linear", "mention-pair"):
        assert json.loads((corpus / "models" / name / "model.json").read_text())["weights"]
        assert anaphora.load(name, model=corpus / "models" / name).name == name
