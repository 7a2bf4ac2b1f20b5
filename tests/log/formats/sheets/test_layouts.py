"""Sheets as clubs lay them out for themselves."""

import pytest

from paipu.log.formats import sheets
from paipu.words import use_language
from tests.log.formats.sheets.seasons import TABLE, TEAMS, Sheet, sheet


def winners(read):
    return [set(players[team::2]) for players, team, *_ in read.results]


@pytest.mark.parametrize(
    "text",
    [
        "甲队,乙队,甲队打到,乙队打到\n张三、李四,王五、赵六,9,5",
        "甲方,乙方,赢家\n张三 李四,王五／赵六,甲方",
        "甲队,,乙队,,胜方\n张三,李四,王五,赵六,李四",
        "Team A,Team B,winner\n王五 & 赵六,张三/李四,b",
        "红方1,红方2,蓝方1,蓝方2,蓝方级数,红方级数\n张三,李四,王五,赵六,5,9",
        "红方,蓝方,赢方\n王五、赵六,张三、李四,蓝方胜",
        "东,西,南,北,东西级数,南北级数\n张三,李四,王五,赵六,9,5",
        "东,南,西,北,赢方\n王五,张三,赵六,李四,南北",
        "东西,南北,赢方\n张三、李四,王五、赵六,东西",
        "north,east,south,west,level_ns,level_ew\n王五,张三,赵六,李四,5,9",
        "东,西,南,北,头游,二游\n张三,李四,王五,赵六,西,东",
        "甲队,甲1,甲2,乙队,乙1,乙2,胜方\n猛虎,张三,李四,飞龙,王五,赵六,甲",
    ],
)
def test_teams_may_be_named_in_several_ways(text):
    read = Sheet(text)
    assert (winners(read), read.problems) == ([{"张三", "李四"}], [])


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        (f"东,西,南,北,甲方级数,乙方级数\n{TABLE},9,5", "“level_ew” and “level_ns”"),
        (f"{TEAMS},东西级数,南北级数\n{TABLE},9,5", "“level_a” and “level_b”"),
        (f"红1,红2,蓝1,蓝2,甲方级数,乙方级数\n{TABLE},9,5", "“level_red” and “level_blue”"),
        (f"东,西,南,北,胜方\n{TABLE},甲", "Write NS, EW"),
        (f"{TEAMS},胜方\n{TABLE},东西", "Write a, b"),
        (f"东,西,南,北,头游,二游\n{TABLE},甲1,甲2", "“甲1” is not at this table"),
    ],
)
def test_which_team_is_which_is_never_guessed(text, cure):
    read = Sheet(text)
    assert read.records == [] and cure in read.problems[0][1]


@pytest.mark.parametrize("cell", ["张三李四", "张 三", "Ann Lee", "张三、李四、孙七"])
def test_a_teams_cell_must_hold_two_names(cell):
    read = Sheet(f"甲队,乙队,胜方\n{cell},王五、赵六,甲")
    assert read.records == [] and "Row 2, column “甲队”" in read.problems[0][1]


def test_levels_may_have_their_spoken_names():
    read = sheet("match,level_a,level_b", "1,勾,圈", "2,老K,尖", "3,过尖,尖")
    assert [result[1:] for result in read.results] == [(1, "J", "Q"), (1, "K", "A"), (0, "A", "A")]


def test_a_ditto_repeats_the_cell_above():
    rows = ["2026-03-14,张三、李四,王五、赵六,9,5", "同上,〃,孙七、周八,同上,K"]
    first, second = Sheet("\n".join(["日期,甲队,乙队,甲方级数,乙方级数", *rows])).logs
    assert (second["played_at"], second["final_levels"]) == ("2026-03-14", ["9", "K"])
    assert second["players"][::2] == first["players"][::2] == ["张三", "李四"]


@pytest.mark.parametrize("date", ["3月7日", "3/7", "3.7", "7-Mar", "14/3"])
def test_a_missing_year_is_told_once(date):
    read = sheet("date,match,level_a,level_b", *(f"{date},{n},9,5" for n in range(3)))
    assert read.problems == [
        (
            2,
            f"Row 2, column “date”: “{date}” has no year. Every row with such a date is left out (3 in all). "
            "Add the year, as in 2026-03-07.",
        )
    ]


def test_an_error_names_the_sheets_own_heading_and_row():
    use_language("zh")
    ((_, sentence),) = sheet("第一名,第二名", "North,South", "Nroth,South").problems
    assert sentence.startswith("第3行“第一名”一列：") and "first" not in sentence


def test_a_table_that_is_nearly_a_sheet_is_told_what_it_lacks():
    problem = sheets.near_miss("Spring\n日期,轮次,甲队,乙队,得分\n", "scores.csv")
    sentence = problem.finding.sentence()
    assert problem.line == 2 and "lacks a result" in sentence
    assert "Recognised: “日期”, “轮次”, “甲队”, “乙队”. Not recognised: “得分”." in sentence
    assert "lacks the players" in sheets.near_miss("日期,一队,二队,胜方\n", "").finding.sentence()
    assert sheets.near_miss("日期,姓名,金额\n", "fees.csv") is None


@pytest.mark.parametrize(
    ("column", "text"),
    [("裁决", "甲方弃权"), ("弃权", "甲方"), ("备注", "张三中途弃权"), ("ruling", "A forfeits")],
)
def test_a_team_that_gives_up_loses_although_it_was_ahead(column, text):
    read = Sheet(f"{TEAMS},level_a,level_b,{column}\n张三,李四,王五,赵六,K,5,{text}")
    assert (winners(read), read.problems) == ([{"王五", "赵六"}], [])


@pytest.mark.parametrize(
    ("column", "text"),
    [
        ("裁决", "甲方作弊，判负"),
        ("弃权", "是"),
        ("备注", "张三缺席"),
        ("弃权", "甲方胜"),
        ("备注", "判乙方胜"),
    ],
)
def test_a_forfeit_that_names_no_loser_plainly_needs_a_winner(column, text):
    head, row = f"{TEAMS},level_a,level_b,{column},winner", f"张三,李四,王五,赵六,K,5,{text}"
    read = Sheet(f"{head}\n{row},")
    assert not read.records and "does not say who won" in read.problems[0][1]
    assert winners(Sheet(f"{head}\n{row},a")) == [{"张三", "李四"}]


@pytest.mark.parametrize("spelling", ["第12轮", "第十二轮", "Round 12", "012", "１２轮"])
def test_a_round_is_the_same_however_its_number_is_spelt(cli, save, spelling):
    for name, number in (("1", "12"), ("2", spelling)):
        save(f"日期,轮次,{TEAMS},胜方\n2026-03-07,{number},{TABLE},a", f"club/{name}.csv")
    assert cli("audit", "club", "--format", "json").json["matches"] == 1
    for tag in ("round=12", f"轮次={spelling}"):
        assert cli("audit", "club/2.csv", "--tag", tag, "--format", "json").json["matches"] == 1


def test_evenings_take_their_dates_from_their_titles_and_a_store_follows(cli, save):
    first, second = (
        f"2026年10月{day}日 周赛\nround,table,{TEAMS},level_a,level_b\n1,1,{TABLE},{levels}\n"
        for day, levels in ((10, "K,5"), (17, "4,9"))
    )
    footer = "制表日期：2026年11月1日\n"
    dates = [
        [record.match.played_at for record in Sheet(text).records]
        for text in (first + footer, first + second)
    ]
    assert dates == [[None], ["2026-10-10", "2026-10-17"]]
    for text in (first, first + second):
        assert cli("ingest", save(text, "s.csv"), "--store", "store").status == 0
    audited = cli("audit", "store", "--format", "json").json
    assert (audited["matches"], audited["findings"]) == (2, [])


def test_a_near_miss_is_explained_if_it_was_named_and_skipped_in_a_folder(cli, save):
    save(f"{TEAMS},winner\n{TABLE},a\n", "club/scores.csv")
    run = cli("audit", save("日期,甲队,乙队,得分\n", "club/near.csv"))
    assert run.status == 2 and "Not recognised: “得分”" in run.out
    save("match,hand,level\n1,1,5\n", "club/exported.csv")
    run = cli("audit", "club")
    assert "exported.csv" not in run.out
    assert run.status == 0 and "nothing in it is counted" in run.out and "“得分”" in run.out


def test_a_row_that_cannot_be_read_is_not_said_to_stop_in_mid_hand(cli, save):
    out = cli("audit", save(f"{TEAMS},first,second\n{TABLE},North,South\n{TABLE},Nroth,South\n", "s.csv")).out
    assert "Row 3" in out and "hand 2: note [unfinished] Nothing is known" in out


def test_a_ditto_under_a_merged_heading_repeats_its_own_column():
    rows = ("张三,李四,王五,赵六,9,K", "同上,钱七,王五,赵六,Q,4", "孙八,同上,王五,赵六,A,7")
    read = Sheet("\n".join(["甲队,,乙队,,甲方级数,乙方级数", *rows]))
    assert [record.match.players[::2] for record in read.records] == [
        ("张三", "李四"),
        ("张三", "钱七"),
        ("孙八", "钱七"),
    ]


def test_the_examples_made_up_date_does_not_pass_to_a_real_row(cli):
    (record,) = Sheet(cli("schema", "--sheet").out + ",,Ann,Bob,Cy,Di,,,,10,K\n").records
    assert record.match.played_at is None
