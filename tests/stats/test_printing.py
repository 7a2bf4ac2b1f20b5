"""Tables as they are printed, and as rows of plain values."""

import polars as pl

from paipu.stats.export.rows import records
from tests.log.formats.sheets.seasons import SAVED


def test_teams_with_a_name_and_no_players_are_headed_as_teams(cli):
    lines = cli("stats", SAVED / "team-names.csv", "--topic", "standings").out.splitlines()
    assert ["Rank", "Team"] in [line.split()[:2] for line in lines]


def test_rows_come_whole_and_in_order_however_many_are_read_at_once(monkeypatch):
    monkeypatch.setattr("paipu.stats.export.rows._ROWS_AT_ONCE", 4)
    table = pl.LazyFrame({"n": range(20)}).filter(pl.col("n") % 2 == 0)
    assert list(records(table)) == [{"n": n} for n in range(0, 20, 2)]
