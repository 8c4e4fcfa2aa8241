"""Any game file. The format is told from the contents, so standard input works too."""

import re
from collections.abc import Callable

from exact.base.errors import InputError, located, quote
from exact.base.files import PathLike, decode, read_bytes, without_fences
from exact.base.game import Document, Game
from exact.families.polytope import json_file
from exact.families.table.files import bimatrix_json, matrix_json
from exact.families.table.files.exported_csv import read_exported, read_grid
from exact.families.table.files.lrsnash import is_lrsnash, read_lrsnash
from exact.families.table.files.nfg import read_nfg
from exact.families.tree.efg import read_efg
from exact.formats.json_text import parse_json
from exact.formats.options import ReadOptions
from exact.formats.sheets.grid import split_text

JSON_KINDS: dict[str, Callable[[Document], Game]] = {
    "matrix": matrix_json.from_json,
    "bimatrix": bimatrix_json.from_json,
    "polytope": json_file.from_json,
}
_GAMBIT = re.compile(r"(?:\s|#.*)*+(NFG|EFG)\s+(?:[0-9]|\Z)", re.IGNORECASE)


def read_file(path: PathLike, options: ReadOptions) -> Game:
    data = read_bytes(path)
    with located("standard input" if path == "-" else path):
        return _read(data, options)


def _read(data: bytes, options: ReadOptions) -> Game:
    if data.startswith(b"PK\x03\x04"):
        from exact.formats.sheets.workbook import read_sheet

        return read_grid(read_sheet(data, options), options)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("this is an old or encrypted Excel file; save it as .xlsx or CSV")
    return read_text(decode(data), options)


def read_text(text: str, options: ReadOptions) -> Game:
    if options.format != "lrsnash" and (exported := read_exported(text, options)):
        return exported
    text = without_fences(text)
    if options.format == "lrsnash":
        return read_lrsnash(text)
    if options.format == "table":
        return read_grid(split_text(text, options.decimal), options)
    if gambit := _GAMBIT.match(text):
        return read_nfg(text) if gambit[1].upper() == "NFG" else read_efg(text)
    if re.match(r'\s*(\[\s*[-\[\]0-9"{]|\{\s*["}])', text):
        return _read_json(text)
    if re.search(r"(?m)^[ \t]*(kind[ \t]*=|\[\[payoff\]\])", text[:100_000]):
        from exact.families.continuous.toml_file import from_toml

        return from_toml(text)
    if options.header is None and options.row_labels is None and is_lrsnash(text):
        return read_lrsnash(text)
    return read_grid(split_text(text, options.decimal), options)


def _read_json(text: str) -> Game:
    node = parse_json(text)
    if isinstance(node, list):
        node = {"payoffs": node}
    if "proof" in node:
        raise InputError("this is a certificate, not a game; check it with `exact verify`")
    kind = node.get("kind", "polytope" if "C" in node else "matrix")
    if not isinstance(kind, str) or kind not in JSON_KINDS:
        raise InputError(f"the kind {quote(kind)} is not one of: {', '.join(JSON_KINDS)}")
    return JSON_KINDS[kind](node)
