"""The points on which Guandan tables differ, and the rule sets that name their choices."""

from typing import Annotated, Literal

import msgspec

from paipu.rules.options import RuleBook

_Count = Annotated[int, msgspec.Meta(ge=0)]
_Seconds = Annotated[float, msgspec.Meta(ge=0, le=1e12)]


class Rules(msgspec.Struct, frozen=True, cache_hash=True):
    """The defaults are the rule set `standard`. words/en/rules.toml explains each option."""

    tribute: bool = True
    levels: Literal["climb", "given"] = "climb"
    double_win_levels: Literal[3, 4] = 3
    return_card: Literal["ten", "nine", "face", "partner", "any"] = "ten"
    double_tribute: Literal["by_rank", "seat_before"] = "by_rank"
    tribute_tie: Literal["any", "next", "previous"] = "any"
    single_tribute_lead: Literal["payer", "payer_or_partner"] = "payer"
    anti_tribute: Literal["payers", "team"] = "payers"
    ace_tries: _Count = 3
    ace_win: Literal["partner_not_last", "any_win", "double_win"] = "partner_not_last"
    failed_try: Literal["any", "partner_last"] = "any"
    ace_fall: Literal["after_tries", "any_hand"] = "after_tries"
    flush_as_straight: bool = False
    lone_wilds: Literal["level", "any"] = "level"
    wind: Literal["after_all", "after_partner"] = "after_all"
    play_seconds: _Seconds = 25.0
    return_seconds: _Seconds = 15.0

    @property
    def clock(self) -> dict[str, float]:
        """The seconds allowed for each type of action that is timed. 0 is no limit."""
        return {"play": self.play_seconds, "pass": self.play_seconds, "return": self.return_seconds}


RULE_BOOK = RuleBook(
    {
        "standard": Rules(),
        "tournament": Rules(ace_tries=0, tribute_tie="next"),
        "duplicate": Rules(tribute=False, levels="given"),
        "openguandan-py": Rules(double_tribute="seat_before", failed_try="partner_last", ace_tries=4),
        "njupt": Rules(
            double_tribute="seat_before",
            wind="after_partner",
            flush_as_straight=True,
            ace_win="double_win",
            ace_tries=0,
            ace_fall="any_hand",
        ),
        "botzone": Rules(
            levels="given",
            lone_wilds="any",
            return_card="nine",
            tribute_tie="next",
            single_tribute_lead="payer_or_partner",
        ),
    }
)
