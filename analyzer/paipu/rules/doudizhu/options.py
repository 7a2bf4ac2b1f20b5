"""The points on which Dou Dizhu tables differ, and the rule sets that name their choices."""

from typing import Annotated, Literal, NamedTuple

import msgspec

from paipu.rules.cards import RANKS, Cards, pack
from paipu.rules.options import About, RuleBook


class Layout(NamedTuple):
    seats: int
    packs: int
    hand_size: int
    kitty_size: int


_LAYOUTS = {
    "three_player": Layout(3, 1, 17, 3),
    "two_player": Layout(2, 1, 17, 3),
    "four_player": Layout(4, 1, 13, 2),
    "two_pack": Layout(4, 2, 25, 8),
}
#: The kinds of play that a puzzle may forbid (禁手).
FORBIDDABLE = (
    *("triple", "triple_single", "triple_pair", "straight", "pair_run"),
    *("airplane", "airplane_singles", "airplane_pairs", "four_singles", "four_pairs"),
)


class Rules(msgspec.Struct, frozen=True, cache_hash=True):
    """The defaults are the rule set `standard`. words/en/rules.toml explains each option."""

    deal: Literal["three_player", "two_player", "four_player", "two_pack"] = "three_player"
    auction: Annotated[
        Literal["points", "reenter", "one_turn", "rob", "rob_again", "none"], About.AUCTION
    ] = "points"
    opener: Annotated[Literal["any", "seat_0"], About.AUCTION] = "any"
    all_pass: Annotated[Literal["throw_in", "opener"], About.AUCTION] = "throw_in"
    short_pack: Annotated[bool, About.PACK] = False
    most_robs: Annotated[int, msgspec.Meta(ge=0, le=6), About.AUCTION] = 4
    rob_stake: Annotated[Literal["double", "add"], About.AUCTION] = "double"
    handicap: Annotated[Literal["none", "robs", "call_and_robs"], About.AUCTION] = "none"
    doubling: Annotated[Literal["if_logged", "asked", "redouble", "none"], About.DOUBLING] = "if_logged"
    super_double: Annotated[bool, About.DOUBLING] = True
    spring: Annotated[bool, About.SCORE] = True
    scoring: Literal["doubling", "unchecked"] = "doubling"
    base_score: Annotated[int, msgspec.Meta(ge=0, le=10**6)] = 1
    four_with_two: Annotated[Literal["singles_or_pairs", "singles", "none"], About.COMBINATIONS] = (
        "singles_or_pairs"
    )
    forbidden: Annotated[
        str, msgspec.Meta(pattern=rf"^(?:none|(?:(?:{'|'.join(FORBIDDABLE)})(?:,|$))+)$")
    ] = "none"
    kickers_repeat: Annotated[bool, About.COMBINATIONS] = True
    kickers_both_jokers: Annotated[bool, About.COMBINATIONS] = False
    kickers_quad: Annotated[bool, About.COMBINATIONS] = False
    kickers_body_rank: Annotated[bool, About.COMBINATIONS] = False
    kickers_next_triple: Annotated[bool, About.COMBINATIONS] = True
    shuttles: Annotated[bool, About.COMBINATIONS] = False
    straight_flush: Annotated[bool, About.COMBINATIONS] = False
    wild: Literal["if_logged", "drawn"] = "if_logged"
    long_wild_bombs: Annotated[bool, About.COMBINATIONS] = False
    hard_bombs: Annotated[Literal["double", "quadruple"], About.SCORE] = "double"

    @property
    def layout(self) -> Layout:
        return _LAYOUTS[self.deal]

    @property
    def is_robbing(self) -> bool:
        """Whether the auction is of calls and robs, and not of points."""
        return self.auction in ("rob", "rob_again")

    @property
    def asks_for_doubles(self) -> bool:
        """Whether the seats are asked to double before the first lead."""
        return self.doubling in ("asked", "redouble")

    @property
    def pack(self) -> Cards:
        """The short pack has no 3s or 4s. It is too small for more than two seats."""
        cards = pack() * self.layout.packs
        is_short = self.short_pack and self.deal == "two_player"
        return cards - cards.of_rank(RANKS["3"]) - cards.of_rank(RANKS["4"]) if is_short else cards


RULE_BOOK = RuleBook(
    {
        "standard": Rules(),
        "two-player": Rules(deal="two_player", short_pack=True, auction="rob_again", handicap="robs"),
        "four-player": Rules(deal="four_player"),
        "two-pack": Rules(deal="two_pack", four_with_two="none"),
        "doubling": Rules(doubling="asked"),
        "wild": Rules(wild="drawn"),
        "botzone": Rules(
            auction="one_turn",
            opener="seat_0",
            all_pass="opener",
            kickers_repeat=False,
            kickers_both_jokers=True,
            shuttles=True,
        ),
        "rlcard": Rules(auction="none", scoring="unchecked", kickers_next_triple=False),
        "douzero": Rules(auction="none", spring=False, kickers_both_jokers=True, kickers_quad=True),
        "openspiel": Rules(auction="reenter", four_with_two="none"),
    }
)
