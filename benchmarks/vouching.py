"""Holds the quick check to the referee, on many more changed logs than the tests have time for.

    python -m benchmarks.vouching

It fails if the two give other rows for any match that the quick check vouches for.
"""

import argparse
import json
import random
from collections.abc import Iterator
from typing import Any

from polars.testing import assert_frame_equal

from paipu.engine import simulate
from paipu.log import Record
from paipu.log.codec import match_as_json
from paipu.rules.games import GAMES
from paipu.rules.options import STANDARD, Override
from paipu.store.ingest import Settings
from paipu.store.ingest.tabulate import check, vouched_for
from paipu.store.quick.plain import read_plain
from paipu.store.tables.columns import SCHEMAS
from tests.store.quick import slips

_CHANGES_A_MATCH = 60


def legal_matches(game: str, chance: random.Random) -> Iterator[Any]:
    """A few, under two random options and between random bots or quick ones."""
    book = GAMES[game].rules
    options = dict(chance.sample(list(book.changes(book.sets[STANDARD], book.option_names)), 2))
    seats = chance.choice(GAMES[game].seats(book.resolve(options)))
    bots = [chance.choice(["fast", "random"])] * seats
    for match in simulate(game, 4, chance.randrange(1 << 30), Override(options=options), 3, bots=bots):
        told = json.loads(match_as_json(match))
        yield slips.with_cards_left(told, chance) if chance.random() < 0.3 else told


def changed(match: Any, chance: random.Random) -> str:
    start = chance.randrange(len(match["hands"]))
    match = match | {"hands": match["hands"][start : chance.randint(start + 1, 3)]}
    if chance.random() < 0.3:
        cards = [action["cards"] for action in match["hands"][0]["actions"] if "cards" in action][:4] or [
            "S2"
        ]
        renamed = slips.relabelled(
            match["hands"][0], chance.choice(cards).split()[0], chance.choice(slips.CARDS)
        )
        match["hands"][0] = renamed
    match = slips.unseen(match, chance) if chance.random() < 0.6 else match
    if chance.random() < 0.1:
        return str(slips.garbled(match, chance))
    return json.dumps(
        slips.slipped(match, chance.choice(slips.SLIPS), chance) if chance.random() < 0.7 else match
    )


def compared(lines: list[str]) -> int:
    """How many of them are vouched for."""
    records = [
        Record(match, "log", n) for n, line in enumerate(lines) if (match := read_plain(line.encode()))
    ]
    vouched = vouched_for(records, Settings())
    clean = [records[number] for number in sorted(vouched.clean)] if vouched else []
    ours, theirs = (check(clean, Settings(), quickly=quickly).frames() for quickly in (True, False))
    for name, schema in SCHEMAS.items():
        assert_frame_equal(ours[name].cast(schema), theirs[name].cast(schema), check_exact=True)
    return len(clean)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rounds", type=int, default=200, help="for each game")
    parser.add_argument("--seed", type=int, default=2026)
    arguments = parser.parse_args()
    for game in GAMES:
        tried = clean = 0
        for number in range(arguments.rounds):
            chance = random.Random(f"{arguments.seed}/{game}/{number}")
            lines = [
                changed(match, chance)
                for match in legal_matches(game, chance)
                for _ in range(_CHANGES_A_MATCH)
            ]
            tried, clean = tried + len(lines), clean + compared(lines)
        print(
            f"{game:12}{tried:8,} logs, of which {clean:,} were vouched for. The referee agrees on all those."
        )


if __name__ == "__main__":
    main()
