"""What a coach would point to in favour of a better move. Each reason is a fact of the cards or of a line."""

from collections.abc import Iterator, Sequence
from itertools import islice

from paipu.audit import ActionReplay
from paipu.coach.reason import Reason
from paipu.engine.planner import plan
from paipu.rules.cards import NO_CARDS, Cards
from paipu.rules.combination import Ranking, following
from paipu.rules.state import HandState
from paipu.rules.trick import NOBODY

_MOST = 3


def reasons_for(
    position: HandState, made: Cards, line: Sequence[ActionReplay], sequel: Sequence[ActionReplay]
) -> list[Reason]:
    """`line` starts with the better move, and `sequel` is best play after the one `made`."""
    if not line[0].left:
        return [Reason("goes_out", {})]
    merits = islice(_merits(position, made, line), _MOST - 1)
    return [*merits, *_consequences(position, line, sequel)][:_MOST]


def _merits(position: HandState, made: Cards, line: Sequence[ActionReplay]) -> Iterator[Reason]:
    ranking, trick, better = position.table.ranking, position.trick, line[0]
    held = [holding.known for holding in position.holdings.seats]
    seat, cards = trick.turn, better.action.cards or NO_CARDS
    own = position.sides[seat]
    if not cards and position.sides[trick.owner] == own:
        yield Reason("partners_trick", {"who": trick.owner})
    opponents = [its for other, its in enumerate(held) if position.sides[other] != own]
    if better.reading and not any(any(ranking.plays(its, [better.reading])) for its in opponents):
        yield Reason("unbeatable", {})
    reply = next((step for step in line[1:] if step.reading and step.trick == better.trick), None)
    if cards and reply and position.sides[reply.action.seat] == own and _shuts_out(made, reply, ranking):
        yield Reason("feeds", {"who": reply.action.seat, "cards": str(reply.action.cards)})
    fewer, more = (len(plan(held[seat] - played, position.table)) for played in (cards, made))
    if made and fewer < more:
        yield Reason("fewer_plays", {"fewer": fewer, "more": more})
    for step in line[1:]:
        answers = step.action.seat == seat and step.reading and step.over
        if answers and not any(ranking.plays(held[seat] - made, step.over)):
            yield Reason("keeps", {"cards": str(step.action.cards), "play": step.over[0].as_fact()})
            return


def _shuts_out(made: Cards, reply: ActionReplay, ranking: Ranking) -> bool:
    """Whether the reply could not have been played on the move made."""
    return reply.reading is not None and not following(ranking, [reply.reading], ranking.readings(made))


def _consequences(
    position: HandState, line: Sequence[ActionReplay], sequel: Sequence[ActionReplay]
) -> Iterator[Reason]:
    number, own = position.trick_number, position.sides[position.trick.turn]
    out_anyway = {step.action.seat for step in line if step.trick == number and not step.left}
    for step in sequel:
        seat = step.action.seat
        if step.trick == number and not step.left and position.sides[seat] != own and seat not in out_anyway:
            yield Reason("lets_out", {"who": seat, "cards": str(step.action.cards)})
            return
    ours, theirs = (
        next((step.action.seat for step in steps if step.trick != number), NOBODY) for steps in (line, sequel)
    )
    if NOBODY not in (ours, theirs) and ours != theirs:
        yield Reason("next_lead", {"who": ours, "other": theirs})
    reply = next((step for step in sequel if step.reading and step.trick == number), None)
    if reply and position.sides[reply.action.seat] != own:
        yield Reason("answered", {"who": reply.action.seat, "cards": str(reply.action.cards)})
