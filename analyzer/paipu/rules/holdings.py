"""Who holds what, as far as that is known."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from paipu.rules.cards import NATURAL_RANKS, NO_CARDS, Cards, any_lack_suits, card, total

#: More of each natural rank, without a suit, than any hand holds.
_WITHOUT_SUITS = total(map(card, NATURAL_RANKS)) * 100


class Holding(Struct, frozen=True, gc=False):
    """One seat's cards."""

    known: Cards
    """Those that it is known to hold. One whose suit is not known is a bare rank."""
    count: int
    """How many it holds. After a mistyped card this is right where `known` is not."""
    unseen: int = 0
    """How many it may hold besides `known`, out of the pool."""
    shown: Cards = NO_CARDS
    """Those of `known` that every seat has seen, such as a tribute or the kitty."""
    is_blurred: bool = False
    """Whether it has played a forgotten card, which may have been any of `known`."""
    gone_bare: Cards = NO_CARDS
    """The cards that it played or gave without a suit. Each may have been any of its cards of that rank."""

    @property
    def cards(self) -> Cards | None:
        """None unless all of them are known, at least by rank."""
        if not self.count:
            return NO_CARDS
        return self.known if self.known.size == self.count and not self.is_blurred else None

    @property
    def degree(self) -> Literal["all", "ranks", "some", "count"]:
        """How much is known of them: all, only their ranks, only some, or only how many."""
        if self.cards is None:
            return "some" if self.known else "count"
        return "ranks" if any_lack_suits([self.cards]) else "all"


class Holdings(Struct, frozen=True, gc=False):
    """Where suits do not matter, a card is as good as any other of its rank, and the pool is bare ranks."""

    seats: tuple[Holding, ...]
    pool: Cards
    """The cards whose place is unknown."""
    suits_matter: bool
    claimed: Cards = NO_CARDS
    """Ranks that were seen without a suit. Each is some card of the pool, but we cannot tell which."""

    @classmethod
    def dealt(cls, hands: Sequence[Cards | None], counts: Sequence[int], pack: Cards) -> "Holdings":
        """`pack` is every card that the hands may hold, as bare ranks if suits do not matter."""
        known = [(cards or NO_CARDS).known for cards in hands]
        seats = [
            Holding(cards, count, max(count - cards.size, 0))
            for cards, count in zip(known, counts, strict=True)
        ]
        return cls(tuple(seats), pack, not pack.is_bare()).placing(total(known))

    def __getitem__(self, seat: int) -> Holding:
        return self.seats[seat]

    @property
    def counts(self) -> list[int]:
        return [holding.count for holding in self.seats]

    def with_seat(self, seat: int, holding: Holding) -> "Holdings":
        seats = list(self.seats)
        seats[seat] = holding
        return Holdings(tuple(seats), self.pool, self.suits_matter, self.claimed)

    def holders_of(self, cards: Cards) -> list[int]:
        """The seats that are known to hold all of these."""
        return [
            seat
            for seat, holding in enumerate(self.seats)
            if holding.count and self._alike(holding.known).holds(self._alike(cards))
        ]

    def give(self, seat: int, cards: Cards, *, openly: bool = False) -> "Holdings":
        """The cards must already be out of the pool."""
        old = self.seats[seat]
        shown = old.shown + cards if openly else old.shown
        count, unseen = old.count + cards.size, old.unseen + cards.forgotten
        return self.with_seat(
            seat, replace(old, known=old.known + cards, count=count, unseen=unseen, shown=shown)
        )

    def give_unseen(self, seat: int, count: int) -> "Holdings":
        old = self.seats[seat]
        return self.with_seat(seat, replace(old, count=old.count + count, unseen=old.unseen + count))

    def take(self, seat: int, cards: Cards) -> tuple["Holdings", Cards | None]:
        """The holdings after a seat parts with `cards`, and those of them that it cannot have held."""
        if cards.forgotten:
            return self._take_forgotten(seat, cards)
        old = self.seats[seat]
        if not self.suits_matter and old.known.is_bare():
            cards = cards.bare()
        rest, count = old.known - cards, old.count - cards.size
        holdings, unseen, lacking, gone_bare = self, old.unseen, None, old.gone_bare
        if self.suits_matter and any_lack_suits([cards]):
            gone_bare = (gone_bare + cards) & _WITHOUT_SUITS
        if rest.size != old.known.size - cards.size:
            holdings, rest, unseen, lacking = self._take_unknown(old, cards, gone_bare)
        shown = (old.shown - cards) & rest if old.shown.size else NO_CARDS
        seats = [*self.seats]
        seats[seat] = Holding(rest, count if count > 0 else 0, unseen, shown, old.is_blurred, gone_bare)
        return Holdings((*seats,), holdings.pool, self.suits_matter, holdings.claimed), lacking

    def lacks(self, cards: Cards) -> Cards:
        """Those of `cards` that the pool cannot supply."""
        cards = self._alike(cards)
        if not (self.suits_matter and (self.claimed or any_lack_suits([cards]))):
            return cards - self.pool
        return (cards - _WITHOUT_SUITS - self.pool) or cards.pick(
            cards.bare() - (self.pool.bare() - self.claimed)
        )

    def placing(self, cards: Cards) -> "Holdings":
        """The holdings once it is known where these cards of the pool are."""
        if not (self.suits_matter and any_lack_suits([cards])):
            return Holdings(self.seats, self.pool - self._alike(cards), self.suits_matter, self.claimed)
        suited = cards - _WITHOUT_SUITS
        return replace(self, pool=self.pool - suited, claimed=self.claimed + (cards - suited))

    def forgetting(self, cards: Cards) -> "Holdings":
        """The holdings once it is no longer known where these cards are."""
        if not self.suits_matter:
            return replace(self, pool=self.pool + cards.bare())
        suited = cards - _WITHOUT_SUITS
        return replace(self, pool=self.pool + suited, claimed=self.claimed - (cards - suited))

    def seen_by(self, viewer: int) -> "Holdings":
        seats, hidden = list(self.seats), NO_CARDS
        for seat, holding in enumerate(seats):
            if seat != viewer:
                hidden += holding.known - holding.shown
                unseen = max(holding.count - holding.shown.size, 0)
                seats[seat] = Holding(holding.shown, holding.count, unseen, holding.shown)
        return replace(self, seats=tuple(seats)).forgetting(hidden)

    def _take_forgotten(self, seat: int, cards: Cards) -> tuple["Holdings", Cards | None]:
        """A forgotten card lowers the seat's count, but takes none of its known cards: any may be left."""
        holdings, lacking = self.take(seat, cards.known)
        rest = holdings[seat]
        if cards.forgotten > rest.count:
            lacking = cards
        after = replace(
            rest, count=max(rest.count - cards.forgotten, 0), shown=NO_CARDS, is_blurred=bool(rest.known)
        )
        return holdings.with_seat(seat, after), lacking

    def _alike(self, cards: Cards) -> Cards:
        return cards if self.suits_matter else cards.bare()

    def _take_unknown(
        self, old: Holding, cards: Cards, gone_bare: Cards
    ) -> tuple["Holdings", Cards, int, Cards | None]:
        """For `cards` that are not all known to be held, just as they are spelt.

        Returns holdings with the new pool, the seat's known and unseen cards, and those that it lacks.
        """
        rest, wanted = (old.known - cards, cards - old.known) if old.known.size else (NO_CARDS, cards)
        holdings, lacking = self, NO_CARDS
        if not (
            self.suits_matter and self.claimed.size == 0 and not any_lack_suits([rest, wanted, gone_bare])
        ):
            holdings, rest, wanted, lacking = self._take_by_rank(rest, wanted, gone_bare)
        elif wanted.size <= old.unseen and self.pool.holds(wanted):  # Nearly every play of an unseen hand.
            return Holdings(self.seats, self.pool - wanted, True), rest, old.unseen - wanted.size, None
        if wanted.size > old.unseen:
            return holdings, rest, old.unseen, lacking + wanted
        return (
            holdings.placing(wanted),
            rest,
            old.unseen - wanted.size,
            lacking + holdings.lacks(wanted) or None,
        )

    def _take_by_rank(
        self, held: Cards, wanted: Cards, gone_bare: Cards
    ) -> tuple["Holdings", Cards, Cards, Cards]:
        """Matches `wanted` cards to `held` ones that may be the same, though they are not spelt the same.

        Returns the holdings with what that shows, the cards still held, those still wanted, and those
        that were matched by rank but whose suit lies elsewhere.
        """
        if not self.suits_matter:
            stand_ins = held.pick(wanted.bare()) if held.size else held
            return self, held - stand_ins, wanted.bare() - stand_ins.bare(), NO_CARDS
        # Once one of several suits is played without saying which, the suits of the others are unknown too.
        blurred = total(held.of_rank(rank) for rank in (wanted.bare() & gone_bare).ranks())
        holdings, held = self.forgetting(blurred).placing(blurred.bare()), held - blurred + blurred.bare()
        matched = wanted.pick(held & wanted.bare() & _WITHOUT_SUITS)
        holdings = holdings.forgetting(matched.bare())
        return holdings.placing(matched), held - matched.bare(), wanted - matched, holdings.lacks(matched)
