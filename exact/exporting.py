"""`exact.export`: a certificate as Lean or HTML, or a game in another program's format."""

import os
from pathlib import Path
from typing import Any

from exact.api import load, verify
from exact.base.errors import InputError, quote
from exact.base.files import PathLike, require_writable, write_text
from exact.check import Theorem
from exact.families.builtins import find_builtin
from exact.results import Result

PROOF_FORMATS = ("lean", "html")
GAME_FORMATS = ("csv", "nfg", "efg", "mps", "latex")


def export(source: Any, path: PathLike, *, to: str | None = None) -> None:
    """Write a certificate or solution as Lean or HTML, or a game as csv, nfg, efg, mps or latex.

    Without `to`, the file's ending gives the format.
    """
    to = choose_format(to, path)
    require_writable(path, source)
    write_text(path, exported(source, to))


def choose_format(to: str | None, path: PathLike | None) -> str:
    ending = Path(path or "").suffix.lower().lstrip(".")
    chosen = to or {"tex": "latex", "htm": "html"}.get(ending, ending)
    if chosen not in (formats := PROOF_FORMATS + GAME_FORMATS):
        given = f", not {quote(to)}" if to else ""
        raise InputError(f"--to must name one of {', '.join(formats)}{given}")
    return chosen


def exported(source: Any, to: str) -> str:
    if to in GAME_FORMATS:
        from exact.families.writers import write_game

        return write_game(load(source.game if isinstance(source, Result) else source), to)
    if to == "lean":
        from exact.render.lean import lean_source

        return lean_source(_theorem(source))
    from exact.render.html import theorem_page

    return theorem_page(_theorem(source))


def _theorem(source: Any) -> Theorem:
    if isinstance(source, Result):
        return source.theorem
    if isinstance(source, str) and find_builtin(source) and not os.path.exists(source):
        raise InputError(
            f"this format needs a certificate: `exact solve {source} -o FILE` writes one"
        )
    if not isinstance(source, str | os.PathLike | bytes | dict):
        raise InputError("this format needs a certificate, or the result of `exact.solve`")
    return verify(source)
