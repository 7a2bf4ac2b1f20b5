import gzip
import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paipu import PaipuError
from paipu.log import Problem, Record
from paipu.log.codec import match_as_json
from paipu.log.dates import read_date
from paipu.store.ingest import Settings
from paipu.store.ingest.tabulate import tabulate
from tests.log.formats.saving import zipped
from tests.logs import actions, guandan, read, replayed, simulated

MATCHES = [match | {"players": ["北家", "西家", "南家", "东家"]} for match in simulated(3, hands=2)]
LINES = [json.dumps(match, ensure_ascii=False) for match in MATCHES]
CLEAN = "\n".join(LINES) + "\n"


def written(items):
    return [json.loads(match_as_json(item.match)) if isinstance(item, Record) else item for item in items]


def problem(content):
    (only,) = read(content if isinstance(content, str) else json.dumps(content))
    return only


def shouted(value, key=None):
    """Keys and words in capitals, numbers as strings, cards as lists."""
    if key in ("id", "tags", "rules"):
        return value
    if isinstance(value, dict):
        return {name.upper(): shouted(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [shouted(item, key) for item in value]
    return value.lower().replace("t", "10").split() if key in ("cards", "deal") else str(value).upper()


SAVED_AS = {
    "lines": CLEAN,
    "array": json.dumps(MATCHES),
    "pretty array": json.dumps(MATCHES, indent=2),
    "run together": "".join(LINES),
    "printed dicts": "".join(f"{match}\n" for match in MATCHES),
    "another case": "\n".join(json.dumps(shouted(match)) for match in MATCHES),
    "zip": zipped(
        {"a/1.json": LINES[0], "notes.txt": "hello", "a/2.gz": gzip.compress("".join(LINES[1:]).encode())}
    ),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_reads_as_a_clean_one(form):
    assert written(read(SAVED_AS[form])) == MATCHES


@pytest.mark.parametrize("form", ["lines", "pretty array", "run together"])
def test_records_are_read_across_blocks(form, monkeypatch):
    monkeypatch.setattr("paipu.log.formats.text._BLOCK_BYTES", 700)
    monkeypatch.setattr("paipu.log.formats.archives._CHUNK_BYTES", 700)
    assert written(read(SAVED_AS[form])) == MATCHES


def test_a_record_knows_the_line_that_it_starts_on():
    text = SAVED_AS["pretty array"]
    starts = [number for number, line in enumerate(text.splitlines(), start=1) if line == "  {"]
    assert [record.line for record in read(text)] == starts


@pytest.mark.parametrize("cut", [1, 20, 300, LINES[1].index('"actions": [') + 12, len(LINES[1]) - 1])
@pytest.mark.parametrize("after", ["\n", ""])
def test_a_torn_line_costs_only_itself(cut, after):
    items = read(f"{LINES[0]}\n{LINES[1][:cut]}{after}{LINES[2]}\n")
    assert [entry for entry in written(items) if not isinstance(entry, Problem)] == [MATCHES[0], MATCHES[2]]
    assert [entry.line for entry in items if isinstance(entry, Problem)] == ([2] if cut > 1 or after else [])


def test_a_line_that_lacks_its_start_is_one_problem():
    first, broken, last = written(read(f"{LINES[0]}\n{LINES[1][500:]}\n{LINES[2]}\n"))
    assert ([first, last], broken.line) == ([MATCHES[0], MATCHES[2]], 2)


def test_a_slip_in_a_pretty_printed_record_costs_only_that_record():
    parts = [json.dumps(match, indent=2) for match in MATCHES]
    parts[1] = parts[1].replace('"level": "2",', '"level": "2"', 1)
    first, broken, last = written(read("\n".join(parts)))
    assert [first, last] == [MATCHES[0], MATCHES[2]]
    line = "\n".join(parts).split('"level": "2"\n')[0].count("\n") + 2
    assert f"not valid JSON, at line {line}," in broken.finding.sentence()


TYPED = """{"game":"guandan",
"hands":[{"level":"5",
"actions":[{"seat":0,"type":"pass"},
{"seat":1,"type":"pass"}]}]}"""


@pytest.mark.parametrize("after", ["", "\n" + LINES[0]], ids=["alone", "before another"])
@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ('"pass"},', '"pass"}', "line 4, column 1: a comma is missing before “{"),
        ('"5",', '"5"', "line 3, column 1: a comma is missing"),
        ('"seat":0,', '"seat":0 ', "line 3, column 22: a comma is missing"),
        ('"pass"}]', '"pass"},]', "not valid JSON, at line 4"),
        ('"game"', "“game”", "line 1, column 2: “ is Chinese punctuation"),
        ('"5"', "“5”", "line 2, column 19: “ is Chinese punctuation"),
        ('"level":', '"level"：', "line 2, column 18: ： is Chinese punctuation"),
        ('"seat":0,', '"seat":0，', "line 3, column 21: ， is Chinese punctuation"),
    ],
)
def test_a_slip_in_typed_json_is_one_problem_with_its_place(right, wrong, told, after):
    broken, *rest = written(read(TYPED.replace(right, wrong) + after))
    assert told in broken.finding.sentence()
    assert rest == MATCHES[: bool(after)]


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("{“game”：“guandan”，“hands”：[]}", 2),
        ('{"game":"guandan”,"hands":[]}', 17),
        ('{"hands":[],"game":"x”}', 22),
    ],
)
def test_chinese_quotation_marks_are_named(text, column):
    sentence = problem(text).finding.sentence()
    assert f"line 1, column {column}:" in sentence and "Chinese punctuation" in sentence


@pytest.mark.parametrize("game", [{"game": "guandan"}, {}])
def test_a_bare_hand_is_told_to_wrap_itself(game):
    sentence = problem({"level": "2", "actions": actions("0 S3")} | game).finding.sentence()
    assert "Wrap" in sentence and '"hands": [' in sentence


def test_a_file_in_no_known_format_is_told_which_are_known():
    assert "OpenGuanDan" in problem("hello\n").finding.sentence()


def hand(script="0 S3", **changes):
    return guandan({"actions": [*actions("0 S3"), actions(script)[0] | changes]})


@pytest.mark.parametrize(
    ("log", "field", "cause"),
    [
        (hand("1 S1"), "hands[0].actions[1].cards", "“S1” is not a card"),
        (hand(cards=5), "hands[0].actions[1].cards", "Cards must be text"),
        (hand(cards=[]), "hands[0].actions[1].cards", "needs “cards”"),
        (hand(type="pass"), "hands[0].actions[1].cards", "A pass has no cards"),
        (hand(type="tribute"), "hands[0].actions[1].to", "needs “to”"),
        (hand("1 S3 S4", type="tribute", to=0), "hands[0].actions[1].cards", "is one card"),
        (hand("4 S3"), "hands[0].actions[1].seat", "counts from 1"),
        (hand(seat="north"), "hands[0].actions[1].seat", "a seat's number"),
        (hand(type="plya"), "hands[0].actions[1].type", "Did you mean “play”"),
        (hand(type="bid", value=1), "hands[0].actions[1].type", "no type of action “bid”"),
        (hand(kind="fullhouse"), "hands[0].actions[1].kind", "Did you mean “full_house”"),
        (hand(seconds=-1), "hands[0].actions[1].seconds", "a number from 0 up"),
        (guandan({"level": "1"}), "hands[0].level", "not a rank"),
        (guandan({"level": "HR"}), "hands[0].level", "a rank from 2 to A"),
        (guandan({"deal": ["S2"]}), "hands[0].deal", "1 entries here for 4 seats"),
        (guandan({"result": {"order": [0, 0]}}), "hands[0].result.order", "at most once"),
        (guandan({"actions": [{"seat": 0}]}), "hands[0].actions[0].type", "“type” is missing"),
        (guandan(played_at="03/04/2026"), "played_at", "Put the year first"),
        (guandan(paipu=2), "paipu", "Upgrade Paipu"),
        (guandan(game="guan dan"), "game", "Did you mean “guandan”"),
        ({"game": "guandan"}, "hands", "“hands” is missing"),
    ],
)
def test_bad_input_gets_its_field_and_its_cause(log, field, cause):
    found = problem(log).finding
    assert (found.code, found.facts["field"]) == ("unreadable", field)
    assert cause in found.sentence()


def test_a_bad_field_is_placed_by_hand_and_step():
    found = problem(hand("1 S1") | {"id": "club"})
    assert (found.line, found.match, found.finding.hand, found.finding.step) == (1, "club", 1, 2)


def test_unknown_fields_are_kept_and_a_misspelt_one_gets_a_note():
    log = hand(think=[1, {"a": None}]) | {"paipu": 1, "table": 5, "pases_recorded": False}
    (record,) = read(json.dumps(log))
    assert written([record]) == [log]
    assert [note.sentence() for note in record.notes] == [
        "The field “pases_recorded” is not part of the format and has no effect. Was “passes_recorded” meant?"
    ]


def test_tags_may_have_any_name():
    log = guandan(paipu=1, tags={"$unknown": "x"})
    assert written(read(json.dumps(log))) == [log]


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=3)
    | st.sampled_from(["S2", "A", "pass"]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["seat", "turn", "order"]), inner)
    ),
    max_leaves=6,
)


@pytest.mark.parametrize("game", ["guandan", "doudizhu", "gandengyan"])
@given(st.data(), JSON)
def test_any_value_in_any_field_ends_in_a_replay_or_a_sentence(game, data, value):
    (log,) = simulated(hands=2, game=game)
    last = log["hands"][1]
    parts = [
        (log, "paipu id played_at players rules tags winner stopped final_levels hands"),
        (last, "level levels previous_order dealer landlord deal kitty talon position actions result ruling"),
        (last["actions"][0], "seat type to cards kind rank value seconds refused tags"),
        (last["result"], "order levels left winner scores"),
    ]
    part, names = data.draw(st.sampled_from(parts))
    part[data.draw(st.sampled_from(names.split()))] = value
    (item,) = read(json.dumps(log))
    if isinstance(item, Record):
        assert tabulate([item], Settings())[0]["matches"].height == 1
    findings = [item.finding] if isinstance(item, Problem) else replayed(log).findings
    assert all(finding.sentence() for finding in findings)


@pytest.mark.parametrize(
    "spelt",
    [
        *(
            "2026-03-14",
            "2026/3/14",
            "2026年3月14日",
            "26年3月14号",
            "2026年3月14日 星期六",
            "２０２６．３．１４",
        ),
        *("14.03.2026", "3/14/2026", "3/14/26", "14 Mar 2026", "14-Mar-26", "Saturday, March 14th, 2026"),
    ],
)
def test_a_date_that_can_mean_only_one_day_is_read(spelt):
    assert read_date(spelt) == datetime(2026, 3, 14)
    for time in ("21:30", "9:30 PM", "9:30:00 pm", "下午9:30", "21点30分"):
        assert read_date(f"{spelt} {time}") == datetime(2026, 3, 14, 21, 30)


@pytest.mark.parametrize(
    "spelt", ["2026-03-14T20:00+08:00", "Sat, 14 Mar 2026 12:00:00 GMT", "1773489600", "1773489600000"]
)
def test_a_moment_is_read_with_its_zone(spelt):
    assert read_date(spelt) == datetime(2026, 3, 14, 12, tzinfo=UTC)


@pytest.mark.parametrize("spelt", ["03/04/2026", "14/03/26", "3月14日", "2026-02-30", "14 Mai 2026", "2026"])
def test_a_date_in_doubt_is_never_guessed(spelt):
    with pytest.raises(PaipuError, match="Put the year first"):
        read_date(spelt)


@pytest.mark.parametrize(
    "cards",
    ["s5 ht sb", ["S5", "HT", "SB"], "5s 10h BJ", "♠5,♥10,小王", "黑桃5 红桃10 小王", "Ｓ５，Ｈ１０　ＳＢ"],
)
def test_every_spelling_of_cards_is_read_in_every_field(cards):
    def log(cards):
        told = {"deal": [cards, None, None], "kitty": cards, "talon": cards, "result": {"left": [cards] * 3}}
        hand = told | {"actions": [{"seat": 0, "type": "play", "cards": cards}]}
        return {"paipu": 1, "game": "doudizhu", "hands": [hand]}

    assert written(read(json.dumps(log(cards)))) == [log("S5 HT SB")]
