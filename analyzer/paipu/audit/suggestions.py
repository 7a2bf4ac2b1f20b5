"""Names the other rules under which a violation would be legal."""

from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec.structs import replace

from paipu.audit.doudizhu.excuses import is_inexcusable
from paipu.audit.outcome import FaultPlace, MatchReplay, place_of, places
from paipu.log import Match
from paipu.rules.findings import Finding
from paipu.rules.games import GAMES
from paipu.rules.options import About

_MOST_SUGGESTIONS = 3
#: For each kind of violation, what the options that have a say in it are about. The likeliest come first.
_SUSPECTS = {
    "after_end": (About.AUCTION, About.DRAW, About.CLIMB),
    "tribute_not_due": (About.TRIBUTE,),
    "tribute_missing": (About.TRIBUTE,),
    "tribute_wrong_seat": (About.PAIRING,),
    "return_wrong_card": (About.RETURN,),
    "bad_bid": (About.AUCTION, About.DOUBLING),
    "bad_draw": (About.DRAW, About.PACK),
    "out_of_turn": (About.WIND, About.LEAD, About.TRIBUTE, About.PAIRING, About.AUCTION),
    "card_not_held": (About.DRAW, About.PACK),
    "not_a_combination": (About.COMBINATIONS,),
    "wrong_declaration": (About.COMBINATIONS,),
    "does_not_beat": (About.COMBINATIONS,),
    "bad_deal": (About.PACK,),
    "wrong_level": (About.CLIMB,),
    "wrong_result": (About.SCORE, About.AUCTION, About.DRAW, About.CLIMB),
}


def name_rules_that_allow(
    faults: list[Finding], match: Match, rules: Any, replay: Callable[[Any, bool], MatchReplay]
) -> None:
    """Other rules count only if they remove the violation and bring no new one to the match.

    `replay` replays the match under given rules, with or without recovery from faults.
    """
    game, found = GAMES[match.game], set(map(place_of, faults))
    first_of_hand = {fault.hand: fault for fault in reversed(faults)}

    @cache
    def faults_under(options: Any, recover: bool) -> set[FaultPlace]:
        return places(replay(options, recover))

    def allows(other: Any, fault: Finding) -> bool:
        may_glance = match.game == "doudizhu" and fault is first_of_hand[fault.hand]
        if may_glance and fault.hand and is_inexcusable(fault, match.hands[fault.hand - 1], other):
            return False
        if fault.code == "wrong_result" and hasattr(rules, "scoring"):
            other = replace(other, scoring=rules.scoring)  # Rules that check no score excuse nothing.
        # Recovery is slow under rules that do not fit, so a replay without it comes first.
        return (
            game.seats(other) == game.seats(rules)
            and faults_under(other, False) != faults_under(rules, False)
            and faults_under(other, False) <= (faults_under(rules, False) | found) - {place_of(fault)}
            and faults_under(other, True) <= found - {place_of(fault)}
        )

    for fault in faults:
        neighbours = game.rules.neighbours(rules, game.rules.options_about(_SUSPECTS.get(fault.code, ())))
        flags = [flag for flag, other in neighbours if allows(other, fault)]
        if flags:
            fault.facts["allowed_by"] = flags[:_MOST_SUGGESTIONS]
