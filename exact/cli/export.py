"""`exact export`."""

import sys
from typing import Any

import click

from exact.base.errors import InputError
from exact.base.files import require_writable, write_text
from exact.base.progress import showing_progress
from exact.cli.options import game_options
from exact.exporting import FORMATS, choose_format, exported
from exact.formats.options import ReadOptions


@click.command("export")
@click.argument("source", metavar="CERT|GAME")
@click.option(
    "--to",
    type=click.Choice(FORMATS),
    help="The format.  [default: from the file's ending]",
)
@click.option("-o", "--output", metavar="FILE", help="The file to write.  [default: print it]")
@game_options
def command(source: str, to: str | None, output: str | None, **options: Any) -> None:
    """Write a proof or a game in another format.

    A certificate becomes Lean, HTML, LaTeX or a .pyz that checks itself; a game becomes CSV,
    Gambit's formats, MPS or LaTeX.
    """
    to = choose_format(to, output)
    if output is not None:
        require_writable(output, source)
    with showing_progress():
        contents = exported(source, to, ReadOptions(**options))
    if output is None and isinstance(contents, bytes):
        if sys.stdout.isatty():
            raise InputError("this format is not text; name a file with -o")
        click.echo(contents, nl=False)
    elif output is None and isinstance(contents, str):
        click.echo(contents.encode("utf-8", "backslashreplace"), nl=False)
    elif output is not None:
        write_text(output, contents)
