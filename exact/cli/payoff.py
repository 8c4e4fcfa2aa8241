"""`exact payoff`."""

from typing import Any

import click

from exact import api
from exact.cli.answers import answer
from exact.cli.options import game_options, json_flag, output_option


@click.command("payoff")
@click.argument("game")
@click.option("--row", metavar="P", required=True, help="The row player's strategy.")
@click.option("--column", metavar="Q", required=True, help="The column player's strategy.")
@output_option
@json_flag
@game_options
def command(row: str, column: str, **options: Any) -> None:
    """Compute the exact payoff of two strategies, and prove it."""
    answer(lambda game: api.payoff(game, row, column), **options)
