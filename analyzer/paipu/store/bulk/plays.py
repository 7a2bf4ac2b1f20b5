"""What many plays mean, and whether each beats the one before. The rules are asked once for each case."""

from collections.abc import Callable, Sequence
from typing import get_args

import numpy as np
import polars as pl

from paipu.log.model import Kind
from paipu.rules.cards import RANK_NAMES, SUITS, Cards, read_cards
from paipu.rules.combination import Ranking, Reading, as_declared, following
from paipu.store.bulk.piles import CARDS, Array, Piles

#: The meaning of what is no play, or no legal one.
NOTHING = 0

_MOST_REMEMBERED = 1 << 18
#: A play's cards are the digits of one number: how many of each rank, and then how many wilds.
#: No seat holds more than eight of a rank, or more than two wilds.
_DIGITS = np.array([9**card.rank for card in CARDS])
_WILD = 9 ** len(RANK_NAMES)
_SUIT_BITS = np.array([1 << (SUITS + str(card)[0]).index(str(card)[0]) for card in CARDS], np.uint8)
_DECLARABLE = {"declared_kind": get_args(Kind), "declared_rank": RANK_NAMES}


class _Answers:
    """A cache from numbers to numbers, in which a whole array of questions is looked up at once."""

    def __init__(self) -> None:
        self._known = pl.DataFrame(schema={"question": pl.Int64, "answer": pl.Int64})

    def to(self, questions: Array, ask: Callable[[int], int]) -> Array:
        """`ask` is given the place of a question that has not come up before."""
        known = self._known if self._known.height < _MOST_REMEMBERED else self._known.clear()
        asked = pl.DataFrame({"question": questions.astype(np.int64)})
        answers = asked.join(known, "question", "left", maintain_order="left")["answer"]
        found = answers.fill_null(-1).to_numpy(writable=True)
        unknown = np.flatnonzero(found < 0)
        new, first, which = np.unique(questions[unknown], return_index=True, return_inverse=True)
        given = np.array([ask(place) for place in unknown[first].tolist()], np.int64)
        self._known = pl.concat([known, pl.DataFrame([new, given], known.schema, orient="col")], rechunk=True)
        found[unknown] = given[which]
        return found


class Meanings:
    """Reads the plays of one game. A meaning is a number for the readings of a play that are still open."""

    def __init__(self, rankings: Sequence[Ranking], wilds: Sequence[Cards] = ()) -> None:
        """A hand has one of `rankings`, and the wild card that goes with it. All agree on what beats what."""
        self._rankings = rankings
        self._wilds = np.array([CARDS.index(wild) for wild in wilds] or [-1] * len(rankings))
        self.readings: list[tuple[Reading, ...]] = [()]
        """Those of each meaning, strongest first."""
        self._numbers: dict[tuple[Reading, ...], int] = {(): NOTHING}
        self._alone, self._on_top = _Answers(), _Answers()

    def read(self, cards: Piles, logged: pl.DataFrame, ranking: Array, leads: Array) -> Array:
        """The meaning of each play, or NOTHING for an illegal one. The plays come in order, trick by trick.

        For each, `ranking` has the place of its ranking, and `leads` whether it opens its trick.
        """
        alone = self.read_alone(cards, logged, ranking)
        is_beaten = np.append(~leads[1:], False)
        meanings, follows = alone.copy(), np.flatnonzero(~leads)
        while len(follows):  # A play that has fewer readings than it seemed to narrows the next one's.
            narrowed = self._read_on_top(alone[follows], meanings[follows - 1])
            changed = follows[narrowed != meanings[follows]]
            meanings[follows] = narrowed
            follows = changed[is_beaten[changed] & (meanings[changed] != NOTHING)] + 1
        is_open = np.array([len(readings) > 1 for readings in self.readings])[meanings]
        for play in reversed(np.flatnonzero(is_open & is_beaten).tolist()):
            for later in self.readings[meanings[play + 1]][:1]:
                beaten = [
                    reading
                    for reading in self.readings[meanings[play]]
                    if self._rankings[0].beats(later, reading)
                ]
                meanings[play] = self._number(beaten)
        return meanings

    def read_alone(self, cards: Piles, logged: pl.DataFrame, ranking: Array) -> Array:
        """Plays mean the same if they agree in ranks, in wilds, and in whether the rest are of one suit."""
        is_wild = cards.card == np.repeat(self._wilds[ranking], cards.sizes)
        suits = cards.totals(np.bitwise_or, _SUIT_BITS.take(cards.card) * ~is_wild)
        cases = cards.totals(np.add, np.where(is_wild, _WILD, _DIGITS.take(cards.card)))
        cases = cases * 2 + ((np.bitwise_count(suits) == 1) & (suits < 1 << len(SUITS)))
        cases = cases * len(self._rankings) + ranking
        for name, words in _DECLARABLE.items():
            said = logged[name].to_physical().fill_null(len(words))
            cases = cases * (len(words) + 1) + said.to_numpy()

        def ask(play: int) -> int:
            text, kind, rank = (logged[name][play] for name in ("cards", *_DECLARABLE))
            possible = self._rankings[ranking[play]].readings(read_cards(text))
            return self._number(as_declared(possible, kind, rank))

        return self._alone.to(cases, ask)

    def _read_on_top(self, plays: Array, tops: Array) -> Array:
        def ask(n: int) -> int:
            return self._number(following(self._rankings[0], self.readings[plays[n]], self.readings[tops[n]]))

        return self._on_top.to(plays << 32 | tops, ask)

    def _number(self, readings: Sequence[Reading]) -> int:
        number = self._numbers.setdefault(key := tuple(readings), len(self.readings))
        if number == len(self.readings):
            self.readings.append(key)
        return number
