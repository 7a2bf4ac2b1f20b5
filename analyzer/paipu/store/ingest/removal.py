"""Takes matches out of a store."""

from collections.abc import Callable, Sequence
from pathlib import Path

import polars as pl

from paipu.store.batch import scan_batches
from paipu.store.cache import sums_in
from paipu.store.folder import Store
from paipu.store.ingest.edits import Edits
from paipu.store.ingest.scorelines import ScoreLine, is_on_days_of, restore_lines, score_lines_listed
from paipu.store.reviews import Kept
from paipu.store.tables import Tables
from paipu.store.tables.selection import Selection
from paipu.words.errors import PaipuError, nearest

_MOST_COMPARED = 10_000


def remove(
    store: Store, ids: Sequence[str], selection: Selection, on_wait: Callable[[], None] = lambda: None
) -> pl.DataFrame:
    """Removes the matches that have one of `ids`, if any are given, and that pass `selection`, in one commit.

    Gives the `match`, `source`, `line` and `hands` of each.
    """
    with store.writing(on_wait) as staging:
        batches, edits = store.batches(), Edits(staging)
        chosen = selection.apply(_named(scan_batches(batches), ids)).matches
        removed = chosen.select("match", "source", "line", "hands", "played_at").collect()
        lines: list[ScoreLine] = []
        for batch in batches:
            here = scan_batches([batch]).only(removed["match"]).matches
            for match in here.select("match").collect()["match"]:
                edits.drop(batch, match)
            lines += _lines_beside(removed, batch)
        edits.follow(lines)
        # With no ledger all files are read again, so that one can bring its matches back.
        store.commit([], edits.replacements(batches), ledger=b"{}")
    Kept(store.path).forget(removed["match"])
    sums_in(store.path).clear()  # They could not be used again, but they name the players.
    return removed.drop("played_at")


def _named(tables: Tables, ids: Sequence[str]) -> Tables:
    """Only a whole id will do. A part of one would fit another match once this one is gone."""
    known = tables.matches.select("match").collect()["match"]
    for wanted in ids:
        if wanted not in known:
            longer = known.filter(known.str.contains(wanted, literal=True))
            near = longer.item() if len(longer) == 1 else nearest(wanted, known.head(_MOST_COMPARED))
            raise PaipuError("remove.no_match_near" if near else "remove.no_match", match=wanted, near=near)
    return tables.only(ids) if ids else tables


def _lines_beside(removed: pl.DataFrame, batch: Path) -> list[ScoreLine]:
    """The score lines that stay, and whose findings may be about one that goes."""
    listed = score_lines_listed(batch).join(removed, on="match", how="anti")
    return list(restore_lines(batch, listed.filter(is_on_days_of(removed["played_at"])), stored=True))
