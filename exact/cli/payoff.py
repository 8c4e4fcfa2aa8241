"""`exact payoff`."""

from typing import Any

import click

from exact import api
from exact.cli.answers import answer
from exact.cli.options import (
    game_options,
    json_flag,
    output_option,
    repeated_option,
    strategy_option,
)


@click.command("payoff")
@click.argument("game")
@click.option("--row", metavar="P", help="The row player's strategy.")
@click.option("--column", metavar="Q", help="The column player's strategy.")
@strategy_option
@output_option
@json_flag
@repeated_option
@game_options
def command(row: str | None, column: str | None, **options: Any) -> None:
    """Compute the exact payoff of a strategy for each player, and prove it."""
    strategies = options.pop("strategies")
    answer(lambda game: api.payoff(game, row, column, strategies=strategies), **options)
