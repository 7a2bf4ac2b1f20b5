"""`paipu check`"""

from typing import Annotated

import typer

from paipu_cli.options import RuleOptions, TheGame, pairs
from paipu_cli.output import VIOLATION_FOUND, show_lines, until_pipe_closes


def check(
    plays: Annotated[
        list[str],
        typer.Argument(metavar="CARDS", help="The plays, in order. Put each in quotes if it has spaces."),
    ],
    game: TheGame = "guandan",
    level: Annotated[
        str | None, typer.Option("--level", metavar="RANK", help="The level of play. Guandan needs it.")
    ] = None,
    wild: Annotated[
        str | None, typer.Option("--wild", metavar="RANK", help="Dou Dizhu: the wild rank, if there is one.")
    ] = None,
    rules: Annotated[
        str | None, typer.Option("--rules", metavar="NAME", help="A rule set. Default: standard.")
    ] = None,
    set_: RuleOptions = None,
) -> None:
    """Does this beat that? Say what each play is, and whether it may follow the one before.

    Exits with 1 if one is no combination, or does not beat.

    Example: paipu check "SA DA" "S5 C5" --level 5
    """
    from paipu.audit.check import check_plays
    from paipu.rules.cards.jokers import spelt_together

    options = pairs([*([f"base={rules}"] if rules else []), *(set_ or ())])
    answers = check_plays(spelt_together(plays), game, level, wild, options)
    with until_pipe_closes():
        show_lines(line for answer in answers for line in answer.lines)
    if not all(answer.is_legal for answer in answers):
        raise typer.Exit(VIOLATION_FOUND)
