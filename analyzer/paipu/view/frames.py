"""Lays a replayed hand out as frames."""

from functools import cache, partial
from typing import Any

from paipu.cards import NO_CARDS, RANK_NAMES, Cards, read_cards
from paipu.findings import BEFORE_PLAY, Finding
from paipu.log import Hand
from paipu.replay import HandReplay, Step
from paipu.view.captions import captions_of
from paipu.view.legal import legal_remark
from paipu.view.model import Frame, Mark, Remark
from paipu.view.players import Names, labels_of
from paipu.view.prose import as_cards
from paipu.view.remarks import comments_on, other_readings, remark_on
from paipu.view.setting import Setting
from paipu.words import printable, say

#: Of the findings that have no step, these are shown at the deal, and the rest at the result.
AT_THE_DEAL = (*BEFORE_PLAY, "after_end")


def frames_of(hand: Hand, replay: HandReplay, setting: Setting, names: Names) -> list[Frame]:
    return _Layout(hand, replay, setting, names).lay_out()


def is_counted(hand: Hand, seat: int) -> bool:
    """Whether the log settles how many cards a seat holds. In a position, an unseen hand has any size."""
    if not hand.position or seat in hand.position.out:
        return True
    shown = (hand.deal, hand.result.left if hand.result else None)
    return any(hands[seat] is not None for hands in shown if hands)


def highest_first(cards: Cards, setting: Setting) -> list[str]:
    return sorted(
        cards, key=lambda name: (-setting.ranking.order(read_cards(name).rank), name not in setting.wilds)
    )


class _Layout:
    def __init__(self, hand: Hand, replay: HandReplay, setting: Setting, names: Names) -> None:
        self._hand, self._replay, self._setting = hand, replay, setting
        self._names, self._players = names, labels_of(names)
        self._highest_first = cache(partial(highest_first, setting=setting))  # Most turns change no hand.
        self._frames: list[Frame] = []
        self._held = [seat.dealt or NO_CARDS for seat in replay.seats]
        self._counts = [self._first_count(seat) for seat in range(len(replay.seats))]
        self._showing: list[int | None] = [None] * len(replay.seats)
        self._top: int | None = None
        self._round: int | None = None
        self._talon = setting.talon
        self._kitty_due = setting.landlord is not None
        if setting.landlord is not None and self._counts[setting.landlord] > setting.sizes[setting.landlord]:
            # The logged deal includes the kitty. Until the auction ends, the landlord did not have it.
            dealt, landlord = self._held[setting.landlord], setting.landlord
            self._held[landlord] = self._less(dealt, setting.kitty) if setting.kitty else NO_CARDS
            self._counts[landlord] = setting.sizes[landlord]

    def lay_out(self) -> list[Frame]:
        comment = [Remark("comment", printable(self._hand.comment))] if self._hand.comment else []
        self._add(
            type="deal", text=say("view.position" if self._hand.position else "view.deal"), remarks=comment
        )
        for step in self._replay.steps:
            if self._kitty_due and step.action.type != "bid":
                self._take_kitty()
            self._act(step)
        for found in self._replay.findings:
            self._remark(found)
        return self._frames

    def _remark(self, found: Finding) -> None:
        at = self._index_for(found)
        frame, remarks = self._frames[at], [remark_on(found, self._hand.actions, self._names)]
        if found.severity == "violation":
            frame.marks = [*frame.marks, "violation"]
            frame.blameless = found.seat != frame.seat
            frame.has_choice = frame.has_choice and found.code not in ("out_of_turn", "after_end")
            legal = legal_remark(found.code, frame, self._frames[at - 1], self._setting.ranking)
            remarks += filter(None, [legal])
        frame.remarks = [*frame.remarks, *remarks]

    def _index_for(self, found: Finding) -> int:
        """A finding that is about no action never goes on one, where it would seem to blame that seat."""
        for index, frame in enumerate(self._frames):
            if found.step and frame.step == found.step:
                return index
        if found.code in AT_THE_DEAL:
            return 0
        if self._frames[-1].type != "result":
            self._add(type="result", text=say("view.result"))
        return len(self._frames) - 1

    def _first_count(self, seat: int) -> int:
        if (dealt := self._replay.seats[seat].dealt) is not None:
            return dealt.size
        if not self._hand.position:
            return self._setting.sizes[seat]
        left = self._hand.result.left[seat] if self._hand.result and self._hand.result.left else None
        # An unseen hand in a position is given what it plays, and a card more unless it goes out.
        stays_in = seat not in self._hand.position.out and self._replay.seats[seat].place is None
        return (stays_in if left is None else left.size) + sum(
            len(it.cards or ()) for it in self._hand.actions if it.seat == seat and it.type == "play"
        )

    def _take_kitty(self) -> None:
        setting, landlord = self._setting, self._setting.landlord
        assert landlord is not None
        self._kitty_due = False
        seat = self._replay.seats[landlord]
        self._counts[landlord] += setting.kitty_size
        known = (
            seat.dealt
            if seat.dealt and seat.dealt.size == self._counts[landlord]
            else self._held[landlord] + setting.kitty
        )
        # What was only worked out has no suits, so the logged cards are kept as far as they go.
        self._held[landlord] = known + (seat.held.bare() - known.bare()) if seat.held else known
        revealed = [] if setting.kitty else highest_first(self._held[landlord], setting)
        holds = Remark(
            "note",
            say("view.holds", who=self._players[landlord], cards=as_cards(" ".join(revealed))),
            landlord,
        )
        text = say(
            "view.kitty" if setting.kitty else "view.unseen_kitty",
            who=self._players[landlord],
            cards=as_cards(setting.kitty),
        )
        self._showing = [None] * len(self._showing)
        self._showing[landlord] = len(self._frames)
        cards = highest_first(setting.kitty, setting)
        self._add(
            type="kitty",
            text=text,
            seat=landlord,
            label=say("view.label.kitty"),
            cards=cards,
            remarks=[holds] if revealed else [],
        )

    def _act(self, step: Step) -> None:
        action, seat = step.action, step.action.seat
        cards = action.cards or NO_CARDS
        stood = not action.refused and (step.trick is not None or action.type not in ("play", "pass"))
        last = None if self._top is None else self._frames[self._top].seat
        inherits = (
            step.trick not in (None, self._round) and last not in (None, seat) and not self._counts[last or 0]
        )
        if stood:
            self._move_cards(step, cards)
        if (stood and action.type == "draw" and self._round) or step.trick not in (None, self._round):
            self._showing, self._top, self._round = [None] * len(self._showing), None, step.trick
        self._showing[seat] = len(self._frames)
        if stood and action.type == "play":
            self._top = len(self._frames)
        names, stands_for = self._as_played(step, cards)
        text, label, public_text = captions_of(step, names, self._players)
        doubts = other_readings(step, self._setting.ranking) if self._setting.ranking_known else ()
        marks: list[Mark] = ["tribute"] if action.type == "tribute" else []
        self._add(
            type=action.type,
            text=say("view.wind", text=text) if inherits else text,
            step=step.number,
            seat=seat,
            to=action.to,
            label=label,
            cards=names,
            stands_for=stands_for,
            public_text=public_text,
            trick=step.trick,
            marks=["bomb"] if step.reading and step.reading.tier else marks,
            remarks=[*doubts, *comments_on(action)],
            action=action,
            has_choice=action.type in ("play", "pass")
            and self._setting.ranking_known
            and is_counted(self._hand, seat),
            reading=step.reading,
            over=step.over,
        )

    def _move_cards(self, step: Step, cards: Cards) -> None:
        action, seat = step.action, step.action.seat
        if action.type == "draw":
            self._held[seat] += cards
            self._counts[seat] += 1
            self._talon = max((self._talon or 0) - 1, 0)
            return
        self._held[seat] = self._less(self._held[seat], cards)
        exact = step.left is not None and not self._hand.position
        self._counts[seat] = step.left or 0 if exact else max(self._counts[seat] - cards.size, 0)
        if action.to is not None:
            self._held[action.to] += cards
            self._counts[action.to] += cards.size

    def _less(self, held: Cards, cards: Cards) -> Cards:
        """Where suits do not matter, a card of the same rank goes for one that is not there."""
        rest, lacking = held - cards, (cards - held).bare()
        return rest if self._setting.suits_matter else rest - rest.pick(lacking)

    def _as_played(self, step: Step, cards: Cards) -> tuple[list[str], list[str | None]]:
        """The cards as one lays them down, low to high, with each wild in the place that it fills."""
        ranking, reading = self._setting.ranking, step.reading
        wilds = ranking.stand_ins(cards, reading) if reading else []
        naturals = cards - Cards.named(name for name, _ in wilds)
        placed = [(read_cards(name).rank, name, False) for name in naturals] + [
            (rank, name, True) for name, rank in wilds
        ]
        copies = [rank for rank, _, _ in placed]
        top = reading.rank if reading else None
        # The body comes before its kickers, and an ace that starts a run before the rest of it.
        placed.sort(key=lambda it: (-copies.count(it[0]), (it[0] - 1 - (top or 0)) % len(RANK_NAMES), it[2]))
        return [name for _, name, _ in placed], [
            RANK_NAMES[rank] if wild else None for rank, _, wild in placed
        ]

    def _add(self, **fields: Any) -> None:
        # After a mistyped card we cannot tell which one really went, so one more is shown than is held.
        holdings = zip(self._held, self._counts, strict=True)
        held = [self._highest_first(cards) if count else [] for cards, count in holdings]
        counts, showing = self._counts.copy(), self._showing.copy()
        self._frames.append(
            Frame(held=held, counts=counts, showing=showing, top=self._top, talon=self._talon, **fields)
        )
