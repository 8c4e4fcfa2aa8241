"""`exact reply`."""

from typing import Any

import click

from exact import api
from exact.cli.answers import answer
from exact.cli.options import game_options, json_flag, output_option


@click.command("reply")
@click.argument("game")
@click.option("--row", metavar="P", help="Reply to this strategy of the row player.")
@click.option("--column", metavar="Q", help="Reply to this strategy of the column player.")
@click.option(
    "--player",
    type=click.Choice(["row", "column"]),
    help="Whose best reply to give as a formula.  [default: row]",
)
@output_option
@json_flag
@game_options
def command(row: str | None, column: str | None, player: str | None, **options: Any) -> None:
    """Find the best reply to a strategy, and prove it.

    With no strategy, a continuous game's best reply is given as a formula.
    """
    answer(lambda game: api.best_reply(game, row=row, column=column, player=player), **options)
