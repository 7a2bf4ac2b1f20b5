"""How much was played, how much of it could be checked, and who won."""

import polars as pl

from paipu.rules.games import GAMES
from paipu.stats.estimates import rates, shares
from paipu.stats.expressions import all_cards_known, is_play
from paipu.stats.sample import Sample
from paipu.stats.tally import HAND, Tally, combined, hand_number, totals

_STATUSES = ["played", "thrown_in", "result_only", "unfinished", "ruled", "position"]


def games(sample: Sample) -> Tally:
    """A match that gives only its final levels has no hands, but it still counts as a match."""
    of_hands = totals(sample.seats, [], matches=pl.col("match").n_unique(), hands=hand_number.n_unique())
    of_actions = totals(sample.actions, [], plays=is_play.sum(), passes=(pl.col("type") == "pass").sum())
    handless = sample.sound_matches.filter(hands=0).join(sample.seats, on="match", how="left")

    def finish(*counts: pl.DataFrame) -> pl.DataFrame:
        return pl.concat(counts, how="diagonal").sum()

    return combined(finish, of_hands, of_actions, totals(handless, [], matches=pl.len()))


def coverage(sample: Sample) -> Tally:
    return totals(
        sample.all_hands,
        ["status"],
        hands=pl.len(),
        all_cards_known=all_cards_known.sum(),
        with_violation=(~pl.col("valid")).sum(),
    ).ordered("status", _STATUSES)


def teams(sample: Sample) -> Tally:
    sides = sample.seats.filter(pl.col("seat") == pl.col("team")).select(*HAND, "won", "team")
    return rates(sides, ["team"], pl.col("won"), total="hands", hits="won")


def first_out(sample: Sample) -> Tally:
    firsts = sample.seats.filter(place=1).with_columns(seats=sample.of_hand("seats"))
    return shares(firsts, "seat", count="hands", within=["seats"]).no_finer_than(HAND)


def plays(sample: Sample) -> Tally:
    table = shares(sample.plays, "kind", count="count")
    return table.ordered("kind", GAMES[sample.game].kinds)


TABLES = (games, coverage, first_out, plays)
