"""How a hand ended, in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from paipu.log import Hand
from paipu.replay import HandReplay
from paipu.rules.doudizhu import Rules
from paipu.rules.doudizhu.score import score
from paipu.words import paragraph, say


def outcome_of(game: str, hand: HandReplay, rules: Any, players: Sequence[str]) -> str:
    winners = [name for name, seat in zip(players, hand.seats, strict=True) if seat.won]
    if not winners:
        return say("view.thrown_in" if hand.status == "thrown_in" else "view.no_result")
    if game == "guandan":
        order = _order(_places(hand), players)
        return paragraph(
            [_guandan_win(hand, rules, winners), *[say("view.order", order=order)] * bool(order)]
        )
    sentences = [say("view.won", winners=winners)]
    scored = [(name, seat.points) for name, seat in zip(players, hand.seats, strict=True)]
    if points := [say("view.points_of", who=name, points=its) for name, its in scored if its is not None]:
        sentences.append(say("view.points", points=points))
    if game == "doudizhu" and (stake := _stake(hand, rules)):
        sentences.append(stake)
    return paragraph(sentences)


def previous_order(hand: Hand, replay: HandReplay, before: HandReplay | None, players: Sequence[str]) -> str:
    """The finish that set this hand's tribute. Empty if none was due, or the log does not give it."""
    if not replay.facts.get("tribute"):
        return ""
    logged = {place: seat for place, seat in enumerate(hand.previous_order or (), 1) if seat is not None}
    order = _order((_places(before) if before else {}) or logged, players)
    return say("view.previous_order", order=order) if order else ""


def _places(hand: HandReplay) -> dict[int, int]:
    return {it.place: seat for seat, it in enumerate(hand.seats) if it.place}


def _order(places: Mapping[int, int], players: Sequence[str]) -> list[str]:
    return [say(f"view.place.{place}", who=players[places[place]]) for place in sorted(places)]


def _guandan_win(hand: HandReplay, rules: Any, winners: Sequence[str]) -> str:
    if hand.facts.get("wins_match"):
        return say("view.won_match", winners=winners)
    if gain := hand.facts.get("gain"):
        return say(
            "view.won_levels" if rules.levels == "climb" else "view.won_points", winners=winners, gain=gain
        )
    return say("view.won", winners=winners)


def _stake(hand: HandReplay, rules: Rules) -> str | None:
    """The multiplication, unless the points are the log's own and come of another."""
    stake, landlord = hand.facts.get("stake"), hand.facts.get("landlord")
    if stake is None or landlord is None:
        return None
    plays = [(it.action.seat, it.reading) for it in hand.steps if it.trick and it.action.type == "play"]
    bid = stake // score(1, landlord, plays, rules).stake
    due = score(bid, landlord, plays, rules)
    spring = due.spring and rules.spring
    if due.points != [seat.points for seat in hand.seats]:
        return say("view.spring") if spring else None
    rockets = sum(reading.kind == "rocket" for _, reading in plays if reading)
    bombs = (stake // bid).bit_length() - 1 - rockets - spring
    doublings = {"bombs": bombs, "rocket": rockets, "spring": int(spring)}
    factors = [say(f"view.factor.{it}", n=n, times=2**n) for it, n in doublings.items() if n]
    from_each = min(map(abs, due.points))
    if from_each != stake:
        factors.append(say("view.factor.base", times=from_each // stake))
    start = say("view.factor.bid" if hand.facts["bid"] else "view.factor.no_bid", bid=bid)
    return say(
        "view.stake" if factors else "view.plain_stake",
        product=" × ".join([start, *factors]),
        stake=from_each,
    )
