"""Who holds what, as far as a log lets us know."""

from collections.abc import Sequence
from dataclasses import dataclass

from paipu.cards import NO_CARDS, Cards, total


@dataclass(slots=True)
class Holdings:
    known: list[Cards]
    """The cards that each seat is known to hold."""
    unseen: list[int]
    """How many more each seat holds, out of the pool."""
    pool: Cards
    """The cards whose place is unknown."""
    counts: list[int]
    """How many cards each seat holds. After a mistyped card this is right where `known` is not."""
    suitless: bool = False

    @classmethod
    def dealt(cls, hands: Sequence[Cards | None], counts: Sequence[int], pack: Cards) -> "Holdings":
        known = [cards or NO_CARDS for cards in hands]
        unseen = [max(count - cards.size, 0) for cards, count in zip(known, counts, strict=True)]
        return cls(known, unseen, pack - total(known), list(counts), pack.is_bare())

    def copy(self) -> "Holdings":
        return Holdings(self.known.copy(), self.unseen.copy(), self.pool, self.counts.copy(), self.suitless)

    def in_doubt(self, parted_with: Sequence[Cards], counts: Sequence[int]) -> "Holdings":
        """The holdings after a faulty deal or exchange, when cards may not be where the log put them.

        Each seat may also draw on the pool, which gains the cards that their holders never part with.
        """
        unplayed = total(known - played for known, played in zip(self.known, parted_with, strict=True))
        return Holdings(self.known.copy(), list(counts), self.pool + unplayed, list(counts), self.suitless)

    def cards_of(self, seat: int) -> Cards | None:
        """None unless all of them are known."""
        known = self.known[seat]
        return known if known.size == self.counts[seat] else None if self.counts[seat] else NO_CARDS

    def holders_of(self, cards: Cards) -> list[int]:
        """The seats that are known to hold all of these."""
        wanted = cards.bare() if self.suitless else cards
        return [seat for seat, known in enumerate(self.known) if self.counts[seat] and known.holds(wanted)]

    def take(self, seat: int, cards: Cards) -> Cards | None:
        """Takes `cards` from a seat. Returns those of them that it cannot have held, if any."""
        held = self.known[seat]
        if self.suitless:
            cards = cards.bare()
        rest = self.known[seat] = held - cards
        count = self.counts[seat] - cards.size
        self.counts[seat] = count if count > 0 else 0
        if rest.size == held.size - cards.size:
            return None
        lacking = cards - held
        if lacking.size > self.unseen[seat]:
            return lacking
        impossible = lacking - self.pool
        self.pool -= lacking
        self.unseen[seat] -= lacking.size
        return impossible or None

    def give(self, seat: int, cards: Cards) -> None:
        self.known[seat] += cards
        self.counts[seat] += cards.size

    def hand_over_unknown(self, seat: int, to: int) -> None:
        """Moves one card, which may be any that `seat` holds."""
        self.pool += self.known[seat]
        self.counts[seat] = max(self.counts[seat] - 1, 0)
        self.unseen[to] += 1
        self.counts[to] += 1
