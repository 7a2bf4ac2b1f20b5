"""What a viewer is given. Cards are their names, highest first.

Control characters in users' text are spelt out. Cards within a sentence carry the marks of `prose.py`.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from paipu.coach.grading.model import Grade
from paipu.log import Action
from paipu.rules.combination import Combination, Reading
from paipu.rules.gandengyan import GandengyanState
from paipu.rules.state import HandState

Mark = Literal["bomb", "tribute", "violation", "mistake", "hindsight"]


class Remark(Struct):
    """A finding, the legal plays in place of a faulty one, a comment from the log, or a review's advice."""

    kind: Literal["violation", "note", "legal", "comment", "advice", "mistake", "hindsight"]
    text: str
    seat: int | None = None
    """In seat view only this seat may read `text`, which can reveal hidden cards. None means no seat."""
    public: str | None = None
    """What the other seats read in its place."""


def public_note(text: str) -> Remark:
    """A note that every seat may read."""
    return Remark("note", text, public=text)


class Expectation(Struct, array_like=True):
    """What the coach made of a decision. The values are the results that its seat could expect."""

    grade: Grade
    best: float
    played: float


class Frame(Struct, kw_only=True):
    """The table just after one action. A hand's first frame is the deal or the position, and has no seat."""

    type: str
    """An action's type; or `deal`, `kitty`, `exchange` for unlogged gifts, or `result` for late findings."""
    text: str
    """What happened, as a line of a transcript."""
    state: HandState
    """The hand at this frame. In seat view it holds only what that seat knows."""
    step: int | None = None
    """None for what the log does not list: the deal, the kitty, the result, and inferred passes and draws."""
    seat: int | None = None
    to: int | None = None
    label: str = ""
    """A few words to put beside the cards on the table."""
    cards: Sequence[str] = ()
    stands_for: Sequence[str | None] = ()
    """For each of `cards` that is a wild in use, the rank that it stands for."""
    public_text: str | None = None
    """What the other seats are told in place of `text`, if they do not see `cards`."""
    stood: bool = True
    """False for an action that changed nothing: the table refused it, or the audit sets it aside."""
    trick: int | None = None
    held: Sequence[Sequence[str]]
    """For each seat, the cards that the log puts in its hand. If they cannot be right, see `doubts`."""
    uncounted: Sequence[int] = ()
    """The seats whose `counts` are guesses, as the log does not settle how many cards they hold."""
    showing: Sequence[int | None]
    """For each seat, the index of the frame whose action lies in front of it. That action always stood."""
    top: int | None = None
    """The index of the frame whose play lies on top. It stays there until the next trick starts."""
    marks: Sequence[Mark] = ()
    expectation: Expectation | None = None
    """After a review, if the action was a choice. Like a hand's cards, it is for the acting seat alone."""
    blameless: bool = False
    """Whether a violation here is another seat's, as when play starts before a tribute is paid."""
    remarks: Sequence[Remark] = ()
    doubts: Sequence[Remark] = ()
    """What does not add up on this table. A doubt is on every frame of which it is true."""
    action: Action | None = None
    faced: HandState | None = None
    """The hand as the seat faced it, if it was to play or pass and the rules say what it could do."""
    to_beat: int | None = None
    """The index of the frame whose play this action had to beat."""
    over: Sequence[Reading] = ()
    """The readings of which the audit lets this action beat any one."""

    @property
    def counts(self) -> list[int]:
        """How many cards each seat holds. Those beyond `held` are unseen."""
        return self.state.holdings.counts

    @property
    def talon(self) -> int | None:
        """How many cards are left to draw, in a game that has draws."""
        return len(self.state.talon) if isinstance(self.state, GandengyanState) else None

    def legal_plays(self) -> list[Combination] | None:
        """None if the seat had no choice of play, or its cards are not exactly known."""
        return self.faced.all_plays() if self.faced else None

    def known_counts(self) -> list[int | None]:
        """How many cards each seat holds, or None where that is a guess."""
        return [None if seat in self.uncounted else count for seat, count in enumerate(self.counts)]

    def is_known(self, seat: int) -> bool:
        """Whether `held` has exactly the cards of that seat."""
        return len(self.held[seat]) == self.counts[seat] and seat not in self.uncounted


class Verdict(Struct):
    """The audit's word on one hand."""

    violations: int
    text: str
    extent: str
    """How much could be checked."""


class HandView(Struct, kw_only=True):
    number: int
    title: str
    """The hand's level and tribute. It gives away nothing that happens later."""
    level: str | None
    previous_order: str
    """The finish that set the tribute, if any was due."""
    outcome: str
    verdict: Verdict
    roles: Sequence[str]
    """A few words on each seat, true from the frame `roles_from` on."""
    roles_from: int
    wilds: Sequence[str]
    kitty: Sequence[str]
    """It lies face down until the frame of type `kitty`."""
    kitty_size: int
    pack: dict[str, int]
    """How many cards there are of each rank, highest first."""
    pack_is_exact: bool
    """False in a position with unseen cards, as any of those may have been played before it."""
    frames: list[Frame]
    review: Sequence[Remark] = ()
    """After a review: what it covered and found."""
    unit: str = ""
    """After a review: what its values are counted in."""
    lines: dict[int, "HandView"] = {}
    """After a review: for the frame of each mistake in hindsight, the hand with best play from there."""

    def in_front_of(self, seat: int, index: int) -> list[int]:
        """The frames to draw before a seat: its play to beat, its last action, and one that did not stand."""
        frame = self.frames[index]
        top = frame.top if frame.top is not None and self.frames[frame.top].seat == seat else None
        tried = index if frame.seat == seat and not frame.stood else None
        return sorted({at for at in (top, frame.showing[seat], tried) if at is not None})

    def play_to_beat(self, frame: Frame) -> Frame | None:
        return None if frame.to_beat is None else self.frames[frame.to_beat]

    def index_of(self, step: int) -> int | None:
        """The frame of a step of the log. Step 0 is the deal."""
        return next((n for n, frame in enumerate(self.frames) if frame.step == step), None) if step else 0

    def step_at(self, index: int) -> int:
        """The step of the log that a frame has reached. One that the log leaves out takes the step before."""
        return max(frame.step or 0 for frame in self.frames[: index + 1])

    def actions_through(self, index: int) -> int:
        """How many actions have been made by a frame, its own included."""
        return sum(bool(frame.action) for frame in self.frames[: index + 1])


class Series(Struct):
    name: str
    values: Sequence[float | None]
    """The value before the first hand, and then the value after each hand."""


class Standings(Struct):
    """How a match stood after each hand."""

    series: Sequence[Series]
    """The teams' levels, or the seats' running totals."""
    ticks: Sequence[str] = ()
    """For levels, the name of each value from 0 up."""


class MatchView(Struct, kw_only=True):
    id: str
    game: str
    rules: str
    source: str
    """The log's file, date and rules, as a sentence."""
    names: Sequence[str | None]
    """The players just as the log names them."""
    players: Sequence[str]
    """What to call each seat. No two are alike."""
    hands: list[HandView]
    standings: Standings | None
    seat: int | None = None
    """The seat whose view this is, if all that it could not see has been taken out."""
