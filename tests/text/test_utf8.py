from hypothesis import given
from hypothesis import strategies as st

from anaphora.text.files import read_text


@given(
    st.text(st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff"), max_size=30),
    st.sampled_from(["", "She said "]),
)
def test_valid_utf8_is_read_as_utf8(tmp_path_factory, text, before):
    path = tmp_path_factory.getbasetemp() / "utf8"
    path.write_bytes((before + text).encode())
    assert read_text(path) == before + text
