"""Which rows make a match, and how it ended."""

from itertools import pairwise

import pytest

import paipu
from tests.log.formats.sheets.seasons import TABLE, TEAMS, Sheet, as_csv, grid, season, sheet

ROWS, RESULTS = season(12)
HANDS = "first,second,third"
#: Four double wins take a team from 2 to A, and a fifth wins the match.
TO_THE_WIN = ["North,South,"] * 5


@pytest.mark.parametrize(
    "without",
    [
        "",
        "match",
        "match hand",
        "match hand level",
        "match hand level_a level_b",
        "hand level level_a level_b",
        "match hand level level_a level_b",
        "date hand",
    ],
)
def test_a_season_of_hands_gives_its_matches_whichever_columns_are_left_out(without):
    read = Sheet(as_csv(grid(ROWS, without)))
    assert (read.results, read.faults, read.problems) == (RESULTS, [], [])


def test_the_season_has_every_kind_of_ending():
    assert {"won", "stopped"} == set(Sheet(as_csv(grid(ROWS))).endings)
    assert any(one[0] == two[0] for one, two in pairwise(RESULTS))


def test_the_rows_of_several_tables_may_be_mixed():
    mixed = sorted(ROWS, key=lambda row: row["hand"])
    assert Sheet(as_csv(grid(mixed, "hand"))).results == RESULTS
    rows = [f"{TABLE},North,South,", "P,Q,R,S,R,P,S"] * 2
    assert Sheet("\n".join([f"{TEAMS},{HANDS}", *rows])).lengths == [2, 2]


def test_a_partnership_may_change_sides_within_a_match():
    swap = {"a1": "b2", "a2": "b1", "b1": "a1", "b2": "a2", "level_a": "level_b", "level_b": "level_a"}
    rows = [{k: row[swap.get(k, k)] for k in row} if row["hand"] % 2 == 0 else row for row in ROWS]
    read = Sheet(as_csv(grid(rows, "match hand")))
    assert (read.results, read.faults) == (RESULTS, [])


def test_cells_that_repeat_may_be_left_empty():
    repeated = dict.fromkeys(["date", "match", *TEAMS.split(",")], "")
    rows = [row | repeated if row["hand"] > 1 else row for row in ROWS]
    assert Sheet(as_csv(grid(rows, "hand"))).logs == Sheet(as_csv(grid(ROWS))).logs


def test_a_row_of_names_may_head_its_hands():
    read = Sheet(f"{TEAMS},{HANDS}\n{TABLE}\n,,,,North,South\n,,,,West,East\n")
    assert (read.lengths, read.problems) == ([2], [])


def test_a_match_ends_when_one_of_its_players_sits_down_elsewhere():
    rows = [f"{TABLE},North,South", "North,West,South,East,North,West", f"{TABLE},North,South"]
    assert Sheet("\n".join([f"{TEAMS},first,second", *rows])).lengths == [1, 1, 1]


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        ("stopped", ["", "yes", "", ""]),
        ("winner", ["", "a", "", ""]),
        ("hand", ["1", "2", "第1局", "2"]),
        ("level", ["2", "5", "2", "5"]),
        ("level_a,level_b", ["5,2", "8,2", "5,2", "8,2"]),
        ("round", ["1", "", "2", ""]),
        ("date", ["2026-03-14", "", "2026-03-15", ""]),
    ],
)
def test_the_same_four_start_again_after_a_stopped_match(columns, cells):
    read = sheet(f"first,second,{columns}", *(f"North,South,{rest}" for rest in cells))
    assert (read.lengths, read.faults, read.endings) == ([2, 2], [], ["stopped"] * 2)


def test_a_match_may_run_past_midnight():
    times = ["2026-03-14 23:40", "2026-03-15 0:10"]
    assert sheet("date,first,second", *(f"{time},North,South" for time in times)).lengths == [2]


def test_the_rules_column_says_when_a_match_is_won():
    lost_tries = ["North,West,East"] * 3
    rows = [*TO_THE_WIN[:4], *lost_tries, "North,South,", "West,East,"]
    assert sheet(f"{HANDS},rules", *(f"{row},tournament" for row in rows)).lengths == [8, 1]
    assert sheet(HANDS, *rows).lengths == [9]


def test_the_rules_column_may_give_options():
    assert sheet(
        f"{HANDS},rules", *(f"{row},standard double_win_levels=4" for row in TO_THE_WIN)
    ).lengths == [
        4,
        1,
    ]


#: At four levels a double win, three take a team from 2 to A and the fourth wins.
REMATCH_AT_FOUR_LEVELS = f"{TEAMS},first,second\n" + f"{TABLE},North,South\n" * 4 + f"{TABLE},West,East\n" * 4


def test_the_users_rules_say_when_a_match_is_won(cli, save):
    path, options = save(REMATCH_AT_FOUR_LEVELS, "sheet.csv"), ["--set", "double_win_levels=4"]
    assert "No violation in 8 hands of 2 matches" in cli("audit", path, *options).out
    rows = cli("sql", path, *options, "--query", "select hands, winner from matches", "--format", "json").json
    assert rows == [{"hands": 4, "winner": 0}, {"hands": 4, "winner": 1}]


def test_a_sheet_that_was_stored_under_other_rules_is_not_accused_of_its_rematch(cli, save):
    cli("ingest", save(REMATCH_AT_FOUR_LEVELS, "sheet.csv"), "--store", "store")
    run = cli("audit", "store", "--set", "double_win_levels=4")
    assert run.status == 0
    assert "hand 5: note [level_unknown] By these rules team a (North and South) had already won" in run.out


@pytest.mark.parametrize(("first", "then"), [(3, 4), (4, 3)])
def test_a_sheet_that_other_rules_cut_otherwise_is_cut_anew(cli, save, first, then):
    path = save(
        REMATCH_AT_FOUR_LEVELS.replace("North,South,West", "2026-03-14,North,South,West"), "sheet.csv"
    )
    path.write_text(f"date,{path.read_text('utf-8')}", "utf-8")
    for levels in (first, then):
        assert cli("ingest", path, "--store", "store", "--set", f"double_win_levels={levels}").status == 0
    assert paipu.load("store").matches["hands"].to_list() == {3: [8], 4: [4, 4]}[then]


def test_a_sheet_may_grow_and_change_its_rules_where_no_match_ends_otherwise(cli, save):
    header, row = f"{TEAMS},first,second\n", f"{TABLE},North,South\n"
    cli("ingest", save(header + row * 2, "sheet.csv"), "--store", "store")
    cli("ingest", save(header + row * 3, "sheet.csv"), "--store", "store", "--rules", "tournament")
    assert "No violation in 3 hands of 1 match" in cli("audit", "store").out


def test_a_hand_after_the_win_is_a_violation_if_its_levels_go_on_from_that_match():
    levels = ["5,2", "8,2", "J,2", "A,2", "A,2"]
    rows = [*(f"North,South,{rest}" for rest in levels), "West,East,A,5"]
    assert sheet("first,second,level_a,level_b", *rows).faults == [(2, 6, "after_end")]


def test_the_users_rules_may_make_a_match_go_on(cli, save):
    rows = [*TO_THE_WIN[:4], "North,West,South", "North,South,"]
    path = save(f"{TEAMS},{HANDS}\n" + "".join(f"{TABLE},{row}\n" for row in rows), "sheet.csv")
    assert "6 hands of 2 matches" in cli("audit", path).out
    assert "No violation in 6 hands of 1 match" in cli("audit", path, "--set", "ace_win=double_win").out


def test_a_hand_after_the_win_is_a_violation_if_the_sheet_puts_it_in_that_match():
    assert sheet(f"match,{HANDS}", *(f"m,{row}" for row in TO_THE_WIN * 2)).faults == [(2, 6, "after_end")]


@pytest.mark.parametrize(
    "levels",
    [["5,2", "5,5", "8,5"], ["2,2", "5,2", "5,5"], ["8,5"] * 3, [",", ",", "8,5"], ["5,", ",5", "8,"]],
)
def test_levels_may_be_those_after_each_hand_before_it_or_at_the_end(levels):
    hands = ["North,South", "West,East", "South,North"]
    read = sheet("first,second,level_a,level_b", *map(",".join, zip(hands, levels, strict=True)))
    assert ([result[1:] for result in read.results], read.faults) == ([(0, "8", "5")], [])
    levels = ["K,5" if rest == levels[-1] else rest for rest in levels]
    read = sheet("first,second,level_a,level_b", *map(",".join, zip(hands, levels, strict=True)))
    assert [fault[1] for fault in read.faults] == [3]


@pytest.mark.parametrize("without", ["hand", "match hand"])
def test_one_wrong_level_is_one_finding(without):
    for at in range(45):
        wrong = "7" if ROWS[at]["level_b"] != "7" else "9"
        rows = [row | {"level_b": wrong} if n == at else row for n, row in enumerate(ROWS[:50])]
        hand = ROWS[at]["hand"]
        assert Sheet(as_csv(grid(rows, without))).faults == [(at + 3 - hand, hand, "wrong_result")]


def test_a_winner_beside_every_hand_is_that_hands():
    read = sheet("first,second,winner", "North,South,a", "North,South,a", "West,East,b")
    assert ([result[1:] for result in read.results], read.faults) == ([(0, "8", "5")], [])


@pytest.mark.parametrize(
    ("cells", "winner", "ending"),
    [
        ("9,5,,,", 0, "stopped"),
        ("9,9,,,", None, "stopped"),
        ("5,A,,,", 1, "stopped"),
        ("5,A,,no,", 1, "won"),
        ("5,A,b,,", 1, "won"),
        ("A+,A,,,", 0, "won"),
        ("A,过A,,,", 1, "won"),
        ("A,A,West & East,,", 1, "won"),
        ("A,A,平,,", None, "stopped"),
        (",,甲方,,", 0, "stopped"),
    ],
)
def test_how_a_match_of_one_row_ended(cells, winner, ending):
    read = sheet("level_a,level_b,winner,stopped,ruling", cells)
    assert (read.results[0][1], read.endings, read.faults, read.records[0].notes) == (
        winner,
        [ending],
        [],
        [],
    )


def test_a_against_a_is_a_draw_and_the_user_is_told():
    read = sheet("level_a,level_b", "A,A")
    assert read.results[0][1:] == (None, "A", "A")
    assert "counts as a draw" in read.records[0].notes[0].sentence()


def test_a_winner_at_the_lower_level_is_a_violation_unless_there_was_a_ruling():
    read = sheet("level_a,level_b,winner,ruling", "9,5,b,", "9,5,b,late", ",,b,absent")
    assert read.faults == [(2, None, "wrong_result")]
    assert [result[1:] for result in read.results[1:]] == [(1, "9", "5"), (1, None, None)]


@pytest.mark.parametrize(
    ("cells", "result"),
    [
        (",,b", (1, None, None)),
        ("2,A+,", (1, "2", "A")),
        ("9,5,a", (0, "9", "5")),
        ("9,9,", (None, "9", "9")),
    ],
)
def test_a_whole_match_with_a_ruling_has_no_hand(cells, result):
    read = sheet("level_a,level_b,winner,裁决", f"{cells},penalty")
    assert (read.lengths, read.results[0][1:], read.faults) == ([0], result, [])


@pytest.mark.parametrize("cells", ["winner,ruling\n{},b,forfeit", "result_a,result_b\n{},forfeit,W"])
def test_a_forfeit_is_not_called_a_hand(cli, save, cells):
    path = save(f"{TEAMS},{cells.format(TABLE)}\n", "scores.csv")
    out = cli("audit", path.name).out
    assert "ruling (forfeit)" in out and "the results of 1 match" in out and "hand" not in out
    assert cli("ingest", path, "--store", "store", "--format", "json").json["added_hands"] == 0


def test_rows_of_whole_matches_keep_their_own_sides():
    read = Sheet(f"{TEAMS},level_a,level_b\n{TABLE},9,5\nWest,East,North,South,9,5\n")
    assert [(result[0][0], result[1]) for result in read.results] == [("North", 0), ("West", 0)]


def test_one_sheet_may_have_rows_of_both_kinds():
    rows = [",,9,K", "North,South,5,2", "North,South,8,2", ",,8,2", ",,Q,J"]
    read = sheet("first,second,level_a,level_b", *rows)
    assert (read.lengths, [result[1] for result in read.results], read.faults + read.problems) == (
        [0, 2, 0],
        [1, 0, 0],
        [],
    )


def test_a_forfeit_ends_a_match_of_hands():
    read = sheet("first,second,level_a,level_b,winner,ruling", "North,South,5,2,,", ",,5,2,b,left early")
    assert ([result[1:] for result in read.results], read.faults) == ([(1, "5", "2")], [])


def test_a_ruling_may_overturn_a_match_that_was_won():
    read = sheet(f"match,{HANDS},winner,ruling", *(f"m,{row},," for row in TO_THE_WIN), "m,,,,b,signals")
    assert (read.lengths, [result[1] for result in read.results], read.faults) == ([5], [1], [])


def test_a_ruling_may_change_the_levels():
    rows = ["North,South,5,2,", "North,South,6,2,penalty", "North,South,9,2,"]
    read = sheet("first,second,level_a,level_b,ruling", *rows)
    assert ([result[1:] for result in read.results], read.faults) == ([(0, "9", "2")], [])


def test_each_board_is_a_duplicate_match_of_its_own():
    rows = [f"1,1,{TABLE},7,North,South", f"2,1,{TABLE},J,West,East", "1,2,West,East,North,South,7,West,East"]
    logs = Sheet("\n".join([f"牌副,桌号,{TEAMS},级牌,头游,二游", *rows])).logs
    assert [(log["rules"], log["tags"], log["hands"]) for log in logs] == [
        ("duplicate", {"board": board, "table": table}, [{"level": level, "result": {"order": order}}])
        for board, table, level, order in [
            ("1", "1", "7", [0, 2]),
            ("2", "1", "J", [1, 3]),
            ("1", "2", "7", [0, 2]),
        ]
    ]


def test_where_levels_climb_a_board_only_numbers_the_hands():
    assert sheet("副,first,second,level_a,level_b", "1,North,South,5,2", "2,West,East,5,5").lengths == [2]


def test_other_columns_are_tags_of_the_match_or_where_they_vary_of_the_hand():
    (log,) = sheet("first,second,场地,remark", "North,South,一号厅,quick", "West,East,,slow").logs
    assert log["tags"] == {"场地": "一号厅"}
    assert [hand["tags"] for hand in log["hands"]] == [{"remark": "quick"}, {"remark": "slow"}]
