"""Who may read a violation's sentence in seat view. No seat may read one that is not listed here."""

from collections.abc import Sequence
from typing import Literal

from paipu.log import Action
from paipu.rules.cards import RANK_NAMES
from paipu.rules.findings import Finding
from paipu.rules.guandan.seating import team_of

#: Sentences that rest only on the rules, on how many cards each seat has, and on what lay on the table.
_PUBLIC = {
    "after_end": "action thrown_in hand",
    "tribute_not_due": "nothing_owed not_played extra",
    "tribute_missing": "before_play before_return",
    "tribute_wrong_card": "wild",
    "tribute_wrong_seat": "payer single seat_before itself returner return",
    "return_missing": "plain",
    "return_wrong_card": "too_high over_nine level",
    "bad_bid": "out_of_range after_auction no_auction early_play early_pass",
    "bad_draw": "not_due empty wrong_seat missing",
    "out_of_turn": "follow lead wind out",
    "not_a_combination": "plain kickers twos_in_run lone_joker wild_joker round_the_corner forgotten",
    "wrong_declaration": "both kind rank",
    "does_not_beat": "lower equal level other_kind other_length not_next no_bomb weaker_bomb forgotten",
    "pass_on_lead": "plain",
    "bad_deal": "size kitty_size wrong_dealer leader_out out_with_cards",
    "wrong_level": "hand teams both_levels",
    "wrong_result": (
        "order left_count left_too_many left_though_out left_nothing levels final_levels winner landlord "
        "thrown_in stake plain_stake spring stake_with_spring cards unbalanced losers_gain other_winner "
        "not_won drawn points both_levels"
    ),
}
#: Those that also draw on the cards of the seat at fault, and on no other's.
_OWN = {
    "tribute_wrong_card": "not_highest level",
    "card_not_held": "played given no_such_card",
    "wrong_result": "left_cards",
}
#: Those that compare two tributes. For one that was never paid, they go by the payer's hidden cards.
_ONCE_PAID = {"tribute_wrong_seat": "by_rank level tie one_each"}


def readers_of(found: Finding, actions: Sequence[Action]) -> Literal["all"] | int | None:
    """Returns "all" if every seat may read the sentence, else the one seat that may, or None."""
    own: int | None = found.facts.get("holder", found.seat)
    if _is_in(_PUBLIC, found) or (_is_in(_ONCE_PAID, found) and _were_paid(found, actions)):
        # The other seats do not see what a table refuses.
        return own if found.step and actions[found.step - 1].refused else "all"
    return own if _is_in(_OWN, found) else None


def _is_in(sentences: dict[str, str], found: Finding) -> bool:
    return found.why in sentences.get(found.code, "").split()


def _were_paid(found: Finding, actions: Sequence[Action]) -> bool:
    team = team_of(found.seat or 0)
    tributes = (action for action in actions if action.type == "tribute" and not action.refused)
    paid = {gift.seat: gift.cards.rank for gift in tributes if gift.cards and team_of(gift.seat) == team}
    return sorted(RANK_NAMES[rank] for rank in paid.values()) == sorted(found.facts["ranks"])
