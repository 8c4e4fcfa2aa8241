"""A LaTeX table or matrix, as a grid of cells."""

import re

from exact.base.errors import InputError, quote
from exact.base.latex_text import GROUP, unescape
from exact.base.symbols import is_parameter_given
from exact.formats.sheets.cells import is_grouped
from exact.formats.sheets.grid import Grid, Row
from exact.numbers.spelling import names_in, without_latex

# Each environment, with how many arguments in braces stand before its first cell.
_ENVIRONMENTS = {
    r"tabular|longtable|array|blockarray|NiceTabular|tblr": 1,
    r"tabular[x*]|game": 2,
    r"[pbvBV]?(?:small|Nice)?[mM]atrix\*?": 0,
}
RECOGNISED = rf"\\begin\s*\{{({'|'.join(_ENVIRONMENTS)})\}}"
_OPTIONS = r"(?:\[[^][&]*\])*+"
_RULE = re.compile(
    rf"\\(?:hline|hdashline|(?:top|mid|bottom)rule|addlinespace)\b{_OPTIONS}"
    rf"|\\(?:cline|cmidrule|hhline|noalign|rowcolor){_OPTIONS}(?:\(\w*\))?{GROUP}"
)
_SEPARATOR = re.compile(r"(\\\\\*?(?:\[[-0-9. ]+[a-z]{2}\])?|\\tabularnewline|\\cr\b)|(&)|\\.")
_SPAN = re.compile(rf"\s*\\multicolumn\s*\{{([0-9]{{1,3}})\}}\s*{GROUP}(.*)", re.DOTALL)
_ARGUMENT = r"\s*(?:\{([^{}]*)\}|([0-9]))"
_FRACTION = re.compile(rf"\\(?:[dtcs]|nice)?frac{_ARGUMENT}{_ARGUMENT}")
_CORNER = re.compile(rf"\\(?:diagbox|backslashbox){_OPTIONS}")
_DECORATION = re.compile(
    rf"\\multirow{_OPTIONS}{GROUP}(?:{GROUP}|\*)"
    rf"|\\(?:[hv]?phantom|(?:cell|text)?color|rotatebox){_OPTIONS}{GROUP}"
    r"|\\(?:text(?:bf|it|rm|sf|tt|sc)?|math(?:bf|it|rm|sf)|bm|boldsymbol|emph|[mf]box|boxed"
    r"|underline|ensuremath|bf|it|bfseries|left|right|(?:display|text)style|num)(?![A-Za-z]) *"
    r"|\\[()!]|\^(?=\*|\{\*\})"
)
# What may touch a matrix without changing it. A factor or a transpose would.
_BRACKET = r"\s|\\(?:left|right|[bB]igg?[lr]?)(?![a-z])|\\?[][(){|]|\$"
_FACTOR = re.compile(rf"([-0-9]|\\[a-z]*frac{_ARGUMENT}{_ARGUMENT}|\\cdot|\\times)({_BRACKET})*\Z")
_OPERATION = re.compile(rf"({_BRACKET})*+(\^|'|[-+/*] *[0-9\\])")


def split_latex(source: str) -> Grid:
    """The cells of the one table in the source, without comments."""
    text = re.sub(r"(\\.)|%.*", r"\1", source)
    starts = list(re.finditer(RECOGNISED, text))
    if not starts:
        raise InputError("the table is commented out")
    if len(starts) > 1:
        cause = "a second table starts here; keep one, with a pair such as (3, 1) in each cell"
        raise InputError(f"row {_line(text, starts[1].start())}: {cause} for two players")
    start, name = starts[0], starts[0][1]
    end = re.compile(rf"\\end\s*\{{{re.escape(name)}\}}").search(text, start.end())
    if end is None:
        raise InputError(f"row {_line(text, start.start())}: {quote(start[0])} is never ended")
    is_math = name == "array" or "atrix" in name
    before, after = text[: start.start()][-100:], text[end.end() :][:100]
    if is_math and (_FACTOR.search(before) or _OPERATION.match(after)):
        cause = "the matrix has a factor, a sign or a power; apply it to the cells"
        raise InputError(f"row {_line(text, start.start())}: {cause}")
    count = next(count for names, count in _ENVIRONMENTS.items() if re.fullmatch(names, name))
    options = _OPTIONS if count or name.endswith("*") else ""
    arguments = re.compile(rf"{options}(?:\s*{GROUP}){{,{count}}}{options if count == 2 else ''}")
    rows = _split_rows(
        text, next(arguments.finditer(text, start.end())).end(), end.start(), is_math
    )
    if not rows or (not rows[0].cells[0] and not rows[-1].cells[-1]):  # an empty diagonal
        return Grid(rows, "&")
    # An empty corner is deliberate, and a matrix has labels only around one.
    has_labels = True if not rows[0].cells[0] else False if "atrix" in name else None
    return Grid(rows, "&", header=has_labels, row_labels=has_labels)


def _line(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _split_rows(text: str, start: int, end: int, is_math: bool) -> list[Row]:
    body = _RULE.sub(lambda rule: "\n" * rule[0].count("\n"), text[start:end]) + r" \\"
    rows, cells, position = list[Row](), list[str](), 0
    for separator in _SEPARATOR.finditer(body):
        if separator.lastindex:
            cell, position = body[position : separator.start()], separator.end()
            span = _SPAN.fullmatch(cell)
            cells.append(_plain(span[2] if span else cell, is_math))
            cells += [""] * (int(span[1]) - 1 if span else 0)
        if separator[1]:
            if any(cells):
                rows.append(Row(len(rows) + 1, cells))
            cells = []
    return rows


def _part(argument: str) -> str:
    """Of a fraction. A sum or a product needs brackets once the line is a slash."""
    return argument if re.fullmatch(r"\s*[-+]?[^-+*/]*", argument) else f"({argument})"


def _plain(cell: str, is_math: bool) -> str:
    """A cell without its typesetting. A command that is not known stays, and so is no number."""
    if not re.search(r"[\\{$,~\n-]", cell):
        return cell.strip()
    is_math = is_math or cell.strip().startswith(("$", r"\("))
    cell = _DECORATION.sub("", cell)
    if is_parameter_given() and names_in(cell) and not _CORNER.search(cell):
        return without_latex(cell)
    cell = _FRACTION.sub(lambda f: f" {_part(f[1] or f[2])}/{_part(f[3] or f[4])} ", cell)
    if _CORNER.search(cell):
        return "\\".join(map(unescape, re.split(r"\}\s*\{", _CORNER.sub("", cell).strip(" {}"))))
    if is_math and not is_grouped(cell.strip("$ \n")):
        cell = re.sub(r"(?<!\\)(?<!\{),", ", ", cell)  # only {,} is a decimal comma
    return re.sub(r"^(--?|\+) ?(?=[0-9.])", lambda sign: sign[1][0], unescape(cell))
