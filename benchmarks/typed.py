"""Whether legal hands are accused when typed with any spellings, without suits and with cards forgotten."""

import argparse
import random
import time

from paipu.audit import replay_match
from paipu.log import Record
from paipu.log.shape import rules_for
from paipu.rules.findings import violations
from paipu.rules.games import GAMES
from tests.logs import read, simulated
from tests.trials.typing import blurred, typed

_HANDS_A_MATCH, _FORGETFULNESS = 4, (0, 0, 0.02, 0.1, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1000, help="Of each game.")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for game in GAMES:
        hands, accused, slowest = 0, 0, 0.0
        matches = simulated(
            arguments.hands // _HANDS_A_MATCH, arguments.seed, hands=_HANDS_A_MATCH, game=game
        )
        for number, match in enumerate(matches):
            rng = random.Random(f"{arguments.seed}/{number}")
            text, started = (
                typed(blurred(match, rng, forgets=rng.choice(_FORGETFULNESS)), rng),
                time.process_time(),
            )
            for item in read(text):
                is_read = isinstance(item, Record)
                faults = (
                    violations(replay_match(item.match, rules_for(item)).findings)
                    if is_read
                    else [item.finding]
                )
                accused += len(faults)
                for fault in faults[:1]:
                    print(f"{game} {number}, hand {fault.hand}, step {fault.step}: {fault.sentence()}")
            hands += len(match["hands"])
            slowest = max(slowest, (time.process_time() - started) / len(match["hands"]))
        print(f"{game}: {accused} accusations or errors in {hands} hands; at most {slowest:.2f} s a hand")


if __name__ == "__main__":
    main()
