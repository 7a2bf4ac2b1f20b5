"""`paipu serve`"""

import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from paipu.words import say
from paipu_cli import options
from paipu_cli.output import show
from paipu_cli.reading import read_input, tell_problems

_USUAL_PORT = 8754


def serve(
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SOURCE]", help="Log files, folders of them, or a store, to browse."),
    ] = None,
    port: Annotated[
        int, typer.Option("--port", min=0, max=65535, metavar="N", help="The port. 0 takes any that is free.")
    ] = _USUAL_PORT,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    network: Annotated[
        bool, typer.Option("--network", help="Let a phone on the same network in, by a secret address.")
    ] = False,
    folder: Annotated[
        Path | None,
        typer.Option(
            "--folder", metavar="DIR", help="Where your hands are kept. Default: in your data folder."
        ),
    ] = None,
    rules: options.RuleSet = None,
    set_: options.RuleOptions = None,
    jobs: options.Jobs = None,
) -> None:
    """Open the analysis board in a browser: enter a hand, try other moves, and practise.

    Example: paipu serve logs/
    """
    from platformdirs import user_data_path

    from paipu.show.board.listing import Listing
    from paipu.show.board.server import BoardServer

    listing, folder = None, folder or user_data_path("paipu", appauthor=False) / "board"
    if sources:
        given = read_input(sources, rules, set_, jobs=jobs)()
        tell_problems(given.gathered.ingested)
        given.guard(folder / "hands")
        listing = Listing(given.gathered, given.tables)
    board = BoardServer(folder, listing, port, on_network=network)
    own, *others = board.addresses
    show(own)
    if network:
        _show_to_a_phone(others)
    show(say("board.running", path=folder.absolute()))
    sys.stdout.flush()
    if not no_browser:
        webbrowser.open(own)
    with suppress(KeyboardInterrupt):
        board.run()
    show(say("board.stopped"))


def _show_to_a_phone(addresses: list[str]) -> None:
    import segno

    show(say("board.for_a_phone" if addresses else "board.no_network"))
    for address in addresses:
        show(address)
        segno.make(address).terminal(compact=True)
