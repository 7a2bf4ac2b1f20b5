"""One game's matches as a whole: what must be known of all of them before any part is counted."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from typing import TypeVar

import polars as pl

from paipu.coach.decisions.habits import HABITS
from paipu.rules.cards import Cards
from paipu.rules.table import Table
from paipu.stats.choices import SAMPLE_HANDS, all_choices, hands_with_choices
from paipu.stats.contests import deals_of_boards
from paipu.stats.deals import luck
from paipu.stats.deals.decks import tables_in
from paipu.stats.deals.repeats import Lookout, repeats_among
from paipu.stats.expressions import counts_as_played
from paipu.stats.memory import Frames, Memory
from paipu.stats.once import once
from paipu.stats.part import Part
from paipu.stats.sample import of_game, partly_known
from paipu.stats.shelf import Portion, Shelf
from paipu.stats.tally import HAND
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
        self.tables, self.matches = of_game(shelf.tables, game), shelf.matches(game)
        self._portions = shelf.parts(game)
        self._memory = Memory(shelf, (game, terms.include_invalid, terms.planner))
        self._open = {portion.first: Part(self, portion) for portion in self._portions[:_THREADS]}
        """Luck is learnt from the first parts, so they stay in memory until they are counted."""
        self._repeats: pl.DataFrame | None = None
        counts = counts_as_played(terms.include_invalid)
        sizes = self.tables.hands.select(pl.len(), counts.sum(), (pl.col("actions") > 0).any()).collect()
        hands, counted, has_actions = sizes.row(0)
        self.counted: int = counted
        self.excluded: int = hands - counted
        self.has_card_play: bool = has_actions

    @once
    def partly_known(self) -> int:
        """How many of the hands counted have a card forgotten, or in Guandan without its suit."""
        if (doubtful := partly_known(self.tables).collect()).is_empty():
            return 0
        counted = self.tables.hands.filter(counts_as_played(self.terms.include_invalid)).select(HAND)
        return counted.join(doubtful.lazy(), on=HAND, how="semi").collect().height

    def map(self, work: Callable[[Part], T]) -> Iterator[T]:
        """The result of some work on each part, in order."""
        with_part = partial(self._with_part, work, self._find_repeats())
        first, *rest = self._portions
        yield with_part(first)  # It may start processes for the choices, which is for the main thread to do.
        yield from self._each(with_part, rest)

    def sums(self, what: object, work: Callable[[Part], Frames]) -> Iterator[Frames]:
        """The same for work that a store may keep. `what` tells it from any other.

        Besides its part, it may use the study's measure and luck, but not its sampled choices.
        """

        def recall(part: Part) -> Frames:
            return self._memory.recall([part.portion], what, self._shared_with(part), partial(work, part))

        return self._each(partial(self._with_part, recall, self._find_repeats(recall)), self._portions)

    def _shared_with(self, part: Part) -> object:
        """All that a part's sums take from the other parts."""
        if self.shelf.sums is None:
            return None
        model = self.luck and (self.luck.weights.tobytes(), self.luck.edges.tobytes())
        return self.measure, model, part.repeats.write_csv()

    def _find_repeats(self, meanwhile: Callable[[Part], object] | None = None) -> pl.DataFrame:
        """Goes through the deals of all the parts.

        Most studies repeat no deal. So until one is seen, a part that has to be read is `meanwhile` counted
        as if it had none. Where that proves true, its sums are recalled and it is not read again.
        """
        lookout = Lookout()

        def read(portion: Portion) -> Frames:
            part = self._part(portion)
            boards = part.boards.join(part.deals.lazy(), on=HAND, how="anti").collect()
            seems_alone = lookout.are_all_new(part.deals["deal"]) and boards.is_empty()
            if meanwhile and seems_alone and self._memory.keeps:
                meanwhile(part)
                self._open.pop(portion.first, None)
            return {"deals": [part.deals], "boards": [boards]}

        def recall(portion: Portion) -> Frames:
            return self._memory.recall([portion], "deals", None, partial(read, portion))

        if self._repeats is None:
            found = list(self._each(recall, self._portions))
            deals, boards = (pl.concat(part[name][0] for part in found) for name in ("deals", "boards"))
            self._repeats = repeats_among(pl.concat([deals, deals_of_boards(boards)]))
        return self._repeats

    def _each(self, work: Callable[[Portion], T], portions: list[Portion]) -> Iterator[T]:
        """Parts share a few threads, since Polars and NumPy release the interpreter's lock."""
        if len(portions) <= 1:
            yield from map(work, portions)
            return
        count = min(self.shelf.workers.jobs or _THREADS, _THREADS)
        with ThreadPoolExecutor(count, initializer=use_language, initargs=(language(),)) as threads:
            yield from self.shelf.watch(threads.map(work, portions), len(portions))

    def _part(self, portion: Portion) -> Part:
        return self._open.get(portion.first) or Part(self, portion)

    def _with_part(self, work: Callable[[Part], T], repeats: pl.DataFrame, portion: Portion) -> T:
        """Tells a part of its repeats, does the work on it, and lets it leave memory."""
        part = self._part(portion)
        part.repeats = repeats.filter(pl.col("match").is_between(portion.first, portion.end, "left"))
        result = work(part)
        self._open.pop(portion.first, None)
        return result

    @once
    def measure(self) -> str:
        """What a hand's result is counted in. Where logs mostly lack scores, a win counts as 1."""
        if self.game == "guandan":
            return "levels"
        finished = self.tables.seats.filter(pl.col("won").is_not_null() | pl.col("points").is_not_null())
        scored = finished.select(2 * pl.col("points").count() >= pl.len()).collect().item()
        return "points" if scored else "wins"

    @once
    def rule_sets(self) -> list[str]:
        return self.matches["rules"].unique().sort().to_list()

    @once
    def rule_tables(self) -> list[Table]:
        """A table for each set of options that the matches were played under."""
        return list(tables_in(self.matches.lazy(), self.game).values())

    @once
    def packs(self) -> dict[int, Cards]:
        """The packs that the matches were dealt from, by their size."""
        return {table.pack.size: table.pack for table in self.rule_tables}

    @once
    def luck(self) -> luck.Luck | None:
        """The model of luck, fitted to the first hands that show any cards."""

        @cache
        def examples(nth: int) -> pl.DataFrame:
            return self._part(self._portions[nth]).examples

        def size(nth: int) -> Frames:
            return {"size": [examples(nth).select(pl.len(), hands=(pl.col("seat") == 0).sum())]}

        used, room = [], luck.MOST_HANDS
        for nth, portion in enumerate(self._portions):
            (sizes,) = self._memory.recall([portion], "examples", self.measure, partial(size, nth))["size"]
            if sizes["len"].item():
                used.append(nth)
            if (room := room - sizes["hands"].item()) <= 0:
                break
        if not used:
            return None

        def fit() -> Frames:
            model = luck.fit(pl.concat(map(examples, used)))
            return {"model": model.as_frames() if model else []}

        portions = [self._portions[nth] for nth in used]
        frames = self._memory.recall(portions, "luck", self.measure, fit)["model"]
        return luck.Luck.from_frames(*frames) if frames else None

    @once
    def choices(self) -> pl.DataFrame:
        """What seats did with their chances at each habit, in a sample of the hands."""
        hands = hands_with_choices(self.shelf, self.game, self.terms.habit_hands or SAMPLE_HANDS)
        return all_choices(self.shelf, hands, HABITS)

    @once
    def chances_to_beat(self) -> pl.DataFrame:
        """In all the hands, whether a seat passed on an opponent when it had an answer that cost no bomb."""
        hands = hands_with_choices(self.shelf, self.game)
        return all_choices(self.shelf, hands, ["pass_when_able"])
