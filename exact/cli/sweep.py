"""`exact sweep`."""

from pathlib import Path
from typing import Any

import click

from exact.base.errors import Fault, Rejected
from exact.base.files import json_text
from exact.base.progress import showing_progress
from exact.cli import FAILURES, complain, failure_of
from exact.cli.options import game_options, json_flag
from exact.formats.options import ReadOptions
from exact.render.blocks import count, printable
from exact.render.json_output import to_json
from exact.sweep import sweep, table
from exact.sweep.steps import Outcome


@click.command("sweep")
@click.argument("games", metavar="GAME...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="DIR", required=True, help="The folder for the results.")
@click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(1, 10_000),
    help="Solve at most N games at once.  [default: one for each core]",
)
@click.option("--scheduler", metavar="ADDRESS", help="Solve on this Dask cluster.")
@json_flag
@game_options
def command(
    games: tuple[str, ...],
    output: str,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Solve many games into one folder.

    GAME is a file, a built-in, or a family such as search:1..300. Each game gets a certificate
    and a line in values.csv. Run the same command again to resume.
    """
    folder = Path(output)
    try:
        with showing_progress():
            outcomes = sweep(games, folder, ReadOptions(**options), jobs, scheduler, _notify)
    except KeyboardInterrupt:
        raise KeyboardInterrupt("run the same command again to resume") from None
    codes = [_exit_code(outcome.failure) for outcome in outcomes if outcome.failure]
    if as_json:
        click.echo(json_text({"games": list(map(_entry, outcomes))}), nl=False)
    else:
        kept, proved = sum(outcome.is_kept for outcome in outcomes), len(outcomes) - len(codes)
        click.echo(
            f"Proved {proved:,} of {count(len(outcomes), 'game')}: "
            f"{proved - kept:,} solved, {kept:,} kept from before"
        )
        if proved:
            click.echo(printable(f"Values: {folder / table.NAME}"))
    click.get_current_context().exit(min(codes, default=0))


def _exit_code(failure: Exception) -> int:
    """A certificate that we made, and that the checker rejects, is our fault and no verdict."""
    return FAILURES[Fault][0] if isinstance(failure, Rejected) else failure_of(failure)[0]


def _notify(outcome: Outcome) -> None:
    source = outcome.task.source
    messages = [("warning", warning) for warning in outcome.warnings]
    if outcome.failure:
        messages.append((failure_of(outcome.failure)[1], str(outcome.failure)))
    for prefix, message in messages:
        complain(prefix, message if message.startswith(source) else f"{source}: {message}")


def _entry(outcome: Outcome) -> dict[str, Any]:
    entry = {"game": outcome.task.source}
    if outcome.task.setting:
        entry["parameter"] = outcome.task.setting
    if outcome.failure:
        verdict = failure_of(outcome.failure)[1]
        return {**entry, "verdict": verdict, "reason": str(outcome.failure)}
    certificate = str(outcome.file)
    return {**entry, "verdict": "proved", "value": to_json(outcome.value), "file": certificate}
