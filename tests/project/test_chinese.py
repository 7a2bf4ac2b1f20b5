"""Chinese says all that English says, from the same facts, and leaves no English behind."""

import json
import re
import string

import pytest
from matplotlib.text import Text
from rich.cells import cell_len

import paipu
from paipu.rules.games import GAMES
from paipu.rules.options import spelt
from paipu.show.charts import charts_of
from paipu.show.charts.look import _our_style, drawn
from paipu.show.charts.plots import shortened
from paipu.stats.topics import TOPICS
from paipu.words import catalogue_of, use_language
from tests.logs import ROOT, SAMPLES

ENGLISH, CHINESE = catalogue_of("en"), catalogue_of("zh")
CASES = sorted((ROOT / "tests" / "cases").glob("*.jsonl"))
HAN = re.compile("[\u4e00-\u9fff]")
CARDS = r"\b(?:[SHCD]?[2-9TJQKA]|SB|HR)\b"
FLAGS = r"--(?:rules|set|format) [\w=-]+|\w+=\w+"
PLAYERS = r"\bbot-\d"
LOGGED_REASON = "裁决（.*?）"


def facts(template):
    return {field for _, field, _, _ in string.Formatter().parse(template) if field is not None}


def english_in(text, *allowed):
    for pattern in (*allowed, FLAGS, PLAYERS, CARDS):
        text = re.sub(pattern, " ", text, flags=re.ASCII)
    return set(re.findall("[A-Za-z]+", text))


def test_both_languages_have_the_same_keys():
    assert sorted(ENGLISH.keys() ^ CHINESE.keys()) == []


def test_a_chinese_template_uses_only_the_facts_of_its_twin():
    assert [key for key in CHINESE if facts(CHINESE[key]) - facts(ENGLISH.get(key, ""))] == []


def test_chinese_is_followed_by_chinese_punctuation():
    assert [key for key, text in CHINESE.items() if re.search(HAN.pattern + r"[,.;:?!()]", text)] == []


def test_a_list_with_a_space_around_it_has_one_around_its_last_joint(cli):
    tight = r"\{\w+:(?:and|or)\|\w*\}"
    assert [key for key, text in CHINESE.items() if re.search(f" {tight}|{tight} ", text)] == []
    assert "须以 .xlsx 或 .csv 结尾" in cli("schema", "--sheet", "-o", "scores.txt", "--lang", "zh").err


def test_every_kind_of_play_has_a_chinese_name():
    kinds = {kind for game in GAMES.values() for kind in game.kinds}
    assert [kind for kind in kinds if not HAN.search(CHINESE.get(f"kind.{kind}", ""))] == []


@pytest.mark.parametrize("cases", CASES, ids=lambda path: path.stem)
def test_every_case_gets_a_chinese_sentence_and_the_same_data(cli, cases):
    english, chinese = (
        cli("audit", cases, "--format", "json", "--lang", language).json["findings"]
        for language in ("en", "zh")
    )
    logged = map(json.loads, cases.read_text("utf-8").splitlines())
    assert {case["id"] for case in logged if case["tags"]["expect"]} <= {found["match"] for found in chinese}
    for found in chinese:
        assert HAN.search(found["message"]) and english_in(found["message"], LOGGED_REASON) == set(), found
    assert [found | {"message": ""} for found in chinese] == [found | {"message": ""} for found in english]


def test_the_audit_leaves_no_english(cli):
    run = cli("audit", SAMPLES, "--lang", "zh")
    assert "第2局：违规 [wrong_level] 牌谱记本局打A，但应打4。" in run.out
    assert english_in(run.out + run.err, r"(?m)^.*\.(?:jsonl|txt)", r"simulated-[\w-]+", r"\[\w+\]") == set()


def test_statistics_leave_no_english(cli):
    topics = [f"--topic={topic}" for topic in TOPICS]
    run = cli("stats", SAMPLES, *CASES, *topics, "--sample=20", "--include-invalid", "--lang", "zh")
    users = (r"\S*\.txt", r"[a-z]+(?:-\w+)+", r"doudizhu: .*", r"“\w+”")
    assert english_in(run.out + run.err, *users, "paipu stats SOURCE", "--names") == set()


def test_the_rules_leave_no_english(cli):
    books = [game.rules for game in GAMES.values()]
    options = [(book, name) for book in books for name in book.option_names]
    names = [name for book in books for name in (*book.sets, *book.option_names)]
    names += [spelt(value) for book, name in options for value in book.values(name)]
    names += [
        "Botzone",
        "DouZero",
        "FightTheLandlord",
        "NJUPT",
        "OpenGuanDan",
        "OpenSpiel",
        "Python",
        "RLCard",
        "triple_pair,four_singles",
    ]
    known = "|".join(sorted(map(re.escape, names), key=len, reverse=True))
    assert english_in(cli("rules", "--lang", "zh").out, rf"\b(?:{known})\b") == set()


def test_a_single_tribute_is_no_single_card(cli):
    out = cli("stats", SAMPLES / "guandan.jsonl", "--topic", "tribute", "--lang", "zh").out
    assert "单贡" in out and "单张" not in out


def test_csv_is_the_same_in_both_languages(cli):
    english, chinese = (
        cli(
            "stats", SAMPLES / "guandan.jsonl", "--topic", "tribute", "--format", "csv", "--lang", language
        ).out
        for language in ("en", "zh")
    )
    assert chinese == english != ""


def test_tables_line_up(cli):
    out = cli("stats", SAMPLES / "guandan.jsonl", "--topic", "bombs", "--lang", "zh").out
    tables = re.findall(r"^( .*)\n(─+)\n((?: .*\n)+)", out, re.MULTILINE)
    assert len(tables) > 10
    for heading, rule, rows in tables:
        # The last column is one of numbers, so every line ends at the same place.
        assert {cell_len(line.rstrip()) for line in (heading, *rows.splitlines())} == {len(rule) - 1}


def test_charts_leave_no_english():
    use_language("zh")
    tables = paipu.load(SAMPLES / "guandan.jsonl").stats("tribute")
    with _our_style():
        for chart in charts_of(tables).values():
            assert english_in(" ".join(text.get_text() for text in drawn(chart).findobj(Text))) == set()


def test_wide_names_are_shortened_to_the_room_that_they_take():
    use_language("zh")
    assert shortened("欧阳娜娜", 9) == "欧阳娜娜"
    assert shortened("淮安掼蛋俱乐部", 9) == "淮安掼蛋…"
    assert shortened("abcdefghij", 9) == "abcdefgh…"


def test_the_locale_picks_chinese_and_the_option_overrules_it(cli, monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert "掼蛋：规则集" in cli("rules").out
    assert "Guandan: rule sets" in cli("rules", "--lang", "en").out
