"""The combinations of Dou Dizhu: a body of ranks in a row, perhaps with kickers.

Reading cards and listing legal plays both work from this one table.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paipu.rules.cards import BIG_JOKER, SMALL_JOKER, Cards, Rank, card, total
from paipu.rules.doudizhu.options import Rules
from paipu.rules.race import HEIGHT, LOW_TO_HIGH, RUN_RANKS

BOMB_KINDS = ("bomb", "straight_flush", "rocket")
BOMB_SIZE = 4
#: A soft bomb is just below the natural bombs of its size. Straight flushes and bombs of wilds are above.
SOFT, FLUSH, PURE = -1, 1, 2
SHORTEST_STRAIGHT = FLUSH_SIZE = 5


class Form(NamedTuple):
    kind: str
    copies: int
    """How many cards of each rank the body has."""
    shortest_run: int = 0
    """The fewest ranks in a row; 0 where the body is one rank."""
    kickers: int = 0
    """How many kickers go with each rank of the body."""
    kicker_size: int = 1


_FORMS = (
    Form("single", 1),
    Form("pair", 2),
    Form("triple", 3),
    Form("triple_single", 3, kickers=1),
    Form("triple_pair", 3, kickers=1, kicker_size=2),
    Form("straight", 1, SHORTEST_STRAIGHT),
    Form("pair_run", 2, 3),
    Form("airplane", 3, 2),
    Form("airplane_singles", 3, 2, kickers=1),
    Form("airplane_pairs", 3, 2, kickers=1, kicker_size=2),
    Form("four_singles", 4, kickers=2),
    Form("four_pairs", 4, kickers=2, kicker_size=2),
    Form("shuttle", 4, 2),
    *(Form("shuttle_singles", 4, 2, kickers) for kickers in (1, 2)),
    *(Form("shuttle_pairs", 4, 2, kickers, kicker_size=2) for kickers in (1, 2)),
)
KINDS = (*dict.fromkeys(form.kind for form in _FORMS), *BOMB_KINDS)


class Body(NamedTuple):
    form: Form
    ranks: Sequence[Rank]
    cards: Cards

    @property
    def kicker_cards(self) -> int:
        return len(self.ranks) * self.form.kickers * self.form.kicker_size

    @property
    def size(self) -> int:
        return self.cards.size + self.kicker_cards


def bomb_tier(size: int, sort: int = 0) -> int:
    """`sort` is SOFT, FLUSH or PURE, or 0 for a natural bomb. No sort is worth as much as one card more."""
    return 4 * size + sort


def bodies(rules: Rules, wilds: int = 0) -> Iterator[Body]:
    """Every body that the rules allow, bombs included, and that fits into the landlord's hand."""
    layout = rules.layout
    longest_bomb = BOMB_SIZE * layout.packs + (wilds if rules.long_wild_bombs else 0)
    bombs = [Form("bomb", size) for size in range(BOMB_SIZE, longest_bomb + 1)]
    for form in (*(form for form in _FORMS if _is_played(form, rules)), *bombs):
        for ranks in _runs(form, layout.packs):
            body = Body(form, ranks, total(card(rank) for rank in ranks) * form.copies)
            if body.size <= layout.hand_size + layout.kitty_size:
                yield body
    jokers = (SMALL_JOKER, BIG_JOKER)
    yield Body(Form("rocket", layout.packs), jokers, total(map(card, jokers)) * layout.packs)


def kickers_fit(body: Body, kickers: Cards, rules: Rules) -> bool:
    counts = {rank: count for rank, count in enumerate(kickers.by_rank()) if count}
    if body.form.kicker_size == 2:
        if set(counts.values()) != {2}:
            return False
    elif max(counts.values()) > 1 and not rules.kickers_repeat:
        return False
    if SMALL_JOKER in counts and BIG_JOKER in counts and not rules.kickers_both_jokers:
        return False
    if max(counts.values()) >= BOMB_SIZE and not rules.kickers_quad:
        return False
    if any(rank in counts for rank in body.ranks) and not rules.kickers_body_rank:
        return False
    ends = HEIGHT[body.ranks[0]] - 1, HEIGHT[body.ranks[-1]] + 1
    next_triple = any(
        count == 3 and rank in RUN_RANKS and HEIGHT[rank] in ends for rank, count in counts.items()
    )
    return rules.kickers_next_triple or not next_triple


def _is_played(form: Form, rules: Rules) -> bool:
    if form.kind in rules.forbidden.split(","):
        return False
    if form.kickers and form.kicker_size == 1 and rules.deal == "two_pack":
        return False
    if form.kind.startswith("four"):
        return form.kind.removeprefix("four_") in rules.four_with_two.split("_or_")
    return rules.shuttles or not form.kind.startswith("shuttle")


def _runs(form: Form, packs: int) -> list[Sequence[Rank]]:
    if not form.shortest_run:
        return [[rank] for rank in LOW_TO_HIGH if rank < SMALL_JOKER or form.copies <= packs]
    lengths = range(form.shortest_run, len(RUN_RANKS) + 1)
    return [RUN_RANKS[low : low + n] for n in lengths for low in range(len(RUN_RANKS) - n + 1)]
