"""Puts what was tapped into a hand, or says at once why it cannot have happened."""

from typing import Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from paipu.audit.guandan.levels import starts_fresh
from paipu.log import Action, Hand, Match, Position
from paipu.log.formats.typed.matches import with_places
from paipu.log.formats.typed.vocabulary import ROLES
from paipu.log.model import GameName
from paipu.rules.cards import RANK_NAMES, Cards, read_cards, read_level
from paipu.rules.cards.ranks import NaturalName
from paipu.rules.findings import Finding, violations
from paipu.rules.games import game_named
from paipu.show.board.reading import Opened, faults_in, opened, opened_text, text_of
from paipu.show.board.studies import Study
from paipu.show.view.players import Names
from paipu.show.view.remarks import sentence_of
from paipu.show.web.viewer import with_pips
from paipu.words.errors import PaipuError

Deed = Literal["play", "holds", "kitty", "bid", "double", "tribute", "return", "draw", "leads", "delete"]
#: A new puzzle starts from these hands, as a position must show some.
_FIRST_PUZZLE = "3 4 4 2", "5 6 6 K"


class Tap(Struct):
    """Some cards, and who did what with them. A play of no cards is a pass."""

    deed: Deed
    seat: int = 0
    cards: str = ""
    to: int | None = None
    value: int | None = None
    step: int | None = None
    """The step that it replaces. None puts it at the end."""


def new_match(game: str, level: str, seats: int | None) -> Match:
    known = game_named(game)
    count = known.seats_for(known.rules.resolve(None), seats if game == "gandengyan" else None)
    hand = Hand(level=cast(NaturalName, RANK_NAMES[read_level(level)])) if game == "guandan" else Hand()
    players = with_places([ROLES.word("me"), *[None] * (count - 1)], game)
    return Match(game=cast(GameName, game), players=tuple(players), hands=[hand])


def new_puzzle() -> Match:
    hand = Hand(landlord=0, deal=tuple(map(read_cards, _FIRST_PUZZLE)), position=Position(0))
    return Match(game="doudizhu", players=(ROLES.word("landlord"), ROLES.word("peasant")), hands=[hand])


def with_text(study: Study, text: str) -> Study:
    """A text that cannot be read is kept too, and the table stays as it was."""
    return replace(study.with_text(text), readable=(study.readable or study.text) if faults_in(text) else "")


def undone(study: Study) -> Study:
    if not study.undo:
        raise PaipuError("board.nothing_to_undo")
    return replace(with_text(study, study.undo[-1]), undo=study.undo[:-1])


def tapped(study: Study, tap: Tap) -> Study:
    if study.readable:
        raise PaipuError("board.mend_the_text")
    before = opened(study)
    match, hand = before.to_edit()
    if tap.seat not in range(before.course.table.seats) or (tap.step or 1) not in range(
        1, len(hand.actions) + 2
    ):
        raise PaipuError("board.stale")
    if tap.deed in ("tribute", "return") and hand is match.hands[0] and starts_fresh(match):
        hand.previous_order = (None,) * before.course.table.seats  # So it was not the match's first hand.
    step = _apply(tap, hand, before.course.table.seats)
    text = text_of(match)
    after = opened_text(text, study.hand)
    if fault := _new_fault(before, after, step):
        raise impossible(fault, after.subject.match.names)
    return study.with_text(text)


def impossible(fault: Finding, names: Names) -> PaipuError:
    return PaipuError("board.impossible", why=with_pips(sentence_of(fault, names)))


def _apply(tap: Tap, hand: Hand, seats: int) -> int | None:
    """Returns the step that it made or changed, if any."""
    cards = read_cards(tap.cards) or None
    if tap.deed == "holds":
        deal: list[Cards | None] = list(hand.deal or [None] * seats)
        deal[tap.seat] = cards
        hand.deal = tuple(deal)
    elif tap.deed == "kitty":
        hand.kitty = cards
    elif tap.deed == "leads":
        hand.position = hand.position and replace(hand.position, turn=tap.seat)
    else:
        step = tap.step or len(hand.actions) + 1
        if tap.deed == "delete":
            del hand.actions[step - 1 : step]
            hand.gaps = tuple(gap - (gap >= step) for gap in hand.gaps)
            return 0
        type_ = "pass" if tap.deed == "play" and not cards else tap.deed
        hand.actions[step - 1 : step] = [Action(tap.seat, type_, tap.to, cards, value=tap.value)]
        return step
    return None


def _new_fault(before: Opened, after: Opened, step: int | None) -> Finding | None:
    """Only a fault of the entry itself stops it. A later step that no longer fits can be corrected next."""
    known = {(found.code, found.why) for found in violations(before.course.replay.findings) if not found.step}
    for found in violations(after.course.replay.findings):
        is_of_the_deal = step is None and found.code == "bad_deal" and (found.code, found.why) not in known
        if is_of_the_deal or (step and found.step == step):
            return found
    return None
