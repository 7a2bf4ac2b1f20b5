"""League tables of Guandan matches that ended: by a win, at a limit or by a ruling."""

from collections.abc import Sequence

import polars as pl

from paipu.rules.guandan.seating import SEATS
from paipu.stats.part import Part
from paipu.stats.tally import MATCH, Tally, combined, totals
from paipu.stats.teams import PARTNERS, as_list, with_partners

_OTHERS = tuple(f"other_{name}" for name in PARTNERS)
_POINTS = 2 * (pl.col("wins") + pl.col("byes")) + pl.col("draws")
_ORDER = (_POINTS, pl.col("level_difference"), -pl.col("losses"))


def teams(part: Part) -> Tally:
    return _league(part, _teams(part), PARTNERS).then(as_list).then(_ranked)


def players(part: Part) -> Tally:
    """A name in both seats of a team counts once. A team that names no players has no row here."""
    seats = part.in_standings.filter(~pl.col("is_team_name")).unique([*MATCH, "team", "player"])
    return _league(part, seats, ["player"]).then(_ranked)


def head_to_head(part: Part) -> Tally:
    """Each meeting of two partnerships has one row, from the side of the one that is ahead."""
    ours = _teams(part)
    theirs = ours.select(*MATCH, pl.col("team", *PARTNERS).name.prefix("other_"))
    met = ours.join(theirs, on=MATCH).filter(pl.col("team") != pl.col("other_team"))

    def finish(table: pl.DataFrame) -> pl.DataFrame:
        table = as_list(table).select(
            "players",
            pl.concat_list(_OTHERS).list.drop_nulls().alias("others"),
            pl.exclude("players", "byes", *_OTHERS),
        )
        names = [pl.col(column).list.join("\n") for column in ("players", "others")]
        return table.filter(
            pl.struct(a=pl.min_horizontal(names), b=pl.max_horizontal(names)).is_first_distinct()
        )

    return _league(part, met, [*PARTNERS, *_OTHERS]).then(finish)


def left_out(part: Part) -> Tally:
    """The matches that the standings do not count, and `why`."""
    why = (
        pl.when(~pl.col("valid"), not part.study.terms.include_invalid)
        .then(pl.lit("violation"))
        .when(pl.col("players").list.drop_nulls().list.len() < SEATS)
        .then(pl.lit("names"))
        .when(pl.col("players").list.n_unique() == 1)
        .then(pl.lit("names"))
        .otherwise(pl.lit("no_result"))
    )
    return totals(_not_counted(part).select("match", why=why), [*MATCH, "why"], n=pl.len())


def _ranked(table: pl.DataFrame) -> pl.DataFrame:
    """Those that nothing tells apart share a rank, and the next ranks are skipped."""
    is_next = pl.any_horizontal(key.ne_missing(key.shift()) for key in _ORDER)
    rank = pl.when(is_next).then(pl.int_range(1, pl.len() + 1)).forward_fill()
    last = ("level_difference", "left_out")
    return table.select(rank.alias("rank"), pl.exclude(last), _POINTS.alias("points"), *last)


def _not_counted(part: Part) -> pl.LazyFrame:
    named = part.matches.filter(pl.col("players").list.drop_nulls().list.len() > 0)
    return named.join(part.in_standings, on=MATCH, how="anti")


def _league(part: Part, rows: pl.LazyFrame, by: Sequence[str]) -> Tally:
    """Best first: by points, then by level difference, then by fewest losses."""
    outcome = pl.col("outcome")
    counts = totals(
        rows,
        by,
        matches=outcome.count(),
        wins=(outcome > 0).sum(),
        draws=(outcome == 0).sum(),
        losses=(outcome < 0).sum(),
        byes=outcome.is_null().sum(),
        level_difference=pl.col("level_difference").sum(),
    )

    def finish(table: pl.DataFrame, others: pl.DataFrame) -> pl.DataFrame:
        best_first = table.sort(_ORDER, descending=True, maintain_order=True)
        return best_first.with_columns(left_out=others["matches"].sum())

    return combined(finish, counts, totals(_not_counted(part), [], matches=pl.len()))


def _teams(part: Part) -> pl.LazyFrame:
    """A team's own name is given once."""
    return with_partners(part.in_standings, MATCH).with_columns(
        pl.when(~pl.col("is_team_name")).then(PARTNERS[1])
    )


TABLES = (teams, players, head_to_head)
