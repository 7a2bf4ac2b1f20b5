"""Losses over many hands, and the tables that users query beside the store's own."""

import numpy as np
import polars as pl
import pytest
from scipy import stats

import paipu
from tests.logs import SAMPLES, doudizhu, guandan, position, simulated


def test_a_players_loss_is_the_mean_of_its_hands_and_its_parts_add_up(cli, save):
    log = save(simulated(game="gandengyan", hands=20))
    found = cli("review", log, "--effort", "quick", "--seat", 1, "--jobs", 1, "--format", "json").json
    losses = [sum(one["loss"] for one in hand["decisions"]) for hand in found["hands"] if hand["decisions"]]
    (player,) = found["players"]
    low, high = stats.t.interval(0.95, len(losses) - 1, np.mean(losses), stats.sem(losses))
    figures = [player[name] for name in ("hands", "loss_per_hand", "loss_low", "loss_high")]
    assert figures == pytest.approx([len(losses), np.mean(losses), max(low, 0), high], abs=0.001)
    for name in ("loss.phases", "loss.kinds"):
        assert sum(row["loss_per_hand"] for row in found["tables"][name]) == pytest.approx(
            np.mean(losses), abs=0.005
        )


def test_a_habit_is_priced_and_its_tip_is_tested(cli, save):
    """The kings take the trick from a partner who would have gone out, and must then lead a single."""
    log = doudizhu(position(["9", "Q Q 5 5", "K K 4 6"], "1 Q Q, 2 K K", turn=1, landlord=0))
    tables = cli("review", save(log), "--format", "json").json["tables"]
    (habit,) = (row for row in tables["loss.habits"] if row["habit"] == "beat_partner")
    assert (habit["player"], habit["did"], habit["times"], habit["loss_per_hand"]) == ("seat 2", True, 1, 2)
    (tip,) = (row for row in tables["loss.tips"] if row["tip"] == "spare_partner")
    assert (tip["agrees"], tip["followed"], tip["ignored"], tip["ignored_loss"]) == (1, 0, 1, 2)


def test_a_ranks_order_follows_the_game_and_the_level(save):
    hands = ["S5 SA S2 HR S3 S4 S5 S6 S7 SK", "D3", "C3", "H3"]
    script = "".join(f"0 {cards}, 1 pass, 2 pass, 3 pass, " for cards in ("S7", "SA", "S2", "HR"))
    run = position(["S3 D4 S5 S6 S7 SK", *hands[1:]], "0 S3 D4 S5 S6 S7", level="7")
    logs = [
        guandan(position(hands, script, level="7"), run),
        doudizhu(position(["2 A", "3", "4"], "0 2", landlord=0)),
    ]
    plays = paipu.load(save(logs)).actions.filter(type="play")
    assert plays["rank_order"].to_list() == [15, 14, 2, 17, 7, 15]


def test_luck_and_skill_add_up_to_the_result_and_to_the_players_table():
    data = paipu.load(SAMPLES / "doudizhu.jsonl")
    assert (data.luck["luck"] + data.luck["skill"]).to_list() == pytest.approx(data.luck["result"].to_list())
    joined = data.luck.join(data.seats, on=["match", "hand", "seat"])
    assert joined.height == data.luck.height > 100 and (joined["result"] == joined["points"]).all()
    means = dict(data.luck.group_by("player").agg(pl.col("luck").mean()).iter_rows())
    table = data.stats("players")["players.skill"]
    assert means == pytest.approx(dict(table.select("player", "luck").iter_rows()), abs=1e-5)
