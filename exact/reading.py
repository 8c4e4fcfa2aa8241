"""Any game file. The format is told from the contents, so standard input works too.

Each table is in order: the first format that recognises the contents reads them.
"""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import AnyStr, Generic, NamedTuple

from exact.base.errors import InputError, located, quote
from exact.base.files import PathLike, decode, read_bytes, without_fences
from exact.base.game import Document, Game, Raw
from exact.families.normal_form.files import bimatrix_json, matrix_json
from exact.families.normal_form.files.exported_csv import is_exported, read_exported, read_grid
from exact.families.normal_form.files.latex import read_latex
from exact.families.normal_form.files.lrsnash import is_lrsnash, read_lrsnash
from exact.families.normal_form.files.nested import with_diagonal
from exact.families.normal_form.files.nfg import read_nfg
from exact.families.parametric.lists import formula_rows
from exact.families.polytope import json_file
from exact.families.protocol import named
from exact.families.tree.efg import read_efg
from exact.formats import brackets, consoles, latex_tables
from exact.formats.arrays import read_array
from exact.formats.doubles import limit_exponents, respelled, respelling, with_digits
from exact.formats.json_text import parse_json
from exact.formats.options import ReadOptions
from exact.formats.sheets.grid import split_text
from exact.formats.unread import refuse_unread


class Format(NamedTuple, Generic[AnyStr]):
    """How a format is recognised, and how it is read."""

    name: str  # `--format` passes over all the others
    recognise: Callable[[AnyStr, ReadOptions], object]
    read: Callable[[AnyStr, ReadOptions], Game]


@dataclass(frozen=True)
class AlreadyRead(os.PathLike[str]):
    """A path with its contents, since a pipe cannot be read twice."""

    path: str
    data: bytes

    def __fspath__(self) -> str:
        return self.path

    __str__ = __fspath__


def read_file(path: PathLike, options: ReadOptions) -> Game:
    """The game in a file, or with `-` on standard input."""
    if isinstance(path, AlreadyRead):
        return read_data(path.data, path.path, options)
    return read_data(read_bytes(path), path, options)


def read_data(data: bytes, path: PathLike, options: ReadOptions) -> Game:
    """The game in these bytes. Errors name the path."""
    with located("standard input" if path == "-" else path):
        refuse_unread(data)
        return next(f for f in BINARY_FORMATS if f.recognise(data, options)).read(data, options)


def read_text(text: str, options: ReadOptions) -> Game:
    """The game in this text, without any Markdown fence around it."""
    if not is_exported(text):  # whose labels may hold anything
        text = without_fences(text)
    formats = [f for f in TEXT_FORMATS if options.format in (None, f.name)]
    limit_exponents(text)
    return next(f for f in formats if f.recognise(text, options)).read(text, options)


def _starts(pattern: AnyStr) -> Callable[[AnyStr, ReadOptions], object]:
    return lambda contents, _: re.match(pattern, contents)


def _holds(pattern: AnyStr) -> Callable[[AnyStr, ReadOptions], object]:
    return lambda contents, _: re.search(pattern, contents[:100_000])


def _read_workbook(data: bytes, options: ReadOptions) -> Game:
    from exact.formats.sheets.workbook import read_sheet

    grid = read_sheet(data, options)
    limit_exponents(" ".join(chain.from_iterable(row.cells for row in grid.rows)))
    return read_grid(grid, options)


def _read_array(data: bytes, options: ReadOptions) -> Game:
    array = read_array(data)
    if array.dtype.kind == "U":
        limit_exponents(" ".join(array.flat))
    elif array.dtype == float and options.floats is None:
        import numpy as np

        doubles = np.unique(array)
        if len(doubles) <= _MAX_NOISY_DOUBLES:
            respelling(" ".join(map(repr, doubles.tolist())), None)  # which stops at noise
    return _read_node(with_digits(array) if options.floats is False else array, options)


def _read_toml(text: str, options: ReadOptions) -> Game:
    from exact.families.continuous.toml_file import from_toml

    return from_toml(text, options)


def _read_poker(text: str, _options: ReadOptions) -> Game:
    from exact.families.poker.toml_file import from_toml

    return from_toml(text)


def _read_brackets(text: str, options: ReadOptions) -> Game:
    try:
        node = parse_json(text)  # which is much the faster
    except InputError:
        if _JSON_COMMENT.search(text):
            raise
        node = brackets.parse_brackets(text)
    return _read_node(node, options)


def _read_node(node: Raw, options: ReadOptions) -> Game:
    if not isinstance(node, dict):
        node = {"payoffs": node}
    if "proof" in node:
        raise InputError("this is a certificate, not a game; check it with `exact verify`")
    node = respelled(node, options.floats)
    if options.pairs and "payoffs" in node and "kind" not in node:
        node["kind"] = "bimatrix"
    node |= {key: with_diagonal(node[key], options) for key in node.keys() & {"payoffs", "data"}}
    implied = "polytope" if "C" in node else "stochastic" if "states" in node else "matrix"
    kind = node.get("kind", implied)
    if not isinstance(kind, str) or kind not in JSON_KINDS:
        raise InputError(f"the kind {quote(kind)} is not one of: {', '.join(JSON_KINDS)}")
    return JSON_KINDS[kind](node, options)


def _read_table(text: str, options: ReadOptions) -> Game:
    return read_grid(split_text(text, options), options)


def _refuse_abbreviated(_text: str, _options: ReadOptions) -> Game:
    raise InputError(
        "the program that printed this table left part of it out; "
        "save all of it, with numpy.savetxt, pandas's to_csv or R's write.csv"
    )


_GAMBIT = r"(?i)(?:\s|#.*)*+{}\s+(?:[0-9]|\Z)"
_MAX_NOISY_DOUBLES = 100_000  # a table of more is not one of short decimals
_JSON = (
    r'(?m)\s*(/[/*](?s:.*?)^\s*[\[{]|\[(?=\s*[-\[\]0-9"{])[^"]*+"|\{\s*(["}]|//)'
    r"|\[[][\s]*+(null|true|false|\{|\Z))"
)
_JSON_COMMENT = re.compile(r"[\s,]//(?! *(MatrixForm|[0-9]))|/\*")
_POKER = r"""(?m)^[ \t]*(betting[ \t]*=[ \t]*["']|kind[ \t]*=[ \t]*["']poker)"""
_TOML = (
    r"(?m)^[ \t]*(kind[ \t]*=|\[\[(payoff|player)\]\]|(row|column)[ \t]*=[ \t]*\{|\[(row|column)\])"
)
_ABBREVIATED = (
    r"(?m)^[][ 0-9.,e+-]*[0-9.],? +(\.\.\.|…|⋯),? +-?[0-9]|^ *(\.\.+[ ,]*+|⋮ *+)++$"
    r'| \.\.\. .*\n\n\[[0-9]+ rows x|getOption\("max.print'
)

JSON_KINDS: dict[str, Callable[[Document, ReadOptions], Game]] = {
    "matrix": lambda node, _: matrix_json.from_json(node),
    "bimatrix": lambda node, _: bimatrix_json.from_json(node),
    "polytope": lambda node, _: json_file.from_json(node),
    "stochastic": lambda node, options: named("stochastic.json_file:from_json")(
        node, options.floats
    ),
}
BINARY_FORMATS: tuple[Format[bytes], ...] = (
    Format("xlsx", _starts(b"PK\x03\x04"), _read_workbook),
    Format("npy", _starts(b"\x93NUMPY"), _read_array),
    Format("text", _starts(b""), lambda data, options: read_text(decode(data), options)),
)
TEXT_FORMATS: tuple[Format[str], ...] = (
    Format("table", lambda text, _: is_exported(text), read_exported),
    Format("nfg", _starts(_GAMBIT.format("NFG")), lambda text, o: read_nfg(text, o.floats)),
    Format("efg", _starts(_GAMBIT.format("EFG")), lambda text, o: read_efg(text, o.floats)),
    Format("json", _starts(_JSON), lambda text, options: _read_node(parse_json(text), options)),
    Format(
        "formulas",
        lambda text, _: formula_rows(text),
        lambda text, options: _read_node(formula_rows(text), options),
    ),
    Format("table", _holds(latex_tables.RECOGNISED), read_latex),
    Format("toml", _holds(_POKER), _read_poker),
    Format("toml", _holds(_TOML), _read_toml),
    Format("abbreviated", _holds(_ABBREVIATED), _refuse_abbreviated),
    Format(
        "table",
        _holds(consoles.RECOGNISED),
        lambda text, options: read_grid(consoles.split_display(text), options),
    ),
    Format("brackets", _starts(brackets.RECOGNISED), _read_brackets),
    Format(
        "matlab",
        lambda text, options: options.decimal != "comma" and brackets.is_bare_matlab(text),
        lambda text, options: _read_brackets(f"[{text}]", options),
    ),
    Format("lrsnash", is_lrsnash, read_lrsnash),
    Format("table", _starts(""), _read_table),
)
