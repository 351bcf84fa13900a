from dataclasses import replace

import msgspec
import pytest
from samples import one, written_afresh

from anaphora.evaluation import score
from anaphora.formats import dumps, read
from anaphora.formats.corpora.gum import gum, ontogum


@pytest.mark.parametrize("split", ["dev", "test"])
def test_ontogum_fits_gums_trees(data, split):
    folder = data / "corpora" / "gum"
    keys = gum(folder, split)
    assert [onto_key.text for onto_key in ontogum(folder, keys) if onto_key.entities] == [
        key.text for key in keys
    ]


def test_real_files_survive_reading_and_writing(data):
    corpora = data / "corpora"
    for path in sorted((corpora / "gum" / "dep").iterdir())[::8]:
        [key] = read(path)
        assert dumps(key, "conllu").rstrip() == path.read_text().rstrip()
        again = one(written_afresh(key, "conllu"))
        assert (again.entities, again.document.tokens) == (key.entities, key.document.tokens)
        assert len(again.links) == len(key.links)
        [trees] = read(corpora / "gum" / "const" / f"{path.stem}.ptb")
        assert len(trees.document.tokens) == len(key.document.tokens)
    folder = corpora / "litbank" / "coref"
    for key in read(folder / "tsv"):
        [same] = read(folder / "conll" / f"{key.id}.conll")
        metrics = score(
            [replace(key, document=msgspec.structs.replace(key.document, id=same.id))],
            [same],
            singletons=True,
        ).metrics
        differs = key.id.startswith("1400_")  # LitBank's own two files group this one differently
        assert (metrics["conll"].f1 == 1) != differs
