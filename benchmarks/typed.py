"""Typed hands: whether legal ones are accused, faults are found, and puzzles are solved quickly."""

import argparse
import random
import statistics
import time
from collections import Counter
from itertools import islice

from paipu.audit import replay_match
from paipu.audit.course import courses_of
from paipu.coach.grading.hint import hint
from paipu.coach.grading.model import EFFORTS
from paipu.coach.grading.questions import question_at
from paipu.log import Record
from paipu.log.shape import rules_for
from paipu.rules.findings import violations
from paipu.rules.games import GAMES
from tests.logs import read, simulated
from tests.trials.legal import recording_less, violations_in, without_suits
from tests.trials.planting import legal_matches, single_faults
from tests.trials.typing import blurred, typed

_HANDS_A_MATCH, _FORGETFULNESS = 4, (0, 0, 0.02, 0.1, 1)
_PACK = [*"3456789TJQKA2" * 4, "SB", "HR"]


def accusations(game: str, count: int, seed: int) -> None:
    hands, accused, slowest = 0, 0, 0.0
    for number, match in enumerate(simulated(count // _HANDS_A_MATCH, seed, hands=_HANDS_A_MATCH, game=game)):
        rng = random.Random(f"{seed}/{number}")
        text = typed(blurred(match, rng, forgets=rng.choice(_FORGETFULNESS)), rng)
        started = time.process_time()
        for item in read(text):
            is_read = isinstance(item, Record)
            faults = (
                violations(replay_match(item.match, rules_for(item)).findings) if is_read else [item.finding]
            )
            accused += len(faults)
            for fault in faults[:1]:
                print(f"{game} {number}, hand {fault.hand}, step {fault.step}: {fault.sentence()}")
        hands += len(match["hands"])
        slowest = max(slowest, (time.process_time() - started) / len(match["hands"]))
    print(f"{game}: {accused} accusations or errors in {hands} hands; at most {slowest:.2f} s a hand")


def planted(game: str, count: int, seed: int) -> None:
    """The faults are planted in full logs, which then lose their suits. Some faults go with them."""
    rng, missed = random.Random(seed), Counter[str]()
    trials = (trial for trial in single_faults(legal_matches(game, 8, rng), [], rng) if trial.due)
    for trial in islice(trials, count):
        missed[trial.slip] += not violations_in(recording_less(trial.log, [without_suits]))
    print(
        f"{game}: {count - missed.total()} of {count} faults are found without suits. Missed: {dict(+missed)}"
    )


def puzzles(count: int, seed: int) -> None:
    rng = random.Random(seed)
    for size in (3, 10, 15, 20):  # The first only loads the engine.
        seconds, solved = [], 0
        for _ in range(count):
            cards = rng.sample(_PACK, 2 * size)
            held = f"landlord holds: {' '.join(cards[:size])}\npeasant holds: {' '.join(cards[size:])}"
            (record,) = read(f"Dou Dizhu puzzle\n{held}\nlandlord leads\n")
            started = time.process_time()
            course = courses_of(record)[1]
            solved += hint(question_at(course, course.last), EFFORTS["normal"]).assessment.is_exact
            seconds.append(time.process_time() - started)
        times = f"median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s"
        print(f"puzzles of {size} cards a side: {solved} of {count} solved; {times}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1000, help="Of each game.")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    puzzles(arguments.hands // 25, arguments.seed)
    for game in GAMES:
        planted(game, arguments.hands // 4, arguments.seed)
        accusations(game, arguments.hands, arguments.seed)


if __name__ == "__main__":
    main()
