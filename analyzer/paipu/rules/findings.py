"""What an audit reports. A finding is a code and facts; its sentence is made on output."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import msgspec

from paipu.words import catalogue, paragraph, say

Severity = Literal["violation", "note", "error"]

#: An action that breaks several rules is reported under the first of them in this order.
VIOLATIONS = (
    "after_end",
    "tribute_not_due",
    "tribute_missing",
    "tribute_wrong_card",
    "tribute_wrong_seat",
    "return_missing",
    "return_wrong_card",
    "bad_bid",
    "bad_draw",
    "out_of_turn",
    "card_not_held",
    "not_a_combination",
    "wrong_declaration",
    "does_not_beat",
    "pass_on_lead",
    "bad_deal",
    "wrong_level",
    "wrong_result",
    "two_results",
)
NOTES = (
    "unfinished",
    "overtime",
    "ruling",
    "level_unknown",
    "assumed",
    "tribute_unlogged",
    "card_repeated",
    "lost_hand",
    "misspelt_field",
    "misspelt_name",
    "seat_inferred",
    "records_differ",
    "double_booked",
    "not_in_file",
)
ERRORS = ("unreadable", "undecided")
#: Of the findings that have no step, these are about how a hand began. The rest are about its end.
BEFORE_PLAY = ("bad_deal", "wrong_level", "level_unknown")
#: The notes `assumed` that mark a hand in which some cards are not wholly known.
OF_UNKNOWN_CARDS = ("no_suits", "forgotten")


class Finding(msgspec.Struct):
    """One thing to tell the user about a log. `why` picks the sentence within the code."""

    code: str
    why: str
    facts: dict[str, Any] = {}
    hand: int | None = None
    step: int | None = None
    seat: int | None = None

    @property
    def severity(self) -> Severity:
        if self.code in NOTES:
            return "note"
        return "error" if self.code in ERRORS else "violation"

    @property
    def caveats(self) -> dict[str, dict[str, Any]]:
        """What else a reader should know before acting on it, each with the facts of its sentence."""
        return dict(self.facts.get("caveats", {}))

    def qualify(self, caveat: str, **facts: Any) -> None:
        self.facts["caveats"] = self.caveats | {caveat: facts}

    def reason(self) -> str | None:
        """The end of its sentence, for the codes that are about the cards alone."""
        key = f"reason.{self.code}.{self.why}"
        return say(key, **self.facts) if key in catalogue() else None

    def sentence(self, players: Sequence[str | None] | None = None, *, open_hands: bool = False) -> str:
        """Only with `open_hands` may it tell what another seat held."""
        reason = self.reason()
        key = f"finding.{self.code}.{'played' if reason else self.why}"
        text = say(
            key, seat=self.seat, players=players, **self.facts | ({"reason": reason} if reason else {})
        )
        caveats = [
            say(f"caveat.{name}", players=players, **facts)
            for name, facts in self.caveats.items()
            if open_hands or name != "other_holder"
        ]
        text = paragraph([text, *caveats])
        if allowed_by := self.facts.get("allowed_by"):
            return say("finding.allowed_by", sentence=text, rules=allowed_by)
        return text


def is_partly_known(findings: Iterable[Finding]) -> bool:
    return any(found.code == "assumed" and found.why in OF_UNKNOWN_CARDS for found in findings)


def finding(name: str, /, step: int | None = None, seat: int | None = None, **facts: Any) -> Finding:
    """The finding named `code.why`."""
    code, why = name.split(".")
    return Finding(code, why, facts, step=step, seat=seat)


def placed(found: Finding, path: str) -> Finding:
    """Gives a finding the hand and step of a field's path, such as `hands[1].actions[16].cards`."""
    if place := re.match(r"hands\[(\d+)\](?:\.actions\[(\d+)\])?", path):
        found.hand, found.step = int(place[1]) + 1, int(place[2]) + 1 if place[2] else None
    return found


def violations(findings: Sequence[Finding]) -> list[Finding]:
    return [found for found in findings if found.severity == "violation"]


def one_per_step(findings: Sequence[Finding]) -> list[Finding]:
    """`findings` with only the foremost violation of each action."""
    foremost: dict[int, Finding] = {}
    for found in sorted(violations(findings), key=lambda found: VIOLATIONS.index(found.code)):
        if found.step is not None:
            foremost.setdefault(found.step, found)
    return [
        found
        for found in findings
        if found.step is None or found.severity != "violation" or foremost[found.step] is found
    ]
