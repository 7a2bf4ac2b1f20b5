"""Whoever reads the standings is told of results that may be counted wrongly."""

import pytest

HEADER = "date,round,table,a1,a2,b1,b2,level_a,level_b,remark"
USUAL = [f"2026-03-07,{number},1,张建国,刘芳,Robert,player-1,9,5," for number in range(3)]


def sheet(*rows):
    return "\n".join([HEADER, *rows])


@pytest.mark.parametrize(("slip", "meant"), [("刘方", "刘芳"), ("建国", "张建国"), ("Roberrt", "Robert")])
def test_a_rare_name_that_is_one_character_from_a_frequent_one_gets_a_note(cli, save, slip, meant):
    out = cli("audit", save(sheet(*USUAL, f"2026-03-07,3,1,{slip},p,q,r,9,5,"), "s.csv")).out
    assert "s.csv:5: note" in out and f"“{slip}” plays in only 1 match (row 5). Was “{meant}” meant?" in out


@pytest.mark.parametrize(
    "row", ["3,1,刘方,刘芳,q,r", "2,2,刘方,p,q,r", "3,1,player-2,p,q,r", "3,1,李建华,p,q,r"]
)
def test_names_that_played_at_once_or_are_meant_to_differ_get_none(cli, save, row):
    path = save(sheet(*USUAL, f"2026-03-07,{row},9,5,"), "s.csv")
    assert cli("audit", path, "--format", "json").json["findings"] == []


@pytest.mark.parametrize(
    ("row", "doubt"),
    [
        ("2026-03-14,1,1,刘方,p,q,r,9,5,", "Was “刘芳” meant?"),
        ("2026-03-07,1,2,张建国,刘芳,Robert,player-1,9,5,", "at two tables in round 1"),
        ("2026-03-14,1,1,o,p,q,r,9,5,作废", "marked “作废”, but it counts"),
    ],
)
def test_a_doubt_is_told_with_the_standings_of_a_folder_or_of_a_store(cli, save, row, doubt):
    for path in (save(sheet(*USUAL), "club/1.csv"), save(sheet(row), "club/2.csv")):
        cli("ingest", path, "--store", "store")
    for source in ("club", "store"):
        assert doubt in cli("stats", source, "--topic", "standings").err
        assert doubt in cli("audit", source).out


def test_a_forfeit_beside_the_last_hand_of_a_match_is_a_doubt(cli, save):
    path = save("a1,a2,b1,b2,first,second,remark\no,p,q,r,o,p,\no,p,q,r,o,p,甲方弃权", "s.csv")
    assert "marked “甲方弃权”" in cli("stats", path, "--topic", "standings").err
