"""Where a seat's cards lack their suits, finds a wild or a straight flush that would change the advice.

The coach takes such cards as they are written, so it sees neither. This asks only the network.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from paipu.coach.reason import Reason
from paipu.engine.expert import Expert
from paipu.engine.trials import Breadth, trial_at
from paipu.rules.cards import RANK_NAMES, SUITS, Cards, any_lack_suits, less
from paipu.rules.guandan import GuandanState
from paipu.rules.guandan.shapes import FLUSH_SIZE
from paipu.rules.move import Move
from paipu.rules.state import HandState

#: In units. The advised move must fall so far behind the best.
_MATTERS = 0.25


def doubt_about_suits(view: HandState, advised: Move, expert: Expert) -> list[Reason]:
    """The one guess at the suits that does most harm to the advised move, if any does much."""
    if not (isinstance(view, GuandanState) and view.phase == "play" and any_lack_suits([view.own])):
        return []
    harms = [(_harm(_holding(view, cards), advised, expert), reason) for cards, reason in _guesses(view)]
    harm, reason = max(harms, key=lambda pair: pair[0], default=(0, None))
    return [reason] if reason and harm >= _MATTERS else []


def _guesses(view: GuandanState) -> Iterator[tuple[Cards, Reason]]:
    """Each is some cards with their suits, in place of the same ranks without."""
    wild, pool = view.level.wild, view.holdings.pool
    bare = Cards.named(name for name in view.own if len(name) == 1)
    if bare.holds(view.level.unsuited) and pool.holds(wild) and not view.own.count(wild):
        yield wild, Reason("if_wild", {"rank": view.level.name})
    for run, reading in view.table.ranking.outlines(FLUSH_SIZE):
        missing = run - bare
        if reading.kind == "straight_flush" and missing.size <= view.own.count(wild):
            each = (Cards.named(suit + name for name in run - missing) for suit in SUITS)
            if flush := next((cards for cards in each if pool.holds(cards) and not cards.count(wild)), None):
                yield flush, Reason("if_flush", {"rank": RANK_NAMES[reading.rank]})


def _holding(view: HandState, suited: Cards) -> HandState:
    holdings, own = view.holdings, view.holdings[view.turn]
    holdings = holdings.forgetting(suited.bare()).placing(suited)
    return replace(
        view,
        holdings=holdings.with_seat(view.turn, replace(own, known=less(own.known, suited.bare()) + suited)),
    )


def _harm(view: HandState, advised: Move, expert: Expert) -> float:
    if advised.cards:
        advised = replace(advised, cards=view.own - less(view.own, advised.cards))
    trial = trial_at(view, expert, Breadth(1, 1), 0, advised)
    return float(trial.opinion.values.max() - trial.opinion.values[trial.made]) / trial.unit
