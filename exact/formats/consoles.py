"""A matrix as R, MATLAB, Octave and Julia display it: in blocks of columns, if it is wide."""

import re

from exact.base.errors import InputError
from exact.formats.options import ReadOptions
from exact.formats.sheets.grid import Grid, Row, split_text

RECOGNISED = (
    r"(?m)^ *(\[,1\]|\[1,\] |Columns 1 through [0-9]+:? *$|1\.0+e[-+][0-9]+ +\* *$)"
    r"|\A\s*+(>>.*\s*+)?[A-Za-z]\w* = *\n[-+0-9./e\s]++\Z|^[0-9]+×[0-9]+ Matrix"
)
_BLOCK = re.compile(r"( *\[,[0-9]+\])+ *| *Columns? [0-9]+( (through|and) [0-9]+)?:? *")
_NAME = re.compile(r"[A-Za-z]\w* = *|(julia)?>+ .*|[0-9]+×[0-9]+ Matrix.*")
_FACTOR = re.compile(r" *1\.0+(e[-+][0-9]+) +\* *")
_POSITION = re.compile(r"^ *\[[0-9]+,\]")


def split_display(text: str) -> Grid:
    """The blocks joined side by side, with any common factor put into each cell."""
    lines, starts, exponent = text.split("\n"), [], ""
    for index, line in enumerate(lines):
        if factor := _FACTOR.fullmatch(line):
            exponent = factor[1]
        elif _BLOCK.fullmatch(line):
            starts.append(index)
        elif not _NAME.fullmatch(line):
            lines[index] = _POSITION.sub("", line)
            continue
        lines[index] = ""
    bounds = zip([0, *starts[1:]], [*starts[1:], len(lines)], strict=True)
    grid, *others = (_split_block(lines[low:high], low) for low, high in bounds)
    # R numbers the rows or columns that have no names, and the others print no names at all.
    grid.header = "[1,]" in text and "[,1]" not in text
    grid.row_labels = "[,1]" in text and "[1,]" not in text
    for block in others:
        _append(grid.rows, block.rows, grid.row_labels)
    for row in grid.rows if exponent else ():
        row.cells[:] = [cell + exponent for cell in row.cells]
    return grid


def _split_block(lines: list[str], above: int) -> Grid:
    grid = split_text("\n".join(lines), ReadOptions())
    grid.rows = [Row(above + number, cells) for number, cells in grid.rows]
    return grid


def _append(rows: list[Row], block: list[Row], has_labels: bool) -> None:
    if len(block) != len(rows):
        cause = f"these columns have {len(block)} rows, and those above have {len(rows)}"
        raise InputError(f"row {block[0].number}: {cause}")
    for row, more in zip(rows, block, strict=True):
        row.cells.extend(more.cells[has_labels:])
