"""Options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

from exact.claims.fields import CONCEPTS
from exact.formats.options import CHOICES

json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON, with every digit.")
output_option = click.option(
    "-o", "--output", metavar="FILE.cert.json", help="Write the certificate here."
)
strategy_option = click.option(
    "--strategy",
    "strategies",
    metavar="P",
    multiple=True,
    callback=lambda _context, _option, given: given or None,
    help="Repeated: a strategy for each player, in order.",
)
repeated_option = click.option(
    "--repeated", metavar="D", help="Play the table for ever, with this discount."
)
concept_option = click.option(
    "--concept", type=click.Choice(list(CONCEPTS)), help="The kind of solution.  [default: nash]"
)

_GAME_OPTIONS = (
    click.option(
        "--payoffs-for",
        type=click.Choice(CHOICES["payoffs_for"]),
        help="The player who receives a table's payoffs and maximises.  [default: row]",
    ),
    click.option("--header/--no-header", default=None, help="Whether the first row is labels."),
    click.option(
        "--row-labels/--no-row-labels", default=None, help="Whether the first column is labels."
    ),
    click.option("--decimal", type=click.Choice(CHOICES["decimal"]), help="The decimal mark."),
    click.option(
        "--dates",
        type=click.Choice(CHOICES["dates"]),
        help="Read dates as the fractions that a spreadsheet converted.",
    ),
    click.option("--sheet", metavar="NAME", help="The sheet of an .xlsx workbook."),
    click.option(
        "--format",
        type=click.Choice(CHOICES["format"]),
        help="Whether the file is one plain table, or lrsnash's input.",
    ),
    click.option(
        "--floats/--no-floats",
        default=None,
        help="Whether long decimals carry a float's noise, or count digit for digit.",
    ),
    click.option("--pairs", is_flag=True, default=None, help="Cells such as 3,1 are pairs."),
    click.option(
        "--symmetric",
        is_flag=True,
        default=None,
        help="The square table holds the row player's payoffs in a symmetric game.",
    ),
    click.option("--diagonal", metavar="V", help="The payoff of an empty or marked mirror match."),
    click.option(
        "--parameter",
        metavar="t=0..1",
        multiple=True,
        callback=lambda _context, _option, given: ",".join(given) if given else None,
        help="The game's symbol and its range; t=0..inf is open above, and t=1/2 substitutes.",
    ),
    click.option(
        "--assume",
        metavar='"0 < V < C"',
        multiple=True,
        callback=lambda _context, _option, given: ", ".join(given) if given else None,
        help="The game's symbols, and the conditions that they meet.",
    ),
)


def game_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The keyword arguments of `exact.load`."""
    for option in reversed(_GAME_OPTIONS):
        command = option(command)
    return command
