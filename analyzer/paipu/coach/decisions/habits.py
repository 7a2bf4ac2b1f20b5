"""Habits. Each says of a decision whether the seat did the thing, or None if it had no real choice to."""

from collections.abc import Callable, Mapping

from paipu.coach.decisions import Decision
from paipu.coach.decisions.shapes import CONTROL_CARDS, NEARLY_OUT, has_straight, least_bomb, naturals
from paipu.rules.cards import ACE, NATURAL_RANKS, RANKS, Cards, Rank
from paipu.rules.combination import Reading, following

_ENOUGH_CONTROLS, _TRIPLE = 2, 3
_SMALL = RANKS["T"]


def pass_when_able(decision: Decision) -> bool | None:
    return _passed(decision) if _faces_opponent(decision) and _has_cheap_answer(decision) else None


def pass_on_nearly_out(decision: Decision) -> bool | None:
    return _passed(decision) if _faces_nearly_out(decision) and _has_cheap_answer(decision) else None


def bomb_nearly_out(decision: Decision) -> bool | None:
    return not _passed(decision) if _faces_nearly_out(decision) and _only_a_bomb_beats(decision) else None


def bomb_early(decision: Decision) -> bool | None:
    early = _faces_opponent(decision) and _target_left(decision) > NEARLY_OUT[decision.game]
    return not _passed(decision) if early and _only_a_bomb_beats(decision) else None


def beat_partner(decision: Decision) -> bool | None:
    able = decision.target in decision.partners and any(decision.answers) and not _can_go_out(decision)
    return not _passed(decision) if able else None


def feed_partner(decision: Decision) -> bool | None:
    """A small lead is a single or a pair, no higher than 10, that the partner has cards enough to follow."""
    counts = (decision.before.holdings[seat].count for seat in decision.partners)
    left = [count for count in counts if 0 < count <= NEARLY_OUT[decision.game]]
    led = _led(decision) if left else None
    if not (led and any(_is_small(decision, rank) for rank in decision.held.ranks())):
        return None
    return led.kind in ("single", "pair") and led.size <= max(left) and _is_small(decision, led.rank)


def lead_single(decision: Decision) -> bool | None:
    led = _led(decision)
    return led.kind == "single" if led and max(decision.held.by_rank()) > 1 else None


def cheap_wild(decision: Decision) -> bool | None:
    played = _kept_on(decision)
    return not played.tier if played and _plays_a_wild(decision) else None


def break_bomb(decision: Decision) -> bool | None:
    played, least = _kept_on(decision), least_bomb(decision.game)
    return _breaks(decision, lambda count: count >= least) if played and not played.tier else None


def break_triple(decision: Decision) -> bool | None:
    """Where three of a rank are a bomb, there are no triples to break."""
    has_triples = least_bomb(decision.game) > _TRIPLE
    return _breaks(decision, lambda count: count == _TRIPLE) if has_triples and _is_short(decision) else None


def break_run(decision: Decision) -> bool | None:
    table = decision.course.table
    if not (_is_short(decision) and has_straight(naturals(decision.held, decision.course.table), table)):
        return None
    return not has_straight(naturals(_rest(decision), decision.course.table), table)


def bid_with_controls(decision: Decision) -> bool | None:
    return bool(decision.action.value) if _may_open(decision) and _has_controls(decision) else None


def bid_without_controls(decision: Decision) -> bool | None:
    return bool(decision.action.value) if _may_open(decision) and not _has_controls(decision) else None


HABITS: Mapping[str, Callable[[Decision], bool | None]] = {
    habit.__name__: habit
    for habit in (
        *(pass_when_able, pass_on_nearly_out, bomb_nearly_out, bomb_early, beat_partner, feed_partner),
        *(lead_single, cheap_wild, break_bomb, break_triple, break_run),
        *(bid_with_controls, bid_without_controls),
    )
}
#: These can be judged only from a log that keeps the passes of its auctions.
AUCTION_HABITS = (bid_with_controls.__name__, bid_without_controls.__name__)
#: The folk wisdom: for each tip, its habit, and whether doing that is following it.
TIPS = {
    "keep_wilds": ("cheap_wild", False),
    "bomb_nearly_out": ("bomb_nearly_out", True),
    "spare_partner": ("beat_partner", False),
    "feed_partner": ("feed_partner", True),
    "bid_with_controls": ("bid_with_controls", True),
}


def _has_cheap_answer(decision: Decision) -> bool:
    """Whether it could beat the play without playing a bomb or breaking one."""
    counts, least = naturals(decision.held, decision.course.table).by_rank(), least_bomb(decision.game)
    bombs = [rank for rank in NATURAL_RANKS if counts[rank] >= least]
    taken = (
        naturals(cards, decision.course.table).by_rank()
        for cards, reading in decision.plays
        if not reading.tier
    )
    return any(all(counts[rank] - used[rank] >= least for rank in bombs) for used in taken)


def _only_a_bomb_beats(decision: Decision) -> bool:
    return decision.answers == (False, True) and not _can_go_out(decision)


def _can_go_out(decision: Decision) -> bool:
    ranking = decision.course.table.ranking
    return bool(following(ranking, ranking.readings(decision.held), decision.before.top))


def _passed(decision: Decision) -> bool:
    return decision.action.type == "pass"


def _faces_opponent(decision: Decision) -> bool:
    return decision.target is not None and decision.target not in decision.partners


def _target_left(decision: Decision) -> int:
    return 0 if decision.target is None else decision.before.holdings[decision.target].count


def _faces_nearly_out(decision: Decision) -> bool:
    return _faces_opponent(decision) and 0 < _target_left(decision) <= NEARLY_OUT[decision.game]


def _kept_on(decision: Decision) -> Reading | None:
    """The play made, unless it was the seat's last."""
    return decision.moment.step.reading if _rest(decision) else None


def _led(decision: Decision) -> Reading | None:
    return None if decision.before.top or _can_go_out(decision) else _kept_on(decision)


def _is_short(decision: Decision) -> bool:
    played = _kept_on(decision)
    return played is not None and played.kind in ("single", "pair")


def _is_small(decision: Decision, rank: Rank) -> bool:
    """A low face is not enough: the level card, and in the other games the 2, rank above the ace."""
    order = decision.course.table.ranking.order
    return rank <= _SMALL and order(rank) < order(ACE)


def _plays_a_wild(decision: Decision) -> bool:
    return bool(decision.action.cards and decision.action.cards & decision.course.table.wilds)


def _rest(decision: Decision) -> Cards:
    return decision.moment.after.holdings[decision.seat].known


def _breaks(decision: Decision, is_set: Callable[[int], bool]) -> bool | None:
    """Whether the play took from a rank that made such a set, and left it one no longer."""
    before, after = (
        naturals(cards, decision.course.table).by_rank() for cards in (decision.held, _rest(decision))
    )
    sets = [rank for rank in NATURAL_RANKS if is_set(before[rank])]
    return not all(is_set(after[rank]) for rank in sets) if sets else None


def _may_open(decision: Decision) -> bool:
    """Whether it is the seat's turn in an auction in which nobody has bid yet."""
    return decision.action.type == "bid" and not any(move.value for move in decision.before.history)


def _has_controls(decision: Decision) -> bool:
    return sum(decision.held.by_rank()[RANKS[name]] for name in CONTROL_CARDS) >= _ENOUGH_CONTROLS
