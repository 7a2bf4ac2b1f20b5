"""Replays one hand of Dou Dizhu, and checks its landlord, winner and scores."""

from collections.abc import Iterator, Sequence

from paipu.audit.deal import are_vague
from paipu.audit.doudizhu.bidding import Bidding, audit_bidding
from paipu.audit.doudizhu.scoring import score_hand
from paipu.audit.doudizhu.start import Seated, deal_fault_in, has_suits, open_hand, table_at
from paipu.audit.outcome import ActionReplay, HandReplay, SeatReplay, status_of
from paipu.audit.race import Race, completed, logged_outs, logged_winner, repeated_cards, without_suits
from paipu.audit.recovery import best_story
from paipu.audit.result import score_line_fault, scores_fault, unbalanced_fault, winner_fault
from paipu.audit.telling import Outset
from paipu.log import Hand
from paipu.rules.cards import NO_CARDS, Cards, total
from paipu.rules.doudizhu import Rules
from paipu.rules.doudizhu.score import LANDLORD, PEASANTS, side_of
from paipu.rules.findings import Finding, finding
from paipu.rules.trick import NOBODY


def replay_hand(
    logged: Hand, rules: Rules, passes_recorded: bool, auction_passes_recorded: bool, recover: bool
) -> HandReplay:
    suited = rules.straight_flush and has_suits(logged)
    hand = logged if suited else without_suits(logged)
    table = table_at(logged, rules, suits_unknown=not suited)
    pack = table.pack_as_counted
    bidding = audit_bidding(hand, rules, auction_passes_recorded)
    if bidding.thrown_in or any(found.code == "after_end" for found in bidding.findings):
        return _thrown_in(logged, bidding, rules, deal_fault_in(hand, NOBODY, rules, pack))

    def outsets(told: Hand) -> list[Outset[Seated]]:
        its_bidding = bidding if told is hand else audit_bidding(told, rules, auction_passes_recorded)
        return open_hand(told, its_bidding, table, passes_recorded)

    story = best_story(hand, outsets, lambda play: winner_fault(hand, play), recover)
    landlord, held = story.opening
    race, scoring = Race(hand, story), None
    if race.can_be_scored and landlord is not None and (bids := bidding.stakes(landlord, hand.dealer, rules)):
        scoring = score_hand(hand, race, landlord, bids, rules)
    scored = scoring.score if scoring else None
    winner, points = race.winner, race.points(scored and scored.points, checked=rules.scoring != "unchecked")
    side = _winning_side(landlord, winner, points)
    seats = [race.seat(seat, None, winner, points) for seat in range(table.seats)]
    if landlord is not None:
        _give_roles(seats, landlord, side, held, hand.kitty)
    for seat in table.seating.absent:
        seats[seat] = SeatReplay(None, dealt=NO_CARDS, left=NO_CARDS, points=seats[seat].points)
    replay = HandReplay(
        status_of(hand, played_out=story.play.is_over), seats, story.steps, state=story.play.state
    )
    replay.facts = {
        "winner": side,
        "landlord": landlord,
        "bid": bidding.stake if bidding.length else None,
        "stake": scored and scored.stake,
        "spring": scoring.spring if scoring else None,
        "wild": logged.wild,
        "handicap": max(story.play.state.table.spared),
        "kitty": str(logged.kitty) if logged.kitty else None,
    }
    findings = [*story.findings, *_refused_for_a_suit(logged, landlord)]
    findings += repeated_cards(logged, rules.layout.packs, findings)
    result_fault = (
        _landlord_fault(hand, bidding)
        or story.result_fault
        or (scoring.fault if scoring else _score_fault(hand, replay, rules))
    )
    if not (result_fault or story.findings or hand.actions):
        layout = rules.layout
        most = [
            layout.hand_size + layout.kitty_size * (landlord in (None, seat)) for seat in range(layout.seats)
        ]
        result_fault = score_line_fault(
            hand, pack, most, logged_outs(hand) if rules.handicap == "none" else []
        )
    return completed(replay, logged, [*findings, result_fault], rules.scoring)


def _thrown_in(hand: Hand, bidding: Bidding, rules: Rules, deal_fault: Finding | None) -> HandReplay:
    nothing = [0] * rules.layout.seats
    steps = [ActionReplay(number, action) for number, action in enumerate(hand.actions, start=1)]
    replay = HandReplay("thrown_in", [SeatReplay(None, points=0) for _ in nothing], steps, facts={"bid": 0})
    fault = None
    if not bidding.findings and not hand.ruling:
        claims_play = hand.landlord is not None or logged_winner(hand) is not None
        scores = scores_fault(hand, nothing, "thrown_in") if rules.scoring != "unchecked" else None
        fault = finding("wrong_result.thrown_in") if claims_play else scores
    return completed(replay, hand, [deal_fault, *bidding.findings, fault], rules.scoring)


def _landlord_fault(hand: Hand, bidding: Bidding) -> Finding | None:
    if bidding.landlord is None or hand.landlord in (None, bidding.landlord) or hand.ruling:
        return None
    return finding("wrong_result.landlord", said=hand.landlord, landlord=bidding.landlord)


def _score_fault(hand: Hand, replay: HandReplay, rules: Rules) -> Finding | None:
    """For a hand whose play does not show what it was worth."""
    if rules.scoring == "unchecked":
        return None
    winners = [number for number, seat in enumerate(replay.seats) if seat.won and rules.base_score]
    return unbalanced_fault(hand, winners or None) if replay.status in ("result_only", "position") else None


def _winning_side(landlord: int | None, winner: int | None, points: Sequence[float] | None) -> int | None:
    if landlord is None:
        return None
    if winner is not None:
        return side_of(winner, landlord)
    if points is None or max(points) == min(points):
        return None
    return LANDLORD if points[landlord] == max(points) else PEASANTS


def _give_roles(
    seats: list[SeatReplay],
    landlord: int,
    winners: int | None,
    held: Sequence[Cards | None],
    kitty: Cards | None,
) -> None:
    taken = None if kitty and kitty.forgotten else kitty
    for number, (seat, cards) in enumerate(zip(seats, held, strict=True)):
        seat.side, seat.held = side_of(number, landlord), cards
        seat.role = "landlord" if number == landlord else "peasant"
        seat.won = None if winners is None else seat.side == winners
        seat.dealt = cards and taken and cards - taken if number == landlord else cards


def _refused_for_a_suit(hand: Hand, landlord: int | None) -> Iterator[Finding]:
    """Suits do not matter to the rules, but a table that deals real cards refuses one that a seat lacks."""
    for number, action in enumerate(hand.actions, start=1):
        if action.refused and action.cards and hand.deal and (dealt := hand.deal[action.seat]):
            kitty = hand.kitty if action.seat == landlord else NO_CARDS
            own = [
                earlier.cards
                for earlier in hand.actions[:number]
                if earlier.seat == action.seat and not earlier.refused
            ]
            groups = [cards for cards in (dealt, kitty, action.cards, *own) if cards]
            if kitty is not None and not are_vague(groups):
                held = dealt if dealt.holds(kitty) else dealt + kitty
                if lacking := action.cards - (held - total(filter(None, own))):
                    facts = {"cards": str(action.cards), "lacking": str(lacking)}
                    yield Finding("card_not_held", "played", facts, step=number, seat=action.seat)
