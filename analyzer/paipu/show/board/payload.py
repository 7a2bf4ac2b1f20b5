"""What the page is told of a study."""

import re
from typing import Any

from msgspec.structs import replace

from paipu.log.formats.typed.statements import HAND
from paipu.rules.doudizhu.auction import HIGHEST_BID
from paipu.rules.games import GAMES
from paipu.rules.state import HandState
from paipu.show.board.analysis import Grades
from paipu.show.board.reading import Opened, faults_in, opened
from paipu.show.board.studies import Studies, Study
from paipu.show.review import Reviewed
from paipu.show.review.marks import marked
from paipu.show.view import Frame, as_seen_by
from paipu.show.web.viewer import match_data
from paipu.words import printable, say


def study_data(study: Study, studies: Studies, grades: Grades) -> dict[str, Any]:
    """In a game there are no grades, and nothing that the user's seat has not seen."""
    hand, is_game = opened(study), study.kind == "game"
    graded, work_left = ([], 0) if is_game else grades.so_far(hand)
    view = marked(Reviewed(hand.subject, graded, None)) if graded else hand.subject.view
    state, deal = hand.course.last, hand.course.hand.deal or ()
    if state.phase != "over" and not hand.course.hand.result:
        view = replace(view, outcome="", frames=[frame for frame in view.frames if not _is_no_news(frame)])
    match = replace(hand.subject.match, hands=[view], standings=None, source="")
    return {
        "id": study.id,
        "version": study.version,
        "kind": study.kind,
        "title": title_of(study),
        "text": study.text,
        "faults": faults_in(study.text) if study.readable else [],
        "match": match_data(as_seen_by(match, study.seat) if is_game else match),
        "hand": view.number,
        "hands": len(hand.record.match.hands),
        "workLeft": work_left,
        "mayUndo": bool(study.undo),
        "isOver": state.phase == "over",
        "isPuzzle": hand.course.hand.position is not None,
        "needsCards": not any(deal) and not hand.course.hand.actions,
        "quizSeat": next(
            (seat for seat in (study.seat, *range(len(deal))) if seat is not None and deal and deal[seat]), 0
        ),
        "parent": study.parent if study.parent and study.parent in studies else None,
        "variations": [(id_, studies[id_].title) for id_ in study.variations if id_ in studies],
        **keys_for(hand, state, only=None if study.kind == "hand" else study.seat),
    }


def _is_no_news(frame: Frame) -> bool:
    """A hand that is being entered has no result yet, and its notes would only say so."""
    return frame.type == "result" and "violation" not in frame.marks


def title_of(study: Study) -> str:
    """From the text's own headings, as reading a whole match for a line of a list would be slow."""
    lines = [
        line.partition("{")[0].partition("#")[0].strip()
        for line in (study.readable or study.text).split("\n")
    ]
    hands = [line for line in lines if re.match(HAND, line, re.IGNORECASE)]
    ids = [line for line in lines[:4] if re.match(r"(?:match|编号)[:：]", line)]
    about = [
        next(filter(None, lines), ""),
        *(re.split("[:：]", line, maxsplit=1)[1].strip() for line in ids),
        *hands[study.hand - 1 : study.hand],
        study.title,
    ]
    return printable(say("view.and").join(filter(None, about)))[:120]


def keys_for(hand: Opened, state: HandState, only: int | None) -> dict[str, Any]:
    """What the keypad offers. With `only`, it is for that seat's move alone."""
    table, position = hand.course.table, hand.course.hand.position
    deeds = [type_ for type_ in GAMES[table.game].action_types if type_ != "pass"]
    others = (
        ["holds", "leads"] if position else ["holds", *deeds[1:], *["kitty"] * (table.game == "doudizhu")]
    )
    is_bidding = state.phase == "bid" and (only is not None or bool(hand.course.hand.actions))
    bids = (
        [move.value for move in state.legal()] if only is not None and is_bidding else range(HIGHEST_BID + 1)
    )
    return {
        "players": hand.subject.match.players,
        "turn": max(state.turn, 0),
        "only": only,
        "deeds": ["play", *others] if only is None else ["bid" if is_bidding else "play"],
        "deed": "bid" if is_bidding else "play",
        "bids": list(bids),
        "mayPass": only is None or any(move.type == "pass" for move in state.legal()),
        "ranks": list(hand.subject.view.pack)[::-1],
        "wild": next(iter(table.wilds), None) if table.game == "guandan" else None,
    }
