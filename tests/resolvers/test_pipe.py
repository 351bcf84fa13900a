import multiprocessing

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


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes_give_what_one_thread_does_and_end_with_the_stream(method, monkeypatch):
    context = multiprocessing.get_context(method)
    monkeypatch.setattr(multiprocessing, "get_context", lambda _: context)
    monkeypatch.setattr("anaphora.resolvers.base.BUNDLE", 150)
    resolver, texts = anaphora.load(processes=2), [f"Tom lost {n} keys. He found them." for n in range(2, 9)]
    stream = resolver.pipe(texts)
    first = next(stream)
    assert len(multiprocessing.active_children()) >= 2
    found, expected = [first, *stream], list(map(resolver, texts))
    assert [result.to_dict() for result in found] == [result.to_dict() for result in expected]
    assert found[0].rewrite() == expected[0].rewrite() and found[0].explain() == expected[0].explain()
    assert not multiprocessing.active_children()


def test_with_processes_the_results_before_a_bad_text_come_before_its_error():
    empty_mention = anaphora.Document("Tom left.  ", mentions=(anaphora.Mention(9, 11, "  "),))
    for bad, error in ((None, TypeError), (empty_mention, anaphora.AnaphoraError)):
        stream = anaphora.load().pipe(["Tom lost his keys.", bad], processes=2)
        assert next(stream).entities[0].name == "Tom"
        with pytest.raises(error):
            next(stream)


@pytest.mark.parametrize("count", [0, True, "2"])
def test_processes_are_counted(count):
    with pytest.raises(anaphora.AnaphoraError, match="processes must be a whole number"):
        anaphora.load().pipe([], processes=count)
