"""The games that Paipu knows, each with its rules and what a log of it may hold."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from paipu.rules import doudizhu, gandengyan, guandan
from paipu.rules.cards import Rank
from paipu.rules.cards.ranks import TWO
from paipu.rules.combination import Ranking
from paipu.rules.doudizhu.state import first_dealer
from paipu.rules.options import Override, RuleBook
from paipu.rules.state import HandState
from paipu.rules.table import Table
from paipu.words.errors import PaipuError, unknown_name

_USUAL_SEATS = 4


@dataclass(frozen=True)
class Game:
    rules: RuleBook[Any]
    seats: Callable[[Any], Sequence[int]]
    """How many seats a table may have, under given rules."""
    table: Callable[[Any, Rank, int], Table]
    """Its table, under given rules, at a given level and with so many seats. Each game uses what it needs."""
    deal: Callable[[Table, random.Random], HandState]
    """The first hand of a match at such a table."""
    kinds: tuple[str, ...]
    bomb_kinds: tuple[str, ...]
    action_types: tuple[str, ...]

    def seats_for(self, rules: Any, wanted: int | None) -> int:
        """The number that the user wants, or else the usual one."""
        allowed = self.seats(rules)
        if wanted not in (None, *allowed):
            raise PaipuError("seats", count=wanted, allowed=list(allowed))
        return wanted or (_USUAL_SEATS if _USUAL_SEATS in allowed else allowed[0])


GAMES = {
    "guandan": Game(
        guandan.RULE_BOOK,
        lambda _: [guandan.SEATS],
        lambda rules, level, _: guandan.table_for(rules, level),
        lambda table, rng: guandan.deal(table.rules, rng, table.level or TWO),
        guandan.KINDS,
        guandan.BOMB_KINDS,
        ("play", "pass", "tribute", "return"),
    ),
    "doudizhu": Game(
        doudizhu.RULE_BOOK,
        lambda rules: [rules.layout.seats],
        lambda rules, _, __: doudizhu.table_for(rules),
        lambda table, rng: doudizhu.deal(table.rules, rng, first_dealer(table.rules, rng)),
        doudizhu.KINDS,
        doudizhu.BOMB_KINDS,
        ("play", "pass", "bid", "double"),
    ),
    "gandengyan": Game(
        gandengyan.RULE_BOOK,
        lambda _: gandengyan.SEATS,
        lambda rules, _, seats: gandengyan.table_for(rules, seats),
        lambda table, rng: gandengyan.deal(table.rules, rng, table.seats, rng.randrange(table.seats)),
        gandengyan.KINDS,
        gandengyan.BOMB_KINDS,
        ("play", "pass", "draw"),
    ),
}


def game_named(name: str) -> Game:
    if name not in GAMES:
        raise unknown_name("game", name, GAMES)
    return GAMES[name]


def ranking_of(game: str, rules: Any, level: Rank = TWO, wild: Rank | None = None) -> Ranking:
    """`rules` are the game's options. Only Guandan has a level, and only Dou Dizhu a wild rank."""
    if wild is not None:
        if game != "doudizhu":
            raise PaipuError("has_no_wild", game=game)
        return doudizhu.table_for(rules, wild).ranking
    return GAMES[game].table(rules, level, GAMES[game].seats(rules)[0]).ranking


def read_override(name: str | None, options: dict[str, Any], game: str | None = None) -> Override:
    """The user's choice of rules, once it is clear that this game, or else some game, knows all of it."""
    books = [known.rules for known in ([game_named(game)] if game else GAMES.values())]
    name = name.strip().lower() if name else None
    if name and not any(name in book.sets for book in books):
        raise unknown_name("rule_set", name, dict.fromkeys(known for book in books for known in book.sets))
    for option, value in options.items():
        knowing = [book for book in books if option in book.option_names]
        if not knowing:
            raise unknown_name(
                "option", option, dict.fromkeys(known for book in books for known in book.option_names)
            )
        if not any(book.accepts(option, value) for book in knowing):
            knowing[0].read_option(option, value)  # This raises the error that names the allowed values.
    return Override(name, options)


def idle_flags(override: Override, games: Iterable[str]) -> list[str]:
    """The parts of the user's choice that none of these games knows."""
    books = [GAMES[game].rules for game in games]
    is_idle = override.name and all(override.name not in book.sets for book in books)
    return ([f"--rules {override.name}"] if is_idle else []) + [
        f"--set {name}={value}"
        for name, value in override.options.items()
        if not any(book.accepts(name, value) for book in books)
    ]
