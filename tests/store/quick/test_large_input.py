"""What changes with the size of the input, and what must not."""

import subprocess
import sys

import duckdb
import pandas as pd
import pytest

from paipu.store.folder import Store
from paipu.store.ingest import Settings, ingest
from tests.logs import SAMPLES, simulated
from tests.store.ingest.stores import same_tables


def test_a_small_input_never_waits_for_the_compiler_or_for_pyarrow():
    program = (
        f"import sys, paipu; paipu.load({str(SAMPLES)!r}).matches;"
        "sys.exit(bool({'numba', 'pyarrow'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize("has_a_fault", [False, True])
def test_a_store_reads_the_same_however_it_was_checked_and_written(save, tmp_path, monkeypatch, has_a_fault):
    log = [match | {"played_at": "2026-03-14 20:15"} for match in simulated(3)]
    log[1]["hands"][0]["actions"][0]["seconds"] = 1.5
    del log[2]["hands"][0]["actions"][: int(has_a_fault)]
    files = [str(save(log))]
    ingest(files, small := Store.create(tmp_path / "small"), Settings())
    monkeypatch.setattr("paipu.store.ingest.work.LEAST_FOR_QUICK", 0)
    monkeypatch.setattr("paipu.store.batch._MANY_ROWS", 1)
    ingest(files, large := Store.create(tmp_path / "large"), Settings())
    assert same_tables(small.path, large.path)
    for one in small.batches()[0].glob("*.parquet"):
        other = large.batches()[0] / one.name
        pd.testing.assert_frame_equal(pd.read_parquet(one), pd.read_parquet(other))
        ours, theirs = (duckdb.read_parquet(str(file)) for file in (one, other))
        assert (ours.dtypes, ours.fetchall()) == (theirs.dtypes, theirs.fetchall())
