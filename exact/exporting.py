"""A certificate as Lean, HTML, LaTeX or a program, or a game in another program's format."""

import os
import re
from pathlib import Path

from exact.base.detail import in_full
from exact.base.errors import InputError, quote
from exact.base.files import PathLike, json_text, read_bytes
from exact.base.game import Document, Raw
from exact.check import Theorem, verify
from exact.check.verdicts.rulings import Audited
from exact.families import family, view
from exact.families.conversions import has_table
from exact.families.summaries import as_read, statement
from exact.formats.options import ReadOptions
from exact.loading import is_name, load_game
from exact.reading import AlreadyRead
from exact.render.blocks import Fact, Grid
from exact.results import Result

FORMATS = ("lean", "html", "csv", "nfg", "efg", "mps", "latex", "pyz")
_FOR_PROOFS = ("lean", "html", "pyz", "latex")  # the last is for games too
# Even a damaged certificate keeps one of its keys; no JSON game has any of them at its top.
_CERTIFICATE = re.compile(rb'"format"\s*:\s*"exact/|"(?:claim|proof)"\s*:\s*\{')

_SHOWN = ("value", "not-nash", "nash")  # the steps of an audit that a report shows, by preference


def choose_format(to: str | None, path: PathLike | None) -> str:
    """The format asked for, or else the one that the file's ending names."""
    ending = Path(path or "").suffix.lower().lstrip(".")
    chosen = to or {"tex": "latex", "htm": "html"}.get(ending, ending)
    if chosen not in FORMATS:
        given = f", not {quote(to)}" if to else ""
        raise InputError(f"--to must name one of {', '.join(FORMATS)}{given}")
    return chosen


def exported(source: Raw, to: str, options: ReadOptions) -> str | bytes:
    """The contents of the file."""
    if to == "pyz" and isinstance(source, Result):
        source = source._proved.certificate
    if to == "pyz" and isinstance(source, Theorem):
        raise InputError("this format needs the certificate, which a theorem does not hold")
    # A result whose game has no table to write is written as its theorem.
    is_table = to == "latex" and isinstance(source, Result) and has_table(source.game)
    if to not in _FOR_PROOFS or is_table:
        return _game_text(source.game if isinstance(source, Result) else source, to, options)
    if isinstance(source, Result | Theorem):
        return _proof_text(source.theorem if isinstance(source, Result) else source, to)
    if isinstance(source, bytes | dict):
        return _proof_file(source, to)
    is_path = isinstance(source, str | os.PathLike)
    data = read_bytes(source) if is_path and _is_file(source, to) else None
    if data is not None and (str(source).endswith(".cert.json") or _CERTIFICATE.search(data)):
        return _proof_file(data, to)
    if to == "latex":
        game = source if data is None else AlreadyRead(os.fspath(source), data)
        return _game_text(game, to, options)
    if not is_path:
        raise InputError("this format needs a certificate, or the result of `exact.solve`")
    raise InputError(
        f"this format needs a certificate, which {source} is not: "
        f"`exact solve {source} -o FILE` writes one"
    )


def _is_file(source: PathLike, to: str) -> bool:
    """Where a game will do, a name means the built-in, and `load_game` explains a missing file."""
    is_builtin = isinstance(source, str) and is_name(source)
    is_there = source == "-" or os.path.exists(source)
    return is_there and not is_builtin if to == "latex" else is_there or not is_builtin


def _game_text(source: Raw, to: str, options: ReadOptions) -> str:
    from exact.writing import write_game

    return write_game(load_game(source, options), to)


def _proof_file(certificate: bytes | Document, to: str) -> str | bytes:
    if to != "pyz":
        return _proof_text(verify(certificate), to)
    from exact.travelling import proof_archive

    return proof_archive(
        certificate if isinstance(certificate, bytes) else json_text(certificate).encode()
    )


def _proof_text(theorem: Theorem, to: str) -> str:
    """An audit's verdict is shown with the solution that it rests on, if it rests on one."""
    own = family(theorem.game.family)
    steps = theorem.facts.steps if isinstance(theorem.facts, Audited) else ()
    own_steps = [step for step in steps if step.game is theorem.game]
    shown = next((step for kind in _SHOWN for step in own_steps if step.kind == kind), theorem)
    theorems = [theorem] if shown is theorem else [theorem, shown]
    if to == "lean":
        return own.lean(shown)
    names = ["Verdict" if each.kind == "audit" else "Theorem" for each in theorems]
    table = as_read(shown)
    if any(isinstance(block, Grid) and block.is_cut for block in table):
        table = []
    if to == "latex":
        from exact.render.latex import theorem_latex

        with in_full():
            said = list(map(Fact, names, map(statement, theorems)))
            return theorem_latex(said, view(shown).summary(shown), table)
    from exact.render.html import theorem_page

    pictures = None if shown.kind == "audit" else own.pictures(shown)
    said = list(map(Fact, names, (each.statement for each in theorems)))
    return theorem_page(said, shown, view(shown), pictures, table)
