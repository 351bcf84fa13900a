import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora import InputError, Resolution
from anaphora.formats import read
from anaphora.formats.delimited import read_delimited
from anaphora.formats.detection import detect
from anaphora.text.lines import Lines


def parts(data, format="csv"):
    return list(read_delimited(Lines.streamed(b"", io.BytesIO(data), "a", None), format, "text"))


def texts(data, format="csv"):
    return [part.content.text for part in parts(data, format) if part.content is not None]


@pytest.mark.parametrize(
    "table",
    [
        b'id,text\n1,"Hi, Al"\n2,Bye',
        b"id;text\r\n1;Hi, Al\r\n2;Bye\r\n",
        b'id,text\r1,"Hi, Al"\r2,Bye\r',
        b"sep=;\nid;text\n1;Hi, Al\n2;Bye\n",
        b'Report,\n,\n ID , Text \n1,"Hi, Al"\n\n2,Bye,,\n,\n',
        b'\xef\xbb\xbf"text","id"\n"Hi, Al","1"\n"Bye"\n',
        b'text\n"Hi, Al"\nBye\n',
        b'"a\nb",text\n1,"Hi, Al"\n2,Bye',
    ],
)
def test_tables_as_people_save_them(table):
    assert texts(table) == ["Hi, Al", "Bye"]


def test_tsv_may_be_quoted_or_not():
    assert texts(b'id\ttext\n1\t"Hi," he said.\n2\t"Go\n3\taway"\n', "tsv") == [
        '"Hi," he said.',
        '"Go',
        'away"',
    ]
    assert texts(b'id\ttext\n1\t"""Go""\naway"\n', "tsv") == ['"Go"\naway']


def test_a_cell_may_be_long():
    assert texts(b"text\n" + b"a" * 200_000) == ["a" * 200_000]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (
            b"id,kind,body\n1,text,Hi\n",
            "a:1: has no column 'text': with --text-field, choose from 'id', 'kind', 'body'",
        ),
        (b"Report\nid;body\n1;Hi\n", "a:2: .* choose from 'id', 'body'"),
        (b"text,text\na,b\n", "2 columns are called 'text'"),
    ],
)
def test_the_text_column_is_never_guessed(table, message):
    with pytest.raises(InputError, match=message):
        parts(table)


def test_a_table_is_no_key(tmp_path):
    (tmp_path / "a.csv").write_text("id,body\n1,Hi\n")
    assert [result.text for result in read(tmp_path / "a.csv", text_field="body")] == ["Hi"]
    with pytest.raises(InputError, match="holds no coreference"):
        list(read(tmp_path / "a.csv", entities=True))


@pytest.mark.parametrize(
    ("opening", "format"), [("id,text\n", "csv"), ("Text\tn\n", "tsv"), ("Call, text, or write.\n", "text")]
)
def test_a_header_shows_a_table_without_an_extension(opening, format):
    assert detect(opening, Path("-")) == format


@pytest.mark.parametrize(
    ("old", "new", "written"),
    [("He is", "=Al is", b"'=Al is"), ("He is", "@al is", b"'@al is"), ("- He is", "- Al is", b"- Al is")],
)
def test_a_rewrite_makes_no_formula(old, new, written):
    assert parts(f"text\n{old}".encode())[1].original.with_text(new) == written


CELLS = st.text('ab ,;\t"\r\né“', max_size=6)


@given(
    st.lists(st.tuples(CELLS, CELLS, CELLS), max_size=4),
    CELLS,
    st.sampled_from([",", ";"]),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_a_new_text_changes_no_other_cell(rows, new_text, separator, quoting):
    table = [["n", "text", "note"], *(["1" + first, text, last] for first, text, last in rows)]
    file = io.StringIO()
    csv.writer(file, delimiter=separator, quoting=quoting).writerows(table)
    assert texts(file.getvalue().encode()) == [text for _, text, _ in rows]
    written = b"".join(part.original.with_text(new_text) for part in parts(file.getvalue().encode()))
    expected = [table[0], *([first, new_text, last] for first, _, last in table[1:])]
    assert list(csv.reader(io.StringIO(written.decode(), newline=""), delimiter=separator)) == expected


PIECES = [
    b"a",
    b",",
    b"\t",
    b'"',
    b"\n",
    b"\r",
    b"\xe9",
    b"\xc3\xa9",
    b"\x81",
    b"\0",
    b"\xef\xbb\xbf",
    b"\xff\xfe",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=20), st.sampled_from([("csv", b","), ("tsv", b"\t")]))
def test_the_parts_of_any_table_add_up_to_it(pieces, kind):
    format, separator = kind
    table = b"n" + separator + b"text\n" + b"".join(pieces)
    found = parts(table, format)
    assert b"".join(part.original.saved for part in found) == table
    for part in found:
        if isinstance(part.content, Resolution):
            assert part.original.with_text(part.content.text + "z").replace(b"z", b"") == part.original.saved
        elif part.content:
            assert part.content.line > 1
