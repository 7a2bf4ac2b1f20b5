"""Replays one hand of Gan Deng Yan, and checks its dealer, winner and scores."""

from collections.abc import Sequence, Set

from paipu.audit.gandengyan.start import open_hand
from paipu.audit.outcome import HandReplay, status_of
from paipu.audit.race import Race, completed, logged_outs, repeated_cards, without_suits
from paipu.audit.recovery import best_story
from paipu.audit.result import score_line_fault, scores_fault, unbalanced_fault, winner_fault
from paipu.log import Hand
from paipu.rules.findings import Finding
from paipu.rules.gandengyan import Rules
from paipu.rules.gandengyan.state import HAND_SIZE, score, table_for


def replay_hand(
    logged: Hand,
    seats: int,
    last_winners: Sequence[int],
    rules: Rules,
    passes_recorded: bool,
    seen_drawing: Set[int],
    recover: bool,
) -> HandReplay:
    hand = without_suits(logged)
    dealer = None if hand.position else _dealer(hand, last_winners)
    table = table_for(rules, seats)
    story = best_story(
        hand,
        lambda told: open_hand(told, table, dealer, last_winners, passes_recorded, seen_drawing),
        lambda play: winner_fault(hand, play),
        recover,
    )
    race, counts = Race(hand, story), story.play.state.holdings.counts
    dealt_well = all(found.code != "bad_deal" for found in story.findings)
    due = _points_due(hand, race, counts, rules) if race.can_be_scored and dealt_well else None
    winner, points = race.winner, race.points(due, checked=rules.scoring != "unchecked")
    if winner is None and points and points.count(max(points)) == 1:
        winner = points.index(max(points))
    replay = HandReplay(
        status_of(hand, played_out=story.play.is_over), [], story.steps, state=story.play.state
    )
    replay.facts = {"winner": winner, "dealer": dealer}
    for number in range(seats):
        replay.seats.append(seat := race.seat(number, number, winner, points))
        seat.won = None if winner is None else number == winner
        seat.role = None if dealer is None else "dealer" if number == dealer else "other"
        is_counted = race.plays and (not hand.position or seat.left is not None)
        seat.cards_left = counts[number] if is_counted else _logged_left(hand, number)
    result_fault = story.result_fault or _score_fault(hand, race, due, rules)
    if not (result_fault or story.findings or hand.actions):
        pack = table.pack_as_counted
        result_fault = score_line_fault(hand, pack, [pack.size] * seats, logged_outs(hand))
    notes = repeated_cards(logged, rules.packs, story.findings)
    return completed(replay, logged, [*story.findings, *notes, result_fault], rules.scoring)


def _points_due(hand: Hand, race: Race, counts: Sequence[int], rules: Rules) -> list[int] | None:
    """None where that depends on how undeclared jokers were meant, and no logged score has to be checked."""
    ways = [(plays, score(counts, plays)) for plays in race.ways_to_read()]
    if (fitting := race.way_that_scores(ways)) is not None:
        return ways[fitting][1]
    is_checked = rules.scoring != "unchecked" and hand.result and hand.result.scores and not hand.ruling
    return ways[0][1] if is_checked or all(points == ways[0][1] for _, points in ways) else None


def _score_fault(hand: Hand, race: Race, due: list[int] | None, rules: Rules) -> Finding | None:
    if rules.scoring == "unchecked":
        return None
    if due:
        return scores_fault(hand, due, "cards")
    winners = None if race.winner is None else [race.winner]
    return unbalanced_fault(hand, winners) if hand.position or not hand.actions else None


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
