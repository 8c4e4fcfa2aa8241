"""`exact solve`."""

from typing import Any

import click

from exact import api
from exact.base.errors import InputError
from exact.base.game import Game
from exact.base.proving import PartlyProved
from exact.cli.answers import answer, full_flag, print_result
from exact.cli.options import concept_option, game_options, json_flag, output_option
from exact.formats.options import ReadOptions
from exact.results import Incomplete, Result


@click.command("solve")
@click.argument("game")
@output_option
@click.option(
    "--all",
    "list_all",
    is_flag=True,
    help="List every extreme equilibrium of a table or tree, and prove that none is missing.",
)
@concept_option
@click.option("--simplest", is_flag=True, help="Spend longer to find short fractions.")
@click.option(
    "--digits",
    type=click.IntRange(1, api.MAX_DIGITS),
    metavar="N",
    help="Prove bounds on the value to N digits, and skip the exact answer.",
)
@full_flag
@json_flag
@game_options
def command(game: str, output: str | None, list_all: bool, as_json: bool, **options: Any) -> None:
    """Solve a game and check the proof.

    GAME is a file, - for standard input, or a built-in that `exact games` lists.
    """

    concept, simplest = options.pop("concept") or "nash", options.pop("simplest")
    if simplest and list_all:
        raise InputError("--simplest chooses one solution and --all lists them; give only one")

    digits = options.pop("digits")
    if digits and list_all:
        raise InputError("--digits bounds the value and --all lists equilibria; give only one")
    options["symmetric"] = ReadOptions(symmetric=options["symmetric"]).under(concept).symmetric

    def work(loaded: Game) -> Result:
        try:
            if list_all:
                return api.equilibria(loaded, concept=concept)
            return api.solve(loaded, concept=concept, simplest=simplest, digits=digits)
        except PartlyProved as stop:
            # An unsolved continuous game may still come with proved bounds on its value.
            if output is not None:
                Result(stop.proved).save(output)
            raise

    try:
        answer(work, game, output, as_json, **options)
    except Incomplete as stop:
        print_result(stop.partial, as_json, None)
        raise
