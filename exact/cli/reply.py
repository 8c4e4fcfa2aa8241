"""`exact reply`."""

from collections.abc import Callable
from typing import Any

import click

from exact import api
from exact.cli.options import game_options, json_flag
from exact.cli.status import showing_progress
from exact.files import json_text, require_writable
from exact.render.blocks import Fact
from exact.render.terminal import show
from exact.results import Result

output_option = click.option(
    "-o", "--output", metavar="FILE.cert.json", help="Write the certificate here."
)


def answer(
    work: Callable[[Any], Result], game: str, output: str | None, as_json: bool, **options: Any
) -> None:
    """Do the work on the game, then save and print its result."""
    if output is not None:
        require_writable(output, game)
    with showing_progress():
        result = work(api.load(game, **options))
        if output is not None:
            result.save(output)
    if as_json:
        click.echo(json_text(result.to_json()), nl=False)
    else:
        show(result._blocks() + ([] if output is None else [Fact("Certificate", output)]))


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
    from exact.replies import best_reply

    answer(lambda game: best_reply(game, row=row, column=column, player=player), **options)
