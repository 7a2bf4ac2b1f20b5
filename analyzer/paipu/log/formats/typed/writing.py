"""Writes a match in the notation's one clean form. What that has no word for follows as JSON."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from paipu.log import Match
from paipu.log.codec import match_as_json
from paipu.log.formats.typed import vocabulary as words
from paipu.log.formats.typed.lines import statements_in
from paipu.log.formats.typed.seating import LANDLORD, key_of
from paipu.log.formats.typed.statements import Statement, parsed
from paipu.words import language, printable, say, term
from paipu.words.errors import PaipuError

_PIPS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
_DOUBLES = {None: "double", 4: "super_double", 1: "no_double"}


def as_typed(match: Match, seats: int, *, with_passes: bool = True) -> str:
    """In the language in use. Without `with_passes`, the reader is left to see whether any are missing."""
    fields = msgspec.json.decode(match_as_json(match))
    game, hands = fields.pop("game"), fields.pop("hands")
    del fields["paipu"]
    labels = _labels(fields.get("players"), seats, {hand.get("landlord") for hand in hands})
    lines = [
        _field(name, fields.pop(name)) for name in ("id", "played_at", "rules") if _is_plain(fields.get(name))
    ]
    if labels == fields.get("players"):
        lines.append(_field("players", ", ".join(fields.pop("players"))))
    has_all = fields.pop("passes_recorded", True)
    lines += [_field("passes", words.PASSES.word("all" if has_all else "some"))] * (
        with_passes and bool(hands)
    )
    size = [say("typed.seats", n=seats)] * (game != "guandan" and (game, seats) != ("doudizhu", 3))
    lines.insert(0, _line(" ".join([words.GAMES.word(game), *size]), fields, may_remark=False))
    for number, hand in enumerate(hands, start=1):
        lines += ["", *_HandWriter(hand, labels).lines(number)]
    return "\n".join(lines) + "\n"


class _HandWriter:
    """It takes each field out of the hand as it writes it."""

    def __init__(self, hand: dict[str, Any], labels: Sequence[str]) -> None:
        self._hand, self._labels = hand, labels

    def lines(self, number: int) -> list[str]:
        hand, heading = self._hand, [say("typed.hand", n=number)]
        ranks = {name: term("rank", hand.pop(name) or "?") for name in ("level", "wild") if name in hand}
        heading += [_joined(words.SETTINGS.word(name), rank) for name, rank in ranks.items()]
        heading += [words.PUZZLE.word("puzzle")] * ("position" in hand)
        body = [*self._start(), *self._actions(), *self._result()]
        return [_line(" ".join(heading), hand), *body]

    def _start(self) -> Iterator[str]:
        hand = self._hand
        if "levels" in hand:
            yield _field("levels", " ".join(hand.pop("levels")))
        if hand.get("previous_order"):
            yield _field("previous_order", self._order(hand.pop("previous_order")))
        yield from (self._deed(hand.pop(name), name) for name in ("dealer", "landlord") if name in hand)
        yield from self._by_seat(hand, "deal", "holds")
        yield from (_field(name, _cards(hand.pop(name))) for name in ("kitty", "talon") if name in hand)
        if position := hand.get("position"):
            yield from (self._deed(seat, "out") for seat in position.pop("out", ()))
            yield self._deed(position.pop("turn"), "leads")
            if not position:
                del hand["position"]

    def _actions(self) -> Iterator[str]:
        actions, gaps = self._hand.pop("actions", []), self._hand.pop("gaps", [])
        in_auction = any(action["type"] == "bid" for action in actions)
        for number, action in enumerate(actions):
            yield from ["…"] * gaps.count(number)
            is_bid = action["type"] == "bid"
            label = self._labels[action.pop("seat")]
            # In an auction, the word for a pass is read as a bid of 0.
            deed = "" if in_auction and action["type"] == "pass" else self._done(action)
            in_auction = in_auction and is_bid
            yield _line(f"{label}{say('typed.colon')}{deed}".rstrip(), action)
        yield from ["…"] * gaps.count(len(actions))

    def _done(self, action: dict[str, Any]) -> str:
        """Empty, and with the action untouched, if the notation has no words for it."""
        type_, value = action["type"], action.get("value")
        if type_ == "pass":
            deed = words.DEEDS.word("pass")
        elif type_ == "bid" and value is not None and value >= 0:
            deed = say("typed.bid", value=value) if action.pop("value") else words.DEEDS.word("no_bid")
        elif type_ == "double" and value in _DOUBLES:
            deed = words.DEEDS.word(_DOUBLES[action.pop("value", None)])
        elif type_ == "play" and action.get("cards"):
            deed = _cards(action.pop("cards"))
            has_a_name = action.get("kind") not in (None, *words.LOOSELY_NAMED)
            declared = [term("kind", action.pop("kind")) if has_a_name else "", action.pop("rank", "")]
            deed = (
                " ".join(filter(None, [deed, words.JOINTS.word("as"), *declared])) if any(declared) else deed
            )
        elif type_ == "draw" and action.get("cards") != "":
            deed = " ".join(
                [words.VERBS.word(type_), *([_cards(action.pop("cards"))] if "cards" in action else [])]
            )
        elif type_ in ("tribute", "return") and action.get("cards") and "to" in action:
            given = words.VERBS.word(type_), _cards(action.pop("cards")), words.JOINTS.word("to")
            deed = " ".join([*given, self._labels[action.pop("to")]])
        else:
            return ""
        del action["type"]
        return deed

    def _result(self) -> Iterator[str]:
        if not (result := self._hand.get("result")):
            return
        if result.get("order"):
            yield _field("order", self._order(result.pop("order")))
        if "winner" in result:
            yield self._deed(result.pop("winner"), "winner")
        if all(isinstance(score, int) for score in result.get("scores") or [None]):
            for label, score in zip(self._labels, result.pop("scores"), strict=True):
                yield f"{label} {words.COUNTED.word('scores')} {score:+}"
        yield from self._by_seat(result, "left", "left")
        if "levels" in result:
            yield _field("levels_after", " ".join(result.pop("levels")))
        if not result:
            del self._hand["result"]

    def _by_seat(self, part: dict[str, Any], name: str, verb: str) -> Iterator[str]:
        if any(cards is not None for cards in part.get(name, ())):
            for label, cards in zip(self._labels, part.pop(name), strict=True):
                if cards is not None:
                    yield f"{_joined(label, words.VERBS.word(verb))}{say('typed.colon')}{_cards(cards)}"

    def _deed(self, seat: int, meaning: str) -> str:
        return f"{self._labels[seat]} {words.DEEDS.word(meaning)}"

    def _order(self, seats: Sequence[int | None]) -> str:
        return ", ".join("?" if seat is None else self._labels[seat] for seat in seats) + "," * (
            len(seats) == 1
        )


def _labels(players: Sequence[str | None] | None, seats: int, landlords: set[int | None]) -> list[str]:
    """The players' names, if each can be read back as itself alone."""
    names = [name for name in players or () if name and _is_a_label(name)]
    keys = [key_of(name) for name in names]
    if len(set(keys)) == seats and (LANDLORD not in keys or landlords == {keys.index(LANDLORD)}):
        return names
    return [say("typed.seat", n=seat) for seat in range(seats)]


def _is_a_label(name: str) -> bool:
    tried = {f"{name}: 3": Statement("play", name, "3"), f"{name} wins": Statement("won", name)}
    tried[f"{_joined(name, words.VERBS.word('holds'))}: 3"] = Statement("holds", name, "3")
    tried[f"me: pays 3 to {name}"] = Statement("tribute", "me", "3", name)
    is_a_word = re.fullmatch(r"\w[\w-]*", name) and not key_of(name).isdecimal()
    with suppress(PaipuError):
        return bool(is_a_word) and all(
            statements_in(text) == [text] and parsed(text) == meant for text, meant in tried.items()
        )
    return False


def _is_plain(text: object) -> bool:
    return isinstance(text, str) and bool(re.fullmatch(r"\w[\w.:+-]*", text, re.ASCII))


def _field(name: str, value: str) -> str:
    return f"{words.FIELDS.word(name)}{say('typed.colon')}{value}"


def _joined(first: str, second: str) -> str:
    return first + second if language() == "zh" else f"{first} {second}"


def _cards(names: str) -> str:
    jokers = {"SB": say("typed.small_joker"), "HR": say("typed.big_joker")}
    faces = (
        jokers.get(name) or _PIPS.get(name[:-1], "") + name[-1].replace("T", "10") for name in names.split()
    )
    return " ".join(faces) or words.NOTHING.word("nothing")


def _line(text: str, more: dict[str, Any], *, may_remark: bool = True) -> str:
    comment = more.get("comment")
    is_plain = may_remark and comment and comment == printable(comment.strip())
    remark = f"  # {more.pop('comment')}" if is_plain else ""
    fields = json.dumps(more, ensure_ascii=False)
    return (
        " ".join([text, fields if printable(fields) == fields else json.dumps(more)] if more else [text])
        + remark
    )
