"""The search. It only ever asks "can side 0 win at least so much?", and remembers every answer."""

from collections.abc import Iterator
from contextlib import suppress

from paipu.rules.trick import NOBODY
from paipu.strategy.planner import Play
from paipu.strategy.solver.contest import Contest, Position
from paipu.strategy.solver.hands import LEAD, Hand, Hands, Tops, with_suits
from paipu.strategy.solver.turns import Turn, Turns

#: A position is one integer: its turn, then what lies on the table, then each seat's hand.
_TURN_BITS, _TOP_BITS, _HAND_BITS = 10, 12, 28


class OutOfBudgetError(Exception):
    """The position is not solved, and nothing is known of it."""


class Solver:
    """Solves positions of one hand. Outcomes are for side 0.

    Ask about the positions nearest the end first, as their answers shorten the search of earlier ones.
    """

    def __init__(self, contest: Contest, budget: int) -> None:
        """`budget` is how many positions it may search in all."""
        self._contest, self._left = contest, budget
        self._turns, self._tops = Turns(contest), Tops()
        self._hands = [
            Hands(contest, self._tops, 1 << _TURN_BITS + _TOP_BITS + seat * _HAND_BITS)
            for seat in range(contest.table.seats)
        ]
        self._answers: dict[int, dict[int, bool]] = {}
        """For each goal, the positions in which it can or cannot be reached."""
        self._solved: dict[int, int] = {}

    def value(self, position: Position, reachable: int | None = None) -> int:
        """The outcome with best play. `reachable` is this solver's value after some move from here."""
        turn, top, held = self._next_choice(position)
        place = _place(turn, top, held)
        if place not in self._solved:
            # Goals are tried from the mover's worst up. A failing one takes longest, so only one is met.
            side = self._contest.sides[position.trick.turn]
            ladder = turn.outcomes[:: -1 if side else 1]
            rung = ladder.index(reachable) if reachable in ladder else 0
            while rung + 1 < len(ladder) and self._secures(side, ladder[rung + 1], turn, top, held):
                rung += 1
            self._solved[place] = ladder[rung]
            for goal in turn.outcomes:
                self._answers.setdefault(goal, {})[place] = ladder[rung] >= goal
        return self._solved[place]

    def moves(self, position: Position) -> Iterator[Play | None]:
        """The different moves of the seat on turn, the most promising first. None is a pass."""
        trick = position.trick
        hands, held = self._hands[trick.turn], position.held[trick.turn]
        hand = hands.of(held)
        moves = hands.moves(hand, self._top_of(position), self._turns.of(trick).follows_partner)
        for _, top, cards in moves or [(hand, LEAD, None)]:
            yield None if cards is None else (with_suits(cards, hand, held), self._tops.readings[top])

    def best_line(self, position: Position) -> Iterator[tuple[Position, Play | None]]:
        """Best play by all from a solved position to the end: each position, and the move from it."""
        outcome = self.value(position)
        while position.trick.turn != NOBODY:
            move = next(it for it in self.moves(position) if self._is_proved(position, it, outcome))
            yield position, move
            position = position.after(move)

    def _is_proved(self, position: Position, move: Play | None, outcome: int) -> bool:
        """Whether the answers so far show that this move keeps the outcome. Solving left one that does."""
        left, self._left, proved = self._left, 0, False
        with suppress(OutOfBudgetError):
            side = self._contest.sides[position.trick.turn]
            proved = self._secures(side, outcome, *self._next_choice(position.after(move)))
        self._left = left
        return proved

    def _top_of(self, position: Position) -> int:
        return self._tops.code(position.trick.top[0]) if position.trick.top else LEAD

    def _next_choice(self, position: Position) -> tuple[Turn, int, list[Hand]]:
        """The position after the passes of those who can do nothing else."""
        turn, top = self._turns.of(position.trick), self._top_of(position)
        held = [hands.of(cards) for hands, cards in zip(self._hands, position.held, strict=True)]
        while turn.seat != NOBODY and not self._hands[turn.seat].moves(held[turn.seat], top, False):
            turn = turn.passed
            top = LEAD if turn.leads else top
        return turn, top, held

    def _secures(self, side: int, outcome: int, turn: Turn, top: int, held: list[Hand]) -> bool:
        """Whether `side` can get this outcome, or one that is better for it."""
        better = [it for it in turn.outcomes if it >= outcome + side]
        if len(better) in (0, len(turn.outcomes)):
            return bool(better) != bool(side)
        return self._reaches(better[0], turn, top, held.copy()) != bool(side)

    def _reaches(self, goal: int, turn: Turn, top: int, held: list[Hand]) -> bool:
        """Nearly all the time goes here, and so it calls as little as it can."""
        answers, hands, left = self._answers.setdefault(goal, {}), self._hands, self._left

        def search(turn: Turn, top: int, cards: int) -> bool:
            nonlocal left
            while True:
                seat, facing = turn.seat, top + turn.follows_partner
                hand = held[seat]
                moves = hand.moves.get(facing)
                if moves is None:
                    moves = hand.moves[facing] = hands[seat].moves(hand, top, turn.follows_partner)
                    left -= hands[seat].work_done()
                if moves:
                    break
                turn = turn.passed
                if turn.leads:
                    top = LEAD
            place = cards + (top << _TURN_BITS) + turn.code
            if (reached := answers.get(place)) is not None:
                return reached
            left -= 1
            if left < 0:
                raise OutOfBudgetError
            wanted, others = not turn.side, cards - hand.code
            for move in moves:
                rest, laid, _ = move
                if rest is hand:
                    reached = search(turn.passed, LEAD if turn.passed.leads else top, cards)
                elif rest.code:
                    held[seat] = rest
                    reached = search(turn.played, laid, others + rest.code)
                    held[seat] = hand
                else:
                    still = turn.out.outcomes
                    reached = still[0] >= goal or (still[-1] >= goal and search(turn.out, laid, others))
                if reached is wanted:
                    if move is not moves[0]:
                        hand.moves[facing] = [move, *[other for other in moves if other is not move]]
                    answers[place] = wanted
                    return wanted
            answers[place] = not wanted
            return not wanted

        try:
            return search(turn, top, sum(hand.code for hand in held))
        finally:
            self._left = left


def _place(turn: Turn, top: int, held: list[Hand]) -> int:
    return sum(hand.code for hand in held) + (top << _TURN_BITS) + turn.code
