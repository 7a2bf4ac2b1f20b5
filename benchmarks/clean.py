"""Audits legal simulated hands under every rule set, with less and less of them recorded.

    python -m benchmarks.clean

It prints each false accusation with its log, and fails if there is any.
"""

import argparse
import json
import random
import sys
from collections import Counter
from itertools import count

from paipu.rules.games import GAMES
from tests.trials.legal import lesser_logs, played, random_options, violations_in

#: Most Guandan matches are won within so many hands.
HANDS_A_MATCH = {"guandan": 20, "doudizhu": 4, "gandengyan": 6}
RANDOM_OPTIONS = "random options"
#: The share of matches that are played by random bots.
AT_RANDOM = 1 / 3


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--hands", type=int, default=50_000, help="shared equally between the games")
    parser.add_argument("--seed", type=int, default=2026)
    arguments = parser.parse_args()
    accused = 0
    for game in GAMES:
        choices = [*GAMES[game].rules.sets, RANDOM_OPTIONS]
        hands: Counter[str] = Counter()
        for number in count():
            if hands.total() * len(GAMES) >= arguments.hands:
                break
            rng = random.Random(f"{arguments.seed}/{game}/{number}")
            choice = min(choices, key=hands.__getitem__)
            rules = random_options(game, rng) if choice == RANDOM_OPTIONS else choice
            match = played(game, rules, rng, HANDS_A_MATCH[game], at_random=rng.random() < AT_RANDOM)
            hands[choice] += len(match["hands"])
            for view, log in lesser_logs(match, rng):
                if found := violations_in(log):
                    accused += 1
                    print(f"{game} match {number}, {view}: {found[0].sentence()}\n{json.dumps(log)}")
        print(f"{game}: {hands.total():,} hands ({', '.join(f'{name} {n:,}' for name, n in hands.items())})")
    print(f"{accused} logs falsely accused")
    sys.exit(bool(accused))


if __name__ == "__main__":
    main()
