"""League tables of Guandan matches that ended: by a win, at a limit or by a ruling."""

from collections.abc import Sequence

import polars as pl

from paipu.rules.guandan.seating import SEATS
from paipu.stats.sample import with_ids
from paipu.stats.study import Part, Study
from paipu.stats.tally import MATCH, Tally, combined, totals
from paipu.stats.teams import PARTNERS, as_list, with_partners

_OTHERS = tuple(f"other_{it}" for it in PARTNERS)
_POINTS = 2 * pl.col("wins") + pl.col("draws")
_ORDER = (_POINTS, pl.col("level_difference"), -pl.col("losses"))


def teams(part: Part) -> Tally:
    return _league(part, _teams(part), PARTNERS).then(as_list).then(_ranked)


def players(part: Part) -> Tally:
    """A name in both seats of a team counts once."""
    return _league(part, _named(part).unique([*MATCH, "team", "player"]), ["player"]).then(_ranked)


def head_to_head(part: Part) -> Tally:
    """Each meeting of two partnerships has one row, from the side of the one that is ahead."""
    ours = _teams(part)
    theirs = ours.select(*MATCH, pl.col("team", *PARTNERS).name.prefix("other_"))
    met = ours.join(theirs, on=MATCH).filter(pl.col("team") != pl.col("other_team"))

    def finish(table: pl.DataFrame) -> pl.DataFrame:
        table = as_list(table).select(
            "players", pl.concat_list(_OTHERS).alias("others"), pl.exclude("players", *_OTHERS)
        )
        names = [pl.col(it).list.join("\n") for it in ("players", "others")]
        return table.filter(
            pl.struct(a=pl.min_horizontal(names), b=pl.max_horizontal(names)).is_first_distinct()
        )

    return _league(part, met, [*PARTNERS, *_OTHERS]).then(finish)


def left_out(study: Study) -> pl.DataFrame:
    """The matches that the standings do not count: where each is written, and `why`."""
    why = (
        pl.when(~pl.col("valid"), not study.terms.include_invalid)
        .then(pl.lit("violation"))
        .when(pl.col("players").list.drop_nulls().list.len() < SEATS)
        .then(pl.lit("names"))
        .when(pl.col("players").list.n_unique() == 1)
        .then(pl.lit("names"))
        .otherwise(pl.lit("no_result"))
    )
    matches = pl.concat(study.map(lambda part: _not_counted(part).select("match", why=why).collect()))
    places = study.tables.matches.select("match", "source", "line")
    named = with_ids(matches.sort("match"), study.shelf.ids(study.game)).lazy()
    return named.join(places, on=MATCH, maintain_order="left").collect()


def _ranked(table: pl.DataFrame) -> pl.DataFrame:
    """Those that nothing tells apart share a rank, and the next ranks are skipped."""
    is_next = pl.any_horizontal(it.ne_missing(it.shift()) for it in _ORDER)
    rank = pl.when(is_next).then(pl.int_range(1, pl.len() + 1)).forward_fill()
    last = ("level_difference", "left_out")
    return table.select(rank.alias("rank"), pl.exclude(last), _POINTS.alias("points"), *last)


def _not_counted(part: Part) -> pl.LazyFrame:
    named = part.matches.filter(pl.col("players").list.drop_nulls().list.len() > 0)
    return named.join(_named(part), on=MATCH, how="anti")


def _league(part: Part, rows: pl.LazyFrame, by: Sequence[str]) -> Tally:
    """Best first: by two points a win and one a draw, then by level difference, then by fewest losses."""
    outcome = pl.col("outcome")
    counts = totals(
        rows,
        by,
        matches=pl.len(),
        wins=(outcome > 0).sum(),
        draws=(outcome == 0).sum(),
        losses=(outcome < 0).sum(),
        level_difference=pl.col("level_difference").sum(),
    )

    def finish(table: pl.DataFrame, others: pl.DataFrame) -> pl.DataFrame:
        best_first = table.sort(_ORDER, descending=True, maintain_order=True)
        return best_first.with_columns(left_out=others["matches"].sum())

    return combined(finish, counts, totals(_not_counted(part), [], matches=pl.len()))


def _named(part: Part) -> pl.LazyFrame:
    return part.contestants.filter((pl.col("named").all() & (pl.col("player").n_unique() > 1)).over(MATCH))


def _teams(part: Part) -> pl.LazyFrame:
    return with_partners(_named(part), MATCH)


TABLES = (teams, players, head_to_head)
