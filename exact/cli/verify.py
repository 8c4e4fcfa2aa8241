"""`exact verify`."""

from typing import Any

import click

from exact import api
from exact.base.errors import InputError, Rejected, Undecided
from exact.base.files import json_text
from exact.base.progress import report, showing_progress
from exact.check.verdicts.rulings import Audited
from exact.cli import failure_of
from exact.cli.options import game_options, json_flag
from exact.numbers.expressions import number_document
from exact.render.blocks import printable
from exact.render.json_output import to_json


@click.command("verify")
@click.argument("certificates", metavar="CERT...", nargs=-1, required=True)
@click.option("--game", help="Reject a certificate about any other game.")
@click.option("--value", metavar="V", help="Reject a certificate that proves any other value.")
@json_flag
@game_options
def command(
    certificates: tuple[str, ...], game: str | None, value: Any, as_json: bool, **options: Any
) -> None:
    """Check certificates and say what each proves."""
    expected = None if game is None else api.load(game, **options)
    if value is not None:
        number_document(value)  # a bad value is one usage error, not one for each file
    entries, codes = [], []
    for path in certificates:
        try:
            with showing_progress():
                report(f"checking {printable(path)}")
                theorem = api.verify(path, game=expected, value=value)
            verdict, words = "proved", theorem.statement
            entry = {"theorem": words, "value": to_json(theorem.value)}
            line = f"proved: {words}"
            facts = theorem.facts
            if isinstance(facts, Audited):  # its statement opens with its verdict
                entry["audit"], line = {"printed": facts.printed, "verdict": facts.verdict}, words
        except (Rejected, InputError, Undecided) as error:
            code, verdict = failure_of(error)
            codes.append(code)
            entry, line = {"reason": str(error)}, f"{verdict}: {error}"
        entries.append({"file": path, "verdict": verdict, **entry})
        if not as_json:
            click.echo(printable(f"{path}: {line}"), err=verdict == "error")
    if as_json:
        click.echo(json_text({"certificates": entries}), nl=False)
    click.get_current_context().exit(min(codes, default=0))
