"""What became of the best cards in a hand: its bombs, and in Guandan its wilds."""

import numpy as np
import polars as pl

from paipu.coach.decisions.shapes import least_bomb
from paipu.rules.cards import RANK_NAMES
from paipu.rules.guandan import KINDS, PACK
from paipu.rules.guandan.level import LEVELS
from paipu.stats.deals import counts
from paipu.stats.estimates import shares
from paipu.stats.sample import Sample, held
from paipu.stats.tally import HAND, SEAT, Tally, hand_number

_WILD_OF = {level.name: str(level.wild) for level in LEVELS}
_WILDS = PACK.count(LEVELS[0].wild)
_FATES = ["whole", "shortened", "split", "died"]


def dealt(sample: Sample) -> Tally:
    """What became of each bomb of one rank, without wilds, that a seat held when play began."""
    seats = sample.seats.with_columns(level=sample.levels, start=pl.coalesce("held", "dealt")).collect()
    known = pl.all_horizontal("shown", "played", _knows_wilds(sample), pl.col("left", "start").is_not_null())
    known &= ~_swapped_unseen(sample)
    is_known, least = seats.select(known).to_series(), least_bomb(sample.game)
    start = _at_the_start(sample, seats) * is_known.to_numpy()[:, None]
    bombs = sample.plays.filter(kind="bomb").select("row", "rank", size=pl.col("size") - _wilds_in(sample))
    row, rank, size = bombs.collect()
    bombed = np.zeros((seats.height, len(RANK_NAMES)), np.int8)
    np.add.at(bombed, (row.to_numpy(), counts.ranks_named(rank)), size.to_numpy().astype(np.int8))
    ready = np.nonzero(start >= least)
    kept = _naturals(counts.counts_of(seats["left"]), seats["level"])
    fate = (
        pl.when(pl.col("bombed") >= pl.col("held"))
        .then(pl.lit("whole"))
        .when(pl.col("bombed") > 0)
        .then(pl.lit("shortened"))
        .when(pl.col("kept") >= least)
        .then(pl.lit("died"))
        .otherwise(pl.lit("split"))
    )
    fates = seats.select(SEAT)[ready[0]].with_columns(
        held=start[ready], bombed=bombed[ready], kept=kept[ready]
    )
    table = shares(fates.lazy().with_columns(fate=fate), "fate", count="count")
    return table.ordered("fate", _FATES).from_hands(seats.select(SEAT).filter(is_known).lazy())


def wilds(sample: Sample) -> Tally:
    """What the wilds were played in. They are counted by hand, since an unplayed one may be any seat's."""
    hands = held(sample.played.filter(_knows_wilds(sample)).select(HAND))
    spent = held(
        sample.plays.select(*HAND, "row", use="kind", count=_wilds_in(sample))
        .filter(pl.col("count") > 0)
        .join(hands, on=HAND, how="semi", maintain_order="left")
        .select(*HAND, pl.col("use").cast(pl.String), "count")
    )
    unspent = hands.join(spent.group_by(HAND).agg(pl.col("count").sum()), on=HAND, how="left").select(
        *HAND, use=pl.lit("unplayed"), count=_WILDS - pl.col("count").fill_null(0)
    )
    uses = held(pl.concat([spent, unspent]))
    each = pl.concat(uses.filter(pl.col("count") > n) for n in range(_WILDS))
    return shares(each, "use", count="count").ordered("use", [*KINDS, "unplayed"]).from_hands(hands)


def _at_the_start(sample: Sample, seats: pl.DataFrame) -> counts.Counts:
    """Each seat's ranks, once it had the kitty and the tributes had been passed."""
    start = _naturals(sample.cards, seats["level"])
    if (with_kitty := seats["held"].is_not_null()).any():
        start[with_kitty.to_numpy()] = _naturals(counts.counts_of(seats["held"]), seats["level"])[with_kitty]
    for holder, change in (("row", np.subtract), ("to_row", np.add)):
        row, cards, level = sample.gifts.select(holder, "cards", "level").drop_nulls(holder).collect()
        given = _naturals(counts.counts_of(cards), level)
        gift, rank = np.nonzero(given)
        change.at(start, (row.to_numpy()[gift], rank), given[gift, rank])
    return start


def _swapped_unseen(sample: Sample) -> pl.Series:
    """For each seat, whether it paid or received a tribute that the log leaves out."""
    seats = sample.seats.join(sample.hands.select(*HAND, "tribute"), on=HAND, maintain_order="left")
    swapped = pl.col("role").is_in(["payer", "receiver"]) & pl.col("tribute").is_null()
    return seats.select(swapped.fill_null(False)).collect().to_series()


def _knows_wilds(sample: Sample) -> pl.Expr:
    """In Guandan, only a hand whose level and suits are known has known wilds."""
    is_whole = ~hand_number.is_in(sample.partly_known.select(hand_number).collect().to_series().implode())
    return (pl.col("level").is_not_null() & is_whole) | (sample.game != "guandan")


def _wilds_in(sample: Sample) -> pl.Expr:
    """How many wilds a play holds."""
    wilds = sample.levels.replace_strict(_WILD_OF, default="no card", return_dtype=pl.String)
    found = pl.col("cards").str.count_matches(pl.lit(wilds).gather("row"), literal=True)
    return found.fill_null(0).cast(pl.Int32)


def _naturals(cards: counts.Counts, levels: pl.Series) -> counts.Counts:
    return counts.by_rank(counts.without_wilds(cards, counts.ranks_named(levels)))[:, counts.NATURALS]
