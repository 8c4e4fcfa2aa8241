"""A payoff table in LaTeX. What is written needs no package, and reads back as the same game."""

from collections.abc import Sequence

from exact.base.errors import quote
from exact.base.game import Game
from exact.base.latex_text import COLUMN_GAP, PAGE_WIDTH, escape, unescape, untypeset, width
from exact.base.rationals import Rational, text
from exact.families.normal_form.bimatrix.game import BimatrixGame
from exact.families.normal_form.files.exported_csv import read_grid
from exact.families.normal_form.matrix.game import MatrixGame
from exact.formats.latex_tables import split_latex
from exact.formats.notices import warn
from exact.formats.options import ReadOptions
from exact.formats.sheets.doubts import counts

_WHOSE = {
    "row": "% The row player's payoffs.",
    "column": "% The column player's payoffs.",
    "both": "% The row player's payoff, then the column player's.",
}
_TOO_WIDE = r"% Wider than a page? With graphicx, \resizebox{\linewidth}{!}{...} makes it fit."


def read_latex(source: str, options: ReadOptions) -> Game:
    """The game in a tabular, ours or an article's."""
    grid = split_latex(source)
    whose = next((side for side, comment in _WHOSE.items() if comment in source), None)
    if whose and grid.rows and not grid.rows[0].cells[0]:
        top, *body = (row.cells for row in grid.rows)
        top[0] = f"payoffs for {whose}"
        # Strategies without labels were written with their numbers.
        if _is_numbered(top[1:]):
            top[1:] = [""] * len(top[1:])
        for cells in body if _is_numbered([cells[0] for cells in body]) else ():
            cells[0] = ""
    return read_grid(grid, options)


def _is_numbered(labels: list[str]) -> bool:
    return labels == ["1"] or counts(labels, (1,))


def write_latex(game: MatrixGame | BimatrixGame) -> str:
    """A tabular with labels, and a comment that says whose payoffs it holds."""
    if isinstance(game, MatrixGame):
        whose, tables = game.payoffs_for, [game.payoffs]
    else:
        whose, tables = "both", [game.row_payoffs, game.column_payoffs]
    rows, columns = (
        _typeset_labels(labels or (), size)
        for labels, size in zip((game.row_labels, game.column_labels), game.shape, strict=True)
    )
    if missing := untypeset("".join(rows + columns)):
        warn(f"pdfLaTeX lacks {quote(missing)}; use XeLaTeX or LuaLaTeX, with a font that has it")
    lines = [_WHOSE[whose], rf"\begin{{tabular}}{{l|*{{{len(columns)}}}{{c}}}}"]
    lines += [" & ".join(["", *columns]) + r" \\", r"\hline"]
    widths = [width(unescape(label)) for label in columns]
    for label, *payoffs in zip(rows, *tables, strict=True):
        paid = list(zip(*payoffs, strict=True))
        line = " & ".join([label, *(f"${', '.join(map(_number, cell))}$" for cell in paid)])
        has_fractions = any(number.denominator > 1 for cell in paid for number in cell)
        gap = "[0.7ex]" if has_fractions else ""  # or they would touch the next row
        lines.append(line + r" \\" + gap)
        widths = [
            max(old, width(", ".join(map(text, new))))
            for old, new in zip(widths, paid, strict=True)
        ]
    widths.append(max(width(unescape(label)) for label in rows))
    if sum(widths) + COLUMN_GAP * len(widths) > PAGE_WIDTH:
        lines.insert(1, _TOO_WIDE)
    return "\n".join([*lines, r"\end{tabular}", ""])


def _typeset_labels(labels: Sequence[str], size: int) -> list[str]:
    """Blank labels give way to numbers: a reader would skip their row, and lose the header."""
    shown = labels if "".join(labels).strip() else map(str, range(1, size + 1))
    return list(map(escape, shown))


def _number(number: Rational) -> str:
    if number.denominator == 1:
        return text(number)
    sign = "-" if number < 0 else ""
    return rf"{sign}\frac{{{text(abs(number.numerator))}}}{{{text(number.denominator)}}}"
