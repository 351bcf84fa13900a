import os
from mmap import PAGESIZE

import pytest

from anaphora import parallel

MB = 1_000_000


@pytest.fixture
def host(tmp_path, monkeypatch):
    """Sets up a Linux host with 64 cores: the process's line of /proc, the cgroups' files, and its memory."""

    def set_up(membership, limits, resident=0):
        files = {"proc/cgroup": membership, "proc/statm": f"0 {resident // PAGESIZE}", **limits}
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{content}\n")

    monkeypatch.setattr(parallel, "CGROUP", tmp_path)
    monkeypatch.setattr(parallel, "PROCESS", tmp_path / "proc")
    monkeypatch.setattr(parallel, "_cpu_quota", parallel._cpu_quota.__wrapped__)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    return set_up


@pytest.mark.parametrize(
    ("membership", "limits", "processes"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, 2),
        ("0::/", {"cpu.max": "max 100000", "memory.max": "max"}, 32),
        ("0::/job/step", {"job/cpu.max": "300000 100000", "job/step/cpu.max": "500000 100000"}, 3),
        ("0::/job/step", {"job/step/memory.max": 1000 * MB, "other/memory.max": 1}, 4),
        ("1:cpu,cpuacct:/docker/a", {"cpu/cpu.cfs_quota_us": 50000, "cpu/cpu.cfs_period_us": 100000}, 1),
        ("1:cpu:/", {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000}, 32),
        ("4:memory:/slurm/job\n1:cpu:/", {"memory/slurm/memory.limit_in_bytes": 100 * MB}, 1),
    ],
)
def test_the_tightest_limit_above_the_process_counts(host, membership, limits, processes):
    host(membership, limits)
    assert parallel.process_count(None) == processes
    assert parallel.process_count(48) == 48


def test_a_large_model_counts_once(host):
    host("0::/", {"memory.max": 2000 * MB}, resident=700 * MB)
    assert (parallel.process_count(None), parallel.worker_count(None)) == (5, 8)
