"""Where the reader is in a match, and the places that can be reached from there."""

from dataclasses import dataclass, replace
from typing import Self

from paipu.show.view import Frame, HandView, MatchView
from paipu.show.view.model import Mark


@dataclass(frozen=True)
class Cursor:
    match: MatchView
    """It has at least one hand. In seat view, it is the match as that seat saw it."""
    hand_index: int
    index: int
    branch: int | None = None
    """The frame of the mistake whose better line is shown in place of what was played."""

    @property
    def hand(self) -> HandView:
        played = self.match.hands[self.hand_index]
        return played if self.branch is None else played.lines[self.branch]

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
        """The cursor at that frame. Going back past the start of a better line leaves the line."""
        branch = self.branch if self.branch is not None and index >= self.branch else None
        return replace(self, index=max(0, min(index, self.last)), branch=branch)

    def as_played(self) -> Self:
        """The cursor in the hand as it was played. From a better line, that is the line's mistake."""
        return self if self.branch is None else replace(self, index=self.branch, branch=None)

    def other_line(self) -> Self | None:
        """Goes from a mistake into its better line, or back. None where there is no such line."""
        if self.branch is not None:
            return self.as_played()
        return replace(self, branch=self.index) if self.index in self.hand.lines else None

    def trick_on(self, by: int) -> Self:
        """The nearest lead in that direction, or else that end of the hand."""
        leads = leads_of(self.hand.frames)
        if by > 0:
            return self.at(min((lead for lead in leads if lead > self.index), default=self.last))
        return self.at(max((lead for lead in leads if lead < self.index), default=0))

    def hand_on(self, by: int) -> Self:
        wanted = self.hand_index + by
        if not 0 <= wanted < len(self.match.hands):
            return self
        return replace(self, hand_index=wanted, index=0, branch=None)

    def next_marked(self, *marks: Mark) -> Self | None:
        later = (
            replace(self, hand_index=hand_index, index=index, branch=None)
            for hand_index, hand in enumerate(self.match.hands)
            for index, frame in enumerate(hand.frames)
            if set(marks) & set(frame.marks)
            and (hand_index, index) > (self.hand_index, self.as_played().index)
        )
        return next(later, None)


def leads_of(frames: list[Frame]) -> set[int]:
    """The index of each trick's first frame."""
    firsts: dict[int, int] = {}
    for index, frame in enumerate(frames):
        if frame.trick is not None:
            firsts.setdefault(frame.trick, index)
    return set(firsts.values())
