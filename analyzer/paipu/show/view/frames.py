"""Lays a replayed hand out as frames."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from paipu.audit.course import Course, Moment
from paipu.rules.cards import FORGOTTEN, NO_CARDS, RANK_NAMES, Cards, read_cards
from paipu.rules.combination import Ranking, Reading
from paipu.rules.doudizhu import DoudizhuState
from paipu.rules.findings import BEFORE_PLAY, Finding
from paipu.rules.move import TRICK_MOVES
from paipu.rules.state import HandState
from paipu.show.view.captions import captions_of
from paipu.show.view.doubts import Doubts, cards_to_show
from paipu.show.view.model import Frame, Mark, Remark, public_note
from paipu.show.view.players import Names, labels_of
from paipu.show.view.prose import as_cards, side_by_side
from paipu.show.view.remarks import comments_on, legal_remark, other_readings, remark_on
from paipu.words import printable, say

#: Of the findings that have no step, these are shown at the deal, and the rest at the result.
AT_THE_DEAL = (*BEFORE_PLAY, "after_end", "tribute_unlogged")


def frames_of(course: Course, names: Names) -> list[Frame]:
    return _Layout(course, names).lay_out()


def highest_first(cards: Cards, course: Course) -> list[str]:
    order, wilds = course.table.ranking.order, list(course.table.wilds) if course.is_ranking_known else []
    known = sorted(cards.known, key=lambda name: (-order(read_cards(name).rank), name not in wilds))
    return [*known, *FORGOTTEN * cards.forgotten]


def _as_laid_down(
    cards: Cards, reading: Reading | None, ranking: Ranking
) -> tuple[list[str], list[str | None]]:
    """The cards in the order in which a player lays them down, and the rank that each wild stands for."""
    wilds = ranking.stand_ins(cards, reading) if reading and not cards.forgotten else []
    naturals = cards - Cards.named(name for name, _ in wilds)
    laid = [(name, read_cards(name).rank, False) for name in naturals]
    laid += [(name, rank, True) for name, rank in wilds]
    copies, top = Counter(rank for _, rank, _ in laid), reading.rank if reading else 0

    def order(card: tuple[str, int, bool]) -> tuple[int, int, bool]:
        # The body comes before its kickers. Ranks wrap round after the top one, so a low ace comes first.
        _, rank, is_wild = card
        return -copies[rank], (rank - top - 1) % len(RANK_NAMES), is_wild

    laid.sort(key=order)
    laid += [(FORGOTTEN, 0, False)] * cards.forgotten
    return [name for name, _, _ in laid], [RANK_NAMES[rank] if wild else None for _, rank, wild in laid]


class _Layout:
    def __init__(self, course: Course, names: Names) -> None:
        self._course, self._names, self._players = course, names, labels_of(names)
        self._highest_first = cache(partial(highest_first, course=course))  # Most turns change no hand.
        self._frames: list[Frame] = []
        self._doubts = Doubts(course.table, self._players)
        self._showing: list[int | None] = [None] * course.table.seats
        self._uncounted: Sequence[int] = course.uncounted
        self._top: int | None = None
        self._trick: int | None = None

    def lay_out(self) -> list[Frame]:
        course, hand = self._course, self._course.hand
        comment = [Remark("comment", printable(hand.comment))] if hand.comment else []
        text = say("view.position" if hand.position else "view.deal")
        self._add(course.dealt, type="deal", text=text, remarks=comment)
        for moment in course.moments[: course.opens_at]:
            self._act(moment)
        if isinstance(course.opened, DoudizhuState) and course.moments:
            self._take_kitty(course.opened)
        elif course.opened and course.moments:
            note = public_note(say("view.after_exchange"))
            self._add(course.opened, type="exchange", text=say("view.exchange"), remarks=[note])
        for moment in course.moments[course.opens_at :]:
            self._act(moment)
        for found in course.replay.findings:
            self._remark(found)
        return self._frames

    def _remark(self, found: Finding) -> None:
        frame = self._frames[self._index_for(found)]
        remarks = [remark_on(found, self._course.hand.actions, self._names)]
        if found.severity == "violation":
            frame.marks = [*frame.marks, "violation"]
            frame.blameless = found.seat != frame.seat
            remarks += filter(None, [legal_remark(found.code, frame)])
        frame.remarks = [*frame.remarks, *remarks]

    def _index_for(self, found: Finding) -> int:
        """A finding without a step goes on the deal or the result, so that it seems to blame no seat."""
        for index, frame in enumerate(self._frames):
            if found.step and frame.step == found.step:
                return index
        if found.code in AT_THE_DEAL:
            return 0
        if self._frames[-1].type != "result":
            self._add(self._course.last, type="result", text=say("view.result"))
        return len(self._frames) - 1

    def _take_kitty(self, state: DoudizhuState) -> None:
        landlord, kitty = state.trick.turn, state.kitty or NO_CARDS
        who, revealed = (
            self._players[landlord],
            [] if kitty else self._highest_first(state.holdings[landlord].known),
        )
        sentences = [say("view.kitty" if kitty else "view.unseen_kitty", who=who, cards=as_cards(kitty))]
        if state.wild is not None and self._course.is_ranking_known:
            sentences.append(say("view.wild_rank", rank=RANK_NAMES[state.wild]))
        if handicap := max(state.table.spared):
            sentences.append(say("view.handicap", cards=handicap))
        holds = Remark("note", say("view.holds", who=who, cards=as_cards(" ".join(revealed))), landlord)
        self._clear_table(None)
        self._showing[landlord] = len(self._frames)
        self._add(
            state,
            type="kitty",
            text=side_by_side(*sentences),
            seat=landlord,
            label=say("view.label.kitty"),
            cards=self._highest_first(kitty),
            remarks=[holds] if revealed else [],
        )

    def _act(self, moment: Moment) -> None:
        step, action, course = moment.step, moment.action, self._course
        if course.is_past_a_gap(step):
            self._uncounted = range(course.table.seats)
        catches_wind = self._catches_wind(moment)
        over = moment.before.top if action.type in TRICK_MOVES else ()
        to_beat = self._top if over or moment.trick == self._trick else None
        ends_trick = action.type == "draw" and moment.stood and not moment.fault and self._trick
        if ends_trick or moment.trick not in (None, self._trick):
            self._clear_table(moment.trick)
        if moment.stood:
            self._showing[action.seat] = len(self._frames)
            self._top = len(self._frames) if action.type == "play" else self._top
        names, stands_for = _as_laid_down(action.cards or NO_CARDS, step.reading, course.table.ranking)
        text, label, public_text = captions_of(moment, names, self._players)
        readings = other_readings(step, course.table.ranking) if course.is_ranking_known else ()
        marks: list[Mark] = ["tribute"] if action.type == "tribute" else []
        self._add(
            moment.after,
            type=action.type,
            text=say("view.wind", text=text) if catches_wind else text,
            step=step.number,
            seat=action.seat,
            to=action.to,
            label=label,
            cards=names,
            stands_for=stands_for,
            public_text=public_text,
            stood=moment.stood,
            trick=moment.trick,
            marks=["bomb"] if step.reading and step.reading.tier else marks,
            remarks=[*readings, *self._on_its_effect(moment), *comments_on(action)],
            action=action,
            faced=moment.before if moment.has_choice else None,
            to_beat=to_beat,
            over=over,
        )

    def _catches_wind(self, moment: Moment) -> bool:
        """Whether it leads in place of a partner who won the last trick with its last cards."""
        state, last = moment.before, moment.before.last_play
        if last is None or moment.trick in (None, self._trick) or state.holdings[last.seat].count:
            return False
        return moment.action.seat in state.partners_of(last.seat)

    def _on_its_effect(self, moment: Moment) -> list[Remark]:
        """A note where an action did not do exactly what the log says."""
        seat, logged = moment.action.seat, moment.count_as_logged
        if logged is not None:
            count = moment.after.holdings[seat].count
            return [public_note(say("view.recounted", who=self._players[seat], count=count, logged=logged))]
        return [] if moment.stood or moment.action.refused else [public_note(say("view.set_aside"))]

    def _clear_table(self, trick: int | None) -> None:
        self._showing, self._top, self._trick = [None] * len(self._showing), None, trick

    def _add(self, state: HandState, **fields: Any) -> None:
        frame = Frame(
            held=[self._highest_first(cards) for cards in cards_to_show(state)],
            state=state,
            uncounted=self._uncounted,
            showing=self._showing.copy(),
            top=self._top,
            **fields,
        )
        self._frames.append(frame)
        if frame.type == "pass" and frame.counts == self._frames[-2].counts and not self._frames[-2].doubts:
            return  # Half of all frames are passes, which move no card and so raise no new doubt.
        in_sight = (self._frames[index] for index in {*self._showing, self._top} if index is not None)
        frame.doubts = self._doubts.about(state, (shown.cards for shown in in_sight if shown.trick))
