"""A theorem and its strategies as a piece of a LaTeX document. It needs no package."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence

from exact.base.errors import InputWarning, quote
from exact.base.latex_text import escape, untypeset
from exact.render.blocks import Block, Fact, Grid, Listing, Math

_WIDTH, _HEIGHT = 66, 32  # characters and lines of a table that fits on a page
_NUMBER = re.compile(  # or a root, a power, a minus sign or a relation
    r"((?<![\w./-])-?[0-9]+(?:/[0-9]+|\.[0-9]+)?(?![\w/])|[√∛^][0-9]{1,20}|(?<= )-(?= )"
    r"|(?<= )[<>!]=(?= ))"
)
_SIGNS = {"√": r"\sqrt", "∛": r"\sqrt[3]", "^": "^"}
_RELATIONS = {"<=": r"$\leq$", ">=": r"$\geq$", "!=": r"$\neq$"}
_UNBROKEN = 12  # digits


def theorem_latex(statement: str, blocks: Iterable[Block]) -> str:
    """Facts, then tables. Advice and lists of labels help only at a terminal, and are left out."""
    parts = [rf"\textbf{{Theorem.}} \emph{{{_prose(statement)}}}"]
    for block in sorted(blocks, key=lambda block: not isinstance(block, Fact)):
        if isinstance(block, Fact) and not block.name.lower().endswith("labels"):
            parts.append(rf"\textbf{{{escape(block.name)}:}} {_prose(block.text)}")
        elif isinstance(block, Listing):
            parts += _tables(block)
    opening = r"\begingroup\raggedright\setlength{\parskip}{1ex}\renewcommand{\arraystretch}{1.2}"
    latex = "\n\n".join([opening, *parts, r"\endgroup"]) + "\n"
    if lacking := untypeset(latex):
        advice = (
            f"pdfLaTeX lacks {quote(lacking)}; use XeLaTeX or LuaLaTeX, with a font that has it"
        )
        warnings.warn(advice, InputWarning, stacklevel=1)
    return latex


def _prose(words: str, stacked: bool = False) -> str:
    if isinstance(words, Math):
        return words.latex
    pieces = enumerate(_NUMBER.split(words))
    return "".join(_number(piece, stacked) if k % 2 else escape(piece) for k, piece in pieces)


def _number(spelling: str, stacked: bool) -> str:
    if spelling in _RELATIONS:
        return _RELATIONS[spelling]
    if spelling[0] in _SIGNS:
        return f"${_SIGNS[spelling[0]]}{{{spelling[1:]}}}$"
    if len(spelling) > 2 * _UNBROKEN:  # it may have to break across lines
        runs = (spelling[k : k + _UNBROKEN] for k in range(0, len(spelling), _UNBROKEN))
        return "$" + "\\allowbreak\n".join(runs) + "$"
    if stacked:
        spelling = re.sub(r"([0-9]+)/([0-9]+)", r"\\frac{\1}{\2}", spelling)
    return spelling if spelling.isdigit() else f"${spelling}$"


def _tables(listing: Listing) -> Iterator[str]:
    """A table cannot break across pages, so a long listing becomes several."""
    needs = [max(map(len, column)) for column in zip(listing.headings, *listing.rows, strict=True)]
    room = _WIDTH - 3 * len(needs)
    fair = [need for need in needs if need <= room // len(needs)]
    cap = max(4, (room - sum(fair)) // max(1, len(needs) - len(fair)))
    if isinstance(listing, Grid):
        columns, cap = "l|" + "c" * (len(needs) - 1), max(needs)
    else:
        wrapped = rf"p{{{cap / _WIDTH:.2f}\linewidth}}"
        columns = "".join(wrapped if need > cap else "l" for need in needs)

    def line(cells: Sequence[str]) -> str:
        texts = (
            (r"\raggedright " if len(cell) > cap else "") + _prose(cell, True) for cell in cells
        )
        return " & ".join(texts) + (r" \tabularnewline" if len(cells[-1]) > cap else r" \\")

    pages: list[list[str]] = [[]]
    height = 0
    for row in listing.rows:
        lines = 1 + max(len(cell) - 1 for cell in (*row, " ")) // max(cap, 1)
        if height and height + lines > _HEIGHT:
            pages.append([])
            height = 0
        pages[-1].append(line(row))
        height += lines
    for k, rows in enumerate(pages):
        title = rf"\textbf{{{_prose(listing.title)}{' (continued)' if k else ''}}}\\*[0.5ex]"
        opening = [title, rf"\begin{{tabular}}[t]{{{columns}}}", line(listing.headings), r"\hline"]
        yield "\n".join([*opening, *rows, r"\end{tabular}"])
