"""Tables as they are printed, and as rows of plain values."""

import polars as pl
import pytest

from paipu.stats.export.rows import records
from paipu_cli.tables import Printer
from tests.log.formats.sheets.seasons import SAVED


@pytest.mark.parametrize("name", ["Ann", "张三丰的徒弟", "", "two\nlines", "ends "])
def test_a_table_is_laid_out_as_rich_would(capsys, name):
    lines, numeric = [["Player", "局数"], [name, "1"], ["B", "12,345"]], [False, True]
    Printer().table(lines[0], lines[1:], numeric)
    ours = capsys.readouterr().out
    Printer()._fold(lines, numeric, 200)
    assert ours == capsys.readouterr().out


def test_teams_with_a_name_and_no_players_are_headed_as_teams(cli):
    lines = cli("stats", SAVED / "team-names.csv", "--topic", "standings").out.splitlines()
    assert ["Rank", "Team"] in [line.split()[:2] for line in lines]


def test_rows_come_whole_and_in_order_however_many_are_read_at_once(monkeypatch):
    monkeypatch.setattr("paipu.stats.export.rows._ROWS_AT_ONCE", 4)
    table = pl.LazyFrame({"n": range(20)}).filter(pl.col("n") % 2 == 0)
    assert list(records(table)) == [{"n": n} for n in range(0, 20, 2)]
