"""`exact solve`."""

import os
from typing import Any

import click

from exact import api
from exact.cli.options import game_options, json_flag
from exact.cli.status import showing_progress
from exact.errors import InputError
from exact.files import json_text, require_writable
from exact.render.blocks import Fact
from exact.render.terminal import show


@click.command("solve")
@click.argument("game")
@click.option("-o", "--output", metavar="FILE.cert.json", help="Write the certificate here.")
@json_flag
@game_options
def command(game: str, output: str | None, as_json: bool, **options: Any) -> None:
    """Solve a game and check the proof.

    GAME is a file, - for standard input, or a built-in that `exact games` lists.
    """
    if output is not None:
        require_writable(output)
        if os.path.exists(game) and os.path.exists(output) and os.path.samefile(game, output):
            raise InputError(f"writing {output} would overwrite the game")
    with showing_progress():
        result = api.solve(api.load(game, **options))
        if output is not None:
            result.save(output)
    if as_json:
        click.echo(json_text(result.to_json()), nl=False)
    else:
        show(result._blocks() + ([] if output is None else [Fact("Certificate", output)]))
