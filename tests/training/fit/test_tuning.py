from samples import chains

import anaphora
from anaphora.formats import read
from anaphora.training.fit.tuning import fine_tune


def test_fine_tuning_learns_the_users_data_and_guards_the_folder(trained, command, tmp_path, monkeypatch):
    monkeypatch.setattr("anaphora.training.fit.tuning.STEP_WORDS", 20)
    (tmp_path / "passages.marked").write_text("Sue met [Ann]1. [She]1 left.\n" * 10)
    keys = list(read(tmp_path / "passages.marked"))
    before, after = fine_tune(keys, [], tmp_path / "mine", start=trained[1] / "model", passes=50)
    assert before < after == 1
    assert chains(anaphora.resolve("Sue met Ann. She left.", model=tmp_path / "mine")) == [["Ann", "She"]]
    assert not (tmp_path / "mine" / "run").exists()
    arguments = "train", "passages.marked", "--model", "mine", "--passes", 1, "-o", "mine"
    assert "add --overwrite" in command(*arguments).stderr
    assert "went from 100.0" in command(*arguments, "--overwrite").stdout
