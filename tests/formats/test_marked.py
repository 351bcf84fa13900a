from hypothesis import given
from hypothesis import strategies as st
from samples import chains

from anaphora import InputError
from anaphora.formats.marked import read_marked


def test_marked_passages():
    good, bad = read_marked("[[Al]1 and Jo]2 left.\\n[They]2 took [his]1 van.\n\n[Al left.", "a")
    assert (good.text, chains(good)) == (
        "Al and Jo left.\nThey took his van.",
        [["Al and Jo", "They"], ["Al", "his"]],
    )
    assert str(bad).startswith("a:3: the mention that opens at 'Al left.'")


@given(st.text("[]12 a\n\\n", max_size=30))
def test_any_marked_text_gives_results_or_errors(text):
    for result in read_marked(text, "a"):
        assert isinstance(result, InputError) or all(
            result.text[slice(*mention.span)] == mention.text
            for entity in result.entities
            for mention in entity.mentions
        )
