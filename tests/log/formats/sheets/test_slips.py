"""A slip is reported with its row, costs only that row, and accuses nobody."""

import pytest

from tests.log.formats.sheets.seasons import TABLE, TEAMS, Sheet, as_csv, grid, season, sheet

ROWS, RESULTS = season(5, seed=4)
LENGTHS = Sheet(as_csv(grid(ROWS))).lengths


@pytest.mark.parametrize("without", ["hand", "match hand", "match hand level level_a level_b"])
@pytest.mark.parametrize("column", ["first", "second", "a2", "date"])
def test_a_misspelling_in_any_row_costs_only_that_row(column, without):
    for at in range(0, len(ROWS), 2):
        wrong = f"{ROWS[at][column]}x"
        rows = [row | {column: wrong} if n == at else row for n, row in enumerate(ROWS)]
        read = Sheet(as_csv(grid(rows, without)))
        ((line, sentence),) = read.errors
        assert (line, read.faults, read.lengths) == (at + 2, [], LENGTHS)
        assert f"“{wrong}”" in sentence
        assert column == "date" or f"Did you mean “{ROWS[at][column]}”?" in sentence
        for found, true in zip(read.results, RESULTS, strict=True):
            assert all(one in (None, two) for one, two in zip(found, true, strict=True))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"{TABLE},Quux,South,,5,5", "“Quux” is not at this table"),
        (f"{TABLE},West,West,,5,5", "“West” goes out twice"),
        (f"{TABLE},,,,5,5", "column “first”: Nothing"),
        (f"{TABLE},West,North,,,", "column “third”"),
        (f"{TABLE},West,East,,5,1", "“1” is not a level"),
        ("North,,West,East,West,East,,5,5", "column “a2”"),
        ("North,Guest,West,East,West,East,,5,5", "“Guest” is not at the table in the other rows"),
        ("North,West,South,East,West,East,South,5,5", "not those of the match that begins in row 2"),
    ],
)
def test_a_bad_row_is_named_and_the_levels_are_taken_up_after_it(row, cause):
    header = f"{TEAMS},first,second,third,level_a,level_b"
    read = Sheet("\n".join([header, f"{TABLE},North,South,,5,2", row, f"{TABLE},North,South,,8,5"]))
    ((line, sentence),) = read.problems
    assert (line, read.faults, [result[1:] for result in read.results]) == (3, [], [(0, "8", "5")])
    assert cause in sentence


def test_a_new_player_makes_a_new_match():
    rows = [f"P1,P2,P3,{name},P1,P2" for name in ("player-07", "player-08", "player-09")]
    read = Sheet("\n".join([f"{TEAMS},first,second", *rows]))
    assert (read.lengths, read.problems) == ([1, 1, 1], [])


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("9,,", "column “level_b”"),
        (",,,forfeit", "does not say who won"),
        (",,,late", "column “winner”: Nothing"),
        ("9,5,draw", "a draw with unequal levels"),
        ("9,5,draw,agreed", "a draw with unequal levels"),
        ("A+,5,b", "another result too"),
        ("9,5,Tigers", "“Tigers” is not a team at this table"),
    ],
)
def test_a_bad_row_of_a_match_leaves_the_others(cells, cause):
    read = sheet("level_a,level_b,winner,ruling", "3,4,", cells, "4,3,")
    ((line, sentence),) = read.problems
    assert (line, [result[1] for result in read.results]) == (3, [1, 0])
    assert cause in sentence


def test_a_bad_last_row_is_no_hand_after_the_end():
    read = sheet("match,first,second,winner", *["m,North,South,"] * 5, "m,,,Tigers")
    assert (read.lengths, read.faults, [line for line, _ in read.problems]) == ([5], [], [7])


def test_a_match_not_yet_played_is_left_out_with_a_note():
    read = sheet("level_a,level_b", "3,4", ",")
    assert (len(read.logs), read.problems) == (1, [(3, "This row has no result yet, so it is left out.")])


def test_players_of_one_name_are_told_apart_by_their_seats():
    rows = ["x,x,y,y,x,y,x", "x,x,x,x,b2,甲1,a2", "x,x,x,x,x,x,x"]
    read = Sheet(
        "\n".join([f"match,{TEAMS},first,second,third", *(f"{n},{row}" for n, row in enumerate(rows))])
    )
    assert [log["hands"][0]["result"]["order"] for log in read.logs] == [[0, 1, 2], [3, 0, 2]]
    assert "is on both teams" in read.problems[0][1]


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("a1,a2,b1,bb2,first", "lacks the column “b2”"),
        (f"{TEAMS},level_a,b_levl", "lacks the column “level_b”"),
        (f"{TEAMS},头游,上游", "“头游” and “上游” both mean “first”"),
    ],
)
def test_a_header_that_lacks_a_column_is_told_which(header, cause):
    ((line, sentence),) = Sheet(f"Spring league\n{header}\n{TABLE},5,2\n").problems
    assert line == 2 and cause in sentence


def test_a_quote_that_is_never_closed_swallows_no_row():
    read = sheet(
        "level_a,level_b,remark", '3,9,"close', "4,K,", '5,3,long"', '6,J,"two\nlines, quoted"', "7,3,"
    )
    assert [(record.line, record.match.final_levels[0]) for record in read.records] == [
        *zip([2, 3, 4, 5, 7], "34567", strict=True)
    ]


def test_a_reported_row_that_is_mended_does_not_double_its_match(cli, save):
    rows = [f"2026-03-14,North,South,West,East,{first},South," for first in ("Nobody", "North")]
    for first_row, added, updated in ((rows[0], 1, 0), (rows[1], 0, 1)):
        path = save("\n".join(["date,a1,a2,b1,b2,first,second,third", first_row, rows[1]]), "scores.csv")
        counts = cli("ingest", path, "--store", "store", "--format", "json").json
        assert (counts["added"], counts["updated"]) == (added, updated)
