"""What Dou Dizhu and Gan Deng Yan have in common."""

from collections.abc import Sequence

from paipu.store.quick.plain import NO_RESULT, PlainHand


def points_if_told(hand: PlainHand, winner: int, due: list[int], scoring: str) -> Sequence[float] | None:
    """A hand's points. None if its log tells of another result, or claims what these games do not have."""
    result = hand.result or NO_RESULT
    points = result.scores if result.scores and scoring == "unchecked" else tuple(due)
    is_told = (
        result.winner in (None, winner)
        and result.scores in (None, points)
        and len(points) == len(due) > (hand.dealer or 0)
        and (hand.previous_order, result.order) == (None, None)
    )
    return points if is_told else None
