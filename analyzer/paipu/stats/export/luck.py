"""The table `luck`."""

import polars as pl

from paipu.stats.sample import with_ids
from paipu.stats.shelf import Shelf
from paipu.stats.study import Study, Terms
from paipu.stats.tally import SEAT

_LUCK = {"match": str, "game": str, "hand": int, "seat": int, "player": str}
_LUCK_FIGURES = {"result": float, "luck": float, "skill": float, "measure": str}


def luck_of_seats(shelf: Shelf) -> pl.DataFrame:
    """Each seat of the hands that statistics count, with what its cards were worth."""
    frames = [pl.DataFrame(schema=_LUCK | _LUCK_FIGURES)]
    for game in shelf.games:
        study = Study(shelf, game, Terms())
        for rows in study.map(lambda part: part.results.collect()):
            rows = with_ids(rows.sort(SEAT), study.matches["match"])
            named = {
                "game": pl.lit(game),
                "measure": pl.lit(study.measure),
                "player": pl.when("named").then("player"),
            }
            frames.append(rows.with_columns(**named).select(*_LUCK, *_LUCK_FIGURES))
    return pl.concat(frames, how="vertical_relaxed")
