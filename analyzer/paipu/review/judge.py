"""Plans a hand, and solves it from its end back for as long as the budget lasts."""

from collections.abc import Iterator
from contextlib import suppress

from paipu.cards import Cards
from paipu.log import Action
from paipu.replay import Step
from paipu.review.course import course_of, unsure_frames
from paipu.review.model import Case, Decision, Plan, Prospect, Review
from paipu.review.reasons import reasons_for
from paipu.rules.combination import following
from paipu.rules.games import ranking_of
from paipu.rules.guandan.level import LEVELS
from paipu.rules.trick import NOBODY
from paipu.strategy import plan
from paipu.strategy.dealing import logged_play
from paipu.strategy.solver import OutOfBudgetError, Position, Solver, doudizhu_contest, guandan_contest


def judge(case: Case, budget: int) -> Review:
    review = Review(list(_plans(case)) if case.frames else [])
    if not case.skipped:
        judged = _Judge(case, budget)
        with suppress(OutOfBudgetError):
            judged.work_back()
        review.decisions, review.prospect = judged.decisions[::-1], judged.prospect
    return review


def _plans(case: Case) -> Iterator[Plan]:
    ranking = ranking_of(case.game, case.rules, case.level)
    for seat, held in enumerate(case.frames[0].known_cards()):
        if held:
            used = sum(it.seat == seat and it.type == "play" for it in case.frames)
            yield Plan(seat, plan(held, ranking), used, case.frames[-1].counts[seat])


class _Judge:
    def __init__(self, case: Case, budget: int) -> None:
        self._case = case
        self._contest = (
            guandan_contest(LEVELS[case.level], case.rules)
            if case.landlord is None
            else doudizhu_contest(case.landlord, case.rules)
        )
        self._ranking = self._contest.table.ranking
        self._solver = Solver(self._contest, budget)
        self.decisions: list[Decision] = []
        self.prospect: Prospect | None = None

    def work_back(self) -> None:
        course = course_of(self._case, self._contest)
        unsure = set(unsure_frames(self._case.frames, self._ranking))
        if (seat := course[-1][0].trick.turn) != NOBODY:
            end = max(course[-1], key=lambda it: self._outcome(seat, it))
            self.prospect = Prospect(seat, self._outcome(seat, end), self._line(end))
        for index in reversed(range(1, len(course))):
            # Where an undeclared play leaves room for doubt, the mover has the benefit of it.
            options = (self._decision(index, before, course[index]) for before in course[index - 1])
            decision = min(options, key=lambda it: it.best - it.played)
            self.decisions += [decision] * (index not in unsure)

    def _decision(self, index: int, before: Position, afters: list[Position]) -> Decision:
        frame, seat = self._case.frames[index], before.trick.turn
        if frame.type == "play":
            afters = [it for it in afters if following(self._ranking, it.trick.top, before.trick.top)]
        else:
            afters = [it for it in afters if it.trick.top in ([], before.trick.top)]
        after = max(afters, key=lambda it: self._outcome(seat, it))
        best = self._solver.value(before, reachable=self._solver.value(after))
        decision = Decision(
            frame=index,
            step=frame.step,
            seat=seat,
            best=self._contest.for_seat(seat, best),
            played=self._outcome(seat, after),
            forced=len(list(self._solver.moves(before))) == 1,
        )
        if decision.is_mistake:
            decision.line = self._line(before)
            made = Cards.named(frame.cards)
            decision.reasons = reasons_for(self._contest, before, made, decision.line, self._line(after))
        return decision

    def _outcome(self, seat: int, position: Position) -> int:
        return self._contest.for_seat(seat, self._solver.value(position))

    def _line(self, start: Position) -> list[Step]:
        steps = []
        for (held, trick), move in self._solver.best_line(start):
            seat = trick.turn
            action = logged_play(seat, *move, self._ranking) if move else Action(seat, "pass")
            left = held[seat].size - len(action.cards or ())
            steps.append(Step(None, action, trick.number, left, move[1] if move else None, trick.top))
        return steps
