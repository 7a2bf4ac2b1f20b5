"""A store keeps its reviews, and never serves one that is out of date."""

import copy

import pytest

import paipu
from paipu.coach import reviews
from paipu.store.reviews import Kept
from tests.logs import simulated

QUICK = ("--effort", "quick", "--budget", 2000, "--jobs", 1, "--format", "json")


@pytest.fixture
def matches(cli, save):
    matches = simulated(2, game="doudizhu", hands=1)
    cli("ingest", save(matches), "--store", "store")
    return matches


@pytest.fixture
def work(monkeypatch):
    """The jobs that were run."""
    done, run = [], reviews._run
    monkeypatch.setattr(reviews, "_run", lambda threads, jobs: done.extend(jobs) or run(threads, jobs))
    return done


def kept(cli):
    return cli("sql", "store", "--query", "select * from reviews", "--format", "json").json


def test_a_second_review_does_no_work_and_says_the_same(cli, matches, work):
    first = cli("review", "store", *QUICK).json
    assert work
    work.clear()
    assert cli("review", "store", *QUICK).json == first and not work
    assert [(row["step"], row["grade"], row["loss"]) for row in kept(cli)] == [
        (one["step"], one["grade"], one["loss"]) for hand in first["hands"] for one in hand["decisions"]
    ]


def test_a_stopped_review_goes_on_where_it_was(cli, matches, work):
    cli("review", "store", "--match", matches[0]["id"], *QUICK)
    work.clear()
    cli("review", "store", *QUICK)
    assert len(work) == len(matches[1]["hands"][0]["actions"]) + 1  # Each decision, and hindsight.


def test_a_removed_match_takes_its_reviews_with_it(cli, save, matches, tmp_path):
    cli("review", "store", *QUICK)
    cli("remove", "store", "--match", matches[0]["id"])
    assert matches[0]["id"].encode() not in (tmp_path / "store" / "reviews.sqlite").read_bytes()
    cli(
        "ingest",
        save(copy.deepcopy(matches[1]) | {"id": matches[0]["id"]}, "other.jsonl"),
        "--store",
        "store",
    )
    assert {row["match"] for row in kept(cli)} == {matches[1]["id"]}


def test_another_engine_or_other_rules_find_nothing_kept(cli, matches, monkeypatch):
    cli("review", "store", *QUICK)
    with monkeypatch.context() as patch:
        patch.setattr(reviews, "version_of", lambda *packages: b"another")
        assert kept(cli) == []
    assert kept(cli)
    cli("ingest", "log.jsonl", "--store", "store", "--set", "base_score=2")
    assert kept(cli) == []


def test_a_damaged_file_of_reviews_loses_only_time(cli, matches, tmp_path):
    first = cli("review", "store", *QUICK).json
    (tmp_path / "store" / "reviews.sqlite").write_bytes(b"torn" * 2000)
    assert cli("review", "store", *QUICK).json == first and kept(cli)


def test_python_grades_a_player_and_reads_the_table(matches, tmp_path):
    data = paipu.load(tmp_path / "store")
    assert data.reviews.is_empty()
    rows = data.review(effort="quick", player="bot-1")
    own = data.actions.filter(seat=1).select("match", "hand", "turn")
    assert rows.select("match", "hand", "turn").equals(own) and set(rows["player"]) == {"bot-1"}
    assert paipu.load(tmp_path / "store").reviews.equals(rows)


@pytest.mark.parametrize(("filters", "first"), [((), 0), (("--last", 1), 1)])
def test_a_store_brings_its_reviews_into_another(cli, matches, work, tmp_path, filters, first):
    before = cli("review", "store", *QUICK).json["hands"]
    work.clear()
    cli("ingest", "store", "--store", "new", *filters)
    assert set(Kept(tmp_path / "new").hands()) == {match["id"] for match in matches[first:]}
    assert cli("review", "new", *QUICK).json["hands"] == before[first:] and not work


def test_a_review_is_not_filed_under_another_match_of_the_same_id(cli, save, matches, tmp_path):
    cli("review", "store", *QUICK)
    namesake = simulated(3, game="doudizhu", hands=1)[2] | {"id": matches[0]["id"]}
    cli("ingest", save(namesake, "other.jsonl"), "--store", "new")
    cli("ingest", "store", "--store", "new")
    assert set(Kept(tmp_path / "new").hands()) == {matches[1]["id"]}
