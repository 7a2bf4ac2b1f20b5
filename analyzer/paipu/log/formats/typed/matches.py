"""Turns the draft of a match into a record. A hand with a line that cannot be read is left out alone."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from paipu.log import Problem, Record
from paipu.log.dates import read_date
from paipu.log.formats.tidy import tidy_match
from paipu.log.formats.typed.draft import Draft, MatchDraft
from paipu.log.formats.typed.hands import HandReader, labels_in, listed
from paipu.log.formats.typed.seating import Seats, key_of, people_among
from paipu.log.formats.typed.vocabulary import FORBIDDEN, NOTHING, PASSES, ROLES
from paipu.log.formats.unreadable import unreadable
from paipu.log.notes import take_notes
from paipu.rules.findings import Finding
from paipu.rules.games import GAMES
from paipu.rules.guandan import HAND_SIZE, SEATS
from paipu.rules.guandan.seating import partner_of
from paipu.rules.table import MOST_SEATS
from paipu.rules.trick import Seating
from paipu.words.errors import PaipuError, unknown_name

_MOST_ERRORS_A_HAND = 5
_NUMERALS = dict(zip("两二三四五六", "223456", strict=True))


def read_match(draft: MatchDraft, source: str) -> Iterator[Record | Problem]:
    if not (draft.said and draft.said[0].statement.kind == "game"):
        yield from _without_a_game(draft, source)
        return
    heading = draft.said[0]
    match: dict[str, Any] = {"game": heading.statement.subject}
    match |= {name: value for name, value in heading.more.items() if name != "game"}
    if not isinstance(match.get("rules"), str | dict | None):  # No line can be read without the rules.
        yield _record(match | {"hands": []}, source, heading.line)
        return
    for line, statement, *_ in draft.said[1:]:
        with draft.at(line):
            _set(match, statement.subject, statement.text)
    if heading.comments or any(name != "seats" for name, _ in heading.statement.settings):
        draft.hands = draft.hands or [Draft()]
        draft.hands[0].said.insert(0, heading)
    with draft.at(heading.line):
        match["hands"] = _hands(draft, match)
    for part in (draft, *draft.hands):
        errors = sorted(part.errors, key=lambda error: error[0])[:_MOST_ERRORS_A_HAND]
        yield from (unreadable(error, source, line) for line, error in errors)
    if not draft.errors and not (draft.hands and all(hand.errors for hand in draft.hands)):
        yield _record(match, source, heading.line)


def _without_a_game(draft: MatchDraft, source: str) -> Iterator[Problem]:
    """A title may stand before the first hand, but play may not."""
    yield from (unreadable(error, source, line) for line, error in draft.errors if draft.is_a_heading)
    lines = [said.line for hand in draft.hands for said in hand.said if said.statement.text]
    if len(lines) > 1 and not draft.is_a_heading:
        yield unreadable(PaipuError("typed.no_game"), source, lines[0])


def _record(match: dict[str, Any], source: str, line: int) -> Record | Problem:
    notes: list[Finding] = []
    try:
        tidied = tidy_match(match, notes)
    except PaipuError as error:
        return unreadable(error, source, line)
    return Record(tidied, source, line, [*notes, *take_notes(tidied)])


def _set(match: dict[str, Any], name: str, text: str) -> None:
    if name == "players":
        match[name] = [None if player == "?" else player for player in listed(text)]
    elif name == "passes":
        if not PASSES.meaning(text):
            raise unknown_name("word", text, PASSES.meanings)
        match["passes_recorded"] = PASSES.meaning(text) == "all"
    elif name == "rules":
        named = {name or "base": value for name, _, value in (word.rpartition("=") for word in text.split())}
        _add_rules(match, named)
    elif name == "forbidden" and not NOTHING.meaning(text):
        kinds = {
            word: FORBIDDEN.meaning(word) or ""
            for word in ([text] if FORBIDDEN.meaning(text) else listed(text))
        }
        if strangers := [word for word, kind in kinds.items() if not kind]:
            raise unknown_name("kind", strangers[0], FORBIDDEN.meanings)
        _add_rules(match, {"forbidden": ",".join(kinds.values())})
    elif name in ("id", "played_at"):
        match[name] = text
        if name == "played_at":
            read_date(text)


def _add_rules(match: dict[str, Any], options: dict[str, str]) -> None:
    earlier = match.get("rules") or {}
    rules = ({"base": earlier} if isinstance(earlier, str) else earlier) | options
    GAMES[match["game"]].rules.resolve(rules)
    match["rules"] = rules["base"] if list(rules) == ["base"] else rules


def _hands(draft: MatchDraft, match: dict[str, Any]) -> list[dict[str, Any]]:
    game, count = match["game"], _seat_count(draft, match)
    if game == "doudizhu" and "rules" not in match and not _is_a_puzzle(draft):
        if count != GAMES[game].seats_for(GAMES[game].rules.resolve(None), None):
            match["rules"] = "two-player" if count == 2 else "two-pack"
        elif any(statement.kind == "rob" for statement in draft.statements):
            match["rules"] = {"auction": "rob"}
    is_named = any(said.statement.subject == "players" for said in draft.said)
    seats = Seats(count, match["players"] if is_named else ())
    hands = [HandReader(hand, game, match.get("rules"), seats).read() for hand in draft.hands]
    hands = [{} if its.errors else hand for hand, its in zip(hands, draft.hands, strict=True)]
    names = seats.roles if len(hands) == 1 and not any(seats.names) else with_places(seats.names, game)
    if "players" not in match and (any(names) or (game == "gandengyan" and hands)):
        match["players"] = names
    match.setdefault("passes_recorded", all(_has_every_turn(hand, game, count) for hand in hands))
    return hands


def _seat_count(draft: MatchDraft, match: dict[str, Any]) -> int:
    """As the heading or the players say, or else as the rules do, or else as many as the lines name."""
    game, said = GAMES[match["game"]], dict(draft.said[0].statement.settings).get("seats")
    if said or isinstance(match.get("players"), list):
        count = int(_NUMERALS.get(said, said)) if said else len(match["players"])
        if not 2 <= count <= MOST_SEATS or len(match.get("players") or range(count)) != count:
            raise PaipuError(
                "seats", count=count, allowed=list(game.seats(game.rules.resolve(match.get("rules"))))
            )
        return count
    allowed = game.seats(game.rules.resolve(match.get("rules")))
    labels = [label for hand in draft.hands for _, label in labels_in(hand)]
    holders = {key_of(statement.subject) for statement in draft.statements if statement.kind == "holds"}
    if (
        match["game"] == "doudizhu"
        and _is_a_puzzle(draft)
        and len(holders) == len(set(map(key_of, labels))) == 2
    ):
        return 2
    return allowed[0] if len(allowed) == 1 else min(people_among(labels), allowed[-1])


def _is_a_puzzle(draft: MatchDraft) -> bool:
    return any(
        statement.kind == "leads" or "puzzle" in dict(statement.settings) for statement in draft.statements
    )


def with_places(names: Sequence[str | None], game: str) -> list[str | None]:
    """Beside 我, a seat that no line names is still 下家, 对家 or 上家. Only Guandan has fixed partners."""
    if not (names[0] and key_of(names[0]) == "me"):
        return list(names)
    across = "partner" if game == "guandan" else "opposite"
    places = {len(names) // 2: across} if len(names) % 2 == 0 else {}
    places |= {len(names) - 1: "previous", 1: "next"}
    in_chinese = not names[0].isascii()
    return [
        name or (ROLES.word(places[seat], in_chinese=in_chinese) if seat in places else None)
        for seat, name in enumerate(names)
    ]


def _has_every_turn(hand: dict[str, Any], game: str, count: int) -> bool:
    """Whether every pass is written. If not, a seat that is skipped is taken to have passed."""
    actions = hand.get("actions", [])[: min(hand.get("gaps") or [None])]
    turns = [action for action in actions if action.get("type") in ("play", "pass", "draw")]
    # Only in Guandan does play go on after a seat is out, so only there are the cards counted.
    has_partners = game == "guandan" and count == SEATS
    seating = Seating(tuple(map(partner_of, range(SEATS)))) if has_partners else Seating.alone(count)
    left = [HAND_SIZE if has_partners else math.inf] * count
    trick = seating.lead(turns[0]["seat"]) if turns and turns[0]["seat"] in range(count) else None
    last_player = None
    for action in turns:
        if action["type"] == "draw":  # It is due only once all have passed.
            if trick and last_player not in (None, trick.turn):
                return False
            continue
        last_player = action["seat"] if action["type"] == "play" else last_player
        if trick is None or action["seat"] != trick.turn:
            return False
        left[trick.turn] -= len(action.get("cards") or ())
        trick = (
            trick.passed if action["type"] == "pass" else trick.played if left[trick.turn] else trick.gone_out
        )
    return True
