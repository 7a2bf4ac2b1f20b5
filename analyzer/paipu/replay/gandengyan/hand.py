"""Replays one hand of Gan Deng Yan, and checks its dealer, winner and scores."""

from collections.abc import Sequence

from paipu.cards import Cards, pack, total
from paipu.findings import Finding, finding
from paipu.log import Hand
from paipu.replay.cardplay import Start
from paipu.replay.deal import deal_fault, parted_with
from paipu.replay.gandengyan.drawing import DrawingStart
from paipu.replay.holdings import Holdings
from paipu.replay.outcome import HandReplay, SeatReplay, status_of
from paipu.replay.position import position_fault, position_starts
from paipu.replay.race import as_logged, logged_scores, logged_winner, plays_in, without_suits
from paipu.replay.recovery import best_story
from paipu.replay.result import scores_fault, unbalanced_fault, winner_fault
from paipu.rules.gandengyan import Rules
from paipu.rules.gandengyan.combinations import combinations_for
from paipu.rules.gandengyan.table import HAND_SIZE, hand_sizes, score
from paipu.rules.race import RaceTable

_PACK = pack().bare()


def replay_hand(
    logged: Hand, seats: int, last_winners: Sequence[int], rules: Rules, passes_recorded: bool
) -> HandReplay:
    hand = without_suits(logged)
    dealer = None if hand.position else _dealer(hand, last_winners)
    starts, fault = _starts(hand, RaceTable(seats, combinations_for(rules)), dealer, rules, passes_recorded)
    if last_winners and dealer not in (None, *last_winners):
        fault = finding("bad_deal.wrong_dealer", said=dealer, dealer=last_winners[0])
    story = best_story(hand, starts, lambda play: bool(winner_fault(hand, play)))
    play, plays = story.play, plays_in(story.steps)
    sound = all(hand.actions[(found.step or 0) - 1].refused for found in story.findings)
    due = score(play.holdings.counts, plays) if play.is_over and sound and not hand.position else None
    result_fault = winner_fault(hand, play) if play.is_over else None
    if due and rules.scoring == "cards":
        result_fault = result_fault or scores_fault(hand, due, "cards")
    elif rules.scoring == "cards" and (hand.position or not hand.actions):
        out = play.trick.out[0] if play.is_over else logged_winner(hand)
        result_fault = result_fault or unbalanced_fault(hand, None if out is None else [out])
    trusted = logged_scores(hand) if rules.scoring == "unchecked" or hand.ruling or due is None else None
    points: Sequence[float] | None = trusted or due
    winner = logged_winner(hand) if hand.ruling or not play.is_over else None
    winner = play.trick.out[0] if winner is None and play.is_over else winner
    if winner is None and points and points.count(max(points)) == 1:
        winner = points.index(max(points))
    replay = HandReplay(status_of(hand, played_out=play.is_over), [], story.steps)
    for seat in range(seats):
        replay.seats.append(
            SeatReplay(
                side=seat,
                left=play.holdings.cards_of(seat) if plays else None,
                place=1 if seat == winner else None,
                won=None if winner is None else seat == winner,
                points=points[seat] if points else None,
                role=None if dealer is None else "dealer" if seat == dealer else "other",
                cards_left=play.holdings.counts[seat] if plays else _logged_left(hand, seat),
            )
        )
    replay.facts = {"winner": winner, "dealer": dealer}
    return as_logged(replay, logged, [fault, *story.findings, result_fault])


def _logged_left(hand: Hand, seat: int) -> int | None:
    left = hand.result.left[seat] if hand.result and hand.result.left else None
    return None if left is None else left.size


def _dealer(hand: Hand, last_winners: Sequence[int]) -> int | None:
    """As the log names or shows it; else the last winner; else whoever leads."""
    with_extra_card = [seat for seat, cards in enumerate(hand.deal or ()) if cards and cards.size > HAND_SIZE]
    leader = [action.seat for action in hand.actions[:1]]
    winners = [seat for seat in last_winners if seat in leader] or last_winners
    candidates = [hand.dealer, *(with_extra_card if len(with_extra_card) == 1 else ()), *winners, *leader]
    return next((seat for seat in candidates if seat is not None), None)


def _starts(
    hand: Hand, table: RaceTable, dealer: int | None, rules: Rules, passes_recorded: bool
) -> tuple[list[DrawingStart], Finding | None]:
    """The ways in which play may have begun, and what is wrong with the deal."""
    cards, logged = _PACK * rules.packs, hand.deal or [None] * table.seats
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
