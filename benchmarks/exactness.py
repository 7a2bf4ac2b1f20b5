"""The planner and the solver beside plain brute force, on seeded small positions under random options.

The brute force tries every subset of a hand, and asks the rules only what some cards mean and what beats
what. It has its own turns and scores. The tests run a few of these positions.
"""

import argparse
import random
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import Any

from paipu.cards import NATURAL_RANKS, SUITS, Cards, card, total
from paipu.rules.combination import Ranking, Reading
from paipu.rules.games import GAMES
from paipu.strategy import plan, ranking_of


def random_rules(game: str, rng: random.Random) -> Any:
    book = GAMES[game].rules
    return book.resolve({it: rng.choice(book.values(it)) for it in book.option_names if book.values(it)})


def shuffled(game: str, rules: Any, level: int, rng: random.Random) -> list[str]:
    """Cards of a few ranks in a row and often of few suits, so that runs, bombs and wilds are common."""
    packs = 2 if game == "guandan" else rules.layout.packs if game == "doudizhu" else rules.packs
    low, width = rng.choice(NATURAL_RANKS), rng.choice([5, 6, 7, 13])
    suits = rng.sample(SUITS, rng.choice([2, 4] if packs > 1 or width > 6 else [3, 4]))
    chosen = {card((low + step) % len(NATURAL_RANKS), suit) for step in range(width) for suit in suits}
    chosen |= {card(level, "H"), Cards.named(["SB"]), Cards.named(["HR"])}
    names = list(total(chosen) * packs)
    rng.shuffle(names)
    return names


def every_play(held: Cards, ranking: Ranking) -> Iterator[tuple[Cards, Reading]]:
    for size in range(1, held.size + 1):
        for cards in map(Cards.named, dict.fromkeys(combinations(held, size))):
            yield from ((cards, reading) for reading in ranking.readings(cards))


def fewest_by_brute_force(held: Cards, ranking: Ranking) -> int:
    plays = {cards for cards, _ in every_play(held, ranking)}

    @cache
    def fewest(rest: Cards) -> float:
        after = (1 + fewest(rest - cards) for cards in plays if rest.holds(cards))
        return min(after, default=float("inf")) if rest else 0

    return int(fewest(held))


def check_planner(game: str, seed: int) -> None:
    rng = random.Random(f"plan/{game}/{seed}")
    rules, level = random_rules(game, rng), rng.choice(NATURAL_RANKS)
    ranking = ranking_of(game, rules, level)
    # With five cards Gan Deng Yan has a natural one, and so needs no lone joker.
    held = Cards.named(shuffled(game, rules, level, rng)[: rng.randint(5, 10)])
    plays = plan(held, ranking)
    assert total(cards for cards, _ in plays) == held, (game, seed)
    assert all(reading in ranking.readings(cards) for cards, reading in plays), (game, seed)
    assert len(plays) == fewest_by_brute_force(held, ranking), (game, seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=2000, help="for each game")
    positions = parser.parse_args().positions
    for game in GAMES:
        for seed in range(positions):
            check_planner(game, seed)
        print(f"{game:12}planner: {positions:,} hands, all equal")


if __name__ == "__main__":
    main()
