"""`exact verify`."""

from contextlib import suppress
from typing import Any

import click

from exact import api
from exact.base.errors import InputError, Rejected, Undecided
from exact.base.files import json_text
from exact.base.progress import report, showing_progress
from exact.check.verdicts.rulings import Audited
from exact.cli import failure_of
from exact.cli.options import game_options, json_flag, repeated_option
from exact.numbers.expressions import number_document
from exact.render.blocks import printable
from exact.render.json_output import to_json


@click.command("verify")
@click.argument("certificates", metavar="CERT...", nargs=-1, required=True)
@click.option("--game", help="Reject a certificate about any other game.")
@click.option("--value", metavar="V", help="Reject a certificate that proves any other value.")
@json_flag
@repeated_option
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
            reason = str(error)
            if isinstance(error, Rejected) and _is_about_symmetric(path, game, options):
                reason += "; add --symmetric, which the concept 'ess' implies"
            entry, line = {"reason": reason}, f"{verdict}: {reason}"
        entries.append({"file": path, "verdict": verdict, **entry})
        if not as_json:
            click.echo(printable(f"{path}: {line}"), err=verdict == "error")
    if as_json:
        click.echo(json_text({"certificates": entries}), nl=False)
    click.get_current_context().exit(min(codes, default=0))


def _is_about_symmetric(path: str, game: str | None, options: dict[str, Any]) -> bool:
    """Would the certificate pass, if the game's one table were read as a symmetric game?"""
    if game is None or options["symmetric"] or "-" in (path, game):
        return False
    with suppress(Rejected, InputError, Undecided):
        return bool(api.verify(path, game=game, **{**options, "symmetric": True}))
    return False
