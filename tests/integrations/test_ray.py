import json
import subprocess
import sys
from datetime import UTC, date, datetime
from decimal import Decimal

import pyarrow as pa
import pytest
from pyarrow import parquet
from ray.data.block import BlockAccessor

from anaphora import AnaphoraError
from anaphora.integrations.ray import ADDED, Resolve

VAN = "Susanna bought a van. She loves it."
BIG = 9007199254740993  # no float holds it

KEPT_BY_NUMPY = {
    "whole": pa.array([BIG, 1]),
    "small": pa.array([1, 2], pa.int8()),
    "share": pa.array([0.5, 1.0], pa.float32()),
    "flag": pa.array([True, None]),
    "bytes": pa.array([b"\0", None]),
    "tags": pa.array([["a"], None]),
    "numbers": pa.array([[BIG], []]),
    "record": pa.array([{"id": BIG, "name": "a"}, {"id": 1, "name": None}]),
    "day": pa.array([date(2020, 1, 2), None]),
    "price": pa.array([Decimal("1.10"), None]),
}
CHANGED_BY_NUMPY = {
    "nullable": pa.array([BIG, None]),
    "measure": pa.array([0.5, None]),
    "holes": pa.array([[BIG, None], [1]]),
    "inner": pa.array([{"id": BIG}, {"id": None}]),
    "moment": pa.array([datetime(2020, 1, 2, tzinfo=UTC), None]),
    "labels": pa.array([[("a", "b")], []], pa.map_(pa.string(), pa.string())),
}

RECIPE = """
import ray
from anaphora.integrations.ray import Resolve

ray.init(address="local", num_cpus=2, include_dashboard=False, _node_ip_address="127.0.0.1", object_store_memory=10**8)
ray.data.read_parquet("in.parquet").map_batches(
    Resolve, batch_format="pyarrow", compute=ray.data.ActorPoolStrategy(size=1), batch_size=8, num_cpus=1
).write_parquet("out")
"""


def test_the_recipe_adds_three_columns_and_leaves_the_others_whole(tmp_path, monkeypatch):
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # keeps every address on loopback
    # Even with usage reporting off, Ray reports that it is off, and without this file it asks which cloud it is on.
    monkeypatch.setenv("RAY_USAGE_STATS_REPORT_URL", "")
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "ray_bootstrap_config.yaml").write_text("{}")
    table = pa.table({"text": [VAN, None], **KEPT_BY_NUMPY, **CHANGED_BY_NUMPY})
    parquet.write_table(table, tmp_path / "in.parquet")
    subprocess.run([sys.executable, "-c", RECIPE], cwd=tmp_path, check=True, timeout=600)

    written = parquet.read_table(tmp_path / "out").sort_by("small")
    assert written.drop_columns(list(ADDED)).equals(parquet.read_table(tmp_path / "in.parquet"))
    good, bad = written.to_pylist()
    assert good["rewritten"] == "Susanna bought a van. Susanna loves the van."
    assert json.loads(good["anaphora"])["entities"][0]["name"] == "Susanna"
    assert (good["anaphora_error"], bad["anaphora_error"]) == ("", "the text is NoneType, not a string")


def numpy_batch(table):
    return BlockAccessor.for_block(table).to_batch_format("numpy")


@pytest.mark.parametrize("name", KEPT_BY_NUMPY)
def test_a_numpy_batch_keeps_what_it_can_hold(name):
    table = pa.table({"text": [VAN, None], name: KEPT_BY_NUMPY[name]})
    assert Resolve()(numpy_batch(table)).drop_columns(list(ADDED)).equals(table)


@pytest.mark.parametrize("name", CHANGED_BY_NUMPY)
def test_a_numpy_batch_that_may_have_lost_something_is_refused(name):
    table = pa.table({"text": [VAN, None], name: CHANGED_BY_NUMPY[name]})
    with pytest.raises(AnaphoraError, match=f"'{name}': give map_batches batch_format=.pyarrow"):
        Resolve()(numpy_batch(table))


def test_an_empty_batch_has_the_same_columns():
    table = pa.table({"text": [VAN]})
    assert Resolve()(table.slice(0, 0)).schema == Resolve()(table).schema


def test_no_column_is_overwritten():
    with pytest.raises(AnaphoraError, match="'rewritten' would be overwritten"):
        Resolve()(pa.table({"text": [VAN], "rewritten": ["mine"]}))
