"""One game's matches as a whole: what must be known of all of them before any part is counted."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import polars as pl

from paipu.coach.decisions.habits import HABITS
from paipu.rules.cards import Cards
from paipu.stats.choices import SAMPLE_HANDS, all_choices, hands_with_choices
from paipu.stats.contests import contestants_in, deals_of_boards, numbered_boards
from paipu.stats.deals import luck
from paipu.stats.deals.dealt import Dealt, dealt_in
from paipu.stats.deals.decks import tables_in
from paipu.stats.deals.repeats import repeats_among, tied
from paipu.stats.expressions import counts_as_played
from paipu.stats.memory import Frames, recalled
from paipu.stats.once import once
from paipu.stats.sample import Sample, held, of_game, partly_known
from paipu.stats.shelf import Portion, Shelf
from paipu.stats.tally import HAND, SEAT, Tally, hand_number
from paipu.words import language, use_language

T = TypeVar("T")

#: Each thread holds a part in memory.
_THREADS = 2


@dataclass(frozen=True)
class Terms:
    """What the user may change in how a study is made."""

    include_invalid: bool = False
    habit_hands: int | None = None
    planner: bool = False
    """Whether luck takes in the fewest plays that empty each hand."""
    rules_apart: bool = False
    """Whether the tables that tell of the game itself are split by rule set, where there are several."""


class Study:
    def __init__(self, shelf: Shelf, game: str, terms: Terms) -> None:
        self.shelf, self.game, self.terms = shelf, game, terms
        self.tables = of_game(shelf.tables, game)
        self._parts = shelf.parts(game)
        self.hands = self.tables.hands.filter(counts_as_played(terms.include_invalid))
        self.counted: int = self.hands.select(pl.len()).collect().item()
        self.excluded: int = self.tables.hands.select(pl.len()).collect().item() - self.counted

    @cached_property
    def partly_known(self) -> int:
        """How many of the hands counted have a card forgotten, or in Guandan without its suit."""
        return (
            self.hands.join(partly_known(self.tables), on=HAND, how="semi").select(pl.len()).collect().item()
            or 0
        )

    def map(self, work: Callable[["Part"], T]) -> Iterator[T]:
        """The result of some work on each part, in order."""
        return self._each(lambda portion: work(self._part(portion)))

    def sums(self, what: object, work: Callable[["Part"], Frames]) -> Iterator[Frames]:
        """The same for work that a store may keep. `what` tells it from any other.

        Besides its part, it may use the study's measure, luck and repeats, but not its sampled choices.
        """
        return self._each(lambda portion: self._recalled(portion, what, self._shared_with(portion), work))

    def _each(self, work: Callable[[Portion], T]) -> Iterator[T]:
        """The first part is done alone, so what the work asks of the study is cached by then.

        The rest share a few threads, since Polars and NumPy release the interpreter's lock.
        """
        first, *rest = self._parts
        yield work(first)
        count = min(self.shelf.workers.jobs or _THREADS, _THREADS)
        with ThreadPoolExecutor(count, initializer=use_language, initargs=(language(),)) as threads:
            yield from self.shelf.watch(threads.map(work, rest), len(rest))

    def _part(self, portion: Portion) -> "Part":
        return Part(self, portion) if len(self._parts) > 1 else self._only_part

    def _recalled(
        self, portion: Portion, what: object, given: object, work: Callable[["Part"], Frames]
    ) -> Frames:
        terms = self.game, self.terms.include_invalid, self.terms.planner
        return recalled(self.shelf, portion, (what, terms), given, lambda: work(self._part(portion)))

    def _shared_with(self, portion: Portion) -> object:
        """All that a part's sums take from the other parts."""
        if self.shelf.sums is None:
            return None
        own = pl.col("match").is_between(portion.first, portion.first + portion.size, "left")
        model = self.luck and (self.luck.weights.tobytes(), self.luck.edges.tobytes())
        return self.measure, model, self.repeats.is_empty(), self.repeats.filter(own).write_csv()

    @cached_property
    def measure(self) -> str:
        """What a hand's result is counted in. Where logs mostly lack scores, a win counts as 1."""
        if self.game == "guandan":
            return "levels"
        finished = self.tables.seats.filter(pl.col("won").is_not_null() | pl.col("points").is_not_null())
        scored = finished.select(2 * pl.col("points").count() >= pl.len()).collect().item()
        return "points" if scored else "wins"

    @cached_property
    def rule_sets(self) -> list[str]:
        return self.tables.matches.select(pl.col("rules").unique().sort()).collect()["rules"].to_list()

    @cached_property
    def packs(self) -> dict[int, Cards]:
        """The packs that the matches were dealt from, by their size."""
        return {table.pack.size: table.pack for table in tables_in(self.tables.matches, self.game).values()}

    @cached_property
    def luck(self) -> luck.Luck | None:
        """The model of luck, fitted to the first hands."""
        examples, room = [], luck.MOST_HANDS
        for portion in self._parts:
            (leads,) = self._recalled(portion, "examples", self.measure, _examples_in)["leads"]
            examples.append(leads.filter((pl.col("seat") == 0).cum_sum() <= room))
            if (room := room - examples[-1].filter(seat=0).height) <= 0:
                break
        return luck.fit(pl.concat(examples))

    @cached_property
    def repeats(self) -> pl.DataFrame:
        found = list(self._each(lambda portion: self._recalled(portion, "deals", None, _deals_in)))
        deals, boards = (pl.concat(part[name][0] for part in found) for name in ("deals", "boards"))
        return repeats_among(pl.concat([deals, deals_of_boards(boards)]))

    @cached_property
    def choices(self) -> pl.DataFrame:
        """What seats did with their chances at each habit, in a sample of the hands."""
        hands = hands_with_choices(self.shelf, self.game, self.terms.habit_hands or SAMPLE_HANDS)
        return all_choices(self.shelf, hands, HABITS)

    @cached_property
    def chances_to_beat(self) -> pl.DataFrame:
        """In all the hands, whether a seat passed on an opponent when it had an answer that cost no bomb."""
        hands = hands_with_choices(self.shelf, self.game)
        return all_choices(self.shelf, hands, ["pass_when_able"])

    @cached_property
    def _only_part(self) -> "Part":
        return Part(self, self._parts[0])


def _examples_in(part: "Part") -> Frames:
    results = part.scored.select(*SEAT, "result").collect()
    return {"leads": [part.leads.join(results, on=SEAT, maintain_order="left")]}


def _deals_in(part: "Part") -> Frames:
    """The deals that can be known again by their cards, and those that only their board's number tells."""
    deals = part.shown.deals.filter("unmistakable").select(*HAND, "deal").unique(HAND)
    return {"deals": [deals], "boards": [part.boards.join(deals.lazy(), on=HAND, how="anti").collect()]}


class Part(Sample):
    """One part of a study's matches, with the frames that depend on the study as a whole."""

    def __init__(self, study: Study, portion: Portion) -> None:
        super().__init__(portion.tables(), study.game, study.terms.include_invalid, portion.first)
        self.study = study

    @once
    def shown(self) -> Dealt:
        """All the cards that the logs show, by which a repeated deal can be recognised."""
        return dealt_in(self)

    @once
    def dealt(self) -> Dealt:
        """The cards that were surely dealt as shown, from which the shuffle and luck are judged."""
        return self.shown.without_kitties()

    @once
    def holdings(self) -> pl.LazyFrame:
        """The good cards that each shown seat was dealt. A repeated deal is there once."""
        return held(self.first_time(self.dealt.holdings))

    @once
    def leads(self) -> pl.DataFrame:
        """For each seat, how far its team's cards are ahead of the others' in every feature of luck."""
        plays = None
        if self.study.terms.planner:
            from paipu.stats.deals.plans import fewest_plays

            plays = fewest_plays(self.dealt)
        given = self.hands.filter(pl.col("bid").is_null()).select(*HAND, given="landlord")
        seats = self.seats.join(given, on=HAND, how="left", maintain_order="left")
        landlord, dealer = pl.col("seat").eq_missing(pl.col("given")), pl.col("role").eq_missing("dealer")
        seats = seats.select(*SEAT, "row", "team", landlord=landlord, dealer=dealer)
        return luck.leads_in(self.dealt, seats.collect(), plays)

    @once
    def repeats(self) -> pl.LazyFrame:
        match = pl.col("match")
        return held(self.study.repeats.lazy().filter(match >= self.numbers.start, match < self.numbers.stop))

    @once
    def boards(self) -> pl.LazyFrame:
        return held(numbered_boards(self))

    @once
    def positions(self) -> pl.LazyFrame:
        """The seats of repeated deals, each with its `deal` and with which `position` of that it held."""
        by_cards = self.shown.deals.lazy().filter("unmistakable").select(*SEAT, "position")
        by_number = self.boards.join(by_cards, on=HAND, how="anti").select(*SEAT, "position")
        seats = pl.concat([by_cards, by_number], how="vertical_relaxed")
        return held(seats.join(self.repeats.select(*HAND, "deal"), on=HAND))

    def measured(self, tally: Tally) -> Tally:
        """Adds the column that says what the table's results are counted in."""
        return tally.with_columns(measure=pl.lit(self.study.measure))

    def tied(self, rows: pl.LazyFrame) -> pl.LazyFrame:
        """Says which rows are of matches that share a deal, if any are."""
        return rows if self.study.repeats.is_empty() else tied(rows, self.repeats)

    def first_time(self, rows: pl.LazyFrame) -> pl.LazyFrame:
        """Leaves out the hands whose cards have come before."""
        again = self.repeats.filter("again").join(self.shown.deals.lazy(), on=HAND, how="semi")
        return rows.join(again, on=HAND, how="anti", maintain_order="left")

    @once
    def contestants(self) -> pl.LazyFrame:
        return held(contestants_in(self))

    @property
    def role(self) -> pl.Expr:
        """The role of each of `seats`. Where a log has only scores, the landlord won or lost alone."""
        if self.game != "doudizhu":
            return pl.col("role")
        sign = pl.col("points").sign()
        is_alone = pl.len().over(hand_number, sign) == 1
        by_score = pl.when(is_alone).then(pl.lit("landlord")).otherwise(pl.lit("peasant"))
        can_tell = (sign != 0) & (pl.len().over(hand_number) > 2)  # At a table of two, both are alone.
        return pl.col("role").fill_null(pl.when(can_tell).then(by_score))

    @property
    def scored(self) -> pl.LazyFrame:
        """The seats that have a `result`, in the study's measure."""
        result = pl.col("won" if self.study.measure == "wins" else "points").cast(pl.Float64)
        seats = self.seats.select(*SEAT, "player", "named", "team", "won", role=self.role, result=result)
        return seats.drop_nulls("result")

    @once
    def results(self) -> pl.LazyFrame:
        """The scored seats with their `skill`, and where the deal is shown their `luck` and `strength`.

        Skill is the result less the luck, or just the result where the luck is unknown.
        """
        model = self.study.luck
        unknown = self.leads.clear().select(*SEAT, luck=pl.lit(0.0), strength=pl.lit(0, pl.Int64))
        lucks = model.of(self.leads) if model else unknown
        rows = self.scored.join(lucks.lazy(), on=SEAT, how="left", maintain_order="left")
        return held(rows.with_columns(skill=pl.col("result") - pl.col("luck").fill_null(0)))

    @once
    def choices(self) -> pl.LazyFrame:
        """The study's choices in these matches, each with its player."""
        players = self.seats.select(*SEAT, "player", "team")
        return held(self.numbered(self.study.choices.lazy()).join(players, on=SEAT, maintain_order="left"))
