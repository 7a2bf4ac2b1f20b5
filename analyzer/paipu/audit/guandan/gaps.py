"""Fills the gaps that run through a whole Guandan log: where the match stood as it began, and its tribute.

The log is first taken to leave nothing out. Only if that faults it are the other accounts tried.
"""

from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from paipu.audit.deal import is_vague, stands_alone
from paipu.audit.guandan.levels import starts_fresh
from paipu.audit.guandan.match import replay_hands
from paipu.audit.guandan.unlogged import GIFTS, shows_an_exchange
from paipu.audit.outcome import HandReplay, MatchReplay, add_note, places
from paipu.log import Hand, Match
from paipu.rules.findings import finding, violations
from paipu.rules.guandan import Rules

_MISSING = ("tribute_missing", "return_missing")


class _Account(NamedTuple):
    """One way to take a log, and its replay without recovery from faults."""

    match: Match
    rules: Rules
    unlogged: frozenset[str]
    replay: MatchReplay
    owing: tuple[int, ...] = ()
    """The numbers of the hands whose tribute or returns the log leaves out."""
    is_taken_as_played: bool = False
    """Whether a tribute would explain a fault, but the cards shown are taken for those after any tribute."""

    @property
    def faults(self) -> int:
        return len(violations(self.replay.findings))


def replay_match(match: Match, rules: Rules, recover: bool = True) -> MatchReplay:
    account = _with_any_tribute(match, rules)
    if account.faults and _leaves_the_start_open(match):
        unlevelled = replace(match, hands=[replace(match.hands[0], level=None), *match.hands[1:]])
        other = _with_any_tribute(unlevelled, rules)
        if other.faults <= account.faults and places(other.replay) != places(account.replay):
            account = other
    replay = account.replay
    if recover and account.faults:
        replay = replay_hands(account.match, account.rules, recover, account.unlogged)
    if account.owing:
        _note_the_gap(replay, account, is_played_without=account.rules != rules)
    for fault in violations(replay.findings)[:1] if account.is_taken_as_played else ():
        fault.qualify("as_played")
    return replay


def _leaves_the_start_open(match: Match) -> bool:
    """A score sheet is read as whole matches, so only a record of play may begin anywhere."""
    if not starts_fresh(match):
        return False
    first = match.hands[0]
    return first.level is UNSET and first.levels is None and bool(first.actions or first.gaps)


def _with_any_tribute(match: Match, rules: Rules) -> _Account:
    as_logged = _account(match, rules)
    if not (rules.tribute and as_logged.faults):
        return as_logged
    unlogged = GIFTS - {action.type for hand in match.hands for action in hand.actions if not action.refused}
    if not unlogged:
        return as_logged
    filled = _account(match, rules, unlogged)
    pairs = zip(as_logged.replay.hands, filled.replay.hands, strict=True)
    owing = tuple(number for number, pair in enumerate(pairs, start=1) if _owes(*pair))
    if any(hand.gaps for hand in match.hands) and len(match.hands) > 1:
        is_left_out = bool(owing)  # The other hands' gifts may lie in what was forgotten.
    elif len(owing) == 1 and unlogged == GIFTS:
        is_left_out = _may_be_unlogged(match.hands[owing[0] - 1], filled.replay.hands[owing[0] - 1])
        # Where nothing says that a tribute was due, a hand typed from memory is the one that play began with.
        if is_left_out and stands_alone(match) and is_vague(match.hands[0]):
            return as_logged._replace(is_taken_as_played=True)
    else:  # One gap in a log that otherwise records the exchange is a fault.
        is_left_out = len(owing) > 1
    if not is_left_out:
        return as_logged
    if filled.faults and unlogged == GIFTS:
        filled = min(filled, _account(match, replace(rules, tribute=False)), key=lambda other: other.faults)
    return filled._replace(owing=owing)


def _account(match: Match, rules: Rules, unlogged: frozenset[str] = frozenset()) -> _Account:
    return _Account(match, rules, unlogged, replay_hands(match, rules, False, unlogged))


def _owes(as_logged: HandReplay, filled: HandReplay) -> bool:
    faults = violations(as_logged.findings)
    return any(fault.code in _MISSING for fault in faults) or len(violations(filled.findings)) < len(faults)


def _may_be_unlogged(hand: Hand, filled: HandReplay) -> bool:
    """A log that shows the whole deal would show its one tribute too, unless the play proves it paid."""
    if hand.deal is None or None in hand.deal:
        return True
    return shows_an_exchange(hand) and not violations(filled.findings)


def _note_the_gap(replay: MatchReplay, account: _Account, *, is_played_without: bool) -> None:
    if is_played_without:
        why = "none_paid"
    elif account.unlogged == GIFTS:
        why = "exchange"
    else:
        (why,) = account.unlogged
    add_note(replay, account.owing[0], finding(f"tribute_unlogged.{why}", hands=len(account.owing)))
    for hand in replay.hands:  # To count only the hands that were surely cancelled would skew every rate.
        hand.facts["tribute"] = None
