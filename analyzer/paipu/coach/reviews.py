"""Has hands graded and solved by the workers, and keeps what they find so that nothing is done twice."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import tee
from typing import Any, NamedTuple

import msgspec

from paipu.coach.grading.model import EFFORTS, Assessment, Question
from paipu.coach.grading.questions import Asked, Paper
from paipu.coach.hindsight.model import Case, Review
from paipu.rules.cards import Cards
from paipu.rules.state import HandState
from paipu.store.cache import version_of
from paipu.store.reviews import Kept, Key
from paipu.store.workers import Workers, cores
from paipu.words import language, use_language

#: Where the code and the weights lie on which a review depends.
_ENGINE = ("rules", "engine", "coach")


class Request(NamedTuple):
    match: str
    hand: int
    paper: Paper
    case: Case | None = None
    """None where no hindsight is wanted."""


class Graded(NamedTuple):
    turn: int
    question: Question
    assessment: Assessment
    effort: str


class Judged(NamedTuple):
    graded: Sequence[Graded]
    """In the order of play."""
    hindsight: Review | None


class _Part(NamedTuple):
    """One seat's decisions, or a hand's hindsight. Its results are kept together."""

    key: Key
    jobs: Sequence[Callable[[], Any]]
    kind: Any


@dataclass(frozen=True)
class Coach:
    kept: Kept
    workers: Workers
    effort: str
    budget: int = 0
    """How many positions hindsight may search in each hand."""

    def review(self, requests: Iterable[Request], count: int) -> Iterator[Judged]:
        """The results in order. Where the `count` of hands is too small to fill the cores, threads do."""
        threads = 1 if self.workers.scheduler else max((self.workers.jobs or cores()) // max(count, 1), 1)
        planned, to_do = tee(map(self._plan, requests))
        tasks = ([job for part, found in parts if found is None for job in part.jobs] for _, parts in to_do)
        for (request, parts), done in zip(
            planned, self.workers.map(partial(_run, threads), tasks), strict=True
        ):
            fresh, results = iter(done), []
            for part, found in parts:
                if found is None:
                    found = [next(fresh) for _ in part.jobs]
                    self.kept.put(part.key, msgspec.json.encode(found, enc_hook=str))
                results.append(found)
            hindsight = results.pop(0)[0] if request.case else None
            seats = zip(request.paper.asked.values(), results, strict=True)
            graded = [each for asked, found in seats for each in _graded(asked, found, self.effort)]
            yield Judged(sorted(graded, key=lambda each: each.turn), hindsight)

    def _plan(self, request: Request) -> tuple[Request, list[tuple[_Part, Any]]]:
        parts = [_hindsight(request, request.case, self.budget)] if request.case else []
        parts += [_grading(request, seat, self.effort) for seat in request.paper.asked]
        return request, [(part, _recalled(self.kept, part)) for part in parts]


def recall(kept: Kept, request: Request) -> list[Graded]:
    """What is kept of a hand: for each seat, the deepest review that still fits the log and the engine."""
    graded = []
    for seat, asked in request.paper.asked.items():
        for effort in reversed(EFFORTS):
            if found := _recalled(kept, _grading(request, seat, effort)):
                graded += _graded(asked, found, effort)
                break
    return sorted(graded, key=lambda each: each.turn)


def _graded(asked: Sequence[Asked], assessments: Sequence[Assessment], effort: str) -> list[Graded]:
    return [Graded(*each, found, effort) for each, found in zip(asked, assessments, strict=True)]


def _grading(request: Request, seat: int, effort: str) -> _Part:
    questions = [question for _, question in request.paper.asked[seat]]
    told = [(_described(question.puzzle or question.view), question.made) for question in questions]
    key = Key(
        request.match, request.hand, f"seat {seat}, {effort}", _digest(told, questions[-1].view.history)
    )
    return _Part(key, [partial(_assess, question, effort) for question in questions], list[Assessment])


def _hindsight(request: Request, case: Case, budget: int) -> _Part:
    steps = [(moment.step.number, moment.after.history[-1], moment.after.top) for moment in case.moves]
    digest = _digest(_described(case.opening), steps, case.held, case.skipped, budget)
    return _Part(
        Key(request.match, request.hand, "hindsight", digest), [partial(_judge, case, budget)], list[Review]
    )


def digest_of(question: Question) -> str:
    """Equal for questions that must get the same answer."""
    return _digest(_described(question.puzzle or question.view), question.made, question.view.history)


def _described(state: HandState) -> object:
    """All of a state but its history and what is slow to spell out."""
    table, trick = state.table, state.trick
    own = {
        name: getattr(state, name)
        for name in state.__struct_fields__
        if name not in ("table", "trick", "history")
    }
    return table.rules, table.level, table.wilds, table.spared, trick.turn, trick.owner, trick.out, own


def _digest(*facts: object) -> str:
    return hashlib.sha256(version_of(*_ENGINE) + repr(facts).encode()).hexdigest()


def _recalled(kept: Kept, part: _Part) -> Any:
    content = kept.get(part.key)
    return content and msgspec.json.decode(
        content, type=part.kind, dec_hook=lambda _, names: Cards.named(names.split())
    )


def _assess(question: Question, effort: str) -> Assessment:
    from paipu.coach.grading.assess import assess  # It needs the compiled kernel, and a kept review does not.

    return assess(question, EFFORTS[effort])


def _judge(case: Case, budget: int) -> Review:
    from paipu.coach.hindsight.judge import judge

    return judge(case, budget)


def _run(threads: int, jobs: Sequence[Callable[[], Any]]) -> list[Any]:
    """The kernel releases the interpreter's lock, so threads can share a hand's work."""
    with ThreadPoolExecutor(threads, initializer=use_language, initargs=(language(),)) as pool:
        return list(pool.map(lambda job: job(), jobs))
