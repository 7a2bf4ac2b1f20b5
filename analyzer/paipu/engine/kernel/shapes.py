"""Every play that a table allows, as the ranks that it needs. All of it is asked of the rules' `Ranking`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, reduce
from operator import and_
from typing import NamedTuple, cast

from paipu.engine.kernel.cards import SUIT_BITS, WILD, less, size, slot_of
from paipu.rules.cards import (
    BIG_JOKER,
    NATURAL_RANKS,
    NO_CARDS,
    RANKS,
    SMALL_JOKER,
    SUITS,
    Cards,
    card,
    pack,
    total,
)
from paipu.rules.combination import Reading
from paipu.rules.doudizhu import Rules
from paipu.rules.doudizhu.combinations import Combinations
from paipu.rules.doudizhu.forms import Body, kickers_fit
from paipu.rules.table import Table

_JOKERS = card(SMALL_JOKER) + card(BIG_JOKER)


class Pattern(NamedTuple):
    """Plays with one reading, which differ only in their kickers."""

    reading: Reading
    body: int
    """The ranks that they all need."""
    shapes: Sequence[int]
    takes_wilds: bool = True
    flush: int = 0
    """The cards of a straight flush, as suits."""
    needs_two_suits: bool = False


def wilds_in(cards: Cards, table: Table) -> Cards:
    return _among(cards, table.wilds)


def _among(cards: Cards, wilds: Cards) -> Cards:
    return cards & wilds * cards.size if wilds else NO_CARDS


def packed(cards: Cards, table: Table) -> int:
    """The cards as the kernel's `ranks`."""
    return _packed(cards, table.wilds)


@lru_cache(maxsize=1 << 14)
def _packed(cards: Cards, wilds: Cards) -> int:
    wild = _among(cards, wilds)
    return _ranks((cards - wild).by_rank()) + (wild.size << 4 * WILD)


def _ranks(counts: Sequence[int]) -> int:
    return sum(count << 4 * slot_of(rank) for rank, count in enumerate(counts) if count)


def patterns_at(table: Table) -> Iterator[Pattern]:
    """Weak plays come first, and those that only wilds can make come last."""
    ranking, wilds = table.ranking, wilds_in(table.pack, table)
    full_packs = pack() * table.pack.count(card(BIG_JOKER))  # Wilds may stand for what a short pack lacks.
    supply, wild = (full_packs - wilds).bare(), Cards.named(list(wilds)[:1])
    plays = _with_kickers(table, wilds.size) if table.game == "doudizhu" else _listed(table, supply)
    natural = set()
    for reading, body, shapes in sorted(plays, key=lambda play: (play[0].tier, play[0].size, play[0].height)):
        # In Dou Dizhu a bomb with a wild has another reading.
        takes_wilds = not reading.tier or reading in ranking.readings(body - card(body.rank) + wild)
        if supplied := _supplied(shapes, _ranks(supply.by_rank()), wilds.size * takes_wilds):
            natural.add(reading)
            flushes = list(_flushes(body, table)) if table.suits_matter else []
            is_mixed = bool(flushes) and reading not in ranking.readings(_in_suit(body, SUITS[0]))
            common = supplied[0] if len(shapes) == 1 else _ranks((body & supply).by_rank())
            yield Pattern(reading, common, supplied, takes_wilds, 0, is_mixed)
            yield from flushes
    for cards in _sets_with_wilds(supply, wilds):
        shape, is_wilds_alone = packed(cards, table), wilds.holds(cards)
        for reading in ranking.readings(cards):
            if is_wilds_alone or (reading.tier and reading not in natural):
                yield Pattern(reading, shape, [shape], takes_wilds=not is_wilds_alone)


def _sets_with_wilds(supply: Cards, wilds: Cards) -> Iterator[Cards]:
    """Each size of set in each rank, with as few wilds as can be but at least one. Then wilds alone."""
    some = [Cards.named(list(wilds)[:count]) for count in range(1, wilds.size + 1)]
    for rank in NATURAL_RANKS if wilds else ():
        if naturals := supply.of_rank(rank):
            yield from (card(rank) * count + some[0] for count in range(1, naturals.size))
            yield from (naturals + more for more in some)
    yield from some


def _supplied(shapes: Sequence[int], supply: int, wilds: int) -> list[int]:
    """The shapes with wilds for the natural cards that the pack lacks, where it has so many."""
    gaps = ((shape, less(shape, supply)) for shape in shapes)
    supplied = (
        shape - gap + (size(gap) << 4 * WILD) if gap else shape
        for shape, gap in gaps
        if not gap or (size(gap) <= wilds and gap != shape)
    )
    return list(dict.fromkeys(supplied))


def _flushes(run: Cards, table: Table) -> Iterator[Pattern]:
    if run.size != len(run.ranks()) or run.size == 1 or run.rank >= SMALL_JOKER:
        return
    ranks, bits = _ranks(run.by_rank()), sum(1 << rank for rank in run.ranks())
    for reading in table.ranking.readings(_in_suit(run, SUITS[0])):
        for suit in range(len(SUITS) if reading.tier else 0):
            yield Pattern(reading, ranks, [ranks], table.game == "guandan", bits << SUIT_BITS * suit)


def _in_suit(run: Cards, suit: str) -> Cards:
    return total(card(rank, suit) for rank in run.ranks())


def _listed(table: Table, supply: Cards) -> Iterator[tuple[Reading, Cards, list[int]]]:
    """Each reading that the natural cards can make, with its body and its shapes."""
    plays = defaultdict(list)
    for cards, reading in table.ranking.plays(supply):
        plays[reading].append(cards)
    for reading, shapes in plays.items():
        yield reading, reduce(and_, shapes), [_ranks(cards.by_rank()) for cards in shapes]


def _with_kickers(table: Table, wilds: int) -> Iterator[tuple[Reading, Cards, list[int]]]:
    """The same for Dou Dizhu, whose `Ranking` would take seconds to list its tens of thousands of shapes."""
    packs, bodies = table.rules.layout.packs, cast(Combinations, table.ranking).bodies
    bodies = [(body, reading) for body, reading in bodies if body.form.copies <= 4 * packs]
    plain = {_ranks(body.cards.by_rank()) for body, _ in bodies if not body.kicker_cards}
    for body, reading in bodies:
        ranks = _ranks(body.cards.by_rank())
        shapes = [ranks + kickers for kickers in _kickers(body, table.rules, 4 * packs + wilds)]
        yield reading, body.cards, [shape for shape in shapes if shape == ranks or shape not in plain]


def _kickers(body: Body, rules: Rules, most_of_a_rank: int) -> list[int]:
    """The rules judge kickers rank by rank, but for the two jokers together."""
    wanted, in_body = body.kicker_cards, body.cards.by_rank()
    by_size: list[list[int]] = [[0], *([] for _ in range(wanted))]
    for rank in RANKS.values() if wanted else ():
        room = most_of_a_rank - in_body[rank] if rank < SMALL_JOKER else rules.layout.packs
        counts = [n for n in range(1, min(room, wanted) + 1) if kickers_fit(body, _copies(rank, n), rules)]
        for cards in range(wanted, 0, -1):
            for n in (n for n in counts if n <= cards):
                by_size[cards] += [others + (n << 4 * slot_of(rank)) for others in by_size[cards - n]]
    if not wanted or kickers_fit(body, _JOKERS * body.form.kicker_size, rules):
        return by_size[wanted]
    both = _ranks(_JOKERS.by_rank())
    return [kickers for kickers in by_size[wanted] if kickers < both or less(both, kickers)]


@cache
def _copies(rank: int, count: int) -> Cards:
    return card(rank) * count
