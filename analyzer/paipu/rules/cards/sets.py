"""A set of cards as one integer, with a one-byte counter for each card.

The bytes form five rows of fifteen ranks: first the cards without a suit (jokers, and
bare ranks), then one row a suit. Adding and removing cards is then integer addition and
subtraction. The top bit of each byte is kept clear, so that a subtraction which borrows
from it shows which cards were lacking.
"""

from collections.abc import Iterable, Iterator
from itertools import compress

from paipu.rules.cards.ranks import NATURAL_RANKS, RANK_NAMES, SMALL_JOKER, SUITS, Rank

_ROW = len(RANK_NAMES)
_BYTES = _ROW * (len(SUITS) + 1)
_ROW_BITS = 8 * _ROW
_ROW_MASK = (1 << _ROW_BITS) - 1
_GUARDS = int.from_bytes(b"\x80" * _BYTES, "little")

#: Every card's name and its byte, in the order that we write them.
_PLACES = {
    suit + name: row * _ROW + rank
    for rank, name in enumerate(RANK_NAMES)
    for row, suit in enumerate(["", *SUITS])
    if rank < SMALL_JOKER or not suit
}
_NAMES = [next((name for name, place in _PLACES.items() if place == byte), "") for byte in range(_BYTES)]
_WRITING_ORDER = {name: index for index, name in enumerate(_PLACES)}
_BITS = {name: 1 << 8 * place for name, place in _PLACES.items()}
FORGOTTEN = "?"
_WRITING_ORDER[FORGOTTEN], _BITS[FORGOTTEN] = len(_PLACES), 0


class Cards:
    """An immutable multiset of cards. Iterating gives their names, such as `"S2"` or `"HR"`."""

    __slots__ = ("_text", "bits", "size")
    forgotten = 0

    def __init__(self, bits: int, size: int, text: str | None = None) -> None:
        self.bits = bits
        self.size = size
        self._text = text

    @classmethod
    def named(cls, names: Iterable[str]) -> "Cards":
        """The cards with exactly these names. Raises KeyError for any other spelling."""
        ordered = sorted(names, key=_WRITING_ORDER.__getitem__)
        kind = Partly if ordered and ordered[-1] == FORGOTTEN else Cards
        return kind(sum(map(_BITS.__getitem__, ordered)), len(ordered), " ".join(ordered))

    @property
    def known(self) -> "Cards":
        return self

    def __str__(self) -> str:
        if self._text is None:
            counts = self.bits.to_bytes(_BYTES, "little")
            names = [_NAMES[byte] for byte in compress(range(_BYTES), counts) for _ in range(counts[byte])]
            self._text = " ".join(sorted(names, key=_WRITING_ORDER.__getitem__))
        return self._text

    def __repr__(self) -> str:
        return f"Cards({str(self)!r})"

    def __iter__(self) -> Iterator[str]:
        return iter(str(self).split())

    def __len__(self) -> int:
        return self.size

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cards) and self.bits == other.bits

    def __hash__(self) -> int:
        return hash(self.bits)

    def __add__(self, other: "Cards") -> "Cards":
        return Cards(self.bits + other.bits, self.size + other.size)

    def __sub__(self, other: "Cards") -> "Cards":
        """These cards less `other`, as far as they are here to be taken away."""
        difference = (self.bits | _GUARDS) - other.bits
        sufficed = difference & _GUARDS
        if sufficed == _GUARDS:
            return Cards(difference ^ _GUARDS, self.size - other.size)
        return _counted(difference & (sufficed - (sufficed >> 7)))

    def __and__(self, other: "Cards") -> "Cards":
        return self - (self - other)

    def __mul__(self, copies: int) -> "Cards":
        return Cards(self.bits * copies, self.size * copies)

    def holds(self, other: "Cards") -> bool:
        return ((self.bits | _GUARDS) - other.bits) & _GUARDS == _GUARDS

    def count(self, one: "Cards") -> int:
        """How many copies of a single card are here."""
        return (self.bits >> one.bits.bit_length() - 1) & 0xFF

    def without(self, one: "Cards") -> "Cards":
        """These cards with every copy of a single card set aside."""
        copies = self.count(one)
        return Cards(self.bits - one.bits * copies, self.size - copies) if copies else self

    def bare(self) -> "Cards":
        """The same ranks with their suits forgotten."""
        return self if self.bits <= _ROW_MASK else Cards(_folded(self.bits), self.size)

    def by_rank(self, suit: str | None = None) -> bytes:
        """How many cards there are of each rank, in all or in one suit."""
        row = self.bits >> _ROW_BITS * (SUITS.index(suit) + 1) if suit else _folded(self.bits)
        return (row & _ROW_MASK).to_bytes(_ROW, "little")

    def ranks(self) -> list[Rank]:
        """The ranks present, in face order."""
        return list(compress(range(_ROW), self.by_rank()))

    @property
    def rank(self) -> Rank:
        """The rank of a single card, or of several of one rank."""
        return (self.bits.bit_length() - 1) // 8 % _ROW

    def of_rank(self, rank: Rank) -> "Cards":
        return _counted(self.bits & _RANK_MASKS[rank])

    def pick(self, ranks: "Cards") -> "Cards":
        """Some of these cards that have just those bare ranks."""
        if self.is_bare():
            return self & ranks
        counts = ranks.by_rank()
        return Cards.named(
            name for rank in ranks.ranks() for name in list(self.of_rank(rank))[: counts[rank]]
        )

    def is_bare(self) -> bool:
        """Whether no card has a suit."""
        return self.bits <= _ROW_MASK

    def is_suited(self) -> bool:
        """Whether all the cards are of one suit. Jokers and bare ranks have none."""
        row = (self.bits.bit_length() - 1) // _ROW_BITS
        return row > 0 and not self.bits & ((1 << row * _ROW_BITS) - 1)


class Partly(Cards):
    """Cards of which some are forgotten. Those count in its size, and drop out of all its arithmetic."""

    __slots__ = ("forgotten",)

    def __init__(self, bits: int, size: int, text: str) -> None:
        super().__init__(bits, size, text)
        self.forgotten = text.count(FORGOTTEN)

    @property
    def known(self) -> Cards:
        return Cards(self.bits, self.size - self.forgotten)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cards) and (self.bits, self.size) == (other.bits, other.size)

    __hash__ = Cards.__hash__

    def __add__(self, other: Cards) -> Cards:
        return self.known + other

    __radd__ = __add__

    def __sub__(self, other: Cards) -> Cards:
        return self.known - other

    def __rsub__(self, other: Cards) -> Cards:
        return other - self.known

    def without(self, one: Cards) -> Cards:
        return self.known.without(one)

    def bare(self) -> Cards:
        return Cards.named([*self.known.bare(), *FORGOTTEN * self.forgotten])


class Talon:
    """Single cards in an order that matters, top card first."""

    def __init__(self, cards: tuple[Cards, ...]) -> None:
        self.cards = cards

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Talon) and self.cards == other.cards

    def __hash__(self) -> int:
        return hash(self.cards)


_RANK_MASKS = [sum(0xFF << 8 * byte for byte in range(rank, _BYTES, _ROW)) for rank in range(_ROW)]
_BARE_MASK = (1 << 8 * SMALL_JOKER) - 1
NO_CARDS = Cards(0, 0, "")


def _folded(bits: int) -> int:
    """The sum of the rows. They are digits in base 2¹²⁰, so the remainder modulo 2¹²⁰ − 1 is their sum."""
    return bits % _ROW_MASK


def _counted(bits: int) -> Cards:
    return Cards(bits, sum(_folded(bits).to_bytes(_ROW, "little")))


def card(rank: Rank, suit: str = "") -> Cards:
    """One card. Without a suit it is a joker or a bare rank."""
    return Cards.named([suit + RANK_NAMES[rank]])


def total(sets: Iterable[Cards]) -> Cards:
    bits = size = 0
    for cards in sets:
        bits += cards.bits
        size += cards.size - cards.forgotten
    return Cards(bits, size)


def less(cards: Cards, gone: Cards) -> Cards:
    """`cards` without those `gone`, where a card that lacks its suit may be any of its rank."""
    rest = cards - gone
    return rest - rest.pick((gone - cards).bare())


def beyond(cards: Cards, pack: Cards) -> Cards:
    """Those of `cards` that the pack cannot supply, in whichever suits they lack."""
    return _counted(cards.bits & ~_ROW_MASK) - pack or cards.bare() - pack.bare()


def any_lack_suits(sets: Iterable[Cards]) -> bool:
    """Whether any of the cards is a bare rank."""
    return any([cards.bits & _BARE_MASK for cards in sets])  # noqa: C419 (a list is quicker)


def pack() -> Cards:
    """One pack of 54, jokers included."""
    return total(card(rank, suit) for rank in NATURAL_RANKS for suit in SUITS) + Cards.named(["SB", "HR"])
