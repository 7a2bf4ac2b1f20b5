"""Sets the table for the dealer's lead: the deal, and the talon."""

from paipu.cards import Cards, pack, total
from paipu.findings import Finding
from paipu.log import Hand
from paipu.replay.cardplay import Start
from paipu.replay.deal import deal_fault, parted_with
from paipu.replay.gandengyan.drawing import DrawingStart
from paipu.replay.holdings import Holdings
from paipu.replay.position import position_fault, position_starts
from paipu.rules.gandengyan import Rules
from paipu.rules.gandengyan.table import hand_sizes
from paipu.rules.race import RaceTable

PACK = pack().bare()


def open_hand(
    hand: Hand, table: RaceTable, dealer: int | None, rules: Rules, passes_recorded: bool
) -> tuple[list[DrawingStart], Finding | None]:
    """The ways in which play may have begun, and what is wrong with the deal."""
    cards, logged = PACK * rules.packs, hand.deal or [None] * table.seats
    talon: list[Cards | None] = list(hand.talon.cards) if hand.talon else []
    stacked = total(filter(None, talon))
    if hand.position:
        fault = position_fault([*logged, stacked], hand.position, cards)
        starts = position_starts(hand, hand.position, table, cards - stacked, passes_recorded)
    else:
        sizes = hand_sizes(table.seats, dealer or 0)
        fault = deal_fault([*logged, stacked], sizes if dealer is not None else None, cards)
        talon += [None] * (cards.size - sum(sizes) - len(talon))
        counts = [size if seen is None else seen.size for seen, size in zip(logged, sizes, strict=True)]
        doubts = [Holdings.dealt(logged, counts, cards - stacked)]
        if fault:
            parted = parted_with(hand, table.seats, cards)
            doubts = [doubts[0].in_doubt(parted, it) for it in (sizes, counts)]
        elif hand.actions and hand.dealer is None and not hand.deal and hand.actions[0].seat != dealer:
            # A seat that leads in the dealer's place may have had the dealer's extra card as well.
            doubts.append(
                Holdings.dealt(logged, hand_sizes(table.seats, hand.actions[0].seat), cards - stacked)
            )
        leaders = range(table.seats) if fault or dealer is None else [dealer]
        starts = [Start(table, it, leaders, (), passes_recorded) for it in doubts]
    draws_recorded = any(action.type == "draw" and not action.refused for action in hand.actions)
    return [
        DrawingStart(
            it.table, it.holdings, it.leaders, it.out, passes_recorded, 0, talon, draws_recorded, rules
        )
        for it in starts
    ], fault
