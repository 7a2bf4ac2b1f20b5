"""League tables of Guandan matches that ended: by a win, at a limit or by a ruling."""

from collections.abc import Sequence

import polars as pl

from paipu.stats.study import Part
from paipu.stats.tally import MATCH, Tally, combined, totals
from paipu.stats.teams import PARTNERS, as_list, with_partners

_OTHERS = tuple(f"other_{it}" for it in PARTNERS)


def teams(part: Part) -> Tally:
    return _league(part, _teams(part), PARTNERS).then(as_list)


def players(part: Part) -> Tally:
    """A name in both seats of a team counts once."""
    return _league(part, _named(part).unique([*MATCH, "team", "player"]), ["player"])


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
    named = part.matches.filter(pl.col("players").list.drop_nulls().list.len() > 0)
    left_out = totals(named.join(_named(part), on=MATCH, how="anti"), [], matches=pl.len())

    def finish(table: pl.DataFrame, left_out: pl.DataFrame) -> pl.DataFrame:
        order = (2 * pl.col("wins") + pl.col("draws"), "level_difference", -pl.col("losses"))
        return table.sort(order, descending=True, maintain_order=True).with_columns(
            left_out=left_out["matches"].sum()
        )

    return combined(finish, counts, left_out)


def _named(part: Part) -> pl.LazyFrame:
    return part.contestants.filter((pl.col("named").all() & (pl.col("player").n_unique() > 1)).over(MATCH))


def _teams(part: Part) -> pl.LazyFrame:
    return with_partners(_named(part), MATCH)


TABLES = (teams, players, head_to_head)
