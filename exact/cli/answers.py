"""One checked result, from a game's name to the terminal."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

from exact import api
from exact.base.detail import in_full
from exact.base.files import json_text, require_writable
from exact.base.game import Game
from exact.base.progress import showing_progress
from exact.cli import complain
from exact.families.builtins import find_builtin
from exact.families.summaries import as_read
from exact.render.blocks import Block, Fact
from exact.render.terminal import show
from exact.results import Result

if TYPE_CHECKING:
    from exact.claims.report import Audit

full_flag = click.option(
    "--full",
    is_flag=True,
    expose_value=False,
    callback=lambda context, _option, wanted: context.with_resource(in_full(wanted)),
    help="Abbreviate nothing: print every row and every digit.",
)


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
    """For people or as JSON. `output` is where the certificate was written."""
    if as_json:
        click.echo(json_text(result.to_json()), nl=False)
        if result._note:
            complain("note", result._note)
    else:
        show(result._blocks() + ([] if output is None else [Fact("Certificate", output)]))


def tables_read(sources: Sequence[str], audit: "Audit") -> list[Block]:
    """The tables that an audit's verdicts are about. A bare built-in cannot be misread."""
    if all(map(find_builtin, sources)):
        return []
    games = {id(t.game): t for claim in audit for t in claim.theorems}
    return [block for theorem in games.values() for block in as_read(theorem)]
