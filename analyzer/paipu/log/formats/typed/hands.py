"""Turns the statements of one hand into a hand of the log format, as plain JSON values."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from paipu.log.formats.typed.declaring import kind_meant
from paipu.log.formats.typed.draft import Draft, Said
from paipu.log.formats.typed.phrases import Pack, kind_words_in, spelt_out
from paipu.log.formats.typed.seating import Evidence, LabelError, Seats
from paipu.log.formats.typed.statements import Statement
from paipu.log.formats.typed.vocabulary import LOOSELY_NAMED, NOTHING
from paipu.rules import doudizhu, guandan
from paipu.rules.cards import (
    BIG_JOKER,
    RANK_NAMES,
    RANKS,
    SMALL_JOKER,
    Cards,
    read_cards,
    read_level,
    read_rank,
)
from paipu.rules.cards.jokers import plain, spelt_together
from paipu.rules.cards.kinds import KIND_WORD
from paipu.rules.cards.record import setting_of
from paipu.rules.cards.spelling import names_of
from paipu.rules.doudizhu.auction import HIGHEST_BID
from paipu.rules.games import GAMES, ranking_of
from paipu.rules.gandengyan import state as gandengyan
from paipu.words import catalogue_of
from paipu.words.errors import PaipuError

#: For each deed that is an action with no cards: its type, and its value.
_ACTIONS = {"pass": ("pass", None), "no_bid": ("bid", 0), "rob": ("bid", 1), "double": ("double", None)}
_ACTIONS |= {"super_double": ("double", 4), "no_double": ("double", 1)}
_WITH_CARDS, _PLACES = ("play", "tribute", "return", "draw"), ("first", "second", "third", "fourth")
_BIDS = ("bid", "no_bid", "rob")
_USUAL_TABLE = doudizhu.Rules().layout
#: Kickers go with a triple at least.
_SMALLEST_BODY = 3
_NUMERALS = {"一": 1, "二": 2, "两": 2, "三": 3}


def listed(text: str) -> list[str]:
    """Items with commas between them, or else with spaces."""
    return [
        item.strip()
        for item in re.split("[,、]" if re.search("[,、]", text) else r"\s+", text)
        if item.strip()
    ]


def labels_in(draft: Draft) -> Iterator[tuple[int, str]]:
    """Each use of a seat's label, with its line."""
    for line, statement, more, _ in draft.said:
        if statement.kind == "field" and statement.subject in ("order", "previous_order"):
            yield from ((line, label) for label in listed(statement.text) if label != "?")
        elif statement.kind not in ("game", "hand", "field", "gap") and (statement.kind or more):
            yield from ((line, label) for label in (statement.subject, statement.to) if label)


class HandReader:
    """What it cannot read, it notes in the draft's errors."""

    def __init__(self, draft: Draft, game: str, rules: Any, seats: Seats) -> None:
        """`rules` are as the log names them."""
        self._draft, self._game, self._rules, self._seats = draft, game, rules, seats
        self._options = GAMES[game].rules.resolve(rules)
        self._hand: dict[str, Any] = {"actions": []}
        self._position: dict[str, Any] = {}
        self._lines: list[int] = []
        """That of each action."""
        self._is_puzzle = False

    def read(self) -> dict[str, Any]:
        draft = self._draft
        settings = [said for said in draft.said if _is_a_setting(said.statement)]
        for said in settings:
            with draft.at(said.line):
                self._set(said.statement)
        self._find_whole_hands()
        uses = list(labels_in(draft))
        try:
            self._seats.settle(
                _evidence([said.statement for said in draft.said], [label for _, label in uses])
            )
        except LabelError as error:
            draft.errors.append((next(line for line, label in uses if label == error.facts["label"]), error))
            return {}
        texts = spelt_together(
            [said.statement.text if _has_cards(said.statement) else "" for said in draft.said],
            is_whole_hand=True,
        )
        for said, text in zip(draft.said, texts, strict=True):
            with draft.at(said.line):
                self._take(said._replace(statement=said.statement._replace(text=text or said.statement.text)))
        if not draft.errors:
            self._finish()
        return self._hand

    @property
    def _full_hand(self) -> int:
        if self._game == "doudizhu":
            return int(self._options.layout.hand_size)
        return guandan.HAND_SIZE if self._game == "guandan" else gandengyan.HAND_SIZE

    def _set(self, statement: Statement) -> None:
        for name, value in statement.settings or [(statement.subject, statement.text)]:
            if name == "puzzle":
                self._is_puzzle = True
            elif name in ("level", "wild"):
                self._hand[name] = None if value == "?" else RANK_NAMES[read_level(value)]

    def _find_whole_hands(self) -> None:
        """Before the first action, `me: …` with as many cards as were dealt is a hand and not a play."""
        said = self._draft.said
        for place, (_, statement, *_) in enumerate(said):
            if statement.kind == "play" and self._is_a_whole_hand(statement.text, said[place + 1 :]):
                said[place] = said[place]._replace(statement=statement._replace(kind="holds"))
            elif statement.kind in (*_ACTIONS, *_WITH_CARDS, "bid"):
                return

    def _is_a_whole_hand(self, text: str, later: Sequence[Said]) -> bool:
        size, dealt = 0, self._full_hand
        with suppress(PaipuError):
            size = len(self._cards(text))
        if self._game == "guandan":
            return size > dealt // 2  # No play is so long, and a hand may be miscounted.
        if self._game != "doudizhu" or self._seats.count != _USUAL_TABLE.seats:
            return False
        # No play has 17 cards, and one of 20 would have ended the hand.
        goes_on = any(said.statement.kind == "play" for said in later)
        return size == dealt or (size == dealt + _USUAL_TABLE.kitty_size and goes_on)

    def _take(self, said: Said) -> None:
        statement, hand = said.statement, self._hand
        if statement.kind in (*_ACTIONS, *_WITH_CARDS, "bid", ""):
            hand["actions"].append(self._action(statement, said.more) | _commented(said.comments))
            self._lines.append(said.line)
            return
        if statement.kind == "gap":
            hand.setdefault("gaps", []).append(len(hand["actions"]))
        elif statement.kind == "field":
            self._field(statement.subject, statement.text)
        elif statement.kind not in ("game", "hand"):
            self._fact(statement)
        hand |= _commented([*filter(None, [hand.get("comment")]), *said.comments])

    def _action(self, statement: Statement, more: dict[str, Any]) -> dict[str, Any]:
        kind, text = statement.kind, statement.text
        if "type" not in more and (not kind or (kind in _WITH_CARDS[:3] and not text)):
            raise PaipuError("typed.no_deed", text=statement.subject[:40])
        type_, value = _ACTIONS.get(kind, (kind, _number(text) if kind == "bid" else None))
        if kind == "pass" and self._is_in_the_auction():
            type_, value = "bid", 0
        action = {"seat": self._seats[statement.subject], "type": type_, "value": value}
        cards: list[str] = []
        if kind in _WITH_CARDS and text:
            cards = self._cards(text, is_one_play=kind == "play")
            action |= {"cards": cards, "to": self._seats[statement.to] if statement.to else None}
            action |= self._kind_said(text, cards) if kind == "play" else {}
        return action | self._declared(statement.declared, cards) | more

    def _declared(self, text: str, cards: list[str]) -> dict[str, str]:
        """A name such as 飞机 or 三带二 is taken as the kind that it means with these cards in this game."""
        declared = _declaration(text)
        kind = declared.get("kind")
        is_loose = kind in (*LOOSELY_NAMED, "bomb") or kind not in GAMES[self._game].kinds
        words = " ".join(kind_words_in(text))
        return declared | (self._kind_said(words, cards) if kind and cards and is_loose else {})

    def _is_in_the_auction(self) -> bool:
        only_bids = all(action["type"] == "bid" for action in self._hand["actions"])
        return only_bids and any(said.statement.kind in _BIDS for said in self._draft.said)

    def _field(self, name: str, text: str) -> None:
        part = self._hand.setdefault("result", {}) if name in ("order", "levels_after") else self._hand
        if name in ("kitty", "talon"):
            part[name] = self._cards(text)
        elif name in ("levels", "levels_after"):
            part["levels"] = [read_rank(word) for word in listed(text)]
        elif name in ("order", "previous_order"):
            part[name] = [None if label == "?" else self._seats[label] for label in listed(text)]

    def _fact(self, statement: Statement) -> None:
        kind, hand, seat = statement.kind, self._hand, self._seats[statement.subject]
        if kind in ("holds", "left", "scores"):
            part, name = (hand, "deal") if kind == "holds" else (hand.setdefault("result", {}), kind)
            by_seat = part.setdefault(name, [None] * self._seats.count)
            if by_seat[seat] is not None:
                raise PaipuError("typed.said_twice", label=statement.subject)
            by_seat[seat] = _number(statement.text) if kind == "scores" else self._cards(statement.text)
        elif kind in _PLACES:
            order = hand.setdefault("result", {}).setdefault("order", [None] * len(_PLACES))
            order[_PLACES.index(kind)] = seat
        elif kind == "winner":
            hand.setdefault("result", {})["winner"] = seat
        elif kind in ("won", "lost", "finished"):
            self._outcome(kind, seat)
        elif kind == "leads":
            self._position["turn"] = seat
        elif kind == "out":
            self._position.setdefault("out", []).append(seat)
        elif kind == "dealer":
            hand["dealer"] = seat

    def _outcome(self, kind: str, seat: int) -> None:
        """It is kept where it shows who went out first. After any play, a peasant may win without that."""
        is_alone = self._game == "gandengyan" or seat == self._seats.landlord
        has_play = any(action["type"] == "play" for action in self._hand["actions"])
        is_first = kind == "finished" or (kind == "won" and (is_alone or not has_play))
        if kind == "finished" and not self._hand["actions"]:
            self._position.setdefault("out", []).append(seat)
        elif is_first and self._game != "guandan":
            self._hand.setdefault("result", {})["winner"] = seat

    @property
    def _wild_rank(self) -> str | None:
        return self._hand.get("level" if self._game == "guandan" else "wild")

    def _spelt_out(self, text: str, *, is_one_play: bool) -> str:
        options, game = self._options, self._game
        if game == "doudizhu":
            pack = Pack(game, options.layout.packs, "wild" in self._hand or options.wild == "drawn")
        else:
            pack = Pack(game, 2 if game == "guandan" else options.packs, has_wilds=True)
        return spelt_out(text, pack, is_one_play=is_one_play)

    def _cards(self, written: str, *, is_one_play: bool = False) -> list[str]:
        """In the order written, which matters in a talon."""
        if NOTHING.meaning(written):
            return []
        setting = setting_of(self._game, self._wild_rank, self._rules)
        text = self._spelt_out(written, is_one_play=is_one_play)
        if not read_cards(text, setting):
            raise PaipuError("not_a_card", text=written[:40])
        body, has_kickers, _ = KIND_WORD.sub("", plain(text)).partition("带")
        if is_one_play and has_kickers and len(names_of(body, setting)) < _SMALLEST_BODY:
            raise PaipuError("typed.no_body", text=written[:40])
        return names_of(text, setting, may_be_one_play=is_one_play)

    def _kind_said(self, text: str, names: list[str]) -> dict[str, str]:
        if not (words := kind_words_in(self._spelt_out(text, is_one_play=True))):
            return {}
        wild = RANKS[self._wild_rank] if self._wild_rank else None
        ranking = ranking_of(self._game, self._options, wild=wild if self._game == "doudizhu" else None)
        wilds = {SMALL_JOKER, BIG_JOKER} if self._game == "gandengyan" else set() if wild is None else {wild}
        kinds = {kind_meant(word, said, Cards.named(names), ranking, wilds) for word, said in words.items()}
        meant = [kind for kind in kinds if kind]
        if len(meant) > 1:
            raise PaipuError("typed.not_that_kind", word=" ".join(words), cards=" ".join(names))
        return {"kind": meant[0]} if meant else {}

    def _finish(self) -> None:
        hand, seats = self._hand, self._seats
        if seats.landlord is not None:
            hand["landlord"] = seats.landlord
        held = [cards for cards in hand.get("deal", ()) if cards is not None]
        is_cut_down = "turn" in self._position and held and min(map(len, held)) < self._full_hand
        if self._is_puzzle or is_cut_down:
            first = hand["actions"][0]["seat"] if hand["actions"] else seats.landlord or 0
            hand["position"] = {"turn": first} | self._position
            # Between two hands it makes no difference who is landlord.
            if self._game == "doudizhu" and seats.count == 2:
                hand.setdefault("landlord", 0)
        for line, action in zip(self._lines, hand["actions"], strict=True):
            if action["type"] in ("tribute", "return") and action.get("cards") and action.get("to") is None:
                with self._draft.at(line):
                    action["to"] = self._receiver(action)
        headings = [said for said in self._draft.said if said.statement.kind == "hand"]
        for said in headings:
            _merge(hand, said.more)
        # Only a heading says which hand of the match this is. One with a tribute was not the first.
        has_tribute = any(action["type"] in ("tribute", "return") for action in hand["actions"])
        if has_tribute and not headings and self._game == "guandan" and hand.get("level", "2") == "2":
            hand.setdefault("previous_order", [None] * seats.count)

    def _receiver(self, gift: dict[str, Any]) -> int:
        """A tribute goes to a seat that returns a card, and a return to one that paid."""
        gifts = [action for action in self._hand["actions"] if action["type"] in ("tribute", "return")]
        answers = [other for other in gifts if other["type"] != gift["type"]]
        taken = [other.get("to") for other in gifts if other["type"] == gift["type"]]
        open_ = [other["seat"] for other in answers if other.get("to") is None and other["seat"] not in taken]
        seats: list[int] = [other["seat"] for other in answers if other.get("to") == gift["seat"]] or open_
        if len(seats) != 1:
            names = [self._seats.names[seat] or str(seat) for seat in seats]
            raise PaipuError("typed.to_which" if seats else "typed.to_whom", names=names)
        return seats[0]


def _merge(part: dict[str, Any], more: dict[str, Any]) -> None:
    """Adds the fields that were written as JSON."""
    for name, value in more.items():
        is_part = name in ("result", "position") and isinstance(value, dict)
        part[name] = part.get(name, {}) | value if is_part else value


def _evidence(statements: Sequence[Statement], labels: Sequence[str]) -> Evidence:
    """The turn goes round in the auction, then from the first play on, and again after each gap."""
    kinds, runs = [statement.kind for statement in statements], [list[str]()]
    first_play = kinds.index("play") if "play" in kinds else None
    for place, statement in enumerate(statements):
        runs += [[]] * (statement.kind == "gap" or place == first_play)
        if statement.kind in ("play", "pass", *_BIDS):
            runs[-1].append(statement.subject)
    holders, landlords = (
        [one.subject for one in statements if one.kind == kind] for kind in ("holds", "landlord")
    )
    return Evidence(
        labels, runs, "pass" in kinds, holders, next(iter(landlords), None), _top_bidder(statements)
    )


def _top_bidder(statements: Sequence[Statement]) -> str | None:
    """None unless the highest bid was made, or enough for each seat to have spoken."""
    bids = [statement for statement in statements if statement.kind in _BIDS]
    raised = [bid for bid in bids if bid.kind == "rob" or (bid.kind == "bid" and _number(bid.text))]
    is_highest = any(bid.kind == "bid" and _number(bid.text) == HIGHEST_BID for bid in bids)
    return raised[-1].subject if raised and (is_highest or len(bids) >= _USUAL_TABLE.seats) else None


def _is_a_setting(statement: Statement) -> bool:
    return statement.kind in ("game", "hand") or statement[:2] in (("field", "level"), ("field", "wild"))


def _has_cards(statement: Statement) -> bool:
    return statement.kind in (*_WITH_CARDS, "holds", "left") or statement[:2] in (
        ("field", "kitty"),
        ("field", "talon"),
    )


def _commented(comments: Sequence[str]) -> dict[str, str]:
    return {"comment": "\n".join(comments)} if comments else {}


def _number(text: str) -> float:
    return _NUMERALS.get(text) or (float(text) if "." in text else int(text))


def _declaration(text: str) -> dict[str, str]:
    """Such as `full house K` or `三带二 K`. Either part may be left out."""
    kinds = {
        word.lower(): key.removeprefix("kind.")
        for language in ("en", "zh")
        for key, name in catalogue_of(language).items()
        if key.startswith("kind.")
        for word in (name, key.removeprefix("kind."))
    }
    word = max((word for word in kinds if text.lower().startswith(word)), key=len, default="")
    rank = text[len(word) :].strip()
    return ({"kind": kinds[word]} if word else {}) | ({"rank": read_rank(rank)} if rank else {})
