"""`exact reply`."""

from typing import Any

import click

from exact import api
from exact.cli.answers import answer
from exact.cli.options import game_options, json_flag, output_option, strategy_option


@click.command("reply")
@click.argument("game")
@click.option("--row", metavar="P", help="Reply to this strategy of the row player.")
@click.option("--column", metavar="Q", help="Reply to this strategy of the column player.")
@click.option(
    "--player",
    metavar="SIDE|N",
    help="Who replies: row, column, or a number from 1.  [default: the first with no strategy]",
)
@strategy_option
@output_option
@json_flag
@game_options
def command(player: str | None, **options: Any) -> None:
    """Find the best reply to a strategy, and prove it.

    With no strategy, a continuous game's best reply is given as a formula.
    """
    given = {key: options.pop(key) for key in ("row", "column", "strategies")}
    replier = int(player) - 1 if player and player.isdecimal() and len(player) < 9 else player
    answer(lambda game: api.best_reply(game, player=replier, **given), **options)
