"""`exact audit`."""

from typing import Any

import click

from exact import api
from exact.base.errors import InputError
from exact.base.files import json_text, make_folder, require_writable
from exact.base.progress import showing_progress
from exact.claims.report import Audit
from exact.cli.answers import full_flag, tables_read
from exact.cli.options import (
    concept_option,
    game_options,
    json_flag,
    repeated_option,
    strategy_option,
)
from exact.render.blocks import Fact, count
from exact.render.terminal import show


@click.command("audit")
@click.argument("sources", metavar="FILE.claims.toml... | GAME", nargs=-1, required=True)
@click.option("--row", metavar="P", help="A strategy claimed optimal for the row player.")
@click.option("--column", metavar="Q", help="A strategy claimed optimal for the column player.")
@click.option(
    "--value", metavar="V", help="The claimed value; in a general-sum game both payoffs, as 3,1."
)
@strategy_option
@concept_option
@repeated_option
@click.option("--partial", is_flag=True, help="What a strategy leaves out is free, not zero.")
@click.option("--within", metavar="EPS", help="Claim only that nobody gains more than EPS.")
@click.option("-o", "--output", metavar="DIR", help="Write the certificates into this folder.")
@click.option("--html", metavar="FILE", help="Write a report as one offline page.")
@full_flag
@json_flag
@game_options
def command(
    sources: tuple[str, ...], output: str | None, html: str | None, as_json: bool, **options: Any
) -> None:
    """Give each claim a verdict: proved, rounded, refuted or undecided.

    P and Q hold one probability for each strategy (2/5,0.2,40%), or label=probability pairs.
    """
    claimed = any(options[key] is not None for key in ("row", "column", "strategies", "value"))
    if claimed and len(sources) > 1:
        raise InputError("--row, --column and --value take one game; quote any spaces in them")
    if output is not None:
        make_folder(output)
    for source in sources if html is not None else ():
        require_writable(str(html), source)
    with showing_progress():
        result = Audit(c for source in sources for c in api.audit(source, **options))
    if html is not None:
        require_writable(html)  # now that every input is known, and before any other output
    *verdicts, tally = result._blocks()
    blocks = [*verdicts, *tables_read(sources, result), tally]
    if output is not None:
        blocks.append(
            Fact("Certificates", f"{count(len(result.save(output)), 'file')} in {output}")
        )
    if html is not None:
        result.save_html(html)
        blocks.append(Fact("Report", html))
    if as_json:
        click.echo(json_text(result.to_json()), nl=False)
    else:
        show(blocks)
    unexpected = {claim.verdict for claim in result if not claim.ok}
    click.get_current_context().exit(3 if unexpected == {"undecided"} else int(bool(unexpected)))
