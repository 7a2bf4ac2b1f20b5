"""What became of the best cards in a hand: its bombs, and in Guandan its wilds."""

import numpy as np
import polars as pl

from paipu.cards import RANK_NAMES
from paipu.decisions.shapes import LEAST_BOMB
from paipu.rules.guandan import KINDS, PACK
from paipu.rules.guandan.level import LEVELS
from paipu.stats.deals import counts
from paipu.stats.estimates import shares
from paipu.stats.sample import Sample, held, is_play
from paipu.stats.tally import HAND, SEAT, Tally

_WILD_OF = {level.name: str(level.wild) for level in LEVELS}
_WILDS = PACK.count(LEVELS[0].wild)
_FATES = ["whole", "shortened", "split", "died"]


def dealt(sample: Sample) -> Tally:
    """Enough of one rank for a bomb, wilds aside, as a seat held them when play began."""
    hands = _with_level(sample).select(*HAND, "level")
    seats = sample.shown_seats.select(*SEAT, "left", dealt=pl.coalesce("held", "dealt")).drop_nulls()
    seats = held(seats.join(hands, on=HAND).with_row_index("row"))
    start = _naturals(seats.collect(), "dealt")
    for holder, change in (("seat", np.subtract), ("to", np.add)):
        gifts = sample.gifts.select(*HAND, "cards", seat=holder).join(seats, on=SEAT).collect()
        change.at(start, gifts["row"].to_numpy(), _naturals(gifts, "cards"))
    rows, ranks = np.nonzero(start >= LEAST_BOMB[sample.game])
    ready = (
        seats.select(SEAT)
        .collect()[rows]
        .with_columns(
            rank=pl.Series(RANK_NAMES)[ranks],
            held=start[rows, ranks],
            kept=_naturals(seats.collect(), "left")[rows, ranks],
        )
    )
    wilds = pl.col("cards").str.count_matches(_wild(), literal=True).fill_null(0)
    bombs = sample.actions.filter(kind="bomb").select(*SEAT, "rank", "size", "cards").join(hands, on=HAND)
    bombs = bombs.with_columns(bombed=pl.col("size") - wilds)
    fate = (
        pl.when(pl.col("bombed") >= pl.col("held"))
        .then(pl.lit("whole"))
        .when(pl.col("bombed").is_not_null())
        .then(pl.lit("shortened"))
        .when(pl.col("kept") >= LEAST_BOMB[sample.game])
        .then(pl.lit("died"))
        .otherwise(pl.lit("split"))
    )
    bombed = bombs.group_by(*SEAT, "rank").agg(pl.col("bombed").sum())
    fates = ready.lazy().join(bombed, on=[*SEAT, "rank"], how="left").with_columns(fate=fate)
    return shares(fates, "fate", count="count").ordered("fate", _FATES).from_hands(seats)


def wilds(sample: Sample) -> Tally:
    """A wild that was never played belongs to no seat that we can name."""
    hands = held(_with_level(sample).select(*HAND, wild=_wild()))
    spent = held(
        sample.actions.filter(is_play)
        .select(*HAND, "kind", "cards")
        .join(hands, on=HAND)
        .select(
            *HAND,
            use=pl.col("kind").cast(pl.String),
            count=pl.col("cards").str.count_matches(pl.col("wild"), literal=True),
        )
        .filter(pl.col("count") > 0)
        .cast({"count": pl.Int32})
    )
    unspent = hands.join(spent.group_by(HAND).agg(pl.col("count").sum()), on=HAND, how="left").select(
        *HAND, use=pl.lit("unplayed"), count=_WILDS - pl.col("count").fill_null(0)
    )
    uses = held(pl.concat([spent, unspent]))
    each = pl.concat(uses.filter(pl.col("count") > n) for n in range(_WILDS))
    return shares(each, "use", count="count").ordered("use", [*KINDS, "unplayed"]).from_hands(hands)


def _with_level(sample: Sample) -> pl.LazyFrame:
    """In Guandan, only a hand whose level is known has known wilds."""
    return sample.played.drop_nulls("level") if sample.game == "guandan" else sample.played


def _wild() -> pl.Expr:
    return pl.col("level").replace_strict(_WILD_OF, default="no card", return_dtype=pl.String)


def _naturals(rows: pl.DataFrame, column: str) -> counts.Counts:
    cards = counts.without_wilds(counts.counts_of(rows[column]), counts.ranks_named(rows["level"]))
    return counts.by_rank(cards)[:, counts.NATURALS]
