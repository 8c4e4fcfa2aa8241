"""`exact solve`."""

from typing import Any

import click

from exact import api
from exact.cli.options import game_options, json_flag
from exact.cli.status import showing_progress
from exact.enumeration import Incomplete, equilibria
from exact.errors import Undecided
from exact.files import json_text, require_writable
from exact.render.blocks import Fact
from exact.render.terminal import show
from exact.results import Result


@click.command("solve")
@click.argument("game")
@click.option("-o", "--output", metavar="FILE.cert.json", help="Write the certificate here.")
@click.option(
    "--all",
    "list_all",
    is_flag=True,
    help="List every extreme equilibrium of a table, and prove that none is missing.",
)
@json_flag
@game_options
def command(game: str, output: str | None, list_all: bool, as_json: bool, **options: Any) -> None:
    """Solve a game and check the proof.

    GAME is a file, - for standard input, or a built-in that `exact games` lists.
    """
    if output is not None:
        require_writable(output, game)
    try:
        with showing_progress():
            loaded = api.load(game, **options)
            result = equilibria(loaded) if list_all else api.solve(loaded)
            if output is not None:
                result.save(output)
    except Incomplete as stop:
        _print(stop.partial, as_json, None)
        raise
    except Undecided as stop:
        # An unsolved continuous game may still come with proved bounds on its value.
        if output is not None and (bounds := getattr(stop, "certificate", None)):
            Result(loaded, bounds).save(output)
        raise
    _print(result, as_json, output)


def _print(result: Result, as_json: bool, output: str | None) -> None:
    if as_json:
        click.echo(json_text(result.to_json()), nl=False)
    else:
        show(result._blocks() + ([] if output is None else [Fact("Certificate", output)]))
