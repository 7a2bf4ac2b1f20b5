"""Which hands count, and the frames that several statistics start from."""

from collections.abc import Sequence
from functools import cached_property

import polars as pl

from paipu.rules.games import GAMES
from paipu.tables import Tables

HAND = ("match", "hand")
SEAT = (*HAND, "seat")

is_play = pl.col("type") == "play"
is_bomb = pl.col("kind").is_in([kind for game in GAMES.values() for kind in game.bomb_kinds]).fill_null(False)


def count_of(column: str, cards: str) -> pl.Expr:
    """How many cards match a pattern. No suit or joker is spelt with a rank's letter, so a rank is one."""
    return pl.col(column).str.count_matches(cards).cast(pl.Int32)


def same_as_row(offset: int, *columns: str) -> pl.Expr:
    """Whether the row so many places up agrees in `columns`. The tables keep the order of play."""
    return pl.all_horizontal(pl.col(name).eq_missing(pl.col(name).shift(offset)) for name in columns)


def in_order(table: pl.DataFrame, column: str, order: Sequence[object], *before: str) -> pl.DataFrame:
    """Sorted by the columns `before`, and then by the place of `column`'s value in `order`."""
    place = pl.col(column).replace_strict(order, range(len(order)), return_dtype=pl.Int32)
    return table.sort(*before, place, maintain_order=True)


class Sample:
    """The rows of one game's hands that count: finished, and with no violation unless asked for."""

    def __init__(self, tables: Tables, game: str, include_invalid: bool) -> None:
        tables = Tables(*(table.filter(game=game) for table in tables))
        self.game = game
        sound = pl.col("valid") | include_invalid
        counts = pl.col("status").is_in(["played", "thrown_in", "result_only"]) & sound
        self.tables = tables
        self.hands = tables.hands.filter(counts)
        self.sound_matches = tables.matches.filter(sound)
        """For statistics of whole matches, which one faulty hand can spoil."""
        self._left_out = tables.hands.filter(~counts).select(HAND).collect()
        self.excluded = self._left_out.height
        self.counted: int = self.hands.select(pl.len()).collect().item()
        self.seats = self._counted(tables.seats)
        self.actions = self._counted(tables.actions).filter(~pl.col("refused"))

    @property
    def played(self) -> pl.LazyFrame:
        """The counted hands whose actions are known."""
        return self.hands.filter(pl.col("status") == "played")

    @property
    def shown_seats(self) -> pl.LazyFrame:
        """The seats whose cards can be studied. Counting one known only by going out would favour winners."""
        return self.seats.filter("shown")

    @property
    def turns(self) -> pl.LazyFrame:
        """Plays and passes, each with what it faced: `over` is the play's kind, `target` its seat."""
        follows = same_as_row(1, *HAND, "trick")

        def on_table(column: str) -> pl.Expr:
            # The gaps are marked first, as an illegal play has no kind and must not inherit one.
            latest = pl.when(is_play).then(pl.struct(column)).forward_fill().struct.field(column)
            return pl.when(follows).then(latest.shift(1))

        return (
            self.actions.filter(pl.col("trick").is_not_null())
            .select(*SEAT, "game", "step", "trick", "type", "kind", "rank", "size", "left", "cards")
            .with_columns(target=on_table("seat"), over=on_table("kind"), target_left=on_table("left"))
        )

    def with_targets(self, turns: pl.LazyFrame) -> pl.LazyFrame:
        """Adds `on`, which is whose play each turn faced, and whether the seat's side `won`."""
        sides = self.seats.group_by(HAND).agg(sides="side", winners="won")
        ours, theirs = (pl.col("sides").list.get(pl.col(it).fill_null(0)) for it in ("seat", "target"))
        on = (
            pl.when(pl.col("target").is_null())
            .then(pl.lit("lead"))
            .when(ours == theirs)
            .then(pl.lit("partner"))
            .otherwise(pl.lit("opponent"))
        )
        won = pl.col("winners").list.get("seat")
        return turns.join(sides, on=HAND).with_columns(on=on, won=won).drop("sides", "winners")

    @cached_property
    def bombs(self) -> pl.LazyFrame:
        """Every bomb played, with whom it was played on, and what came of it."""
        plays = self.turns.filter(is_play).with_columns(held_trick=~same_as_row(-1, *HAND, "trick"))
        return self.with_targets(plays.filter(is_bomb)).collect().lazy()

    def _counted(self, rows: pl.LazyFrame) -> pl.LazyFrame:
        if self._left_out.is_empty():
            return rows
        return rows.join(self._left_out.lazy(), on=HAND, how="anti", maintain_order="left")
