"""`exact dominance`."""

from typing import Any

import click

from exact import api
from exact.cli.answers import answer, full_flag
from exact.cli.options import game_options, json_flag, output_option


@click.command("dominance")
@click.argument("game")
@click.option("--weak", is_flag=True, help="Remove weakly dominated strategies too.")
@output_option
@full_flag
@json_flag
@game_options
def command(game: str, weak: bool, output: str | None, as_json: bool, **options: Any) -> None:
    """Remove dominated strategies, round by round.

    A mixed strategy may dominate. Each removal is proved, and so is that no more is possible.
    """
    answer(lambda loaded: api.dominance(loaded, weak=weak), game, output, as_json, **options)
