"""Replays one hand of Dou Dizhu, and checks its landlord, winner and scores."""

from collections.abc import Iterator, Sequence

from paipu.cards import NO_CARDS, Cards, any_lack_suits, total
from paipu.findings import Finding, finding
from paipu.log import Hand
from paipu.replay.doudizhu.bidding import Bidding, audit_bidding
from paipu.replay.doudizhu.start import Opening, deal_fault_in, has_suits, holder_of_kitty, open_hand, pack_of
from paipu.replay.outcome import HandReplay, SeatReplay, Step, status_of
from paipu.replay.position import position_fault, position_starts
from paipu.replay.race import as_logged, logged_scores, logged_winner, plays_in, without_suits
from paipu.replay.recovery import Story, best_story
from paipu.replay.result import scores_fault, unbalanced_fault, winner_fault
from paipu.rules.doudizhu import Rules
from paipu.rules.doudizhu.combinations import table_for
from paipu.rules.doudizhu.score import LANDLORD, PEASANTS, Score, score, side_of
from paipu.rules.trick import NOBODY


def replay_hand(logged: Hand, rules: Rules, passes_recorded: bool) -> HandReplay:
    suited = rules.straight_flush and has_suits(logged)
    hand, pack = logged if suited else without_suits(logged), pack_of(rules, suited)
    bidding = audit_bidding(hand, rules, passes_recorded)
    if bidding.thrown_in or any(found.code == "after_end" for found in bidding.findings):
        return _thrown_in(logged, bidding, rules, deal_fault_in(hand, NOBODY, rules, pack))
    tellings = [
        (landlord, opening, best_story(hand, opening.starts, lambda play: bool(winner_fault(hand, play))))
        for landlord in _landlords(hand, bidding, rules)
        for opening in [_open(hand, landlord, bidding, rules, pack, passes_recorded)]
    ]
    landlord, opening, story = min(tellings, key=lambda it: it[2].cost + bool(it[1].fault))
    play = story.play
    plays = plays_in(story.steps)
    sound = all(hand.actions[(found.step or 0) - 1].refused for found in story.findings)
    scored = None
    if play.is_over and sound and landlord is not None and bidding.stake and not hand.position:
        scored = score(bidding.stake, landlord, plays, rules)
    winner = play.trick.out[0] if play.is_over and not hand.ruling else logged_winner(hand)
    winner = play.trick.out[0] if winner is None and play.is_over else winner
    points = _points(hand, scored, rules)
    side = _winning_side(landlord, winner, points)
    seats = [
        _seat(seat, landlord, side, opening.held[seat], hand.kitty) for seat in range(rules.layout.seats)
    ]
    for number, seat in enumerate(seats):
        seat.left = play.holdings.cards_of(number) if plays else None
        seat.place = 1 if number == winner else None
        seat.points = points[number] if points else None
    replay = HandReplay(status_of(hand, played_out=play.is_over), seats, story.steps)
    replay.facts = {
        "winner": side,
        "landlord": landlord,
        "bid": bidding.stake if bidding.length else None,
        "stake": scored and scored.stake,
        "spring": scored and scored.spring,
        "kitty": logged.kitty and str(logged.kitty),
    }
    findings = [opening.fault, *bidding.findings, *story.findings, *_refused_for_a_suit(logged, landlord)]
    result_fault = _result_fault(hand, bidding, story, scored, rules)
    if replay.status in ("result_only", "position") and rules.scoring != "unchecked":
        winners = None if side is None else [number for number, seat in enumerate(seats) if seat.won]
        result_fault = result_fault or unbalanced_fault(hand, winners)
    return as_logged(replay, logged, [*findings, result_fault])


def _landlords(hand: Hand, bidding: Bidding, rules: Rules) -> Sequence[int | None]:
    """The auction's winner; and the seat that the log names, in case it is the auction that is mistyped."""
    named = [seat for seat in (bidding.landlord, hand.landlord) if seat is not None]
    if named or hand.position:
        return list(dict.fromkeys(named)) or [None]
    holder = holder_of_kitty(hand, rules)
    leader = next((action.seat for action in hand.actions if action.type == "play"), None)
    return [leader if holder is None else holder]


def _open(
    hand: Hand, landlord: int | None, bidding: Bidding, rules: Rules, pack: Cards, passes: bool
) -> Opening:
    unseen = [None] * rules.layout.seats
    if hand.position:
        starts = position_starts(hand, hand.position, table_for(rules), pack, passes)
        return Opening(starts, position_fault(hand.deal or unseen, hand.position, pack), unseen)
    opening = open_hand(hand, landlord or 0, bidding.length, rules, pack, passes)
    if landlord is None:  # Nobody has played, so nothing depends on who would have.
        opening.held, opening.fault = unseen, deal_fault_in(hand, None, rules, pack)
    return opening


def _thrown_in(hand: Hand, bidding: Bidding, rules: Rules, deal_fault: Finding | None) -> HandReplay:
    nothing = [0] * rules.layout.seats
    steps = [Step(number, action) for number, action in enumerate(hand.actions, start=1)]
    replay = HandReplay("thrown_in", [SeatReplay(None, points=0) for _ in nothing], steps, facts={"bid": 0})
    fault = None
    if not bidding.findings and not hand.ruling:
        claims_play = hand.landlord is not None or logged_winner(hand) is not None
        scores = scores_fault(hand, nothing, "thrown_in") if rules.scoring != "unchecked" else None
        fault = finding("wrong_result.thrown_in") if claims_play else scores
    return as_logged(replay, hand, [deal_fault, *bidding.findings, fault])


def _result_fault(
    hand: Hand, bidding: Bidding, story: Story, scored: Score | None, rules: Rules
) -> Finding | None:
    if bidding.landlord is not None and hand.landlord not in (None, bidding.landlord) and not hand.ruling:
        return finding("wrong_result.landlord", said=hand.landlord, landlord=bidding.landlord)
    fault = winner_fault(hand, story.play) if story.play.is_over else None
    if fault or scored is None or rules.scoring == "unchecked":
        return fault
    why = "stake_with_spring" if scored.spring and rules.spring else "stake"
    why = "plain_stake" if scored.stake == bidding.stake else why
    return scores_fault(hand, scored.points, why, bid=bidding.stake, stake=scored.stake)


def _points(hand: Hand, scored: Score | None, rules: Rules) -> Sequence[float] | None:
    """The log's scores where they are not ours to check, and otherwise those of the rules."""
    logged = logged_scores(hand)
    trusted = logged is not None and (rules.scoring == "unchecked" or hand.ruling is not None)
    return logged if trusted or scored is None else scored.points


def _winning_side(landlord: int | None, winner: int | None, points: Sequence[float] | None) -> int | None:
    if landlord is None:
        return None
    if winner is not None:
        return side_of(winner, landlord)
    if points is None or max(points) == min(points):
        return None
    return LANDLORD if points[landlord] == max(points) else PEASANTS


def _seat(
    seat: int, landlord: int | None, winners: int | None, held: Cards | None, kitty: Cards | None
) -> SeatReplay:
    if landlord is None:
        return SeatReplay(None)
    side = side_of(seat, landlord)
    dealt = held if side == PEASANTS else held and kitty and held - kitty
    won = None if winners is None else side == winners
    return SeatReplay(side, dealt, won=won, role="landlord" if side == LANDLORD else "peasant", held=held)


def _refused_for_a_suit(hand: Hand, landlord: int | None) -> Iterator[Finding]:
    """Suits do not matter to the rules, but a table that deals real cards refuses one that a seat lacks."""
    for number, action in enumerate(hand.actions, start=1):
        if action.refused and action.cards and hand.deal and (dealt := hand.deal[action.seat]):
            kitty = hand.kitty if action.seat == landlord else NO_CARDS
            own = [it.cards for it in hand.actions[:number] if it.seat == action.seat and not it.refused]
            if kitty is not None and not any_lack_suits(filter(None, [dealt, kitty, action.cards, *own])):
                held = dealt if dealt.holds(kitty) else dealt + kitty
                if lacking := action.cards - (held - total(filter(None, own))):
                    facts = {"cards": str(action.cards), "lacking": str(lacking)}
                    yield Finding("card_not_held", "played", facts, step=number, seat=action.seat)
