"""What became of the best cards in a hand: its bombs, and in Guandan its wilds."""

import polars as pl

from paipu.cards import NATURAL_RANKS, RANK_NAMES
from paipu.rules.doudizhu.forms import BOMB_SIZE as DOUDIZHU_BOMB
from paipu.rules.gandengyan.combinations import BOMB_SIZE as GANDENGYAN_BOMB
from paipu.rules.guandan import KINDS, PACK
from paipu.rules.guandan.level import LEVELS
from paipu.rules.guandan.shapes import BOMB_SIZES
from paipu.stats.estimates import shares
from paipu.stats.sample import HAND, SEAT, Sample, count_of, in_order, is_play

_WILD_OF = {level.name: str(level.wild) for level in LEVELS}
_WILDS = PACK.count(LEVELS[0].wild)
_LEAST_BOMB = {"guandan": BOMB_SIZES[0], "doudizhu": DOUDIZHU_BOMB, "gandengyan": GANDENGYAN_BOMB}
_FATES = ["whole", "shortened", "split", "died"]


def dealt(sample: Sample) -> pl.DataFrame:
    """Enough of one rank for a bomb, wilds aside, as a seat held them when play began."""
    gifts = sample.actions.filter(pl.col("to").is_not_null())
    gave = gifts.group_by(SEAT).agg(gave=pl.col("cards").str.join(" "))
    got = gifts.group_by(*HAND, seat="to").agg(got=pl.col("cards").str.join(" "))
    seats = (
        sample.shown_seats.with_columns(dealt=pl.coalesce("held", "dealt"))
        .drop_nulls(["dealt", "left"])
        .join(_with_wild(sample).select(*HAND, "wild"), on=HAND)
        .join(gave, on=SEAT, how="left")
        .join(got, on=SEAT, how="left")
        .select(*SEAT, "game", "wild", "dealt", "left", pl.col("gave", "got").fill_null(""))
        .collect()
    )
    ready = pl.concat(
        seats.lazy()
        .with_columns(held=_naturals("dealt", rank) - _naturals("gave", rank) + _naturals("got", rank))
        .filter(pl.col("held") >= _LEAST_BOMB[sample.game])
        .select(*SEAT, "game", "wild", "held", rank=pl.lit(rank), kept=_naturals("left", rank))
        for rank in (RANK_NAMES[it] for it in NATURAL_RANKS)
    )
    bombs = sample.actions.filter(kind="bomb").group_by(*SEAT, "rank").agg(pl.col("cards").str.join(" "))
    bombed = pl.col("cards").str.count_matches(pl.col("rank"), literal=True) - _wilds_in("cards") * (
        pl.col("wild").str.ends_with(pl.col("rank"))
    )
    fate = (
        pl.when(bombed >= pl.col("held"))
        .then(pl.lit("whole"))
        .when(pl.col("cards").is_not_null())
        .then(pl.lit("shortened"))
        .when(pl.col("kept") >= _LEAST_BOMB[sample.game])
        .then(pl.lit("died"))
        .otherwise(pl.lit("split"))
    )
    fates = ready.join(bombs, on=[*SEAT, "rank"], how="left").with_columns(fate=fate)
    table = shares(fates, "fate", count="count", within=["game"])
    return in_order(table, "fate", _FATES).with_columns(from_hands=seats.select(HAND).n_unique())


def wilds(sample: Sample) -> pl.DataFrame:
    hands = _with_wild(sample).select(*HAND, "game", "wild").collect()
    spent = (
        sample.actions.filter(is_play)
        .select(*HAND, "kind", "cards")
        .join(hands.lazy(), on=HAND)
        .select(*HAND, "game", use="kind", count=_wilds_in("cards"))
        .filter(pl.col("count") > 0)
        .collect()
    )
    unspent = hands.join(spent.group_by(HAND).agg(pl.col("count").sum()), on=HAND, how="left").select(
        *HAND, "game", use=pl.lit("unplayed"), count=_WILDS - pl.col("count").fill_null(0)
    )
    uses = pl.concat([spent, unspent]).lazy()
    each = pl.concat(uses.filter(pl.col("count") > n) for n in range(_WILDS))
    table = shares(each, "use", count="count", within=["game"])
    return in_order(table, "use", [*KINDS, "unplayed"]).with_columns(from_hands=hands.height)


def _with_wild(sample: Sample) -> pl.LazyFrame:
    if sample.game != "guandan":
        return sample.played.with_columns(wild=pl.lit("no card"))
    hands = sample.played.drop_nulls("level")
    return hands.with_columns(wild=pl.col("level").replace_strict(_WILD_OF, return_dtype=pl.String))


def _wilds_in(column: str) -> pl.Expr:
    return pl.col(column).str.count_matches(pl.col("wild"), literal=True).cast(pl.Int32)


def _naturals(column: str, rank: str) -> pl.Expr:
    wilds = count_of(column, _WILD_OF[rank]) * (pl.col("wild") == _WILD_OF[rank])
    return count_of(column, rank) - wilds
