"""The rule sets and options of a game in words. The names and values are the engine's own."""

from typing import Any

from paipu.rules.games import game_named
from paipu.rules.options import STANDARD, differences, spelt
from paipu.words import say


def explained_sets(game: str) -> list[dict[str, Any]]:
    sets = game_named(game).rules.sets
    return [
        {
            "game": game,
            "rules": name,
            "meaning": say(f"rules.{game}.set.{name}"),
            "changes": differences(options, sets[STANDARD]),
        }
        for name, options in sets.items()
    ]


def explained_options(game: str) -> list[dict[str, Any]]:
    """One row for each value of each option, the standard one first."""
    book = game_named(game).rules
    rows = []
    for name in book.option_names:
        standard, values = getattr(book.sets[STANDARD], name), book.values(name)
        for value in dict.fromkeys([standard, *values]):
            meaning = say(
                f"rules.{game}.option.{name}.{spelt(value) if values or isinstance(value, str) else 'number'}"
            )
            rows.append(
                {
                    "game": game,
                    "option": name,
                    "value": value,
                    "standard": value == standard,
                    "meaning": meaning,
                }
            )
    return rows
