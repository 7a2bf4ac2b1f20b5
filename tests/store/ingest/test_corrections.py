"""A store neither loses nor doubles a result, and says what it changed or could not tell."""

import random
import shutil
from pathlib import Path

import pytest

import paipu
from tests.log.formats.sheets.seasons import SAVED, as_xlsx
from tests.logs import guandan, scored, simulated

AT_TABLES = "date,round,table,a1,a2,b1,b2,level_a,level_b"
ONE, TWO = "2026-03-14,1,1,P1,P2,P3,P4,K,9", "2026-03-14,1,2,P5,P6,P7,P8,6,J"
THREE = "2026-03-14,2,1,P1,P2,P5,P6,8,5"
FOUR = ["P1", "P3", "P2", "P4"]


@pytest.fixture
def ingest(cli, save):
    """Saves lines or logs under a name, and ingests that file."""

    def run(content, name="scores.csv", *options):
        is_text = isinstance(content, list) and isinstance(content[0], str)
        save("\n".join(content) if is_text else content, name)
        return cli("ingest", name, "--store", "store", *options)

    return run


def results(source="store"):
    """The final levels of each match that counts, or else its winner."""
    matches = paipu.load(source).matches.filter("valid").select("final_level_0", "final_level_1", "winner")
    return sorted(f"{ours}:{theirs}" if ours else "ab"[winner] for ours, theirs, winner in matches.rows())


def winners(letters, date=None):
    """A sheet of whole matches between the same four."""
    return ["date,a1,a2,b1,b2,winner", *(f"{date or ''},P1,P2,P3,P4,{letter}" for letter in letters)]


@pytest.mark.parametrize(
    ("names", "right"), [(["round1.csv", "round2.csv"], "ab"), (["week1.csv", "week2.csv"], "aabbb")]
)
def test_two_sheets_of_the_same_four_keep_all_their_matches(cli, names, right):
    for name in [*names, *names]:
        Path("club").mkdir(exist_ok=True)
        run = cli("ingest", shutil.copy(SAVED / name, "club"), "--store", "store")
        assert (run.status, run.err) == (0, "")
    assert results() == results("club") == list(right)


@pytest.mark.parametrize("second_name", ["scores.csv", "next.csv"])
@pytest.mark.parametrize("column", ["date", "event", "赛事", "组别", "round", "table", "board", "match"])
@pytest.mark.parametrize("winner", "ab")
def test_rows_in_different_places_are_different_matches(ingest, column, second_name, winner):
    header, places = (
        f"{column},a1,a2,b1,b2,winner",
        ["2026-03-14", "2026-03-21"] if column == "date" else "12",
    )
    ingest([header, f"{places[0]},P1,P2,P3,P4,a"])
    assert ingest([header, f"{places[1]},P1,P2,P3,P4,{winner}"], second_name).status == 0
    assert results() == ["a", winner]


def test_a_sheet_saved_over_with_another_result_corrects_it(ingest):
    ingest((SAVED / "league.csv").read_bytes())
    ids = paipu.load("store").matches["match"].to_list()
    run = ingest((SAVED / "league-corrected.csv").read_bytes(), "./scores.csv")
    assert "It was: P1 & P2 beat P3 & P4, K:9. It is now: P3 & P4 beat P1 & P2, 9:K." in run.out
    assert "added 0 matches (0 hands), updated 1, already there 1" in run.out
    assert (results(), paipu.load("store").matches["match"].to_list()) == (["6:J", "9:K"], ids)


@pytest.mark.parametrize("command", [["report"], ["ingest", "--game", "guandan"]])
def test_every_way_into_a_store_corrects_it(cli, save, command):
    for row in (ONE, ONE.replace("K,9", "9,K")):
        run = cli(*command, save(f"{AT_TABLES}\n{row}", "scores.csv"), "--store", "store")
    assert "corrected match" in run.out and results() == ["9:K"]


@pytest.mark.parametrize(
    "rows",
    [
        [THREE, ONE.replace("K,9", "9,K"), TWO],
        [ONE.replace("P4", "P9"), TWO],
        [ONE.replace("P3,P4", "P9,P0"), TWO],
        ["2026-03-14,1,1,P3,P4,P1,P2,9,K", TWO],
        [ONE.replace("K,9", "K,K"), TWO],
        [ONE, ONE, TWO],
        [ONE, ONE.replace("K,9", "9,K"), TWO],
    ],
    ids=[
        "inserted above",
        "a name",
        "a side",
        "sides swapped",
        "a draw",
        "doubled",
        "contradicted",
    ],
)
def test_after_an_edit_and_after_its_undoing_the_store_says_what_the_sheet_does(ingest, rows):
    for version in ([ONE, TWO], rows, [ONE, TWO, *rows[:1] * (THREE in rows)]):
        assert ingest([AT_TABLES, *version]).status == 0
        stored, read = (
            paipu.load(source).matches.select("line", "played_at", "players", "winner", "valid").sort("line")
            for source in ("store", "scores.csv")
        )
        assert stored.equals(read)


@pytest.mark.parametrize("edit", [lambda rows: rows[:1] + rows[2:], lambda rows: [*rows, rows[-1]]])
def test_a_hand_that_is_deleted_or_inserted_corrects_its_match(ingest, edit):
    header = "date,a1,a2,b1,b2,first,second"
    rows = [f"2026-03-14,P1,P2,P3,P4,{order}" for order in ("P1,P2", "P3,P4", "P2,P1")]
    for version in (rows, edit(rows), rows):
        assert ingest([header, *version]).status == 0
        assert results() == results("scores.csv")


@pytest.mark.parametrize(
    "rows",
    [[TWO], *([ONE.replace("14,1,1", place), TWO] for place in ("15,1,1", "14,2,1", "14,1,3"))],
    ids=["deleted", "another date", "another round", "another table"],
)
def test_a_row_that_is_gone_is_kept_and_named_with_the_way_to_remove_it(ingest, cli, rows):
    ingest([AT_TABLES, ONE, TWO])
    run = ingest([AT_TABLES, *rows])
    assert "row 2 (P1 & P2 beat P3 & P4, K:9)" in run.err and len(results()) == len(rows) + 1
    cli("remove", "store", "--match", run.err.split('"')[-2])
    assert results() == results("scores.csv")


@pytest.mark.parametrize(("old", "new"), [("2026", "2025"), ("14,1,", "14,2,")], ids=["year", "round"])
def test_rows_that_have_all_moved_are_other_matches_and_the_old_ones_are_named(ingest, old, new):
    ingest([AT_TABLES, ONE, TWO])
    run = ingest([AT_TABLES, ONE.replace(old, new), TWO.replace(old, new)])
    assert (run.status, results()) == (0, ["6:J", "6:J", "K:9", "K:9"])
    assert run.err.count("paipu remove") == 2


@pytest.mark.parametrize(("choice", "copies"), [("--as-corrections", 1), ("--as-new", 2)])
def test_a_sheet_that_is_given_dates_under_another_name_is_not_silently_doubled(ingest, choice, copies):
    rows = [AT_TABLES, ONE, TWO, THREE]
    ingest([row.split(",", 3)[3] for row in rows[:3]])
    run = ingest(rows, "dated.csv")
    assert (run.status, results()) == (2, ["6:J", "K:9"]) and "--as-corrections" in run.err
    for options in ([choice], []):
        assert ingest(rows, "dated.csv", *options).status == 0
        assert results() == sorted(["8:5", *["6:J", "K:9"] * copies])
    assert len(paipu.load("store").filter(since="2026-03-14").matches) >= 3


def test_a_name_used_again_for_next_weeks_results_loses_nothing(ingest):
    ingest([AT_TABLES, ONE, TWO])
    next_week = [AT_TABLES, *(row.replace("03-14", "03-21") for row in (ONE.replace("K,9", "4,Q"), TWO))]
    for rows in (next_week, [*next_week, THREE.replace("03-14", "03-21")]):
        assert ingest(rows).err == ""
    assert results() == ["4:Q", "6:J", "6:J", "8:5", "K:9"]


@pytest.mark.parametrize(
    ("first", "second", "name", "corrected", "both"),
    [
        (winners("aba"), winners("bb"), "scores.csv", "abb", "aabbb"),
        (winners("aba"), winners("ab"), "other.csv", "aab", "aaabb"),
        (winners("a", "2026-03-14"), winners("b", "2026-03-14"), "other.csv", "b", "ab"),
        (winners("aa", "2026-03-14"), winners("bb", "2026-03-14"), "scores.csv", "bb", "aabb"),
        (winners("aba", "2026-03-14"), winners("bb", "2026-03-14"), "other.csv", "abb", "aabbb"),
    ],
)
@pytest.mark.parametrize("choice", ["--as-corrections", "--as-new"])
def test_what_cannot_be_told_changes_nothing_until_the_user_chooses(
    ingest, first, second, name, corrected, both, choice
):
    ingest(first)
    before = results()
    run = ingest(second, name)
    assert (run.status, results()) == (2, before)
    assert all(told in run.err for told in (f"{name}:", "scores.csv:", "--as-corrections", "--as-new"))
    for options in ([choice], [choice]):
        assert ingest(second, name, *options).status == 0
        assert results() == list(both if choice == "--as-new" else corrected)


def test_the_other_rows_of_a_doubtful_file_are_added(ingest):
    ingest([AT_TABLES, ONE])
    run = ingest([AT_TABLES, ONE.replace("K,9", "9,K"), TWO], "other.csv")
    assert (run.status, results()) == (2, ["6:J", "K:9"])


UNDATED = [f"P1,P2,P3,P4,{levels}" for levels in ("K,9", "6,J", "8,Q", "A,4", "T,T", "7,K")]


@pytest.mark.parametrize(
    "rows",
    [
        [*UNDATED[:2], "P1,P2,P3,P4,Q,8", *UNDATED[3:]],
        [*UNDATED[:2], "P1,P2,P3,P4,J,3", *UNDATED[2:]],
        [*UNDATED[:2], "P1,P2,P3,P9,8,Q", *UNDATED[3:]],
    ],
    ids=["result", "inserted", "name"],
)
def test_a_sheet_without_dates_is_known_by_its_other_rows(ingest, rows):
    for version in (UNDATED, rows):
        assert ingest(["a1,a2,b1,b2,level_a,level_b", *version]).status == 0
    assert results() == results("scores.csv")


@pytest.mark.parametrize("column", ["date", "round", "match"])
def test_a_column_added_to_a_stored_sheet_adds_no_match(ingest, column):
    ingest(["a1,a2,b1,b2,level_a,level_b", *UNDATED[:2]])
    values = ["2026-03-14"] * 2 if column == "date" else "12"
    ingest([f"{column},a1,a2,b1,b2,level_a,level_b", *map(",".join, zip(values, UNDATED, strict=False))])
    assert results() == ["6:J", "K:9"]


def test_a_copy_without_dates_counts_once_and_is_named(ingest):
    ingest(winners("ab"))
    assert "taken for a copy" in ingest(winners("ab"), "copy.csv").err and results() == ["a", "b"]
    ingest(winners("ab"), "copy.csv", "--as-new")
    assert results() == list("aabb")


def test_a_workbook_may_gain_a_worksheet(ingest):
    first, second = ([row.split(",") for row in winners(letters)] for letters in ("aba", "bb"))
    ingest(as_xlsx(first), "scores.xlsx")
    assert ingest(as_xlsx(first, second), "scores.xlsx").status == 0
    assert results() == list("aabbb")


def test_another_label_on_the_same_rows_is_not_silently_more_matches(ingest):
    ingest(winners("ab"), "scores.csv", "--label", "event=spring")
    assert ingest(winners("ab"), "scores.csv", "--label", "event=summer").status == 2
    ingest(winners("ab"), "scores.csv", "--label", "event=summer", "--as-corrections")
    assert paipu.load("store").filter(tags={"event": "summer"}).matches.height == len(results()) == 2


def test_an_old_copy_beside_a_corrected_sheet_settles_nothing(cli, save):
    save(f"{AT_TABLES}\n{ONE}\n{TWO}", "club/a.csv")
    save(f"{AT_TABLES}\n{ONE.replace('K,9', '9,K')}\n{TWO}", "club/b.csv")
    cli("ingest", "club", "--store", "store")
    assert results("club") == results() == ["6:J"]
    assert "a.csv:2 and " in cli("audit", "store").out


def test_an_older_store_does_not_undo_a_correction(ingest, cli):
    ingest([AT_TABLES, ONE])
    shutil.copytree("store", "backup")
    ingest([AT_TABLES, ONE.replace("K,9", "9,K")])
    assert (cli("ingest", "backup", "--store", "store").status, results()) == (2, ["9:K"])


def test_an_export_or_a_second_audit_has_the_stores_matches_and_adds_none(ingest, cli):
    numbered = ["match,a1,a2,b1,b2,winner", "1,P5,P6,P7,P8,a"]
    ingest(winners("aba"), "1.csv"), ingest(winners("bb"), "2.csv"), ingest([AT_TABLES, ONE, TWO])
    ingest(numbered, "3.csv"), ingest(numbered, "4.csv", "--as-new")
    right = ["6:J", "K:9", *"aaaabbb"]
    cli("export", "store", "-o", "all.jsonl")
    for source in ("all.jsonl", "store"):
        assert cli("ingest", source, "--store", "store").status == 0
        assert results() == results(source) == right
    assert paipu.load("store", rules="tournament").matches.height == len(right)


def test_score_lines_in_a_log_are_told_apart_and_corrected_as_rows_are(ingest):
    def line(round_, winner):
        return guandan(
            players=FOUR, played_at="2026-03-14", tags={"round": round_}, winner=winner, stopped=True
        )

    ingest(line(1, 0), "1.jsonl"), ingest(line(2, 1), "2.jsonl")
    assert results() == ["a", "b"]
    assert "corrected match" in ingest(line(2, 0), "2.jsonl").out and results() == ["a", "a"]
    assert ingest(line(2, 1), "3.jsonl").status == 2


def test_a_corrected_score_of_another_game_replaces_the_old_one(ingest):
    for scores in ([2, -1, -1], [4, -2, -2]):
        log = {"game": "doudizhu", "id": "7", "players": FOUR[:3], "hands": [{"result": {"scores": scores}}]}
        run = ingest(log, "log.jsonl")
    assert "scores 2, -1 and -1. It is now" in run.out
    assert paipu.load("store").seats["points"].to_list() == [4, -2, -2]


def test_a_log_that_numbers_its_results_afresh_on_each_run_loses_none(ingest):
    for winner, status in ((0, 0), (1, 2)):
        logs = [guandan(id=name, players=FOUR, winner=winner, stopped=True) for name in "12"]
        assert ingest(logs, "log.jsonl").status == status
    assert results() == ["a", "a"]


def test_a_summary_row_and_the_hands_of_its_match_are_one_match(ingest):
    ingest([AT_TABLES, "2026-03-14,1,1,P1,P2,P3,P4,8,2"])
    ingest(
        ["date,round,table,a1,a2,b1,b2,first,second", *["2026-03-14,1,1,P1,P2,P3,P4,P1,P2"] * 2], "hands.csv"
    )
    assert paipu.load("store").matches["hands"].to_list() == [2]


@pytest.mark.parametrize("seed", range(3))
def test_a_sheet_that_is_edited_all_season_leaves_the_store_equal_to_it(ingest, seed):
    chance, rows = random.Random(seed), {}
    for round_ in range(1, 6):
        names = chance.sample([f"P{number}" for number in range(8)], 8)
        for table in (1, 2):
            rows[f"2026-03-{10 + round_ // 2},{round_},{table}," + ",".join(names[table - 1 :: 2])] = ""
        for place in [*list(rows)[-2:], *chance.sample(list(rows), 2)]:
            rows[place] = ",".join(chance.sample("3456789TJQK", 2))
        order = chance.sample(list(rows), len(rows))
        assert ingest([AT_TABLES, *(f"{place},{rows[place]}" for place in order)]).status == 0
        assert results() == sorted(levels.replace(",", ":") for levels in rows.values())


def test_one_deal_played_alike_at_two_tables_is_two_matches(ingest):
    (match,) = simulated(hands=1)
    del match["id"]
    for table in (1, 2):
        ingest(match | {"tags": {"table": table}}, f"{table}.jsonl")
    assert paipu.load("store").matches.height == 2


def test_logs_that_share_an_id_are_still_told(cli, save):
    logs = [guandan(scored("02"), id="1", played_at=day) for day in ("2026-03-07", "2026-03-14")]
    assert "kept, as 1~2" in cli("audit", save(logs)).err


def test_records_of_one_run_that_are_united_are_counted_aloud(cli, save):
    logs = [{key: value for key, value in match.items() if key != "id"} for match in simulated(3, hands=1)]
    one, two = save(logs, "one.jsonl"), save(logs[:2], "two.jsonl")
    (line,) = cli("ingest", one, two, "--store", "store").err.splitlines()
    assert line.startswith("4 records were counted as 2 matches") and "`id`" in line
    assert cli("ingest", save(logs, "three.jsonl"), "--store", "store").err == ""


def test_a_forfeit_keeps_its_reason_from_store_to_store_until_it_is_corrected(cli, ingest):
    header, table = "date,round,table,a1,a2,b1,b2,winner,ruling", "2026-03-14,1,1,P1,P2,P3,P4"
    ingest([header, f"{table},b,forfeit"])
    cli("ingest", "store", "--store", "copy")
    assert "ruling (forfeit)" in cli("audit", "copy").out
    ingest([header, f"{table},a,"])
    assert results() == ["a"]
    assert "forfeit" not in cli("audit", "store").out + str(paipu.load("store").matches.rows())
