"""Tables through the command."""

import csv
import datetime
import io
import json
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from anaphora.formats import parquet

BEFORE, AFTER = "Zoë left. She ran.", "Zoë left. Zoë ran."


def test_a_row_takes_no_name_from_the_row_before(run, save):
    table = b"id,text\n1,Sue bought a van.\n2,She loves it.\n"
    assert run("rewrite", save("rows.csv", table)).stdout == table


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_only_the_text_changes(run, save, encoding, separator):
    table = 'Export\r\n\r\n"n"|Body|note\r\n007|{0}|"a""b\nc"\r\n||\r\n=1+1|"{0}"|She\r\n1.10||\r\n9|{0}'
    table = table.replace("|", separator)
    source = save("a.csv", table.format(BEFORE).encode(encoding))
    assert run("rewrite", source, "--text-field", "body", "-o", "b.csv").returncode == 0
    assert source.with_name("b.csv").read_bytes() == table.format(AFTER).encode(encoding)


def test_a_row_that_fails_is_reported_and_kept(run, save):
    table = 'id,text\n1,"never closed\n2,{0}\n3,one,two\n4,"{0}"\n'
    done = run("rewrite", save("a.csv", table.format(BEFORE)).name)
    assert (done.returncode, done.stdout.decode()) == (1, table.format(AFTER))
    assert [line.split(": ")[1] for line in done.stderr.splitlines()] == ["a.csv:2", "a.csv:4"]


def test_json_carries_the_other_columns(run, save):
    save("a.csv", f"id,links,text,n,n\n07,x,{BEFORE},1,2\n,,,,5\n")
    first, second = map(json.loads, run("rewrite", "a.csv", "--format", "json").stdout.splitlines())
    assert [first[name] for name in ("id", "input_links", "n", "n.1")] == ["07", "x", "1", "2"]
    assert (first["rewritten"], second["id"], second["text"]) == (AFTER, "a.csv:3", "")


def test_resolve_adds_one_column(run, save):
    save("a.csv", f"text,n\n{BEFORE},1\n{BEFORE}\n")
    rows = list(csv.DictReader(io.StringIO(run("resolve", "a.csv", "--format", "csv").stdout.decode())))
    assert [(row["text"], row["n"]) for row in rows] == [(BEFORE, "1"), (BEFORE, "")]
    assert [json.loads(row["anaphora"])["entities"][0]["name"] for row in rows] == ["Zoë", "Zoë"]
    save("b.csv", "text,anaphora\nHi,1\n")
    assert "has a column 'anaphora' already" in run("resolve", "b.csv", "--format", "csv").stderr


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        (["a.txt"], "is no CSV table"),
        (["a.tsv"], "is no CSV table"),
        (["a.tsv", "a.txt"], "--output FOLDER/"),
    ],
)
def test_a_table_comes_only_from_one_table_of_its_format(run, save, tmp_path, inputs, message):
    save("a.txt", BEFORE)
    save("a.tsv", f"id\ttext\n1\t{BEFORE}\n")
    done = run("rewrite", *inputs, "-o", "out.csv")
    assert done.returncode == 1 and message in done.stderr
    assert not list(tmp_path.glob("out*"))


def test_a_header_alone_stays_a_table(run, save):
    assert run("rewrite", save("a.csv", "id,text\n")).stdout == b"id,text\n"


@pytest.fixture
def typed_table(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "ROWS", 2)
    columns = {
        "id": [9007199254740993, None, 3],
        "body": pa.array([BEFORE, None, BEFORE]).dictionary_encode(),
        "tags": [["a"], None, []],
        "price": [Decimal("1.10"), None, Decimal("2.00")],
        "day": [datetime.date(2020, 1, 2)] * 3,
        "moment": pa.array([1, 2, None], pa.timestamp("ns", "UTC")),
    }
    pq.write_table(pa.table(columns, metadata={"owner": "Sue"}), tmp_path / "a.parquet")
    return pq.read_table(tmp_path / "a.parquet")


def test_parquet_keeps_its_types_and_values(run, tmp_path, typed_table):
    assert run("rewrite", "a.parquet", "--text-field", "body", "-o", "b.parquet").returncode == 0
    rewritten = pq.read_table(tmp_path / "b.parquet")
    assert rewritten.schema.equals(typed_table.schema, check_metadata=True)
    assert rewritten.drop_columns("body") == typed_table.drop_columns("body")
    assert rewritten["body"].to_pylist() == [AFTER, None, AFTER]


def test_parquet_is_resolved_into_a_column_or_into_json(run, tmp_path, typed_table):
    assert run("resolve", "a.parquet", "--text-field", "body", "-o", "b.parquet").returncode == 0
    resolved = pq.read_table(tmp_path / "b.parquet")
    assert resolved.drop_columns(["anaphora", "body"]) == typed_table.drop_columns("body")
    assert [len(json.loads(cell)["entities"]) for cell in resolved["anaphora"].to_pylist()] == [1, 0, 1]
    records = list(map(json.loads, run("resolve", "a.parquet", "--text-field", "body").stdout.splitlines()))
    assert [record["id"] for record in records] == [9007199254740993, "a.parquet:2", 3]
    assert [records[0][name] for name in ("tags", "price", "day")] == [["a"], "1.10", "2020-01-02"]


def test_parquet_errors(run, save, tmp_path, typed_table):
    assert "choose from 'id', 'body', 'tags'" in run("resolve", "a.parquet").stderr
    assert "holds int64, which is not text" in run("resolve", "a.parquet", "--text-field", "id").stderr
    save("cut.parquet", (tmp_path / "a.parquet").read_bytes()[:-20])
    assert "cut.parquet: cannot be read as Parquet" in run("rewrite", "cut.parquet", "-o", "b.parquet").stderr
    assert not list(tmp_path.glob("b.*"))
