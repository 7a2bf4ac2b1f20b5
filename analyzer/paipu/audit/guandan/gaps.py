"""Fills the gaps that run through a whole Guandan log: where the match stood as it began, and its tribute.

The log is first taken to leave nothing out. Only if that faults it are the other accounts tried.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from paipu.audit.deal import is_vague
from paipu.audit.guandan.hand import replay_hand
from paipu.audit.guandan.levels import starts_fresh
from paipu.audit.guandan.match import replay_hands
from paipu.audit.guandan.proposals import helpful_exchanges
from paipu.audit.guandan.unlogged import GIFTS, shows_an_exchange
from paipu.audit.outcome import HandReplay, MatchReplay, add_note, places
from paipu.log import Hand, Match
from paipu.rules.cards import NATURAL_RANKS, RANKS, Rank
from paipu.rules.findings import Finding, finding, violations
from paipu.rules.guandan import SEATS, Rules
from paipu.rules.guandan.level import LEVELS

_MISSING = ("tribute_missing", "return_missing")
#: Once so many actions have been replayed in search of an exchange, the hand gets the benefit of the doubt.
_MOST_EFFORT = 6_000
#: Setting the table for each takes about as long as so many actions.
_EFFORT_TO_BEGIN = 10


class _Account(NamedTuple):
    """One way to take a log, and its replay without recovery from faults."""

    match: Match
    rules: Rules
    unlogged: frozenset[str]
    replay: MatchReplay
    owing: tuple[int, ...] = ()
    """The numbers of the hands whose tribute or returns the log leaves out."""
    is_inferred: bool = False
    """Whether only the play shows that there was a tribute."""
    is_partly_explained: bool = False
    """Whether an unwritten tribute would explain some of the faults, but not all."""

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
    for fault in violations(replay.findings)[:1] if account.is_partly_explained else ():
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
    if unlogged == GIFTS and _is_alone_and_vague(match):
        return _with_unwritten_tribute(as_logged)
    filled = _account(match, rules, unlogged)
    pairs = zip(as_logged.replay.hands, filled.replay.hands, strict=True)
    owing = tuple(number for number, pair in enumerate(pairs, start=1) if _owes(*pair))
    if any(hand.gaps for hand in match.hands) and len(match.hands) > 1:
        is_left_out = bool(owing)  # The other hands' gifts may lie in what was forgotten.
    elif len(owing) == 1 and unlogged == GIFTS:
        is_left_out = _may_be_unlogged(match.hands[owing[0] - 1], filled.replay.hands[owing[0] - 1])
    else:  # One gap in a log that otherwise records the exchange is a fault, unless it is from memory.
        is_left_out = len(owing) > 1 or any(is_vague(match.hands[number - 1]) for number in owing)
    if not is_left_out:
        return as_logged
    if filled.faults and unlogged == GIFTS:
        filled = min(filled, _account(match, replace(rules, tribute=False)), key=lambda other: other.faults)
    return filled._replace(owing=owing)


def _is_alone_and_vague(match: Match) -> bool:
    """Whether it is one partly known hand, with no word of any before it."""
    if len(match.hands) != 1:
        return False
    (hand,) = match.hands
    return not (hand.previous_order or hand.levels) and is_vague(hand)


def _with_unwritten_tribute(as_logged: _Account) -> _Account:
    """A lone hand typed from memory may show its cards as dealt, and leave out the exchange that followed.

    Its replay allows each seat any one card more. That stands only if a legal exchange does as well.
    """
    rules, (hand,) = as_logged.rules, as_logged.match.hands
    if hand.level == "2":  # Not every hand at level 2 is the first of its match.
        hand = replace(hand, previous_order=(None,) * SEATS)
    filled = _account(replace(as_logged.match, hands=[hand]), rules, GIFTS)
    if filled.faults >= as_logged.faults:
        return as_logged
    inferred = filled._replace(owing=(1,), is_inferred=True)
    if _faults_in_play(filled.replay.findings):  # It is at fault whatever the exchange was.
        return inferred
    ranks = [RANKS[hand.level]] if hand.level else NATURAL_RANKS
    fewest = written = _faults_in_play(as_logged.replay.findings)
    most_tries = _MOST_EFFORT // ((_EFFORT_TO_BEGIN + len(hand.actions)) * len(ranks))
    for tried, faults in enumerate(_faults_after_each_exchange(filled.match, ranks, rules)):
        if not faults or tried == most_tries:
            return inferred
        fewest = min(fewest, faults)
    return as_logged._replace(is_partly_explained=fewest < written)


def _faults_after_each_exchange(match: Match, ranks: Sequence[Rank], rules: Rules) -> Iterator[int]:
    """`ranks` are the levels that its one hand may be at."""
    (hand,) = match.hands
    for last_hand, gifts in helpful_exchanges(hand, [LEVELS[rank] for rank in ranks], rules):
        written_out = replace(hand, actions=[*gifts, *hand.actions])
        replay, _ = replay_hand(written_out, ranks, {last_hand}, rules, match.passes_recorded, recover=False)
        yield _faults_in_play(replay.findings)


def _faults_in_play(findings: Sequence[Finding]) -> int:
    return sum(fault.step is not None for fault in violations(findings))


def _account(match: Match, rules: Rules, unlogged: frozenset[str] = frozenset()) -> _Account:
    return _Account(match, rules, unlogged, replay_hands(match, rules, False, unlogged))


def _owes(as_logged: HandReplay, filled: HandReplay) -> bool:
    faults = violations(as_logged.findings)
    return any(fault.code in _MISSING for fault in faults) or len(violations(filled.findings)) < len(faults)


def _may_be_unlogged(hand: Hand, filled: HandReplay) -> bool:
    """A log with the whole deal would have the tribute too, so there the play must prove one was paid."""
    if hand.deal is None or None in hand.deal:
        return True
    return shows_an_exchange(hand) and not violations(filled.findings)


def _note_the_gap(replay: MatchReplay, account: _Account, *, is_played_without: bool) -> None:
    if is_played_without:
        why = "none_paid"
    elif account.is_inferred:
        why = "unwritten"
    elif account.unlogged == GIFTS:
        why = "exchange"
    else:
        (why,) = account.unlogged
    add_note(replay, account.owing[0], finding(f"tribute_unlogged.{why}", hands=len(account.owing)))
    for hand in replay.hands:  # To count only the hands that were surely cancelled would skew every rate.
        hand.facts["tribute"] = None
