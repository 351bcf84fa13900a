import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora import InputError
from anaphora.text.encodings import decode

TEXT = "Zoë’s here. José said “she’s late…” 😀"


@given(
    st.text(st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff"), max_size=30),
    st.sampled_from(["", "She said "]),
)
def test_valid_utf8_is_read_as_utf8(text, before):
    assert decode((before + text).encode(), "a")[0] == before + text


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", [TEXT, "Sue left. She ran.\r\n"])
def test_unicode_is_told_with_or_without_its_mark(codec, text):
    decoded, encoding = decode(text.encode(codec), "a")
    assert (decoded, encoding.encode(decoded)) == (text, text.encode(codec))


@pytest.mark.parametrize(
    "text", ["Meet me at the café", "“JOSÉ’S CAFÉ” shut", "A “café…” in a château", "Nestlé® costs £5 – or ½"]
)
def test_windows_1252_is_told(text):
    assert decode(text.encode("cp1252"), "a")[0] == text


@pytest.mark.parametrize("padding", ["", "Sue left.\n" * 2000], ids=["short", "long"])
@pytest.mark.parametrize(
    "damaged",
    [
        TEXT.encode()[:-1],
        TEXT.encode() + b" caf\xe9",
        "she is “".encode()[:-1],
        "she is “".encode()[:-2],
        "she is Zoë".encode()[:-1],
        "Djokovi\u0107 won".encode() + b"\xff",
        "She said 你好".encode() + b" \x92",
    ],
)
def test_damaged_utf8_is_an_error_at_its_line(padding, damaged):
    with pytest.raises(InputError, match=r"is damaged UTF-8.*--encoding") as caught:
        decode(padding.encode() + damaged, "a")
    assert caught.value.line == padding.count("\n") + 1


def test_a_named_encoding_is_used_unless_a_mark_overrules_it():
    assert decode("Zoë".encode("mac-roman"), "a", "mac-roman")[0] == "Zoë"
    assert decode("Zoë".encode("utf-8-sig"), "a", "mac-roman")[0] == "Zoë"
    assert decode("Zoë".encode("utf-32"), "a", "utf-32")[0] == "Zoë"
    with pytest.raises(InputError, match="0xEB"):
        decode("Zoë ran".encode("cp1252"), "a", "utf-8")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"%PDF-1.4\nSue left.", "pdftotext"),
        (b"{\\rtf1\\ansi Sue left.}", "pandoc"),
        (b"PK\x03\x04\x14\0", "DOCX.*pandoc"),
        (b"\xfd7zXZ\0\0\x04", "packed with xz"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is binary"),
        (TEXT.encode("utf-16")[:-1], "damaged UTF-16-LE, as it ends in the middle"),
        ("Она ушла домой".encode("cp1251"), "--encoding"),
    ],
)
def test_what_is_no_text_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        decode(data, "a")


@settings(max_examples=300)
@given(st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"Sue left. "]), st.binary(max_size=12))
def test_whatever_is_read_is_written_back_to_the_same_bytes(opening, rest):
    try:
        text, encoding = decode(opening + rest, "a")
    except InputError as error:
        assert error.source == "a"
    else:
        assert encoding.encode(text) == opening + rest
