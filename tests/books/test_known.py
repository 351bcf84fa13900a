import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple

from anaphora import Document, Entity, InputError, Mention, Resolution
from anaphora.books.cast import cast_of
from anaphora.books.known import known_entities
from anaphora.formats.sheets import CastSheet

ZOE = ("Zoë Berg", "7", ("Zo", "Ms. Berg"), "person", ("she",))


def read(folder, content):
    file = folder / "known.csv"
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return [astuple(identity) for identity in known_entities(file)]


@pytest.mark.parametrize(
    "content",
    [
        "id,name,aliases,type,pronouns\n7,Zoë Berg,Zo; Ms. Berg,person,she\n",
        "id,name,aliases,type,pronouns\n7.0,Zoë Berg,Zo; Ms. Berg,person,she\n",
        '\ufeffid,name,aliases,type,pronouns,,\r\n7,Zoë Berg,"Zo, Ms. Berg",person,she,,\r\n,,,,,,\r\n',
        'sep=;\nID;Name ;Aliases;Type;Pronouns;Note\n7;Zoë Berg ;"Zo; Ms. Berg";Person;She/her\n'.encode(
            "cp1252"
        ),
        "My cast\nname\tid\taliases\ttype\tpronouns\rZoë Berg\t7\tZo|Ms. Berg\tperson\tshe".encode("utf-16"),
    ],
)
def test_a_table_is_read_however_it_was_saved(tmp_path, content):
    assert read(tmp_path, content) == [ZOE]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", ":1: is empty"),
        ("who,id\nSue,1\n", ":1: has no column 'name'"),
        ("name,id\nSue,1\n,2\n", ":3: the name is empty"),
        ("name,id\nSue,1\nTom,1\n", ":3: the id '1' is already that of 'Sue'"),
        ("name,type\nSue,wizard\n", ":2: unknown type 'wizard'"),
        ("name,pronouns\nSue,female\n", ":2: 'female' is no pronoun"),
        ("name,id\nNorvex, Inc.,1\n", ":2: the header has 2 columns"),
        ('name,id\n"Sue,1\n', ":2: a quoted cell does not end"),
    ],
)
def test_a_bad_table_is_told_its_line(tmp_path, content, message):
    with pytest.raises(InputError, match=f"known.csv{message}"):
        read(tmp_path, content)


@pytest.mark.parametrize("row", ["Sue", {"name": 1}, {"name": "Sue", "alias": "S"}, {"id": 1}])
def test_bad_data_is_told_its_place(row):
    with pytest.raises(InputError, match=r"known\[1\]"):
        known_entities([{"name": "Tom"}, row])


@given(st.text('name,;\t"\r\n[=\0', max_size=30))
def test_any_table_is_read_or_refused(tmp_path, rest):
    try:
        identities = read(tmp_path, f"name,aliases{rest}")
    except InputError as error:
        assert "known.csv" in str(error)
    else:
        assert all(name for name, *_ in identities)


NAMES = st.text('Aé=+@,;|"[', max_size=6).map(lambda start: f"{start}Z")


@given(NAMES, st.lists(NAMES, min_size=1, max_size=3, unique=True))
def test_a_cast_is_read_back_as_it_was_written(tmp_path, name, aliases):
    mentions = tuple(Mention(0, 1, pronoun) for pronoun in ["I", "I", "I", "she", "her", "he"])
    result = Resolution(Document("I"), (Entity(0, name, "person", mentions, tuple(aliases)),))
    table = CastSheet({}).rows(result, cast_of(result, "person"))
    assert read(tmp_path, table) == [(name, "0", tuple(aliases), "person", ("she",))]
    assert not any(cell.startswith(tuple("=+@")) for row in csv.reader(table.splitlines()) for cell in row)
