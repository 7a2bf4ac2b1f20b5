"""The replay as a page: frames packed as JSON, for a script that only draws them."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any
from urllib.parse import urlencode

import msgspec
from markupsafe import Markup

from paipu.show.view import HandView, Library, MatchView, Remark, as_seen_by
from paipu.show.view.frames import AT_THE_DEAL
from paipu.show.view.players import namesake_at
from paipu.show.view.prose import drawn, side_by_side
from paipu.show.web.pages import render_page
from paipu.words import printable, say, term

#: A page stays small enough to send, and to open on a phone.
_MOST_BYTES, MOST_MATCHES = 6_000_000, 20
#: U+FE0E asks for the pip as text, where a phone would draw an emoji.
_PIPS = {"S": "♠\ufe0e", "H": "♥\ufe0e", "C": "♣\ufe0e", "D": "♦\ufe0e"}


class Packed:
    """As many matches as fit into a page, ready for its script."""

    def __init__(self, matches: Iterable[MatchView]) -> None:
        room = _MOST_BYTES
        self.hands: set[tuple[str, int]] = set()
        self.count = 0
        self._parts: list[bytes] = []
        for match in matches:
            # With every `<` escaped, no text in the JSON can close the script element.
            part = msgspec.json.encode(match_data(match)).replace(b"<", b"\\u003c")
            room -= len(part)
            if room < 0 and self._parts:
                break
            self.count += 1
            if match.hands:
                self._parts.append(part)
            self.hands.update((match.id, hand.number) for hand in match.hands)

    def json(self) -> Markup:
        return Markup(f"[{b','.join(self._parts).decode()}]")

    def link(self, match: str | None, hand: int | None, step: int | None, code: str = "") -> str | None:
        """The address within the page of a step, or of the finding `code`, if that hand is there."""
        if match is None or hand is None or (match, hand) not in self.hands:
            return None
        return _link_to(match, hand, step or (0 if code in ("", *AT_THE_DEAL) else "end"))


def _link_to(match: str, hand: int, step: int | str) -> str:
    return "#" + urlencode({"match": match, "hand": hand, "step": step})


def replay_page(
    library: Library, match: str | None, hand: int | None, step: int | None, seat: str | None
) -> tuple[str, str]:
    """The page of what the user's options select, and a sentence on any matches that did not fit."""
    first, number = library.point_at(match, hand, step)
    views: Iterable[MatchView] = islice(library.views(match), MOST_MATCHES)
    if (hand, step) != (None, None):
        views = [msgspec.structs.replace(library.locate(first, number, step).match, standings=None)]
    packed = Packed(as_seen_by(view, seat) for view in views)
    asked = 1 if match else library.matches.height
    left_out = say("view.left_out", shown=packed.count, all=asked) if packed.count < asked else ""
    start = _link_to(first, number, step or 0)
    return render_page("replay.html", packed=packed, start=start, left_out=left_out), left_out


def page_of(match: MatchView) -> str:
    start = _link_to(match.id, match.hands[0].number, 0)
    return render_page("replay.html", packed=Packed([match]), start=start, left_out="")


def match_data(match: MatchView) -> dict[str, Any]:
    return {
        "id": match.id,
        "name": printable(match.id),
        "about": side_by_side(term("game", match.game), match.rules),
        "players": match.players,
        "plates": [_plate(match, seat) for seat in range(len(match.players))],
        "source": match.source,
        "seat": match.seat,
        "chart": match.standings,
        "hands": [_hand(hand) for hand in match.hands],
    }


def _plate(match: MatchView, seat: int) -> tuple[str, str]:
    """The name, and beside it the seat if that is needed to tell it from another."""
    name = namesake_at(match.names, seat)
    return (name, say("phrase.seat", seat=seat)) if name else (match.players[seat], "")


def _hand(hand: HandView) -> dict[str, Any]:
    return {
        "number": hand.number,
        "name": say("view.hand", hand=hand.number),
        "title": hand.title,
        "previousOrder": hand.previous_order,
        "outcome": hand.outcome,
        "verdict": hand.verdict,
        "review": _remarks(hand.review),
        "graph": hand.unit and say("coach.graph", unit=hand.unit),
        "roles": hand.roles,
        "rolesFrom": hand.roles_from,
        "wilds": hand.wilds,
        "kitty": hand.kitty,
        "kittySize": hand.kitty_size,
        "pack": list(hand.pack.items()),
        "packIsExact": hand.pack_is_exact,
        "frames": _frames(hand),
        "lines": {
            at: {"title": line.title, "outcome": line.outcome, "frames": _frames(line)[at:]}
            for at, line in hand.lines.items()
        },
    }


def _frames(hand: HandView) -> list[list[Any]]:
    return [_frame(hand, index) for index in range(len(hand.frames))]


def _frame(hand: HandView, index: int) -> list[Any]:
    """The fields in the order that `unpack` in viewer.js reads them.

    To keep the page small, hands and doubts are given only when they change, and empty last fields are cut.
    """
    frame, earlier = hand.frames[index], hand.frames[index - 1] if index else None
    changed = {
        seat: " ".join(held)
        for seat, held in enumerate(frame.held)
        if list(held) != list(earlier.held[seat] if earlier else ())
    }
    in_front = [at for seat in range(len(frame.held)) for at in hand.in_front_of(seat, index)]
    action = [frame.type, frame.step, frame.seat, with_pips(frame.text), frame.label, frame.trick]
    table = [frame.known_counts(), in_front, frame.top, frame.talon, changed, " ".join(frame.cards)]
    has_new_doubts = list(frame.doubts) != list(earlier.doubts if earlier else ())
    rare = [
        frame.marks,
        frame.expectation,
        frame.stands_for if any(frame.stands_for) else None,
        _remarks(frame.remarks),
        frame.public_text,
        frame.blameless,
        not frame.stood,
        {"now": _remarks(frame.doubts)} if has_new_doubts else None,
    ]
    while rare and not rare[-1]:
        rare.pop()
    return [*action, *table, *rare]


def _remarks(remarks: Sequence[Remark]) -> list[list[Any]]:
    return [
        [remark.kind, with_pips(remark.text), remark.seat, remark.public and with_pips(remark.public)]
        for remark in remarks
    ]


def with_pips(text: str) -> str:
    return drawn(text, _face)


def _face(card: str) -> str:
    jokers = {"HR": "★" + say("view.page.big_joker"), "SB": "☆" + say("view.page.small_joker")}
    return jokers.get(card) or _PIPS.get(card[:-1], "") + term("rank", card[-1])
