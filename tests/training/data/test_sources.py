from itertools import islice
from pathlib import Path

import pytest
from rapidfuzz.process import cdist
from toys import marked

from anaphora.formats import read
from anaphora.formats.corpora.gum import gum_names
from anaphora.formats.marked import read_marked
from anaphora.training.data import raw
from anaphora.training.data.passages import plan
from anaphora.training.fit import recipe


@pytest.mark.parametrize("kind", ["everyday", "documents"])
def test_no_training_passage_resembles_a_dev_one(kind):
    folder = Path(__file__).parents[3] / "data" / kind
    train, dev = ([key.text for key in read(folder / split)] for split in ("train", "dev"))
    assert cdist(dev, train).max() < 68


def test_non_commercial_genres_are_never_trained_on(tmp_path):
    genres = ["essay", "fiction", "letter", "podcast", "whow", "reddit", "news"]
    (tmp_path / "splits.md").write_text("## train\n" + "".join(f"  * GUM_{genre}_a\n" for genre in genres))
    assert gum_names(tmp_path, "train") == ["GUM_news_a"]


@pytest.mark.parametrize("name", recipe.RAW)
def test_raw_text_is_read_without_its_markup(name, data, monkeypatch):
    members, parts = raw._members, raw._parts
    monkeypatch.setattr(raw, "_members", lambda archive: islice(members(archive), 3))
    monkeypatch.setattr(raw, "_parts", lambda text: parts(text[:3000]))
    texts = raw.raw_texts(data / "corpora", name)
    assert texts and all(0 < len(text.words) < 2 * raw.PART_WORDS for text in texts)
    marks = {"stories": {"License", "#"}, "encyclopaedia": {"@"}, "meetings": {"{"}}.get(name, set())
    assert not any(marks & set(text.words.texts) for text in texts)


def test_stages_that_each_take_part_of_a_corpus_go_through_all_of_it():
    corpus = {
        "gap": [marked(key) for key in read_marked("".join(f"[{i}]1 is [it]1.\n" for i in range(12)), "test")]
    }
    stages = [plan(corpus, {"gap": 0.25}, seed, done={"gap": 0.25 * seed}) for seed in range(4)]
    seen = [int(cut.document.words.texts[0]) for steps in stages for step in steps for cut in step]
    assert sorted(seen) == list(range(12))
