"""Any game file. The format is told from the contents, so standard input works too.

Each table is in order: the first format that recognises the contents reads them.
"""

import re
from collections.abc import Callable
from typing import AnyStr, Generic, NamedTuple, NoReturn

from exact.base.errors import InputError, located, quote
from exact.base.files import PathLike, decode, read_bytes, without_fences
from exact.base.game import Document, Game
from exact.families.polytope import json_file
from exact.families.table.files import bimatrix_json, matrix_json
from exact.families.table.files.exported_csv import is_exported, read_exported, read_grid
from exact.families.table.files.lrsnash import is_lrsnash, read_lrsnash
from exact.families.table.files.nfg import read_nfg
from exact.families.tree.efg import read_efg
from exact.formats.json_text import parse_json
from exact.formats.options import ReadOptions
from exact.formats.sheets.grid import split_text


class Format(NamedTuple, Generic[AnyStr]):
    name: str  # `--format` passes over all the others
    recognise: Callable[[AnyStr, ReadOptions], object]
    read: Callable[[AnyStr, ReadOptions], Game]


def read_file(path: PathLike, options: ReadOptions) -> Game:
    data = read_bytes(path)
    with located("standard input" if path == "-" else path):
        return next(f for f in BINARY_FORMATS if f.recognise(data, options)).read(data, options)


def read_text(text: str, options: ReadOptions) -> Game:
    if not is_exported(text):  # whose labels may hold anything
        text = without_fences(text)
    formats = [f for f in TEXT_FORMATS if options.format in (None, f.name)]
    return next(f for f in formats if f.recognise(text, options)).read(text, options)


def _starts(pattern: AnyStr) -> Callable[[AnyStr, ReadOptions], object]:
    return lambda contents, _: re.match(pattern, contents)


def _holds(pattern: AnyStr) -> Callable[[AnyStr, ReadOptions], object]:
    return lambda contents, _: re.search(pattern, contents[:100_000])


def _refusal(message: str) -> Callable[[object, ReadOptions], NoReturn]:
    def refuse(_contents: object, _options: ReadOptions) -> NoReturn:
        raise InputError(message)

    return refuse


def _read_workbook(data: bytes, options: ReadOptions) -> Game:
    from exact.formats.sheets.workbook import read_sheet

    return read_grid(read_sheet(data, options), options)


def _read_toml(text: str, _options: ReadOptions) -> Game:
    from exact.families.continuous.toml_file import from_toml

    return from_toml(text)


def _read_json(text: str, _options: ReadOptions) -> Game:
    node = parse_json(text)
    if isinstance(node, list):
        node = {"payoffs": node}
    if "proof" in node:
        raise InputError("this is a certificate, not a game; check it with `exact verify`")
    kind = node.get("kind", "polytope" if "C" in node else "matrix")
    if not isinstance(kind, str) or kind not in JSON_KINDS:
        raise InputError(f"the kind {quote(kind)} is not one of: {', '.join(JSON_KINDS)}")
    return JSON_KINDS[kind](node)


def _read_table(text: str, options: ReadOptions) -> Game:
    return read_grid(split_text(text, options.decimal), options)


_GAMBIT = r"(?i)(?:\s|#.*)*+{}\s+(?:[0-9]|\Z)"

JSON_KINDS: dict[str, Callable[[Document], Game]] = {
    "matrix": matrix_json.from_json,
    "bimatrix": bimatrix_json.from_json,
    "polytope": json_file.from_json,
}
BINARY_FORMATS: tuple[Format[bytes], ...] = (
    Format("xlsx", _starts(b"PK\x03\x04"), _read_workbook),
    Format(
        "xls",
        _starts(b"\xd0\xcf\x11\xe0"),
        _refusal("this is an old or encrypted Excel file; save it as .xlsx or CSV"),
    ),
    Format("text", _starts(b""), lambda data, options: read_text(decode(data), options)),
)
TEXT_FORMATS: tuple[Format[str], ...] = (
    Format("table", lambda text, _: is_exported(text), read_exported),
    Format("nfg", _starts(_GAMBIT.format("NFG")), lambda text, _: read_nfg(text)),
    Format("efg", _starts(_GAMBIT.format("EFG")), lambda text, _: read_efg(text)),
    Format("json", _starts(r'\s*(\[\s*[-\[\]0-9"{]|\{\s*["}])'), _read_json),
    Format("toml", _holds(r"(?m)^[ \t]*(kind[ \t]*=|\[\[payoff\]\])"), _read_toml),
    Format("lrsnash", is_lrsnash, lambda text, _: read_lrsnash(text)),
    Format("table", _starts(""), _read_table),
)
