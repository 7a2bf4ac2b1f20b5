"""The points on which Gan Deng Yan tables differ."""

from typing import Literal

import msgspec

from paipu.rules.options import RuleBook


class Rules(msgspec.Struct, frozen=True, cache_hash=True):
    """The defaults are the rule set `standard`. words/en/rules.toml explains each option."""

    follow: Literal["next", "higher"] = "next"
    draw: Literal["winner", "all"] = "winner"
    long_pair_runs: bool = False
    long_bombs: bool = False
    packs: Literal[1, 2] = 1
    scoring: Literal["unchecked", "cards"] = "unchecked"


RULE_BOOK = RuleBook({"standard": Rules()})
