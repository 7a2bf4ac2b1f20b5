"""Replays Gan Deng Yan, in which each hand's winner deals the next."""

from collections.abc import Sequence

from paipu.audit.gandengyan.drawing import logged_drawers
from paipu.audit.gandengyan.hand import replay_hand
from paipu.audit.outcome import HandReplay, MatchReplay, numbered
from paipu.audit.race import logged_winner
from paipu.log import Match
from paipu.log.shape import seats_at
from paipu.rules.gandengyan import Rules


def replay_match(match: Match, rules: Rules, recover: bool = True) -> MatchReplay:
    seats = seats_at(match, rules)
    hands: list[HandReplay] = []
    last_winners: list[int] = []
    seen_drawing = {seat for hand in match.hands for seat in logged_drawers(hand)}
    for hand in match.hands:
        hands.append(
            replay_hand(hand, seats, last_winners, rules, match.passes_recorded, seen_drawing, recover)
        )
        # Where the log names another winner than the replay, that is faulted once, and either may deal.
        last_winners = [seat for seat in (hands[-1].facts["winner"], logged_winner(hand)) if seat is not None]
    points = [[seat.points for seat in hand.seats] for hand in hands]
    return MatchReplay(hands, numbered(hands), {"winner": highest_total(points)})


def highest_total(points: Sequence[Sequence[float | None]]) -> int | None:
    """The seat that leads over the whole match. None for a tie, or if any hand's points are unknown."""
    if not points or any(None in by_seat for by_seat in points):
        return None
    totals = [sum(filter(None, own)) for own in zip(*points, strict=True)]
    return totals.index(max(totals)) if totals.count(max(totals)) == 1 else None
