"""A payoff table for LaTeX. It needs no package."""

from exact.base.rationals import Rational, text
from exact.families.table.game import MatrixGame
from exact.families.table.general_sum.game import BimatrixGame

_ESCAPES = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "#$%&_{}"},
        **{sign: f"{{{sign}}}" for sign in "[*"},  # else options of the \\ before them
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def write_latex(game: MatrixGame | BimatrixGame) -> str:
    if isinstance(game, MatrixGame):
        whose, tables = f"The {game.payoffs_for} player's payoffs", [game.payoffs]
    else:
        whose = "The row player's payoff, then the column player's"
        tables = [game.row_payoffs, game.column_payoffs]
    rows, columns = (
        [_escape(str(label)) for label in labels or range(1, size + 1)]
        for labels, size in zip((game.row_labels, game.column_labels), game.shape, strict=True)
    )
    lines = [f"% {whose}.", rf"\begin{{tabular}}{{l|*{{{len(columns)}}}{{c}}}}"]
    lines += [" & ".join(["", *columns]) + r" \\", r"\hline"]
    for label, *payoffs in zip(rows, *tables, strict=True):
        cells = (f"${', '.join(map(_number, cell))}$" for cell in zip(*payoffs, strict=True))
        lines.append(" & ".join([label, *cells]) + r" \\")
    return "\n".join([*lines, r"\end{tabular}", ""])


def _escape(label: str) -> str:
    return "".join(c if c.isprintable() else " " for c in label).translate(_ESCAPES)


def _number(number: Rational) -> str:
    if number.denominator == 1:
        return text(number)
    sign = "-" if number < 0 else ""
    return rf"{sign}\frac{{{text(abs(number.numerator))}}}{{{text(number.denominator)}}}"
