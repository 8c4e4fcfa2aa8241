"""One checked result, from a game's name to the terminal."""

from collections.abc import Callable
from typing import Any

import click

from exact import api
from exact.base.files import json_text, require_writable
from exact.base.game import Game
from exact.cli.status import showing_progress
from exact.render.blocks import Fact
from exact.render.terminal import show
from exact.results import Result


def answer(
    work: Callable[[Game], Result], game: str, output: str | None, as_json: bool, **options: Any
) -> None:
    """Do the work on the game, then save and print its result."""
    if output is not None:
        require_writable(output, game)
    with showing_progress():
        result = work(api.load(game, **options))
        if output is not None:
            result.save(output)
    print_result(result, as_json, output)


def print_result(result: Result, as_json: bool, output: str | None) -> None:
    if as_json:
        click.echo(json_text(result.to_json()), nl=False)
    else:
        show(result._blocks() + ([] if output is None else [Fact("Certificate", output)]))
