"""How well the bots play. Each line is a `paipu duel`, on deals that training never saw.

The outside bots are no part of Paipu. They are read where they lie, and need the packages named below.
"""

import argparse
import time
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from paipu.api.lineup import in_a_duel, played_in_order
from paipu.engine.duel import Duel
from paipu.rules.games import GAMES
from paipu.stats.duel import margin_of
from paipu.store.workers import Workers

_YARDSTICKS = Path(__file__).parents[2] / "shared" / "yardsticks"
_NEEDS = {"danzero.py": "onnxruntime", "rlcard_rule.py": "douzero"}
_SEED = 1


class Contest(NamedTuple):
    game: str
    first: str
    second: str
    hands: int
    rules: str | Mapping[str, Any] = "standard"
    seats: int | None = None


def _house_rules() -> Iterator[Contest]:
    for game, hands in (("guandan", 100), ("doudizhu", 300)):
        yield from (Contest(game, "expert", "strong", hands, name) for name in GAMES[game].rules.sets)
    for change in ({"follow": "higher"}, {"draw": "all"}, {"long_bombs": True}, {"packs": 2}):
        yield Contest("gandengyan", "expert", "strong", 600, change)


CONTESTS = {
    "strong": [
        Contest("guandan", "strong", "danzero.py", 400, "duplicate"),
        Contest("doudizhu", "strong", "rlcard_rule.py", 1000, "douzero"),
    ],
    "expert": [
        Contest("guandan", "expert", "danzero.py", 1000, "duplicate"),
        Contest("doudizhu", "expert", "rlcard_rule.py", 6000, "douzero"),
        *(Contest("gandengyan", "expert", "strong", 1000, seats=seats) for seats in range(2, 7)),
    ],
    "master": [
        Contest("guandan", "master", "expert", 400, "duplicate"),
        Contest("doudizhu", "master", "expert", 600, "douzero"),
        Contest("gandengyan", "master", "expert", 1200),
    ],
    "master-outside": [
        Contest("guandan", "master", "danzero.py", 120, "duplicate"),
        Contest("doudizhu", "master", "rlcard_rule.py", 600, "douzero"),
    ],
    "house-rules": list(_house_rules()),
}


def measured(contest: Contest, workers: Workers) -> str:
    second, game = contest.second, GAMES[contest.game]
    if second in _NEEDS:
        if not (_YARDSTICKS / second).exists() or not find_spec(_NEEDS[second]):
            return f"skipped, as it needs ../shared/yardsticks and the package {_NEEDS[second]}"
        second = str(_YARDSTICKS / second)
    rules, lineup, started = (
        game.rules.resolve(contest.rules),
        in_a_duel(contest.first, second, _SEED),
        time.monotonic(),
    )
    duel = Duel(contest.game, rules, game.seats_for(rules, contest.seats), _SEED, list(lineup), lineup)
    margin = margin_of([board.gains for board in played_in_order(duel.board, contest.hands // 2, workers)])
    return (
        f"{margin.gain:+.2f} ({margin.low:+.2f} to {margin.high:+.2f}),"
        f" won {margin.won:.1%}, in {time.monotonic() - started:.0f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(CONTESTS), action="append")
    parser.add_argument("--game", choices=list(GAMES))
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    for part in arguments.only or CONTESTS:
        for contest in CONTESTS[part]:
            if arguments.game in (None, contest.game):
                print(*filter(None, contest), measured(contest, Workers(arguments.jobs)), flush=True)


if __name__ == "__main__":
    main()
