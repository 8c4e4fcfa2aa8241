"""values.csv: a line for each game that was proved."""

import csv
import io
from collections.abc import Iterable, Sequence
from fractions import Fraction
from os.path import realpath
from pathlib import Path

from exact.base.errors import InputError
from exact.base.files import beside, decode, read_bytes, require_writable, write_text
from exact.base.rationals import decimal_text, text
from exact.check.numbers.algebraic import Real
from exact.formats.notices import warn
from exact.render.algebraic import to_python
from exact.sweep.plan import Task
from exact.sweep.steps import Outcome

NAME = "values.csv"
_HEADER = ("parameter", "value", "decimal")
_DIGITS = 15


def require_room(path: Path, tasks: Sequence[Task]) -> None:
    """Refuse, before any work, to write over a game or a table that no sweep wrote."""
    require_writable(path)
    outputs = {realpath(output) for output in (path, *(task.certificate for task in tasks))}
    for task in tasks:
        if realpath(task.source) in outputs:
            raise InputError(f"the sweep would overwrite its input {task.source}")
    if path.is_file() and not read_bytes(path, is_input=False).startswith(
        ",".join(_HEADER).encode()
    ):
        raise InputError(f"{path} is not a sweep's table; move it, or choose another folder")


def write_table(path: Path, outcomes: Iterable[Outcome]) -> None:
    """Write the table. An earlier one with other lines is kept under another name."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(_HEADER)
    for outcome in outcomes:
        parameter = outcome.task.parameter
        if parameter.startswith(("=", "+", "-", "@", "\t", "\r")):
            parameter = f"./{parameter}"  # the same file, and no formula to a spreadsheet
        writer.writerow([parameter, *_cells(outcome.value)])
    earlier = decode(read_bytes(path, is_input=False)) if path.is_file() else ""
    if set(earlier.splitlines()) - set(buffer.getvalue().splitlines()):
        kept = beside(path, earlier)
        write_text(kept, earlier)
        warn(f"{path} had lines that this sweep lacks; that table is now {kept}")
    write_text(path, buffer.getvalue())


def _cells(value: Real | None) -> tuple[str, str]:
    if value is None:
        return "", ""
    if isinstance(value, Fraction):
        return text(value), decimal_text(value, _DIGITS)
    number = to_python(value)
    return str(number), str(number.evalf(_DIGITS))
