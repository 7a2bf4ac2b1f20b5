"""Replays a Guandan match: its hands in turn, and what each one sets for the next."""

from paipu.audit.guandan.exchange import ANY_LAST_HAND, NO_TRIBUTE, LastHands
from paipu.audit.guandan.hand import Ending, replay_hand
from paipu.audit.guandan.levels import ClimbingLevels, could_be_first, starts_fresh
from paipu.audit.guandan.points import GivenLevels
from paipu.audit.outcome import HandReplay, MatchReplay, numbered
from paipu.log import Hand, Match
from paipu.rules.findings import Finding, finding, violations
from paipu.rules.guandan import Rules
from paipu.rules.guandan.seating import Finish, finishes, partner_of


def replay_hands(
    match: Match, rules: Rules, recover: bool, unlogged: frozenset[str] = frozenset()
) -> MatchReplay:
    """`unlogged` are the types of gift, `tribute` or `return`, that the log is taken to leave out."""
    if match.not_played:
        return MatchReplay([], [], {"ending": match.not_played})
    track = level_track(match, rules)
    last_hands = before_the_log(match, rules)
    hands: list[HandReplay] = []
    order_in_doubt = False
    for hand in match.hands:
        faults: list[Finding] = []
        if (winner := track.start_over_if_won()) is not None:
            faults.append(_after_the_win(match, hand, winner))
            last_hands = ANY_LAST_HAND
        if hand.previous_order is not None and last_hands is ANY_LAST_HAND:
            last_hands = finishes(hand.previous_order)
        if level_fault := track.begin(hand):
            faults.append(level_fault)
        accounts = [last_hands if rules.tribute else NO_TRIBUTE]
        if rules.tribute and (level_fault or order_in_doubt):
            accounts.append(_other_last_hands(last_hands))
        levels = track.possible_levels()
        replay, ending = min(
            (
                replay_hand(hand, levels, due, rules, match.passes_recorded, recover, unlogged)
                for due in accounts
            ),
            key=lambda replayed: len(violations(replayed[0].findings)),
        )
        result_fault = track.end(hand, ending)
        order_in_doubt = result_fault is not None and not hand.actions
        _add_result_fault(replay.findings, result_fault)
        replay.findings[:0] = faults
        hands.append(replay)
        last_hands = _sets_tribute(hand, ending)
    findings: list[Finding] = []
    _add_result_fault(hands[-1].findings if hands else findings, track.close(match))
    if starts_fresh(match) and not match.hands[0].position:
        for fault in hands[0].findings:
            if (fault.code, fault.why) == ("tribute_not_due", "nothing_owed"):
                fault.qualify("first_hand")
    for replay, facts in zip(hands, track.hand_facts(), strict=True):
        replay.facts = facts | {name: fact for name, fact in replay.facts.items() if fact is not None}
    return MatchReplay(hands, numbered(hands) + findings, track.match_facts(match))


def level_track(match: Match, rules: Rules) -> ClimbingLevels | GivenLevels:
    """What follows the levels from hand to hand."""
    return (ClimbingLevels if rules.levels == "climb" else GivenLevels)(match, rules)


def before_the_log(match: Match, rules: Rules) -> LastHands:
    """The finishes that may have come before the log. Where levels do not climb, any hand may be at 2."""
    if not starts_fresh(match):
        return ANY_LAST_HAND
    opens_with_tribute = any(action.type == "tribute" for action in match.hands[0].actions)
    return ANY_LAST_HAND if opens_with_tribute and rules.levels == "given" else NO_TRIBUTE


def _after_the_win(match: Match, hand: Hand, winner: int) -> Finding:
    """A stored score sheet may have been cut into matches under other rules, which is no player's fault."""
    may_be_rematch = match.end_inferred and could_be_first(hand) and not (hand.result and hand.result.levels)
    return finding("level_unknown.rematch" if may_be_rematch else "after_end.hand", team=winner)


def _add_result_fault(findings: list[Finding], fault: Finding | None) -> None:
    """A wrong order makes for wrong levels and a wrong winner, so a hand's result is faulted once."""
    if fault and all(found.code != fault.code for found in findings):
        findings.append(fault)


def _other_last_hands(logged: LastHands) -> LastHands:
    """Wrong levels may come of a hand lost, doubled or mistyped, which makes the tribute look wrong too.

    The same double win in the other order is left out: two swapped tributes are likelier a real fault.
    """
    swapped = {Finish(partner_of(finish.first), None) for finish in logged if finish and finish.last is None}
    return ANY_LAST_HAND - swapped


def _sets_tribute(hand: Hand, ending: Ending) -> LastHands:
    if hand.ruling and hand.ruling.no_tribute:
        return NO_TRIBUTE
    return ANY_LAST_HAND if ending.may_be_void else ending.finishes
