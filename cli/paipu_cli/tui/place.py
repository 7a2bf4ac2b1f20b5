"""Where the reader is in a match, and the places that can be reached from there."""

from dataclasses import dataclass, replace
from typing import Self

from paipu.view import Frame, HandView, MatchView
from paipu.view.model import Mark


@dataclass(frozen=True)
class Place:
    match: MatchView
    """It has at least one hand. In seat view, it is the match as that seat saw it."""
    hand_index: int
    index: int

    @property
    def hand(self) -> HandView:
        return self.match.hands[self.hand_index]

    @property
    def frame(self) -> Frame:
        return self.hand.frames[self.index]

    @property
    def so_far(self) -> list[Frame]:
        return self.hand.frames[: self.index + 1]

    @property
    def last(self) -> int:
        return len(self.hand.frames) - 1

    def at(self, index: int) -> Self:
        return replace(self, index=max(0, min(index, self.last)))

    def trick_on(self, by: int) -> Self:
        """The nearest lead in that direction, or else that end of the hand."""
        leads = leads_of(self.hand.frames)
        if by > 0:
            return self.at(min((it for it in leads if it > self.index), default=self.last))
        return self.at(max((it for it in leads if it < self.index), default=0))

    def hand_on(self, by: int) -> Self:
        wanted = self.hand_index + by
        return replace(self, hand_index=wanted, index=0) if 0 <= wanted < len(self.match.hands) else self

    def next_marked(self, mark: Mark) -> Self | None:
        later = (
            replace(self, hand_index=hand_index, index=index)
            for hand_index, hand in enumerate(self.match.hands)
            for index, frame in enumerate(hand.frames)
            if mark in frame.marks and (hand_index, index) > (self.hand_index, self.index)
        )
        return next(later, None)


def leads_of(frames: list[Frame]) -> set[int]:
    """The index of each trick's first frame."""
    firsts: dict[int, int] = {}
    for index, frame in enumerate(frames):
        if frame.trick is not None:
            firsts.setdefault(frame.trick, index)
    return set(firsts.values())
