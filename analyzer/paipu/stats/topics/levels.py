"""Levels: how fast teams climb, and how matches are won."""

from collections.abc import Sequence

import polars as pl

from paipu.rules.cards import RANK_NAMES
from paipu.stats.contests import rank_in
from paipu.stats.deals.decks import table_of
from paipu.stats.estimates import rates, shares
from paipu.stats.expressions import same_as_row
from paipu.stats.markov import winning_chances
from paipu.stats.sample import Sample, held
from paipu.stats.tally import HAND, Tally, combined, totals
from paipu.store.tables import Tables

_DEFICITS = (1, 3, 5, 7, 9)


def gains(sample: Sample) -> Tally:
    return shares(sample.hands, "gain", count="hands")


def lengths(sample: Sample) -> Tally:
    whole = _won(sample).filter("from_start").rename({"hands": "length"})
    return shares(whole, "length", count="matches")


def streaks(sample: Sample) -> Tally:
    """A match of one hand has no streaks to tell of."""
    longer = sample.sound_matches.filter(pl.col("hands") > 1)
    hands = with_streaks(sample.hands.join(longer, on="match", how="semi", maintain_order="left"))
    ends = hands.filter(pl.col("streak").shift(-1).fill_null(1) == 1)
    return shares(ends.select("match", length="streak"), "length", count="streaks")


def deficits(sample: Sample) -> pl.LazyFrame:
    """For each team of each whole match: how far it fell behind, before which hand, and whether it won."""
    lead, deficit = rank_in("level_0") - rank_in("level_1"), pl.col("deficit")
    hands = held(
        _hands_of(sample, _won(sample).filter("from_start")).select(*HAND, "match_winner", lead=lead)
    )
    return pl.concat(
        hands.with_columns(deficit=pl.col("lead") * sign)
        .group_by("match")
        .agg(
            pl.col("hand").filter(deficit == deficit.max()).min(),
            deficit=deficit.max(),
            won=pl.col("match_winner").first() == team,
        )
        for team, sign in enumerate([-1, 1])
    )


def comebacks(sample: Sample) -> Tally:
    teams = held(deficits(sample).drop("hand"))
    behind = pl.concat(
        teams.filter(pl.col("deficit") >= least).with_columns(behind=least) for least in _DEFICITS
    )
    return rates(behind, ["behind"], pl.col("won"), total="teams", hits="won")


def tries(sample: Sample) -> Tally:
    hands = sample.hands.drop_nulls("ace_try").rename({"ace_try": "try"})
    return rates(hands, ["try"], pl.col("wins_match"), total="tries", hits="won")


def chances(sample: Sample) -> Tally:
    """How often the team that won the last hand went on to win the match, under the commonest rules only."""
    ours, theirs = (
        pl.when(pl.col("on_level") == team).then("level_0").otherwise("level_1") for team in (0, 1)
    )
    hands = _hands_of(sample, _won(sample)).with_columns(level=ours, other_level=theirs)
    known = hands.drop_nulls(["on_level", "level", "other_level"])
    won = pl.col("on_level") == pl.col("match_winner")
    return combined(
        _beside_the_prediction,
        totals(_won(sample), ["options"], matches=pl.len()),
        rates(known, ["options", "level", "other_level"], won, total="hands", hits="won"),
        totals(hands.drop_nulls("gain"), ["options", "gain"], hands=pl.len()),
    )


def _beside_the_prediction(rules: pl.DataFrame, observed: pl.DataFrame, gained: pl.DataFrame) -> pl.DataFrame:
    usual = str(rules.sort("matches", "options")["options"].last())
    counts = dict(gained.filter(options=usual).drop("options").iter_rows())
    model = winning_chances(counts, table_of("guandan", usual).rules) if counts else {}
    predicted = pl.DataFrame(
        [(RANK_NAMES[level], RANK_NAMES[other], chance) for (level, other), chance in model.items()],
        {"level": pl.String, "other_level": pl.String, "predicted": pl.Float64},
        orient="row",
    )
    observed = observed.filter(options=usual).drop("options")
    table = observed.join(predicted, on=["level", "other_level"], how="full", coalesce=True)
    table = table.with_columns(pl.col("hands", "won").fill_null(0))
    return table.sort(rank_in("level"), rank_in("other_level"))


def progress(tables: Tables, matches: Sequence[str]) -> dict[str, pl.DataFrame]:
    """For each of these matches, both teams' levels around every hand, faulty hands included."""
    levels = [rank_in(f"level_{team}{when}") for team in (0, 1) for when in ("", "_after")]
    hands = tables.only(matches).hands.select("match", "hand", "valid", "on_level", "wins_match", *levels)
    return {str(key[0]): rows for key, rows in hands.collect().partition_by("match", as_dict=True).items()}


def climbing_matches(tables: Tables, shortest: int = 2) -> pl.DataFrame:
    """The matches whose levels are worth a chart, oldest first."""
    known = pl.col("level_0_after").is_not_null() | pl.col("level_1_after").is_not_null()
    matches = tables.matches.filter(pl.col("hands") >= shortest)
    charted = matches.join(tables.hands.filter(known), on="match", how="semi", maintain_order="left")
    return charted.sort("played_at", maintain_order=True).select("match", "players").collect()


def with_streaks(hands: pl.LazyFrame) -> pl.LazyFrame:
    """Adds `streak`: how many hands in a row the winners have won, this one included."""
    row = pl.int_range(pl.len())
    goes_on = same_as_row(1, "match", "winner") & (pl.col("hand") == pl.col("hand").shift(1) + 1)
    start = pl.when(~goes_on.fill_null(False)).then(row).forward_fill()
    return hands.drop_nulls("winner").with_columns(streak=row - start + 1)


def _won(sample: Sample) -> pl.LazyFrame:
    return sample.sound_matches.filter(ending="won").drop_nulls("winner")


def _hands_of(sample: Sample, matches: pl.LazyFrame) -> pl.LazyFrame:
    return sample.hands.join(matches.select("match", "options", match_winner="winner"), on="match")


TABLES = (gains, lengths, streaks, comebacks, tries, chances)
