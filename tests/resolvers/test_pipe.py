import pandas as pd
import pytest

import anaphora


def test_pipe_takes_its_own_number_of_workers():
    texts = ["Sue left. She ran.", "Tom lost his keys."] * 4
    assert list(anaphora.load(workers=1).pipe(texts, workers=3)) == list(map(anaphora.resolve, texts))


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["Hi", None], "row 1 holds None"),
        (pd.Series(["Hi", None], index=[10, 20]), "row 20 holds"),
        (pd.Series(["Hi", None], index=["a", "b"], dtype="string"), "row 'b' holds <NA>"),
    ],
)
@pytest.mark.parametrize("workers", [1, 2])
def test_a_missing_value_names_its_row(texts, message, workers):
    results = anaphora.load(workers=workers).pipe(texts)
    assert next(results).text == "Hi"
    with pytest.raises(TypeError, match=message):
        next(results)


def test_a_whole_frame_is_not_taken_for_its_column_names():
    with pytest.raises(TypeError, match="one column"):
        anaphora.load().pipe(pd.DataFrame({"text": ["Hi"]}))
