"""Which hands count, and the frames that several statistics start from."""

import json
from functools import cached_property
from typing import Any

import polars as pl

from paipu.rules.games import GAMES
from paipu.rules.guandan.seating import TEAMS
from paipu.stats.tally import HAND, SEAT, in_order
from paipu.tables import Tables

__all__ = ["in_order"]

is_play = pl.col("type") == "play"
is_bomb = pl.col("kind").is_in([kind for game in GAMES.values() for kind in game.bomb_kinds]).fill_null(False)

#: A player without a name is called after its seat.
player_or_seat = pl.col("player").fill_null(pl.format("seat {}", "seat"))

_ACTION_COLUMNS = (
    *(*SEAT, "step", "type", "cards", "size", "kind", "rank", "trick", "left", "to", "seconds", "auto"),
)


def counts_as_played(include_invalid: bool) -> pl.Expr:
    """Which rows of `hands` count: those finished, and with no violation unless asked for."""
    return pl.col("status").is_in(["played", "thrown_in", "result_only"]) & (
        pl.col("valid") | include_invalid
    )


def of_game(tables: Tables, game: str) -> Tables:
    return Tables(*(table.filter(game=game) for table in tables))


def count_of(column: str, cards: str) -> pl.Expr:
    """How many cards match a pattern. No suit or joker is spelt with a rank's letter, so a rank is one."""
    return pl.col(column).str.count_matches(cards).cast(pl.Int32)


def same_as_row(offset: int, *columns: str) -> pl.Expr:
    """Whether the row so many places up agrees in `columns`. The tables keep the order of play."""
    return pl.all_horizontal(pl.col(name).eq_missing(pl.col(name).shift(offset)) for name in columns)


def tag(key: str) -> pl.Expr:
    """A match's value for a tag."""
    fields = pl.element().struct
    return pl.col("tags").list.eval(pl.element().filter(fields["key"] == key).struct["value"]).list.first()


def at_table(seats: pl.LazyFrame, game: str) -> pl.LazyFrame:
    """Adds the `team`, which is fixed before the cards are dealt, and whether the player is `named`."""
    team = pl.col("seat") % len(TEAMS) if game == "guandan" else pl.col("seat")
    return seats.with_columns(player=player_or_seat, named=pl.col("player").is_not_null(), team=team)


def held(rows: pl.LazyFrame) -> pl.LazyFrame:
    """The same rows, worked out once and kept in memory."""
    return rows.collect().lazy()


class Sample:
    """The hands that count, among some matches of one game that are few enough to hold in memory."""

    def __init__(self, tables: Tables, game: str, include_invalid: bool = False) -> None:
        self.tables, self.game = tables, game
        self.matches = held(tables.matches.drop("claims"))
        self.sound_matches = self.matches.filter(pl.col("valid") | include_invalid)
        """For statistics of whole matches, which one faulty hand can spoil."""
        self.all_hands = held(tables.hands.drop("claims"))
        self.hands = held(self.all_hands.filter(counts_as_played(include_invalid)))
        self._left_out = self.all_hands.filter(~counts_as_played(include_invalid)).select(HAND).collect()

    @cached_property
    def rules(self) -> dict[str, Any]:
        """The rules that each value of the matches' `options` stands for."""
        texts = self.matches.select(pl.col("options").unique()).collect()["options"]
        return {text: GAMES[self.game].rules.resolve(json.loads(text)) for text in texts}

    @cached_property
    def seats(self) -> pl.LazyFrame:
        return held(at_table(self._counted(self.tables.seats), self.game))

    @cached_property
    def actions(self) -> pl.LazyFrame:
        return held(self._counted(self.tables.actions.filter(~pl.col("refused")).select(_ACTION_COLUMNS)))

    @property
    def played(self) -> pl.LazyFrame:
        """The counted hands whose actions are known."""
        return self.hands.filter(pl.col("status") == "played")

    @property
    def played_seats(self) -> pl.LazyFrame:
        return self.seats.join(self.played, on=HAND, how="semi", maintain_order="left")

    @property
    def shown_seats(self) -> pl.LazyFrame:
        """The seats whose cards can be studied. Counting one known only by going out would favour winners."""
        return self.seats.filter("shown")

    @cached_property
    def turns(self) -> pl.LazyFrame:
        """Plays and passes, each with what it faced.

        `over` is that play's kind, and `on` whose it was. `won` is whether the seat's side won the hand.
        """
        follows = same_as_row(1, *HAND, "trick")
        on_table = pl.when(follows).then(
            pl.when(is_play).then(pl.int_range(pl.len())).forward_fill().shift(1)
        )
        on = (
            pl.when(pl.col("faces").is_null())
            .then(pl.lit("lead"))
            .when(pl.col("side") == pl.col("side").gather("faces"))
            .then(pl.lit("partner"))
            .otherwise(pl.lit("opponent"))
        )
        return held(
            self.actions.filter(pl.col("trick").is_not_null())
            .join(self.seats.select(*SEAT, "side", "won"), on=SEAT, how="left", maintain_order="left")
            .with_columns(faces=on_table, is_bomb=is_bomb)
            .with_columns(
                on=on, over=pl.col("kind").gather("faces"), target_left=pl.col("left").gather("faces")
            )
        )

    @cached_property
    def bombs(self) -> pl.LazyFrame:
        """Every bomb played, and whether it held the trick."""
        plays = self.turns.filter(is_play).with_columns(held_trick=~same_as_row(-1, *HAND, "trick"))
        return held(plays.filter("is_bomb"))

    def with_bombs(self, rows: pl.LazyFrame, key: tuple[str, ...]) -> pl.LazyFrame:
        """`rows` with the number of bombs that belong to each."""
        counts = self.bombs.group_by(key).agg(bombs=pl.len())
        return rows.join(counts, on=key, how="left").with_columns(pl.col("bombs").fill_null(0))

    def _counted(self, rows: pl.LazyFrame) -> pl.LazyFrame:
        if self._left_out.is_empty():
            return rows
        return rows.join(self._left_out.lazy(), on=HAND, how="anti", maintain_order="left")
