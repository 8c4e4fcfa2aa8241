"""The `exact` command: one thin module per subcommand, and the exit codes."""

import gc
import io
import os
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from exact import __version__
from exact.base.errors import Fault, InputError, InputWarning, Rejected, Undecided
from exact.base.files import guarding_inputs
from exact.render.blocks import printable

COMMANDS = ("solve", "verify", "audit", "reply", "payoff", "dominance", "sweep", "export", "games")
# In order of precedence, for the exit code of several files.
FAILURES = {
    Rejected: (1, "rejected"),
    InputError: (2, "error"),
    Undecided: (3, "undecided"),
    Fault: (70, "error"),
}
_CHECKING = ("verify", "export")  # the commands that take users' certificates


def failure_of(error: Exception) -> tuple[int, str]:
    """The exit code, and the word that opens the message."""
    return next(FAILURES[kind] for kind in FAILURES if isinstance(error, kind))


def complain(prefix: str, message: object) -> None:
    """Print one line to standard error."""
    click.echo(f"{prefix}: {printable(str(message))}", err=True)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"exact.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """click keeps only the last use of an option, which would drop a claim in silence."""
        name, command, rest = super().resolve_command(ctx, args)
        if command is not None:
            own = click.Context(command, ctx, name)
            *_, given = command.make_parser(own).parse_args(list(rest))
            for option in given:
                is_switch = getattr(option, "is_flag", False) and not option.secondary_opts
                if given.count(option) > 1 and not (option.multiple or is_switch):
                    spelling = " or ".join([*option.opts, *option.secondary_opts])
                    raise InputError(
                        f"{spelling} is given twice; give it once"
                        + (", or list several claims in a claims file" if name == "audit" else "")
                    )
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        gc.set_threshold(100_000)  # large games are millions of small objects, and no garbage
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        try:
            with warnings.catch_warnings(), guarding_inputs():
                warnings.simplefilter("always", InputWarning)
                warnings.showwarning = lambda message, *_, **__: complain("warning", message)
                super().invoke(ctx)
                sys.stdout.flush()
                return
        except (Rejected, InputError, Undecided) as error:
            is_ours = isinstance(error, Rejected) and ctx.invoked_subcommand not in _CHECKING
            failure = Fault.of(error) if is_ours else error
            code, prefix = failure_of(failure)
            message = str(failure)
        except MemoryError:
            code, prefix, message = 3, "undecided", "the machine ran out of memory"
        except KeyboardInterrupt as error:
            code, prefix, message = 130, "interrupted", str(error) or "no result"
        except OSError as error:
            # Python flushes once more at exit, which would fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                ctx.exit(141)
            code, prefix, message = 2, "error", str(error)
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except Exception as error:
            (code, prefix), message = FAILURES[Fault], str(Fault.of(error))
        complain(prefix, message)
        ctx.exit(code)


@click.group("exact", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="exact")
def main() -> None:
    """Solve games in exact arithmetic and prove the answers.

    Exit codes: 0 proved, 1 rejected or refuted, 2 bad input, 3 undecided,
    70 a fault in exact itself.
    """
