"""Which hands count, and the frames that several statistics start from."""

from typing import get_args

import numpy as np
import polars as pl
from numpy.typing import NDArray

from paipu.log.model import Kind
from paipu.rules.findings import OF_UNKNOWN_CARDS
from paipu.rules.guandan.seating import TEAMS
from paipu.rules.move import MoveType
from paipu.stats.deals.counts import Counts, counts_of, ranks_named
from paipu.stats.expressions import counts_as_played, is_bomb, is_play, player_or_seat, same_as_row
from paipu.stats.once import once
from paipu.stats.tally import HAND, SEAT, hand_number
from paipu.stats.teams import names_only_teams
from paipu.store.tables import Tables

_MATCH_COLUMNS = (
    *("match", "game", "played_at", "players", "tags", "rules", "options", "hands", "valid", "winner"),
    *("ending", "from_start", "final_level_0", "final_level_1"),
)
_ACTION_COLUMNS = ("seat", "step", "type", "size", "kind", "trick", "left")
#: Words are compared and grouped far faster as codes.
_TYPE, KIND = pl.Enum(get_args(MoveType)), pl.Enum(get_args(Kind))
_ON = pl.Enum(["opponent", "partner", "lead"])
_IS_GIFT = pl.col("type").is_in(["tribute", "return"])
_ROW = pl.col("hand_row") + pl.col("seat").cast(pl.UInt32)
_FOLLOWS = same_as_row(1, "hand_row", "trick")


def of_game(tables: Tables, game: str) -> Tables:
    return Tables(*(table.filter(game=game) for table in tables))


def partly_known(tables: Tables) -> pl.LazyFrame:
    return tables.findings.filter(pl.col("why").is_in(OF_UNKNOWN_CARDS), code="assumed").select(HAND).unique()


def at_table(seats: pl.LazyFrame, game: str) -> pl.LazyFrame:
    """Adds the `team`, which is fixed before the cards are dealt, and whether the player is `named`."""
    team = pl.col("seat") % len(TEAMS) if game == "guandan" else pl.col("seat")
    return seats.with_columns(player=player_or_seat, named=pl.col("player").is_not_null(), team=team)


def with_ids(table: pl.DataFrame, ids: pl.Series) -> pl.DataFrame:
    """Turns the matches' numbers back into their ids."""
    return table.with_columns(match=ids.gather(table["match"]))


def held(rows: pl.LazyFrame) -> pl.LazyFrame:
    """The same rows, worked out once and kept in memory."""
    return rows.collect(engine="in-memory").lazy()


class Sample:
    """The hands that count, among some matches of one game that are few enough to hold in memory.

    Here a `match` is a number, from `first` on in the order read.
    """

    def __init__(self, tables: Tables, game: str, include_invalid: bool = False, first: int = 0) -> None:
        self.game, self._tables, self._include_invalid, self._first = game, tables, include_invalid, first

    @once
    def _matches(self) -> pl.DataFrame:
        matches = self._tables.matches.select(*_MATCH_COLUMNS, is_team_name=names_only_teams.fill_null(False))
        return matches.with_columns(number=pl.int_range(pl.len(), dtype=pl.Int32) + self._first).collect()

    @once
    def matches(self) -> pl.LazyFrame:
        return self._matches.with_columns(match="number").drop("number").lazy()

    @property
    def ids(self) -> pl.Series:
        return self._matches["match"]

    @property
    def sound_matches(self) -> pl.LazyFrame:
        """For statistics of whole matches, which one faulty hand can spoil."""
        return self.matches.filter(pl.col("valid") | self._include_invalid)

    @once
    def all_hands(self) -> pl.LazyFrame:
        return held(self._own(self._tables.hands.drop("game", "claims")))

    @once
    def hands(self) -> pl.LazyFrame:
        return held(self.all_hands.filter(counts_as_played(self._include_invalid)))

    def numbered(self, rows: pl.LazyFrame) -> pl.LazyFrame:
        """Those of `rows` that are of these matches, with the id made a number."""
        known = self._matches.lazy().select("match", "number")
        return rows.join(known, on="match", maintain_order="left").with_columns(match="number").drop("number")

    def _own(self, rows: pl.LazyFrame) -> pl.LazyFrame:
        """The same, and quicker, for rows of its own tables."""
        place = pl.col("match").cast(pl.Enum(self.ids)).to_physical().cast(pl.Int32)
        return rows.with_columns(match=place + self._first)

    @once
    def partly_known(self) -> pl.LazyFrame:
        """The hands in which a card is forgotten, or in Guandan lacks its suit."""
        return held(self.numbered(partly_known(self._tables)))

    @once
    def all_seats(self) -> pl.LazyFrame:
        return held(at_table(self._own(self._tables.seats.drop("game", "total")), self.game))

    @once
    def seats(self) -> pl.LazyFrame:
        """The seats of the hands that count.

        `row` is a seat's place here, and `nth_hand` that of its hand in `hands`. They are quicker than joins.
        """
        seats = self.all_seats.collect()
        hands = self.hands.select(key=hand_number, played=pl.col("status") == "played")
        keys = seats.lazy().select(key=hand_number)
        places = keys.join(hands.with_row_index("nth_hand"), on="key", how="left", maintain_order="left")
        return seats.hstack(places.drop("key").collect()).drop_nulls("nth_hand").with_row_index("row").lazy()

    @once
    def levels(self) -> NDArray[np.int8]:
        """The level of play as a rank, for each of `seats`. It is -1 if there is none to go by."""
        return ranks_named(self.hands.collect()["level"]).take(self.seats.collect()["nth_hand"].to_numpy())

    @once
    def cards(self) -> Counts:
        """What each of `seats` was dealt, or nothing if it is not shown."""
        return counts_of(self.seats.select(pl.when("shown").then("dealt")).collect().to_series())

    @once
    def _all_actions(self) -> pl.DataFrame:
        """The columns that most tables need, and whether each action `counts`."""
        columns = self._tables.actions.select(*_ACTION_COLUMNS, "refused", is_first=pl.col("turn") == 1)
        # This engine makes the words into codes while they are still in the processor's cache.
        actions = columns.cast({"type": _TYPE, "kind": KIND}).collect(engine="streaming").rechunk()
        # Actions lie in order, so only each hand's first is joined, and the others copy its keys.
        rows = self.seats.filter(seat=0).select(*HAND, hand_row="row")
        firsts = self._own(self._tables.actions.filter(turn=1).select(HAND))
        hands = firsts.join(rows, on=HAND, how="left", maintain_order="left").collect()
        sizes = np.diff(actions["is_first"].arg_true().to_numpy(), append=actions.height)
        keys = {key.name: key.fill_null(0).to_numpy().repeat(sizes) for key in hands}
        counts = ~actions["refused"] & pl.Series(hands["hand_row"].is_not_null().to_numpy().repeat(sizes))
        return actions.drop("is_first", "refused").with_columns(**keys, counts=counts)

    @once
    def actions(self) -> pl.LazyFrame:
        """The actions that count. `hand_row` is the place in `seats` of their hand's seat 0."""
        return self._all_actions.filter("counts").drop("counts").lazy()

    def actions_where(self, wanted: pl.Expr, *columns: str) -> pl.LazyFrame:
        """Some of `actions`, with more `columns`. `row` is the acting seat's place in `seats`."""
        rows = self._all_actions.select(pl.col("counts") & wanted.fill_null(False)).to_series()
        table = self._tables.actions.select(columns)
        more = table.collect(engine="streaming").filter(rows) if rows.any() else table.clear().collect()
        chosen = self._all_actions.drop("counts").filter(rows).hstack(more.rechunk())
        return chosen.with_columns(row=_ROW).lazy()

    @once
    def _plays_and_gifts(self) -> pl.LazyFrame:
        return self.actions_where(is_play | _IS_GIFT, "cards", "rank", "to")

    @once
    def plays(self) -> pl.LazyFrame:
        return held(self._plays_and_gifts.drop("to").filter(is_play))

    @once
    def gifts(self) -> pl.LazyFrame:
        """Tributes and returns, each with its hand's `level` as a rank, and the receiver's row in `seats`."""
        to_row = pl.col("hand_row") + pl.col("to").cast(pl.UInt32)
        level = pl.lit(pl.Series(self.levels)).gather("row")
        return held(self._plays_and_gifts.filter(_IS_GIFT).with_columns(level=level, to_row=to_row))

    @property
    def played(self) -> pl.LazyFrame:
        """The counted hands whose actions are known."""
        return self.hands.filter(pl.col("status") == "played")

    @once
    def turns(self) -> pl.LazyFrame:
        """Plays and passes. Where an opponent's play lies on the table, `target_left` is what it has left."""
        turns = self.actions.drop_nulls("trick").with_columns(row=_ROW)
        turns = turns.with_columns(side=self.of_seat("side"))
        side, left = (pl.when(is_play).then(name).forward_fill().shift(1) for name in ("side", "left"))
        return turns.with_columns(target_left=pl.when(_FOLLOWS, pl.col("side") != side).then(left))

    @once
    def bombs(self) -> pl.LazyFrame:
        """Every bomb played: whose play it came `on`, the kind that it came `over`, and how it fared."""
        side = pl.col("side")
        on = (
            pl.when(~_FOLLOWS)
            .then(pl.lit("lead", _ON))
            .when(side == side.shift(1))
            .then(pl.lit("partner", _ON))
            .otherwise(pl.lit("opponent", _ON))
        )
        plays = self.plays.drop("cards", "rank").drop_nulls("trick").with_columns(side=self.of_seat("side"))
        plays = plays.with_columns(
            on=on,
            over=pl.when(_FOLLOWS).then(pl.col("kind").shift(1)),
            held_trick=~same_as_row(-1, "hand_row", "trick"),
        )
        return held(plays.filter(is_bomb).with_columns(won=self.of_seat("won")))

    @once
    def bombs_by_seat(self) -> pl.LazyFrame:
        """The seats of the hands played, each with its number of `bombs`."""
        seats = self.seats.select(*SEAT, "player", "played").collect()
        bombs = np.bincount(self.bombs.collect()["row"], minlength=seats.height)
        return seats.with_columns(bombs=bombs).filter("played").lazy()

    @once
    def timed_actions(self) -> pl.LazyFrame:
        """The actions of the matches whose log keeps a clock."""
        is_clocked = pl.col("seconds").is_not_null() | pl.col("auto")
        has_clock = self._tables.actions.select(is_clocked.any()).collect(engine="streaming").item()
        actions = self.actions_where(pl.lit(has_clock), "seconds", "auto")
        return held(actions.join(actions.filter(is_clocked), on="match", how="semi", maintain_order="left"))

    def of_hand(self, column: str) -> pl.Expr:
        """Looks up a column of `hands` for rows of `seats`."""
        return pl.lit(self.hands.select(column).collect().to_series()).gather("nth_hand")

    def of_seat(self, column: str, row: str = "row") -> pl.Expr:
        """Looks up a column of `seats` for rows that know their seat's place in it."""
        return pl.lit(self.seats.select(column).collect().to_series()).gather(row)
