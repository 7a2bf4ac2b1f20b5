"""Habits. Each says of a decision whether the seat did the thing, or None if it had no real choice to."""

from collections.abc import Callable, Mapping

from paipu.cards import ACE, NATURAL_RANKS, RANKS, Cards, Rank, read_cards
from paipu.decisions import Decision
from paipu.decisions.shapes import CONTROL_CARDS, LEAST_BOMB, has_straight
from paipu.rules.combination import Reading, following

#: With so many cards or fewer, a seat is nearly out.
_NEARLY_OUT = {"guandan": 5, "doudizhu": 3, "gandengyan": 2}
_ENOUGH_CONTROLS = 2
_SMALL = RANKS["T"]


def pass_when_able(it: Decision) -> bool | None:
    return _passed(it) if _faces_opponent(it) and _has_cheap_answer(it) else None


def pass_on_nearly_out(it: Decision) -> bool | None:
    return _passed(it) if _faces_nearly_out(it) and _has_cheap_answer(it) else None


def bomb_nearly_out(it: Decision) -> bool | None:
    return not _passed(it) if _faces_nearly_out(it) and _only_a_bomb_beats(it) else None


def bomb_early(it: Decision) -> bool | None:
    early = _faces_opponent(it) and _target_left(it) > _NEARLY_OUT[it.game]
    return not _passed(it) if early and _only_a_bomb_beats(it) else None


def beat_partner(it: Decision) -> bool | None:
    able = it.target in it.partners and any(it.answers) and not _can_go_out(it)
    return not _passed(it) if able else None


def feed_partner(it: Decision) -> bool | None:
    """A small lead is a single or a pair, no higher than 10, that the partner has cards enough to follow."""
    left = [n for seat in it.partners if 0 < (n := it.before.counts[seat]) <= _NEARLY_OUT[it.game]]
    if not (left and (led := _led(it)) and any(_is_small(it, rank) for rank in it.held.ranks())):
        return None
    return led.kind in ("single", "pair") and led.size <= max(left) and _is_small(it, led.rank)


def lead_single(it: Decision) -> bool | None:
    led = _led(it)
    return led.kind == "single" if led and max(it.held.by_rank()) > 1 else None


def cheap_wild(it: Decision) -> bool | None:
    played = _kept_on(it)
    return not played.tier if played and set(it.hand.wilds) & set(it.frame.cards) else None


def break_bomb(it: Decision) -> bool | None:
    played = _kept_on(it)
    return _breaks(it, lambda count: count >= LEAST_BOMB[it.game]) if played and not played.tier else None


def break_triple(it: Decision) -> bool | None:
    return _breaks(it, lambda count: count == 3 < LEAST_BOMB[it.game]) if _is_short(it) else None


def break_run(it: Decision) -> bool | None:
    if not (_is_short(it) and has_straight(_naturals(it, it.held), it.game)):
        return None
    return not has_straight(_naturals(it, _rest(it)), it.game)


def bid_with_controls(it: Decision) -> bool | None:
    return bool(it.action.value) if _may_open(it) and _controls(it) >= _ENOUGH_CONTROLS else None


def bid_without_controls(it: Decision) -> bool | None:
    return bool(it.action.value) if _may_open(it) and _controls(it) < _ENOUGH_CONTROLS else None


HABITS: Mapping[str, Callable[[Decision], bool | None]] = {
    it.__name__: it
    for it in (
        *(pass_when_able, pass_on_nearly_out, bomb_nearly_out, bomb_early, beat_partner, feed_partner),
        *(lead_single, cheap_wild, break_bomb, break_triple, break_run),
        *(bid_with_controls, bid_without_controls),
    )
}
#: The folk wisdom: for each tip, its habit, and whether doing that is following it.
TIPS = {
    "keep_wilds": ("cheap_wild", False),
    "bomb_nearly_out": ("bomb_nearly_out", True),
    "spare_partner": ("beat_partner", False),
    "feed_partner": ("feed_partner", True),
    "bid_with_controls": ("bid_with_controls", True),
}


def _has_cheap_answer(it: Decision) -> bool:
    """Whether it could beat the play without playing a bomb or breaking one."""
    counts, least = _naturals(it, it.held).by_rank(), LEAST_BOMB[it.game]
    bombs = [rank for rank in NATURAL_RANKS if counts[rank] >= least]
    taken = (_naturals(it, cards).by_rank() for cards, reading in it.plays if not reading.tier)
    return any(all(counts[rank] - used[rank] >= least for rank in bombs) for used in taken)


def _only_a_bomb_beats(it: Decision) -> bool:
    return it.answers == (False, True) and not _can_go_out(it)


def _can_go_out(it: Decision) -> bool:
    ranking = it.hand.ranking
    return bool(following(ranking, ranking.readings(it.held), it.frame.over))


def _passed(it: Decision) -> bool:
    return it.action.type == "pass"


def _faces_opponent(it: Decision) -> bool:
    return it.target is not None and it.target not in it.partners


def _target_left(it: Decision) -> int:
    return 0 if it.target is None else it.before.counts[it.target]


def _faces_nearly_out(it: Decision) -> bool:
    return _faces_opponent(it) and 0 < _target_left(it) <= _NEARLY_OUT[it.game]


def _kept_on(it: Decision) -> Reading | None:
    """The play made, unless it was the seat's last."""
    return it.frame.reading if it.frame.counts[it.seat] else None


def _led(it: Decision) -> Reading | None:
    return None if it.frame.over or _can_go_out(it) else _kept_on(it)


def _is_short(it: Decision) -> bool:
    played = _kept_on(it)
    return played is not None and played.kind in ("single", "pair")


def _is_small(it: Decision, rank: Rank) -> bool:
    """A low face is not enough: the level card, and in the other games the 2, rank above the ace."""
    return rank <= _SMALL and it.hand.ranking.order(rank) < it.hand.ranking.order(ACE)


def _rest(it: Decision) -> Cards:
    return Cards.named(it.frame.held[it.seat])


def _naturals(it: Decision, cards: Cards) -> Cards:
    for wild in it.hand.wilds:
        cards = cards.without(read_cards(wild))
    return cards


def _breaks(it: Decision, is_set: Callable[[int], bool]) -> bool | None:
    """Whether the play took from a rank that made such a set, and left it one no longer."""
    before, after = (_naturals(it, cards).by_rank() for cards in (it.held, _rest(it)))
    sets = [rank for rank in NATURAL_RANKS if is_set(before[rank])]
    return not all(is_set(after[rank]) for rank in sets) if sets else None


def _may_open(it: Decision) -> bool:
    """Whether it is the seat's turn in an auction in which nobody has bid yet."""
    earlier = (frame.action for frame in it.hand.frames[: it.index])
    return it.action.type == "bid" and not any(action and action.value for action in earlier)


def _controls(it: Decision) -> int:
    return sum(it.held.by_rank()[RANKS[name]] for name in CONTROL_CARDS)
