"""What became of the best cards in a hand: its bombs, and in Guandan its wilds."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from paipu.coach.decisions.shapes import least_bomb
from paipu.rules.guandan import KINDS, PACK
from paipu.rules.guandan.level import LEVELS
from paipu.stats.deals import counts
from paipu.stats.estimates import shares
from paipu.stats.sample import KIND, Sample, held
from paipu.stats.tally import HAND, SEAT, Tally, hand_number

_WILDS = PACK.count(LEVELS[0].wild)
_FATES = ["whole", "shortened", "split", "died"]
_FATE, _USE = pl.Enum(_FATES), pl.Enum([*KIND.categories, "unplayed"])


def dealt(sample: Sample) -> Tally:
    """What became of each bomb of one rank, without wilds, that a seat held when play began."""
    has_cards = pl.col("left").is_not_null() & (pl.col("held").is_not_null() | pl.col("dealt").is_not_null())
    knows_wilds = pl.lit(_knows_wilds(sample)).gather("nth_hand")
    known = pl.all_horizontal("shown", "played", has_cards, knows_wilds, ~_swapped_unseen(sample))
    seats, least = sample.seats.collect(), least_bomb(sample.game)
    is_known = seats.select(known).to_series()
    start = _at_the_start(sample, seats) * is_known.to_numpy()[:, None]
    ready, bombed = np.nonzero(start >= least), _played_in_bombs(sample)
    kept = _naturals(counts.counts_of(seats["left"]), sample.levels)
    fate = (
        pl.when(pl.col("bombed") >= pl.col("held"))
        .then(pl.lit("whole", _FATE))
        .when(pl.col("bombed") > 0)
        .then(pl.lit("shortened", _FATE))
        .when(pl.col("kept") >= least)
        .then(pl.lit("died", _FATE))
        .otherwise(pl.lit("split", _FATE))
    )
    fates = seats.select(SEAT)[ready[0]].with_columns(
        held=start[ready], bombed=bombed[ready], kept=kept[ready]
    )
    table = shares(fates.lazy().with_columns(fate=fate), "fate", count="count")
    return table.ordered("fate", _FATES).from_hands(seats.select(SEAT).filter(is_known).lazy())


def wilds(sample: Sample) -> Tally:
    """What the wilds were played in. They are counted by hand, since an unplayed one may be any seat's."""
    known = sample.hands.collect().filter(_knows_wilds(sample))
    hands = known.filter(status="played").select(HAND).lazy()
    plays = sample.plays.select(*HAND, "row", "kind", "cards").collect()
    used = counts.wilds_in(plays["cards"], sample.levels.take(plays["row"].to_numpy()))
    spent = held(
        plays.lazy()
        .with_columns(wilds=used)
        .filter(pl.col("wilds") > 0)
        .join(hands, on=HAND, how="semi")
        .select(*HAND, use=pl.col("kind").cast(pl.String).cast(_USE), count=pl.col("wilds").cast(pl.Int32))
    )
    unspent = hands.join(spent.group_by(HAND).agg(pl.col("count").sum()), on=HAND, how="left").select(
        *HAND, use=pl.lit("unplayed", _USE), count=_WILDS - pl.col("count").fill_null(0)
    )
    uses = held(pl.concat([spent, unspent]))
    each = pl.concat(uses.filter(pl.col("count") > n) for n in range(_WILDS))
    return shares(each, "use", count="count").ordered("use", [*KINDS, "unplayed"]).from_hands(hands)


def _at_the_start(sample: Sample, seats: pl.DataFrame) -> counts.Counts:
    """Each seat's ranks, once it had the kitty and the tributes had been passed."""
    start = _naturals(sample.cards, sample.levels)
    if (with_kitty := seats["held"].is_not_null().to_numpy()).any():
        start[with_kitty] = _naturals(counts.counts_of(seats["held"]), sample.levels)[with_kitty]
    for holder, change in (("row", np.subtract), ("to_row", np.add)):
        row, cards = sample.gifts.select(holder, "cards").drop_nulls().collect()
        start = change(start, _naturals(counts.counts_by(row, cards, seats.height), sample.levels))
    return start


def _played_in_bombs(sample: Sample) -> counts.Counts:
    """How many cards of each rank every seat played in bombs of that rank. Wilds and jokers are left out."""
    bombs = sample.plays.filter(kind="bomb").select("row", "rank", "cards").collect()
    row, rank = bombs["row"].to_numpy(), counts.ranks_named(bombs["rank"])
    ranks = counts.by_rank(counts.without_wilds(counts.counts_of(bombs["cards"]), sample.levels[row]))
    played = np.zeros((len(sample.levels), ranks.shape[1]), np.int8)
    np.add.at(played, (row, rank), ranks[np.arange(len(row)), rank])
    return played


def _swapped_unseen(sample: Sample) -> pl.Expr:
    """Whether a seat paid or received a tribute that the log leaves out."""
    return (pl.col("role").is_in(["payer", "receiver"]) & sample.of_hand("tribute").is_null()).fill_null(
        False
    )


def _knows_wilds(sample: Sample) -> pl.Series:
    """For each of `hands`. In Guandan, only one whose level and suits are known has known wilds."""
    is_whole = ~hand_number.is_in(sample.partly_known.select(hand_number).collect().to_series().implode())
    knows = (pl.col("level").is_not_null() & is_whole) | (sample.game != "guandan")
    return sample.hands.select(knows).collect().to_series()


def _naturals(cards: counts.Counts, levels: NDArray[np.int8]) -> counts.Counts:
    return counts.by_rank(counts.without_wilds(cards, levels))[:, counts.NATURALS]
