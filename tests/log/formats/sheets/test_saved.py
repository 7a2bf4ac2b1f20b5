"""A sheet as Excel or WPS saves it reads as a clean one, wherever it lies."""

import gzip
import io
import re
import sys
import unicodedata
from codecs import BOM_UTF8
from datetime import date

import pytest

import paipu
from paipu.words import use_language
from tests.log.formats.saving import zipped
from tests.log.formats.sheets.seasons import TABLE, TEAMS, Sheet, as_csv, as_xlsx, grid, season, sheet
from tests.logs import ROOT

ROWS, RESULTS = season(6)
CELLS = grid(ROWS)
HEADER, *BODY = CELLS
CLEAN = as_csv(CELLS)
CHINESE = [
    "日期",
    "场次",
    "局",
    "甲方1",
    "甲方2",
    "乙方1",
    "乙方2",
    "级牌",
    "头游",
    "二游",
    "三游",
    "甲方级数",
    "乙方级数",
]
AROUND = [["2026年春季掼蛋联赛"], [], HEADER, *BODY[:5], [""] * 13, HEADER, *BODY[5:], ["合计", len(BODY)]]


def respelt(spell, kind=str):
    return as_csv(
        [HEADER, *([spell(cell) if isinstance(cell, kind) else cell for cell in row] for row in BODY)]
    )


SAVED_AS = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "gbk", "utf-16")},
    "semicolons": "sep=;\n" + as_csv(CELLS, ";"),
    "Unicode text": as_csv(CELLS, "\t").replace("\n", "\r\n").encode("utf-16"),
    "full-width commas": as_csv(CELLS, "，"),
    "all quoted": as_csv([[f'"{cell}"' for cell in row] for row in CELLS]),
    "stray spaces": as_csv([[f" {cell}\u3000\xa0" for cell in row] for row in CELLS]),
    "spaced-out names": CLEAN.replace("北家", "北\u3000家", 20).replace("bot alpha", "bot  alpha\u200b", 9),
    "accents apart": CLEAN.replace("é", unicodedata.normalize("NFD", "é"), 7),
    "Chinese header": as_csv([CHINESE, *BODY]).encode("gbk"),
    "header in both": as_csv([[f"{zh} ({en})" for zh, en in zip(CHINESE, HEADER, strict=True)], *BODY]),
    "header in capitals": as_csv([[heading.upper().replace("_", " ") for heading in HEADER], *BODY]),
    "other column order": as_csv([["", *row[::-1], ""] for row in CELLS]),
    "formatted far down": CLEAN + ",,,\n" * 300_000,
    "title, gaps and total": as_csv(AROUND),
    **{
        f"10 as {ten}": respelt(lambda level, ten=ten: ten * (level == "10") or level)
        for ten in ("T", "10.0", "１０", "十")
    },
    "faces as numbers": respelt(lambda level: {"J": 11, "Q": "q", "K": "打K", "A": "A2"}.get(level, level)),
    **{
        f"dates as {form}": respelt(lambda day, form=form: form.format(day), date)
        for form in (
            "{0.year}/{0.month}/{0.day}",
            "{0:%Y}年{0:%m}月{0:%d}日",
            "{:%m/%d/%y}",
            "{:%d.%m.%y}",
            "{:%y-%m-%d}",
            "{:%d-%b-%y}",
            "{:%Y%m%d}",
        )
    },
    "dates as serial numbers": respelt(lambda day: (day - date(1899, 12, 30)).days, date),
    "gzip": gzip.compress(CLEAN.encode()),
    "xlsx": as_xlsx(CELLS),
    "xlsx with a title and notes": as_xlsx([["Notes"]], [["", *row] for row in AROUND]),
    "xlsx in a zip": zipped({"联赛/记分表.xlsx": as_xlsx(CELLS)}),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_sheet_as_people_save_it_reads_as_a_clean_one(form):
    read = Sheet(SAVED_AS[form])
    assert (read.results, read.problems) == (RESULTS, [])
    assert read.logs == Sheet(CLEAN).logs


def test_a_name_in_another_letter_case_is_the_same_player():
    read = Sheet(f"{TEAMS},first,second\n{TABLE},north,SOUTH\n{TABLE.upper()},Ｗｅｓｔ,East\n")
    assert read.results == [(("North", "West", "South", "East"), None, "5", "5")]


def test_a_date_in_doubt_is_read_only_if_the_other_dates_show_its_order():
    assert [
        log["played_at"] for log in sheet("level_a,level_b,date", "3,4,3/4/2026", "3,4,14/4/2026").logs
    ] == [
        "2026-04-03",
        "2026-04-14",
    ]
    ((line, sentence),) = sheet("level_a,level_b,date", "3,4,3/4/2026").problems
    assert line == 2 and "“3/4/2026”" in sentence and "Put the year first" in sentence


def test_players_named_like_columns_make_no_header():
    assert sheet("level_a,level_b,division", "9,5,first").logs[0]["tags"] == {"division": "first"}


def test_a_workbook_is_placed_by_worksheet_and_row():
    header, row = [*TEAMS.split(","), "level_a", "level_b", "remark"], [*TABLE.split(","), 9, 5, "two\nlines"]
    records = Sheet(as_xlsx([header, row], [[], [], header, row, row])).records
    assert [(record.source, record.line) for record in records] == [
        ("log/第1轮", 2),
        ("log/第2轮", 4),
        ("log/第2轮", 5),
    ]


def test_merged_cells_hold_for_all_their_rows():
    rows = [row for row in ROWS if row["match"] == "m1"]
    merged = as_xlsx(grid(rows), merge=[f"{column}2:{column}{len(rows) + 1}" for column in "ABDEFG"])
    assert Sheet(merged).logs == Sheet(as_csv(grid(rows))).logs


def test_other_tables_in_a_folder_are_skipped(cli, save):
    save(CLEAN, "club/scores")
    save(f"table,{TEAMS}\n1,{TABLE}\n", "club/seating.csv")
    save(as_xlsx([["first", "last", "fee"], ["a", "b", 10]]), "club/fees.xlsx")
    run = cli("audit", "club", "--format", "json")
    assert (run.status, run.json["matches"]) == (0, len(RESULTS))
    assert "fees.xlsx" in run.err and "seating.csv" in run.err
    assert "paipu schema --sheet" in cli("audit", "club/fees.xlsx").out


def test_a_workbook_is_read_from_standard_input(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SAVED_AS["xlsx"]), "utf-8"))
    assert cli("audit", "-", "--format", "json").json["hands"] == len(ROWS)


@pytest.mark.parametrize("label", ["", "league night"])
def test_identical_rows_are_different_matches_and_a_second_ingest_adds_nothing(cli, save, label):
    for rows in (2, 2, 3):
        text = f"date,match,{TEAMS},level_a,level_b\n" + f"2026-03-14,{label},{TABLE},9,5\n" * rows
        assert cli("ingest", save(text, "scores.csv"), "--store", "store").status == 0
        assert paipu.load("store").matches.height == rows


@pytest.mark.parametrize("without", ["hand", "match hand"])
def test_a_sheet_that_grows_in_mid_match_doubles_nothing(cli, save, without):
    for rows in (2, len(ROWS) // 2, len(ROWS)):
        cli("ingest", save(as_csv(grid(ROWS[:rows], without)), "scores.csv"), "--store", "store")
    cli("ingest", save(as_xlsx(grid(ROWS, without)), "scores.xlsx"), "--store", "store")
    data = paipu.load("store")
    found = data.matches.select("players", "winner", "final_level_0", "final_level_1").rows()
    assert ([(tuple(row[0]), *row[1:]) for row in found], data.hands.height) == (RESULTS, len(ROWS))


def test_a_sheet_gets_level_charts_and_a_report(cli, save, tmp_path):
    path = save(as_xlsx(CELLS[:9]), "scores.xlsx")
    gains = cli("stats", path, "--topic", "levels", "--format", "json").json["tables"]["levels.gains"]
    assert next(row["hands"] for row in gains if row["gain"] == 3) == sum(
        not row["third"] for row in ROWS[:8]
    )
    assert cli("report", path, "-o", "report.html").status == 0
    assert "<svg" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize(("name", "language"), [("score-sheet.csv", "en"), ("score-sheet.zh.csv", "zh")])
def test_the_templates_are_fresh_and_read_without_a_fault(cli, name, language):
    text = cli("schema", "--sheet", "--lang", language).out
    assert text == (ROOT / "templates" / name).read_text("utf-8")
    read = Sheet(re.sub("示例|example-", "", text))
    assert ([result[1] for result in read.results], read.faults, read.problems) == ([1, 0, 1, 0], [], [])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_examples_that_are_left_in_the_template_do_not_count(cli, language):
    text = cli("schema", "--sheet", "--lang", language).out + f"2026-04-04,1,{TABLE},,,,9,5\n"
    use_language("en")
    read = Sheet(text)
    assert read.results == [(("North", "West", "South", "East"), 0, "9", "5")]
    assert [(line, "examples are left out (6 in all)" in sentence) for line, sentence in read.problems] == [
        (2, True)
    ]


@pytest.mark.parametrize("name", ["score-sheet.csv", "score-sheet.zh.csv"])
@pytest.mark.parametrize("command", ["audit", "ingest --store store"])
def test_a_template_that_is_not_filled_in_asks_for_results(cli, name, command):
    run = cli(*command.split(), ROOT / "templates" / name)
    assert "Write your own results" in run.out + run.err and "delete" not in run.out + run.err


def test_the_template_is_written_to_a_new_file_only(cli, tmp_path):
    for name in ("表.csv", "表.xlsx"):
        assert cli("schema", "--sheet", "-o", name, "--lang", "zh").status == 0
        assert "换成你们自己的成绩" in cli("audit", name, "--lang", "zh").out
    assert (tmp_path / "表.csv").read_bytes().startswith(BOM_UTF8 + "日期,场次".encode())
    (tmp_path / "表.csv").write_bytes(b"a season's scores")
    assert [cli("schema", "--sheet", "-o", name).status for name in ("表.csv", "表.xls")] == [2, 2]
    assert (tmp_path / "表.csv").read_bytes() == b"a season's scores"
    assert cli("schema", "-o", "schema.csv").status == 2
