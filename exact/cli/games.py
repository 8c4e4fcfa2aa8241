"""`exact games`."""

import textwrap

import click

from exact.families.builtins import BUILTINS


@click.command("games")
def command() -> None:
    """List the built-in games and their rules."""
    for builtin in BUILTINS:
        click.secho(builtin.usage, bold=True)
        click.echo(textwrap.indent(textwrap.fill(builtin.rules, 76), "    "))
