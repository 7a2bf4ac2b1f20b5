"""The table as it stood when one action was chosen, as text or as data."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from paipu.log.codec import encode
from paipu.rules.cards import RANK_NAMES, Cards
from paipu.rules.combination import Reading
from paipu.show.view.model import Frame, HandView, MatchView
from paipu.show.view.prose import as_cards, plain, written
from paipu.show.view.seat import unseen_from
from paipu.show.view.transcript import INDENT, hand_heading, holdings, match_heading, remark_line
from paipu.words import say

#: The name of a `sized` kind already tells its size. That of a `unique` kind tells its rank too.
_LINE_OF_KIND = {
    "single": "sized",
    "pair": "sized",
    "triple": "sized",
    "rocket": "unique",
    "joker_bomb": "unique",
}


def position_text(match: MatchView, hand: HandView, index: int) -> Iterator[str]:
    """The table, the action of this frame, and what the seat could have played."""
    frame, before = hand.frames[index], hand.frames[max(index - 1, 0)]
    top = hand.play_to_beat(frame)
    yield match_heading(match)
    yield hand_heading(hand)
    yield from holdings(match, before)
    yield from map(remark_line, before.doubts)
    if match.seat is not None:
        unseen = unseen_from(hand, max(index - 1, 0), match.seat)
        key = "view.counter_line" if hand.pack_is_exact else "view.counter_line_at_most"
        yield say(
            key, ranks=[f"{written(as_cards(rank))}×{count}" for rank, count in unseen.items() if count]
        )
    if frame.type in ("play", "pass"):
        yield say("view.to_beat", text=written(top.text)) if top else say("view.on_lead")
    yield say("view.next", step=frame.step, text=written(frame.text)) if index else frame.text
    yield from (remark_line(remark) for remark in frame.remarks if remark.kind != "legal")
    if (plays := frame.legal_plays()) is not None:
        key = "view.only_pass" if top and not plays else "view.legal_or_pass" if top else "view.legal_count"
        yield say(key, count=len(plays))
        yield from (INDENT + line for line in _by_kind(plays))


def position_data(match: MatchView, hand: HandView, index: int) -> dict[str, Any]:
    """The same position, for a program. Cards that are unseen, or hidden from the viewing seat, are null."""
    frame, before = hand.frames[index], hand.frames[max(index - 1, 0)]
    plays, top = frame.legal_plays(), hand.play_to_beat(frame)
    # After a faulty play, the audit lets the next one beat earlier plays too. They are not its readings.
    readings = frame.over if frame.faced or not top else _own_readings(top, frame.over)
    over = [{"kind": reading.kind, "rank": RANK_NAMES[reading.rank]} for reading in readings]
    return {
        "match": match.id,
        "game": match.game,
        "rules": match.rules,
        "hand": hand.number,
        "step": frame.step or 0,
        "level": hand.level,
        "seat": frame.seat,
        "held": [
            " ".join(cards) if before.is_known(seat) else None for seat, cards in enumerate(before.held)
        ],
        "counts": before.known_counts(),
        "doubts": [plain(doubt.text) for doubt in before.doubts],
        "over": top and {"seat": top.seat, "cards": " ".join(top.cards), "readings": over},
        "action": frame.action
        and msgspec.json.decode(encode(msgspec.structs.replace(frame.action, unknown=None))),
        "may_pass": top is not None,
        "legal_plays": plays and [play_data(*play) for play in plays],
    }


def play_data(cards: Cards, reading: Reading) -> dict[str, str]:
    return {"cards": str(cards), "kind": reading.kind, "rank": RANK_NAMES[reading.rank]}


def _own_readings(top: Frame, over: Sequence[Reading]) -> list[Reading]:
    possible = top.state.table.ranking.readings(Cards.named(top.cards))
    return [reading for reading in possible if reading in over] or list(possible)


def _by_kind(plays: Sequence[tuple[Cards, Reading]]) -> Iterator[str]:
    """A line for each kind and size, with its ranks. Most plays differ only in suits and kickers."""
    ranks: dict[tuple[str, int], list[str]] = defaultdict(list)
    for _, reading in plays:
        ranks[reading.kind, reading.size].append(RANK_NAMES[reading.rank])
    for (kind, size), names in ranks.items():
        key = f"view.one_kind.{_LINE_OF_KIND.get(kind, 'any')}"
        yield say(key, kind=kind, size=size, ranks=list(dict.fromkeys(names)))
