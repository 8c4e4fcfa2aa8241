"""One sheet of an .xlsx workbook, as cells of text."""

import datetime
import io
import re
import warnings
import zipfile
from fractions import Fraction
from itertools import compress, count, repeat
from operator import is_not
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL

from exact.base.errors import InputError, Undecided, quote
from exact.base.tables import require_size
from exact.check.core.work import MAX_BYTES
from exact.formats.options import ReadOptions
from exact.formats.sheets.cells import Quoted
from exact.formats.sheets.grid import Grid, Row

_MAX_GAPS = 10_000_000
_RECALCULATES = re.compile(rb'fullCalcOnLoad="(1|true)"')  # as XlsxWriter leaves a workbook


def read_sheet(data: bytes, options: ReadOptions) -> Grid:
    """The sheet that is asked for, or the only one that holds data."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise Undecided("the workbook unpacks to more than the limit of 1 GiB")
            book = "xl/workbook.xml"
            is_stale = book in archive.namelist() and bool(_RECALCULATES.search(archive.read(book)))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            mark = "," if options.decimal == "comma" else "."
            sheets = _read_sheets(data, options.sheet, mark, is_stale)
    except (InputError, Undecided):
        raise
    except Exception as error:  # openpyxl has no common class for a damaged file
        raise InputError(f"this is not a readable .xlsx workbook ({error})") from None
    if len(sheets) > 1:
        names = ", ".join(map(quote, sheets))
        raise InputError(f"several sheets hold data ({names}); choose one with --sheet NAME")
    return Grid(next(iter(sheets.values()), []), "")


def _read_sheets(data: bytes, name: str | None, mark: str, is_stale: bool) -> dict[str, list[Row]]:
    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed)
        for computed in (True, False)
    )
    if name is None:
        titles = [sheet.title for sheet in values.worksheets if sheet.sheet_state == "visible"]
    elif name in values.sheetnames:
        titles = [name]
    else:
        names = ", ".join(map(quote, values.sheetnames))
        raise InputError(f"there is no sheet {quote(name)}; the sheets are {names}")
    sheets = {title: _read_rows(values[title], formulas[title], mark, is_stale) for title in titles}
    return {title: rows for title, rows in sheets.items() if rows}


def _read_rows(values: Any, formulas: Any, mark: str, is_stale: bool) -> list[Row]:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs record wrong ones
    rows, gaps = [], 0
    for number, (cells, sources) in enumerate(zip(values.rows, formulas.values, strict=False), 1):
        # Cells that the file leaves out are counted, and never visited.
        stored = list(compress(count(), map(is_not, cells, repeat(EMPTY_CELL))))
        texts: list[str] = []
        for column in stored:
            cell, source = cells[column], sources[column]
            if cell.value is None and source is not None and cell.data_type != "str":
                raise InputError(
                    f"row {number}, column {column + 1}: the formula has no stored result; "
                    "open the workbook in a spreadsheet program and save it"
                )
            if is_stale and cell.value == 0 and source != 0:
                raise InputError(
                    f"row {number}, column {column + 1}: the workbook was never calculated, and "
                    "stores 0 for this formula; recalculate it in a spreadsheet program and save it"
                )
            if text := _cell_text(cell, mark):
                texts += [""] * (column - len(texts))
                texts.append(text)
        gaps += len(cells) - len(stored)
        if gaps > _MAX_GAPS:
            raise Undecided(
                f"row {number} reaches column {len(cells):,}, and the sheet is past the limit of "
                f"{_MAX_GAPS:,} empty cells; delete whatever lies far from the table"
            )
        if texts:
            rows.append(Row(number, texts))
            require_size(len(rows) - 2, len(texts) - 1)
    return rows


def _cell_text(cell: Any, mark: str) -> str:
    if isinstance(cell.value, datetime.date):
        # A format without the day means that the typed fraction became a month and a year.
        has_day = "d" in cell.number_format.lower()
        return cell.value.strftime("%Y-%m-%d" if has_day else "%b-%Y")
    if isinstance(cell.value, float):
        if "?/" in cell.number_format:  # typed and shown as 1/3, and stored as 0.333333333333333
            fraction = Fraction(cell.value).limit_denominator(9999)
            if f"{float(fraction):.15g}" == f"{cell.value:.15g}":
                return str(fraction)
        return repr(cell.value).replace(".", mark)
    if isinstance(cell.value, str):
        return Quoted(cell.value)
    return "" if cell.value is None else str(cell.value)
