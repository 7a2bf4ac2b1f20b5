"""What cards mean when they are played together. Each game brings its own `Ranking`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, TypeAlias

import msgspec

from paipu.rules.cards import RANK_NAMES, Cards, Rank


class Reading(msgspec.Struct, frozen=True, cache_hash=True):
    """One meaning of some cards. With wilds, the same cards can have several.

    A play's readings are "open" while neither its declaration nor the plays around it rule them out.
    """

    kind: str
    rank: Rank
    size: int
    height: int
    """The place of `rank` in the order that this kind uses."""
    tier: int = 0
    """0 for an ordinary play. A bomb beats every play of a lower tier."""

    def as_fact(self) -> dict[str, object]:
        return {"kind": self.kind, "rank": RANK_NAMES[self.rank], "size": self.size}

    def outranks(self, other: "Reading") -> bool:
        """The rule of climbing games: a higher play of the same kind and length, or a higher bomb."""
        if self.tier != other.tier:
            return self.tier > other.tier
        return self.height > other.height and self.kind == other.kind and self.size == other.size


#: Some cards, with what they are played as.
Combination: TypeAlias = tuple[Cards, Reading]


def as_declared(readings: Iterable[Reading], kind: str | None, rank: str | None) -> list[Reading]:
    """Those that fit what the player called the play. None leaves the kind or the rank open."""
    return [
        reading
        for reading in readings
        if kind in (None, reading.kind) and rank in (None, RANK_NAMES[reading.rank])
    ]


def strongest_first(readings: Iterable[Reading]) -> tuple[Reading, ...]:
    return tuple(
        sorted(set(readings), key=lambda reading: (reading.tier, reading.height, reading.kind), reverse=True)
    )


def weakest_first(plays: Iterable[Combination]) -> list[Combination]:
    """The order in which a choice of plays is listed: bombs last, and short plays before long ones."""
    return sorted(plays, key=lambda play: (play[1].tier, play[1].size, play[1].height))


class Ranking(Protocol):
    """The combinations of one game, as they stand in one hand."""

    def readings(self, cards: Cards) -> tuple[Reading, ...]:
        """Every meaning of `cards`, strongest first. Empty if they are no combination."""

    def beats(self, play: Reading, other: Reading) -> bool: ...

    def plays(self, held: Cards, over: Sequence[Reading] = ()) -> Iterator[Combination]:
        """Every play from `held` that beats any of `over`; with nothing to beat, every lead."""

    def outlines(self, size: int) -> Iterable[Combination]:
        """Every reading of so many cards, with the ranks that it needs. Kickers are left out."""

    def order(self, rank: Rank) -> int:
        """The place of a rank among single cards."""

    def stand_ins(self, cards: Cards, reading: Reading) -> list[tuple[str, Rank]]:
        """Each wild among `cards`, with the rank that it stands for in `reading`."""

    def why_no_reading(self, cards: Cards) -> str:
        """Which sentence of `not_a_combination` explains it best."""

    def why_not_higher(self, play: Reading, other: Reading) -> str | None:
        """Which sentence of `does_not_beat` explains it, where a rule of this game alone does."""


class Remembering:
    """Gives a `Ranking` its `readings`. Real logs repeat the same plays, so each is worked out once."""

    _MOST = 1 << 14

    def __init__(self, read: Callable[[Cards], tuple[Reading, ...]]) -> None:
        self._read_anew = read
        self._known: dict[int, tuple[Reading, ...]] = {}

    def readings(self, cards: Cards) -> tuple[Reading, ...]:
        readings = self._known.get(cards.bits)
        if readings is None:
            if len(self._known) >= self._MOST:
                self._known.clear()
            readings = self._known[cards.bits] = self._read_anew(cards.known)
        return readings


def following(ranking: Ranking, readings: Sequence[Reading], over: Sequence[Reading]) -> Sequence[Reading]:
    """Those of `readings` that may be played on a play whose open readings are `over`."""
    if not over:
        return readings
    if len(readings) == 1 == len(over):  # nearly every play, and a third of the cost
        return readings if ranking.beats(readings[0], over[0]) else ()
    return [reading for reading in readings if any(ranking.beats(reading, other) for other in over)]
