"""A certificate as Lean or HTML, or a game in another program's format."""

import os
from pathlib import Path

from exact.base.errors import InputError, quote
from exact.base.files import PathLike, read_bytes
from exact.base.game import Raw
from exact.check import Theorem, verify
from exact.families import family, view
from exact.families.builtins import find_builtin
from exact.formats.options import ReadOptions
from exact.loading import load_game
from exact.results import Result

PROOF_FORMATS = ("lean", "html")
GAME_FORMATS = ("csv", "nfg", "efg", "mps", "latex")


def choose_format(to: str | None, path: PathLike | None) -> str:
    ending = Path(path or "").suffix.lower().lstrip(".")
    chosen = to or {"tex": "latex", "htm": "html"}.get(ending, ending)
    if chosen not in (formats := PROOF_FORMATS + GAME_FORMATS):
        given = f", not {quote(to)}" if to else ""
        raise InputError(f"--to must name one of {', '.join(formats)}{given}")
    return chosen


def exported(source: Raw, to: str, options: ReadOptions) -> str:
    if to in GAME_FORMATS:
        from exact.writing import write_game

        game = source.game if isinstance(source, Result) else source
        return write_game(load_game(game, options), to)
    theorem = _theorem(source)
    own = family(theorem.game.family)
    if to == "lean":
        return own.lean(theorem)
    from exact.render.html import theorem_page

    return theorem_page(theorem, view(theorem), own.pictures(theorem))


def _theorem(source: Raw) -> Theorem:
    if isinstance(source, Result):
        return source.theorem
    if isinstance(source, str) and find_builtin(source) and not os.path.exists(source):
        raise InputError(
            f"this format needs a certificate: `exact solve {source} -o FILE` writes one"
        )
    if not isinstance(source, str | os.PathLike | bytes | dict):
        raise InputError("this format needs a certificate, or the result of `exact.solve`")
    return verify(source if isinstance(source, bytes | dict) else read_bytes(source))
