"""What `paipu find` is asked for, checked before any log is read."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

import polars as pl

from paipu.coach.decisions.habits import HABITS
from paipu.rules.cards import RANK_NAMES, Cards, read_cards, read_level, read_rank
from paipu.rules.cards.jokers import spelt_together
from paipu.rules.cards.record import setting_of
from paipu.rules.cards.spoken import Setting
from paipu.rules.findings import NOTES, VIOLATIONS
from paipu.rules.games import GAMES
from paipu.stats.expressions import is_bomb
from paipu.words.errors import PaipuError, unknown_name

_KINDS = dict.fromkeys(kind for game in GAMES.values() for kind in game.kinds)
_TRIBUTES, _OUTCOMES = ("single", "double", "anti"), ("won", "lost")
#: Stands for every kind of bomb.
_ANY_BOMB = "any_bomb"


@dataclass(frozen=True)
class Query:
    """Conditions on the rows of the tables. All must hold."""

    plays: list[pl.Expr]
    seats: list[pl.Expr]
    hands: list[pl.Expr]
    holding: Cards | None
    habit: str | None
    did: bool
    code: str | None
    outcome_alone: bool
    """Whether only winning or losing picks out a seat, which would match every hand."""

    def by(self, player: str | None) -> "Query":
        """The query for one player's seats, or for anyone's."""
        if player is not None:
            return replace(self, seats=[*self.seats, pl.col("player") == pl.lit(player)])
        if self.outcome_alone:
            raise PaipuError("whose_outcome")
        return self


def read_query(
    *,
    kind: str | None = None,
    size: str | None = None,
    rank: str | None = None,
    habit: str | None = None,
    missed: bool = False,
    seat: int | None = None,
    outcome: str | None = None,
    holding: str | None = None,
    level: str | None = None,
    tribute: str | None = None,
    code: str | None = None,
) -> Query:
    if rank and holding:
        rank, holding = spelt_together([rank, holding])
    plays, seats, hands = [], [], []
    if kind is not None:
        kind = _known("kind", kind, [*_KINDS, _ANY_BOMB])
        plays.append(is_bomb if kind == _ANY_BOMB else pl.col("kind") == kind)
    if size is not None:
        plays.append(_of_size(size))
    if rank is not None:
        plays.append(pl.col("rank") == read_rank(rank))
    if seat is not None:
        seats.append(pl.col("seat") == seat)
    if outcome is not None:
        seats.append(pl.col("won") == (_known("outcome", outcome, _OUTCOMES) == "won"))
    if level is not None:
        hands.append(pl.col("level") == RANK_NAMES[read_level(level)])
    if tribute is not None:
        hands.append(pl.col("tribute") == _known("tribute", tribute, _TRIBUTES))
    if missed and habit is None:
        raise PaipuError("missed_what")
    return Query(
        plays,
        seats,
        hands,
        holding=None
        if holding is None
        else read_cards(holding, setting_of("guandan", level) if level else Setting()).known,
        habit=None if habit is None else _known("habit", habit, HABITS),
        did=not missed,
        code=None if code is None else _known("code", code, [*VIOLATIONS, *NOTES]),
        outcome_alone=outcome is not None and {kind, size, rank, habit, seat, holding, code} == {None},
    )


def _known(what: str, text: str, known: Collection[str]) -> str:
    name = re.sub(r"[\s-]+", "_", text.strip().lower())
    if name not in known:
        raise unknown_name(what, text, known)
    return name


def _of_size(text: str) -> pl.Expr:
    found = re.fullmatch(r"\s*(\d{1,2})\s*(?:(\+)|-\s*(\d{1,2}))?\s*", text)
    if not found or int(found[3] or found[1]) < int(found[1]):
        raise PaipuError("not_a_size", text=text)
    least = int(found[1])
    return pl.col("size") >= least if found[2] else pl.col("size").is_between(least, int(found[3] or least))
