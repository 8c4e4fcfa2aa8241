"""Formats that are known and not read: how each begins, its name, and the way to convert it."""

import re

from exact.base.errors import InputError

_SAVE = "save it as .xlsx or CSV"
_ZIP = rb"PK\x03\x04.{26}"
_TEXT = rb"(\xef\xbb\xbf)?\s*+"
_MARKUP = rb"(\xef\xbb\xbf)?\s*+(?=<).{,1000}?"
_UNREAD = (
    (
        rb"PK\x03\x04.{,200}opendocument\.spreadsheet",
        "an OpenDocument spreadsheet (.ods)",
        f"{_SAVE}, or run `soffice --convert-to xlsx FILE`",
    ),
    (_ZIP + rb"[^\0]{,200}?\.npy", "a NumPy archive (.npz)", "save one array with numpy.save"),
    (_ZIP + rb"Index/", "a Numbers spreadsheet", "export it as .xlsx or CSV"),
    (rb"\xd0\xcf\x11\xe0", "an old or encrypted Excel file", _SAVE),
    (rb"MATLAB \d\.\d MAT-file", "a MATLAB .mat file", "save the matrix with writematrix"),
    (rb"PAR1.\x00|PAR1\x15|ARROW1\0", "a Parquet or Arrow file", "save it with pandas's to_csv"),
    (rb"\x80[\x02-\x05]", "a Python pickle", "save it with numpy.save"),
    (rb"\x1f\x8b", "compressed with gzip", "unpack it, or if it is R's .rds, use write.csv"),
    (rb"%PDF-", "a PDF file", "paste the table into a text file"),
    (
        _MARKUP + rb"<gte[\s>]",
        "Game Theory Explorer's XML",
        "write the payoffs as lrsnash's input (`m n`, then both tables), or a tree as .efg",
    ),
    (_MARKUP + rb"<gambit:", "a Gambit workbook (.gbt)", "export it from Gambit as .efg or .nfg"),
    (_MARKUP + rb"<(office:document|Workbook)\s", "a spreadsheet in XML", _SAVE),
    (
        _MARKUP + rb"(?i:<(!doctype html|html|table)[\s>])",
        "HTML",
        "paste the table into a text file",
    ),
    (
        rb"(\*[^\n]*\n){,9}NAME\b[^\n,]*\n(OBJSENSE|ROWS)\s",
        "a linear programme (.mps)",
        "give the game that it was made from",
    ),
    (_TEXT + rb"#B?AGG\b", "an action-graph game (.agg)", "export it from Gambit as .nfg"),
    (
        _TEXT + rb"(2\s*\n *\d+ +\d+|3\s*\n *\d+ +\d+ +\d+|[4-9]\s*\n[ \d]+) *\r?\n\s*\n[-0-9]",
        "GameTracer's format (.gam)",
        "write the game as .nfg, or for two players as lrsnash's input",
    ),
    (
        _TEXT + rb"""([\[{]\s*)?(\( *(['"])[^'"\n]*\4, *['"][^'"\n]*['"][,)][^(]{,80}){4}""",
        "a list of pairings, one in each tuple",
        "pivot them into a row for each first name and a column for each second",
    ),
    (rb"(\xef\xbb\xbf)?\s*<\?xml\s", "XML", "write the game as CSV, .nfg or .efg"),
)


def refuse_unread(data: bytes) -> None:
    """Refuse a file in one of those formats, and say how to convert it."""
    for start, name, advice in _UNREAD:
        if re.match(start, data, re.DOTALL):
            raise InputError(f"this is {name}, which is not read; {advice}")
